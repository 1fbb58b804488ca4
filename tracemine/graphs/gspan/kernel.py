"""`extend` and `is_least` for a large search. A code is extended with the next ones of its size."""

from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from tracemine.data.arrays import Array, ranges
from tracemine.data.graphs import Graphs
from tracemine.errors import TooManyPatterns
from tracemine.graphs.codes import Code, Edge, rightmost_path
from tracemine.words import plural

from .adjacency import Adjacency
from .batch import Batch
from .duplicates import least_sets, lightest, weights
from .embeddings import PART, Embeddings

MAX_EMBEDDINGS = 20_000_000
BATCH = 1 << 19  # arcs that the codes of a batch may have to try, unless there is just one


class Kernel:
    def __init__(self, db: Graphs, min_count: int, max_embeddings: int) -> None:
        self.db, self.graph = db, Adjacency(db)
        self.min_count, self.max_embeddings = min_count, max_embeddings
        self.met: set[bytes] = set()  # a set of edges for each subgraph; see `duplicates`
        self.work = 0  # legs sorted

    def extend(self, code: Code, embeddings: Any) -> "BulkExtensions":
        """`embeddings` are from the parent's extensions, or else the plain code is handing over."""
        if not isinstance(embeddings, Child):
            return BulkExtensions(Level(self, self._follow(code)), 0)
        level, extension = embeddings
        self._check(code, level.batch, extension)
        return level.extend(extension)

    def embed(self, code: Code, graphs: Iterable[int] | None = None) -> Array:
        """The embeddings of a code: in column e, row i has the image of vertex i."""
        batch = self._follow(code[:-1], graphs)
        return batch.embeddings.vertices(code, batch.legs(batch.find(code[-1])))

    def meet(self, code: Code, embeddings: Sequence[Sequence[int]]) -> None:
        """Take note of a subgraph that the plain code has found."""
        on = np.array(embeddings).T
        owners = self.graph.owners[on[0]]
        tails, heads = on[:, owners == owners.min()][np.array(code).T[:2]]
        sums = weights(tails, heads).sum(axis=0, dtype=np.uint32)
        chosen, sizes = lightest(sums, np.array([len(sums)]))
        self.met.update(least_sets(tails[:, chosen], heads[:, chosen], sizes))

    def _follow(self, code: Code, graphs: Iterable[int] | None = None) -> Batch:
        """A batch of one code, grown from the vertices of some graphs."""
        starts = self.db.starts
        chosen = np.arange(len(self.db)) if graphs is None else np.fromiter(graphs, np.intp)
        vertices = ranges(starts[chosen], starts[chosen + 1] - starts[chosen])
        batch = Batch(Embeddings(self.graph, vertices), np.array([len(vertices)]))
        for size, edge in enumerate(code, 1):
            for extension in (found := batch.find(edge)):
                self._check(code[:size], batch, extension)
            batch = batch.grown(found)
        return batch

    def _check(self, code: Code, batch: Batch, extension: int) -> None:
        """Refuse to extend a code whose embeddings have too many arcs on the rightmost path."""
        room = self.max_embeddings
        if batch.sizes.item(extension) * (len(code) + 1) * self.graph.most_arcs <= room:
            return
        legs, path = batch.legs(np.array([extension])), rightmost_path(code)
        for at in range(0, len(legs), PART):
            vertices = batch.embeddings.vertices(code, legs[at : at + PART])
            room -= int(self.graph.degrees[vertices[path]].sum(dtype=np.int64))
            if room < 0:
                raise TooManyPatterns(
                    f"A subgraph of {plural(len(code), 'edge')} can be extended in more than "
                    f"{self.max_embeddings:,} places, as happens around a vertex with many like "
                    "neighbours. Keep to small subgraphs with max_size=, use more distinct labels, "
                    "or allow more with max_embeddings=."
                )


class Level:
    """The batch that the search is in at one depth, and the one that it is in at the next."""

    below: "Level | None" = None

    def __init__(self, kernel: Kernel, batch: Batch, made_by: Sequence[int] = ()) -> None:
        self.kernel, self.batch = kernel, batch
        self.codes = {extension: code for code, extension in enumerate(made_by)}
        kernel.work += len(batch.embeddings.arcs)

        # Only the frequent extensions become Python objects. Code c's start at cuts[c].
        frequent = (batch.supports >= kernel.min_count).nonzero()[0]
        self.cuts = frequent.searchsorted(batch.tally.cuts).tolist()
        self.frequent, self.supports = frequent.tolist(), batch.supports[frequent].tolist()
        self.edges = list(zip(*batch.tally.edges[frequent].T.tolist(), strict=True))

    @cached_property
    def least(self) -> dict[int, int]:
        """The frequent extensions that make a least code, each with its place among them."""
        least, met = dict[int, int](), self.kernel.met
        sets = self.batch.edge_sets(np.array(self.frequent))
        for extension, edges in zip(self.frequent, sets, strict=True):
            if edges not in met:
                met.add(edges)
                least[extension] = len(least)
        return least

    def extend(self, extension: int) -> "BulkExtensions":
        """Extend the code that an extension makes, along with those that will be asked for next."""
        if not self.below or extension not in self.below.codes:
            self.below, batch = None, self.batch  # make room
            waiting = np.array(list(self.least)[self.least[extension] :])
            room = BATCH // (batch.embeddings.counts.max() + self.kernel.graph.most_arcs)
            chosen = waiting[: max(1, batch.sizes[waiting].cumsum().searchsorted(room))]
            self.below = Level(self.kernel, batch.grown(chosen), chosen.tolist())
        return BulkExtensions(self.below, self.below.codes[extension])


class Child(NamedTuple):
    """Stands for the embeddings of an extension."""

    level: Level
    extension: int


class BulkExtensions:
    """The rightmost extensions of one code of a batch, the least first."""

    def __init__(self, level: Level, code: int) -> None:
        self._level, self._own = level, slice(level.cuts[code], level.cuts[code + 1])
        self._numbers = dict(zip(level.edges[self._own], level.frequent[self._own], strict=True))
        self.counts = partial(level.batch.tally.counts, code)

    def frequent(self) -> Iterable[tuple[Edge, int]]:
        return zip(self._numbers, self._level.supports[self._own], strict=True)

    def is_least(self, code: Code) -> bool:
        return self._numbers[code[-1]] in self._level.least

    def __getitem__(self, edge: Edge) -> Child:
        return Child(self._level, self._numbers[edge])
