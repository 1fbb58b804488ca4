"""Simpler graph rules: those with edges of the part left out of both sides, which stay connected.

Subgraphs go by their numbers among the frequent ones, and edges by their numbers in a code.
"""

from collections.abc import Iterator
from functools import cache

from tracemine.graphs.codes import Code, graph_of
from tracemine.graphs.result import Subgraphs
from tracemine.mining.simpler import Rival, Rivals

Place = tuple[int, ...]  # for each edge of a part, the edge of the whole that it lies on
Marked = tuple[int | None, int, Place]  # a part, a whole, and where the one is in the other


class GraphRivals(Rivals[Marked]):
    def __init__(self, subgraphs: Subgraphs) -> None:
        super().__init__()
        self.subgraphs, self.without = subgraphs, cache(self._without)

    def marked(self, part: int, whole: int) -> list[Marked]:
        codes = self.subgraphs.codes
        return [(part, whole, place) for place in places(codes[part], codes[whole])]

    def _without(self, whole: int) -> dict[int, tuple[int | None, Place]]:
        """For each edge that a subgraph can lose and stay connected: what is left, and where."""
        edges = set(range(len(self.subgraphs.codes[whole])))
        if len(edges) == 1:
            return {0: (None, ())}
        rests = (x for part in self.subgraphs.parts(whole) for x in self.marked(part, whole))
        return {min(edges.difference(place)): (rest, place) for rest, _, place in rests}

    def shorter(self, rule: Marked) -> Iterator[Marked]:
        part, whole, place = rule
        for edge, (less, in_part) in self.without(part).items() if place else ():
            rest, in_whole = self.without(whole).get(place[edge], (None, ()))
            if rest is not None:
                yield less, rest, tuple([in_whole.index(place[e]) for e in in_part])

    def counted(self, rule: Marked) -> Rival:
        (part, whole, _), count = rule, self.subgraphs.counts.item
        alone = self.subgraphs.total if part is None else count(part)
        return Rival(part, whole, count(whole), alone)


def places(part: Code, whole: Code) -> list[Place]:
    """Where a part lies in a whole, once for each set of edges.

    >>> places(((0, 1, "C", "-", "C"),), ((0, 1, "C", "-", "C"), (1, 2, "C", "-", "C")))
    [(0,), (1,)]
    """
    graph = graph_of(whole)
    near, labels = graph.neighbours(), graph.labels
    found: list[tuple[int, ...]] = [(v,) for v, label in enumerate(labels) if label == part[0][2]]
    for i, j, _, label, end in part:  # vertex i of the part lies on vertex on[i] of the whole
        if j < i:
            found = [on for on in found if near[on[i]].get(on[j]) == label]
        else:
            found = [
                (*on, v)
                for on in found
                for v, x in near[on[i]].items()
                if x == label and labels[v] == end and v not in on
            ]
    number = {ends: e for e, (u, v, _) in enumerate(graph.edges) for ends in [(u, v), (v, u)]}
    every = (tuple([number[on[edge[0]], on[edge[1]]] for edge in part]) for on in found)
    return sorted({frozenset(place): place for place in every}.values())
