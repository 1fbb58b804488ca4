"""gSpan (Yan & Han, 2002): grow frequent subgraphs one edge at a time, depth first.

A subgraph can be grown in many orders. gSpan grows only along the rightmost path, which rules out
most of them, and of the rest it keeps the one that writes the least DFS code.
"""

from collections.abc import Iterator

from tracemine.data.graphs import Graphs
from tracemine.graphs.codes import is_least
from tracemine.graphs.result import Subgraphs
from tracemine.mining.limits import Limits
from tracemine.tracing import Step, Steps, algorithm

from .embeddings import MAX_EMBEDDINGS, Extensions
from .search import Search
from .steps import Discarded, Extended, Finished, Kept, Started

MAX_SUBGRAPHS = 100_000  # fewer than other miners allow, as each costs far more than an itemset

PSEUDOCODE = """
grow(the empty code)                  # start
grow(code):
  count its rightmost extensions      # extend
  for each with count ≥ minsup:
    if it is not the least code:
      discard it: a duplicate         # discard
    else:
      report it, and grow it          # keep
return the subgraphs reported         # return
"""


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
    search = Search(graphs, limits, max_embeddings)

    def grow(extensions: Extensions) -> Iterator[Step]:
        yield Extended(
            search, len(search.tree), extensions.code, extensions.all, extensions.holders
        )
        for edge, support, _ in extensions.all:
            if support < limits.min_count:
                continue
            code = (*extensions.code, edge)
            node = search.visit(code, support, least=is_least(code))
            if not node.least:
                yield Discarded(search, node)
                continue
            yield Kept(search, node)
            if limits.allows(len(code) + 1):
                yield from grow(Extensions(search.graph, code, extensions.embeddings(edge)))

    yield Started(search, gspan)
    yield from grow(Extensions(search.graph, (), search.graph.vertices()))
    yield Finished(search)
    return Subgraphs(search)
