"""`extend` in arrays: the embeddings of many codes of one size, and every way to extend each.

A *leg* is an arc that extends an embedding. An embedding of a longer code is a leg of its parent,
and takes over the parent's other legs, so only the arcs of its newest vertex are new to it.

A leg's *slot* says where it goes in the code. A forward edge from vertex i has slot i, and a
backward edge to vertex j has slot `top - j`. So the higher the slot, the less the code.
"""

from collections.abc import Iterator

import numpy as np

from tracemine.data.arrays import Array, batches, offsets
from tracemine.graphs.codes import Code

from .adjacency import Adjacency

PART = 1 << 16  # arcs tried together, to stay in cache


class Embeddings:
    """The embeddings of the empty code, which are vertices."""

    size = 0  # edges in each code
    newest: Array  # for each embedding: the vertex that the code's newest vertex lies on,
    number: Array  # that vertex's number in the code,
    weights: Array  # the sum of its edges' weights,
    bits: Array  # and a bit for each vertex that it covers, modulo 64
    bases: Array  # for each leg: the embedding that it extends, in order,
    slots: Array  # its slot,
    arcs: Array  # and its arc, which for a backward edge points to the newest vertex
    counts: Array  # how many legs each embedding has,
    starts: Array  # and where they start

    def __init__(self, graph: Adjacency, vertices: Array) -> None:
        self.graph, self.newest, self.bits = graph, vertices, graph.bits[vertices]
        self.number = np.zeros(len(vertices), np.uint8)
        self.weights = np.zeros(len(vertices), np.uint32)
        self.counts = graph.degrees[vertices]
        self.bases, arcs = _spread(graph.starts[vertices], self.counts)
        self.slots, self.arcs = self.number[self.bases], arcs.astype(np.int32)
        self.starts = offsets(self.counts)

    @property
    def top(self) -> int:
        return 2 * self.size + 1

    def sources(self, slots: Array) -> Array:
        """The number of the vertex that each arc comes from."""
        return np.minimum(slots, self.top - slots)

    def edges(self, legs: Array) -> Array:
        """Some legs as a code writes them, a row each."""
        slots, newest = self.slots[legs], self.number[self.bases[legs]]
        source, (a, label, b) = self.sources(slots), self.graph.labels[:, self.arcs[legs]]
        forward, backward = [source, newest + 1, a, label, b], [newest, source, b, label, a]
        return np.where(slots <= self.size, forward, backward).T

    def weigh(self, legs: Array) -> Array:
        """The weight of the embedding that each leg makes."""
        bases, arcs = self.bases.take(legs), self.arcs.take(legs)
        return self.weights.take(bases) + self.graph.weights.take(arcs)

    def all_arcs(self, legs: Array) -> Array:
        """A column for each leg, with the arcs of its embedding in order and then its own."""
        lineage = self.lineage(self.bases[legs])
        earlier = [level.last.take(at) for level, at in lineage if isinstance(level, Longer)]
        return np.array([*earlier[::-1], self.arcs[legs]])

    def vertices(self, code: Code, legs: Array) -> Array:
        """A column for each leg that makes a code, in which row i has the image of vertex i."""
        arcs = self.all_arcs(legs)
        forward = arcs[[i < j for i, j, *_ in code]]
        return np.concatenate([self.graph.tails[arcs[:1]], self.graph.heads[forward]])

    def lineage(self, which: Array) -> Iterator[tuple["Embeddings", Array]]:
        """Some embeddings, then their parents, and so on up to single vertices."""
        level = self
        while isinstance(level, Longer):
            yield level, which
            which = level.parents.take(which)
            level = level.parent
        yield level, which


class Longer(Embeddings):
    """The embeddings that some legs make."""

    parents: Array  # for each: the embedding that it extends,
    last: Array  # and the arc by which it does

    def __init__(self, parent: Embeddings, legs: Array) -> None:
        graph = self.graph = parent.graph
        self.parent, self.size = parent, parent.size + 1
        self.parents = parent.bases.take(legs).astype(np.intp)
        self.last = parent.arcs.take(legs)
        self.newest = graph.heads.take(self.last)
        self.bits = parent.bits.take(self.parents) | graph.bits.take(self.newest)
        self.weights = parent.weigh(legs)
        own = parent.slots.take(legs)
        forward = own <= parent.size
        self.number = parent.number.take(self.parents).astype(np.min_scalar_type(self.top))
        self.number += forward

        offered = parent.counts.take(self.parents)
        degrees = graph.degrees.take(self.newest) * forward
        parts = [
            _merged(self._inherited(part, offered, own), self._new(part, degrees))
            for part in (batches(offered + degrees, PART) if len(legs) else [slice(0)])
        ]
        self.bases, self.slots, self.arcs = map(np.concatenate, zip(*parts, strict=True))
        self.counts = np.bincount(self.bases, minlength=len(legs))
        self.starts = offsets(self.counts)

    def _inherited(self, part: slice, offered: Array, own: Array) -> tuple[Array, Array, Array]:
        """The parent's legs that may follow the one taken. Any to the new vertex closes a ring."""
        parent = self.parent
        bases, legs = _spread(parent.starts.take(self.parents[part]), offered[part])
        slots, arcs = parent.slots.take(legs), parent.arcs.take(legs)
        allowed = (slots <= own[part].take(bases)) & (arcs != self.last[part].take(bases))
        kept = allowed.nonzero()[0]
        bases, arcs = bases.take(kept) + part.start, arcs.take(kept)
        slots = slots.take(kept).astype(self.number.dtype)
        rings = (self.graph.heads.take(arcs) == self.newest.take(bases)).nonzero()[0]
        slots[rings] = self.top - parent.sources(slots[rings])
        return bases, slots, arcs

    def _new(self, part: slice, degrees: Array) -> tuple[Array, Array, Array]:
        """The arcs from the new vertex to one outside the embedding."""
        graph = self.graph
        bases, arcs = _spread(graph.starts.take(self.newest[part]), degrees[part])
        bases += part.start
        heads = graph.heads.take(arcs)
        outside = self.bits.take(bases) & graph.bits.take(heads) == 0
        if graph.bits_repeat:  # then look, unless the arc is just the way back
            doubts = (~outside & (heads != graph.tails.take(self.last.take(bases)))).nonzero()[0]
            covered = [level.newest.take(at) for level, at in self.lineage(bases[doubts])]
            outside[doubts] = (covered != heads[doubts]).all(axis=0)
        kept = outside.nonzero()[0]
        bases = bases.take(kept)
        return bases, self.number.take(bases), arcs.take(kept).astype(np.int32)


def _spread(starts: Array, lengths: Array) -> tuple[Array, Array]:
    """Many ranges, end to end: which range each member is from, and the member."""
    at = offsets(lengths)
    which = np.arange(len(lengths)).repeat(lengths)
    return which, (starts - at[:-1]).take(which) + np.arange(len(which))


def _merged(*legs: tuple[Array, Array, Array]) -> tuple[Array, Array, Array]:
    bases, slots, arcs = map(np.concatenate, zip(*legs, strict=True))
    order = bases.argsort(kind="stable")
    return bases.take(order).astype(np.int32), slots.take(order), arcs.take(order)
