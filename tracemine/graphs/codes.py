"""DFS codes: a graph written edge by edge, in the order of a depth-first walk.

A graph has a code for each way to walk it. The least of them is its name: two graphs are
isomorphic exactly when their least codes are equal.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from tracemine.data.graph_notation import Label, Labelled

# (i, j, label of i, label of the edge, label of j), with vertices numbered as they are found.
# A forward edge (i < j) finds a new vertex; a backward edge (i > j) closes a ring.
Edge = tuple[int, int, Label, Label, Label]
Code = tuple[Edge, ...]
Walk = tuple[tuple[int, ...], int]  # the vertices on the rightmost path; a bit for each one seen


def graph_of(code: Sequence[Edge]) -> Labelled:
    labels = (*(edge[2] for edge in code[:1]), *(edge[4] for edge in code if edge[0] < edge[1]))
    return Labelled(labels, tuple((i, j, label) for i, j, _, label, _ in code))


def rightmost_path(code: Sequence[Edge]) -> list[int]:
    """The vertices from the first to the newest, along forward edges.

    >>> rightmost_path([(0, 1, "C", "-", "C"), (1, 2, "C", "-", "N"), (1, 3, "C", "=", "O")])
    [0, 1, 3]
    """
    path = [0]
    for i, j, *_ in code:
        if i < j:
            path[path.index(i) + 1 :] = [j]
    return path


def least_code(graph: Labelled) -> Code:
    """The least code of a connected graph.

    >>> least_code(Labelled.parse("N-C=O"))
    ((0, 1, 'C', '-', 'N'), (0, 2, 'C', '=', 'O'))
    """
    return tuple(least_edges(graph))


def least_edges(graph: Labelled) -> Iterator[Edge]:
    """The least code, an edge at a time, so that a comparison can stop at the first difference.

    It follows every walk at once, and at each edge keeps only the walks that write the least.
    """
    labels = graph.labels
    both_ways = [*graph.edges, *((v, u, label) for u, v, label in graph.edges)]
    first, walks = _least(
        [((labels[u], x, labels[v]), ((u, v), 1 << u | 1 << v)) for u, v, x in both_ways]
    )
    a, label, b = first
    yield (0, 1, a, label, b)

    near, path, found = graph.neighbours(), [0, 1], [a, b]
    rings = len(graph.edges) - len(labels) + 1  # the backward edges still to come
    while len(found) < len(labels):
        # Forward, from as deep on the rightmost path as any walk can.
        for depth in reversed(range(len(path))):
            if options := [
                ((label, labels[v]), ((*on[: depth + 1], v), seen | 1 << v))
                for on, seen in walks
                for v, label in near[on[depth]].items()
                if not seen >> v & 1
            ]:
                break
        (label, end), walks = _least(options)
        yield (path[depth], len(found), found[path[depth]], label, end)
        path[depth + 1 :] = [len(found)]
        found.append(end)

        # Then backward from the new vertex, to the earliest vertices first.
        for depth in range(len(path) - 2 if rings else 0):
            if closing := [
                (near[on[-1]][on[depth]], (on, seen))
                for on, seen in walks
                if on[depth] in near[on[-1]]
            ]:
                label, walks = _least(closing)
                yield (path[-1], path[depth], end, label, found[path[depth]])
                rings -= 1


def _least(options: list[tuple[Any, Walk]]) -> tuple[Any, set[Walk]]:
    """The least labels on offer, and the walks that offer them."""
    least = min(options)[0]
    return least, {walk for labels, walk in options if labels == least}


def order_rule(first: Edge, second: Edge) -> str:
    """The rule that puts one edge before another, where both extend the same code.

    >>> order_rule((1, 2, "C", "-", "N"), (1, 2, "C", "-", "S"))
    'labels decide between edges in the same place, and N < S'
    """
    if first[:2] == second[:2]:
        a, b = next((a, b) for a, b in zip(first[2:], second[2:], strict=True) if a != b)
        a, b = (x if str(x).isalnum() else f"'{x}'" for x in (a, b))
        return f"labels decide between edges in the same place, and {a} < {b}"
    if first[0] < first[1]:
        return "the forward edge from the deeper vertex comes first"
    if second[0] < second[1]:
        return "a backward edge comes before a forward edge"
    return "the backward edge to the earlier vertex comes first"


def one_edge_fewer(graph: Labelled) -> Iterator[Labelled]:
    """The connected graphs left by taking away a leaf with its edge, or an edge of a ring."""
    near, has_ring = graph.neighbours(), len(graph.edges) >= len(graph.labels)
    for at, (u, v, _) in enumerate(graph.edges if len(graph.edges) > 1 else ()):
        edges = graph.edges[:at] + graph.edges[at + 1 :]
        leaf = min(u, v, key=lambda end: len(near[end]))
        if len(near[leaf]) == 1:
            labels = graph.labels[:leaf] + graph.labels[leaf + 1 :]
            yield Labelled(labels, tuple((a - (a > leaf), b - (b > leaf), x) for a, b, x in edges))
        elif has_ring and (rest := Labelled(graph.labels, edges)).connected:
            yield rest


def spell_edge(edge: Edge) -> str:
    return "({}, {}, {}, {}, {})".format(*edge)


def spell_code(code: Sequence[Edge]) -> str:
    return " ".join(map(spell_edge, code))
