"""Many codes of one size with their extensions, which are counted by sorting the legs."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from tracemine.data.arrays import Array, ranges
from tracemine.graphs.codes import Edge

from .duplicates import least_sets, lightest
from .embeddings import Embeddings, Longer


class Counts(NamedTuple):
    """What came of extending one code, the least extension first."""

    holders: dict[Edge, Any]  # the graphs that hold each
    sizes: Sequence[int]  # and its number of embeddings


class Tally(NamedTuple):
    """A batch's counts without its embeddings, which can be millions, for the steps to keep."""

    cuts: list[int]  # code c has the extensions from cuts[c] up to cuts[c + 1]
    edges: Array  # for each extension: its edge,
    sizes: Array  # its number of embeddings,
    first: Array  # and where the graphs that hold it start
    last: Array  # and stop
    graphs: Array

    def counts(self, code: int) -> Counts:
        own = slice(*self.cuts[code : code + 2])
        rows = zip(self.edges[own].tolist(), self.first[own], self.last[own], strict=True)
        return Counts({tuple(e): self.graphs[a:b] for e, a, b in rows}, self.sizes[own].tolist())


class Batch:
    """Extensions are numbered code by code, the least first."""

    def __init__(self, found: Embeddings, sizes: Array) -> None:
        """The codes have these numbers of embeddings."""
        self.embeddings, graph = found, found.graph

        # Sort the legs by slot and kind. Within those, codes and then graphs stay in order.
        keys = found.slots.astype(np.min_scalar_type((found.top + 1) * graph.kind_count))
        keys = (found.top - keys) * graph.kind_count + graph.kinds.take(found.arcs)
        self._order = keys.argsort(kind="stable")
        keys, total = keys.take(self._order), graph.graph_count + 1
        places = (np.arange(len(sizes), dtype=np.int64) * total).repeat(sizes)  # a code and a graph
        places += graph.owners.take(found.newest)
        places = places.astype(np.min_scalar_type(len(sizes) * total))
        places = places.repeat(found.counts).take(self._order)

        # A run is the legs of one extension in one graph.
        runs = _cuts(keys, places)
        codes, graphs = np.divmod(places[runs[:-1]].astype(np.int64), total)
        cuts = _cuts(keys[runs[:-1]], codes)
        by_code = codes[cuts[:-1]].argsort(kind="stable")
        first, last = cuts[:-1][by_code], cuts[1:][by_code]  # each extension's runs
        self._starts, self.sizes = runs[first], runs[last] - runs[first]
        self.supports, self._in_first_graph = last - first, runs[first + 1] - runs[first]
        edges = found.edges(self._order[self._starts])
        of_code = codes[first].searchsorted(np.arange(len(sizes) + 1))
        self.tally = Tally(of_code.tolist(), edges, self.sizes, first, last, graphs)

    def find(self, edge: Edge) -> Array:
        """The numbers of the extensions by an edge."""
        return np.flatnonzero([list(edge) == other for other in self.tally.edges.tolist()])

    def legs(self, extensions: Array) -> Array:
        return self._order.take(ranges(self._starts[extensions], self.sizes[extensions]))

    def grown(self, extensions: Array) -> "Batch":
        """The batch of the codes that some extensions make."""
        return Batch(Longer(self.embeddings, self.legs(extensions)), self.sizes[extensions])

    def edge_sets(self, extensions: Array) -> list[bytes]:
        """The set of edges that stands for each one's subgraph; see `duplicates`."""
        found, graph = self.embeddings, self.embeddings.graph
        sizes = self._in_first_graph[extensions]
        legs = self._order.take(ranges(self._starts[extensions], sizes))
        chosen, sizes = lightest(found.weigh(legs), sizes)
        arcs = found.all_arcs(legs[chosen])
        return least_sets(graph.tails[arcs], graph.heads[arcs], sizes)


def _cuts(major: Array, minor: Array) -> Array:
    """Where each run of equal pairs starts, then where the last one ends."""
    fresh = np.ones(len(major) + 1, bool)
    fresh[1:-1] = (major[1:] != major[:-1]) | (minor[1:] != minor[:-1])
    return fresh.nonzero()[0]
