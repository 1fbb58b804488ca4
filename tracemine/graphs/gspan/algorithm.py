"""gSpan (Yan & Han, 2002): grow frequent subgraphs one edge at a time, depth first.

A subgraph can be grown in many orders. gSpan grows only along the rightmost path, which rules out
most of them, and of the rest it keeps the one that writes the least DFS code.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from tracemine.data.graph_notation import Labelled
from tracemine.data.graphs import Graphs
from tracemine.graphs.codes import Code, Edge, graph_of, rightmost_path
from tracemine.graphs.result import Subgraphs
from tracemine.mining.limits import Limits
from tracemine.tracing import Step, Steps, algorithm

from .kernel import MAX_EMBEDDINGS
from .search import Call, Plain, Search
from .steps import Discarded, Extended, Finished, Grown, Kept, Started

MAX_SUBGRAPHS = 100_000  # fewer than other miners allow, as each costs far more than an itemset

PSEUDOCODE = """
grow(the empty code)                  # start
grow(code):
  count its rightmost extensions      # extend
  for each with count ≥ minsup:
    if it is not the least code:      # test
      discard it: a duplicate         # discard
    else:
      report it, and grow it          # keep
return the subgraphs reported         # return
"""

# A code lists edges as (i, j, label of i, label of the edge, label of j), with vertices numbered as
# they are found. The rightmost path leads from vertex 0 to the newest vertex.
BORROWED = (rightmost_path,)  # shown below
Embedding = tuple[int, ...]  # for each vertex of a code, the vertex of a graph that it lies on


def extend(graph: Labelled, code: Code, embeddings: list[Embedding]) -> dict[Edge, list[Embedding]]:
    """The rightmost extensions of a code in a graph, the least first, with their embeddings."""
    label, near = graph.labels, graph.neighbours()  # near[u][v] is the label of the edge u–v
    path = rightmost_path(code)
    newest = path[-1]
    # The last vertex that a backward edge from the newest leads to, if there is one yet.
    joined = max((j for i, j, *_ in code if i == newest and j < i), default=-1)
    found = defaultdict(list)
    for on in embeddings:  # vertex i of the code lies on vertex on[i] of the graph
        u = on[newest]
        for j in path[:-2]:  # backward: from the newest vertex up to the path, in the order of j
            if j > joined and (v := on[j]) in near[u]:
                found[newest, j, label[u], near[u][v], label[v]].append(on)
        for i in path:  # forward: from anywhere on the path to a new vertex
            for v, edge_label in near[on[i]].items():
                if v not in on:
                    found[i, newest + 1, label[on[i]], edge_label, label[v]].append((*on, v))
    # Backward edges come first; then forward ones, from the deepest vertex up; then labels decide.
    return {edge: found[edge] for edge in sorted(found, key=lambda e: (e[1], -e[0], e[2:]))}


def holders(embeddings: list[Embedding], graph_with: list[int]) -> list[int]:
    """The graphs that hold a code. Each counts once, however many embeddings it has."""
    return sorted({graph_with[on[0]] for on in embeddings})  # the graph with its first vertex


def least_edges(graph: Labelled) -> Iterator[Edge]:
    """The least code of a graph: grow a code in the graph itself, always by the least extension."""
    code: Code = ()
    embeddings: list[Embedding] = [(vertex,) for vertex in range(len(graph.labels))]
    while extensions := extend(graph, code, embeddings):
        edge, embeddings = next(iter(extensions.items()))
        code = (*code, edge)
        yield edge


def is_least(code: Code) -> bool:
    """The minimality test, which stops at the first edge that differs."""
    return all(a == b for a, b in zip(code, least_edges(graph_of(code)), strict=True))


def grow(call: Call, embeddings: Any) -> Iterator[Step]:
    """Report every frequent subgraph whose least code starts with this call's code."""
    extensions = call.extend(embeddings)  # extend(), in all the graphs side by side
    yield Extended(call)

    for edge, count in extensions.frequent():  # those with at least minsup holders()
        code = (*call.code, edge)
        least = extensions.is_least(code)
        inner = call.enter(code, count, least)  # reports the subgraph, if this is its least code
        yield Grown(inner)
        if not least:
            yield Discarded(inner)
            continue
        yield Kept(inner)
        if call.search.limits.allows(len(code) + 1):
            yield from grow(inner, extensions[edge])


@algorithm(PSEUDOCODE, graphs=Graphs)
def gspan(
    graphs: Graphs,
    *,
    min_count: int | None = None,
    min_support: float | None = None,
    max_size: int | None = None,
    max_patterns: int = MAX_SUBGRAPHS,
    max_embeddings: int = MAX_EMBEDDINGS,
) -> Steps[Subgraphs]:
    """The connected subgraphs that enough of the graphs hold. `max_size` counts edges.

    >>> trace = gspan(["S-C-C(=O)-N", "C-C-N", "O=C-C"], min_count=2)
    >>> trace.result["N-C-C"]
    2
    """
    limits = Limits.of(len(graphs), min_count, min_support, max_size, max_patterns)
    # A small search calls the functions above. A large one gets the same answers from arrays.
    search = Search(graphs, limits, max_embeddings, Plain(extend, holders, least_edges, is_least))
    yield Started(search, gspan)
    yield from grow(Call(search), search.vertices())  # the empty code lies on every vertex
    yield Finished(search)
    return Subgraphs(search)
