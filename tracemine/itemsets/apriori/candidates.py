"""Join and prune. There can be billions of candidates, so they are made a batch at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tracemine.data.arrays import Array, batches, offsets, ranges
from tracemine.data.transactions import Itemset, Transactions
from tracemine.itemsets.level import Level, Search
from tracemine.mining.limits import Limits

BATCH = 1 << 16


@dataclass(frozen=True, eq=False)
class Join:
    """Every pair of a level's itemsets that differ only in their last item."""

    below: Level

    def __len__(self) -> int:
        return int(self.below.first_join[-1])

    def pair(self, index: int) -> tuple[Itemset, Itemset]:
        left = int(self.below.first_join.searchsorted(index, "right")) - 1
        right = left + 1 + index - int(self.below.first_join[left])
        return self.below.itemset(left), self.below.itemset(right)

    def __getitem__(self, index: int) -> Itemset:
        return frozenset.union(*self.pair(range(len(self))[index]))

    def index(self, itemset: Itemset) -> int | None:
        """The number of the pair whose union this is, if there is one."""
        *prefix, a, b = self.below.search.ranks(itemset)
        left, right = self.below.locate(np.array([[*prefix, a], [*prefix, b]]))
        return None if min(left, right) < 0 else int(self.below.first_join[left] + right - left - 1)


@dataclass(frozen=True, eq=False)
class Candidates:
    """The joined itemsets all of whose subsets are frequent; above the root, the single items."""

    below: Level

    @property
    def size(self) -> int:
        return self.below.size + 1

    @cached_property
    def _slices(self) -> list[slice]:
        return list(batches(self.below.partners, BATCH))

    @cached_property
    def _first_batch(self) -> Array:
        return self._prune(self._slices[0])

    def _prune(self, rows: slice) -> Array:
        left, partners = np.arange(rows.start, rows.stop), self.below.partners[rows]
        subsets = self.below.subsets_of_unions(left.repeat(partners), ranges(left + 1, partners))
        complete = subsets.min(axis=0) >= 0
        return subsets if complete.all() else subsets.compress(complete, axis=1)

    def batch(self, index: int) -> Array:
        """Some candidates, a column each, as the rows of their subsets in the level below."""
        return self._prune(self._slices[index]) if index else self._first_batch

    def batches(self) -> Iterator[Array]:
        return map(self.batch, range(len(self._slices)))

    def __bool__(self) -> bool:
        return len(self) > 0 if self.size <= 2 else any(batch.size for batch in self.batches())

    @cached_property
    def _starts(self) -> Array:
        return offsets(np.array([batch.shape[1] for batch in self.batches()], np.intp))

    def __len__(self) -> int:
        if self.size == 1:
            return len(self.below.search.order)
        return len(Join(self.below)) if self.size == 2 else int(self._starts[-1])

    def part(self, start: int, stop: int) -> list[Itemset]:
        """The candidates from one place up to another."""
        places = range(len(self))[start:stop]
        if self.size == 1:
            return [self.below.search.itemset([rank]) for rank in places]
        if self.size == 2 or not places:
            return [Join(self.below)[index] for index in places]
        first, last = self._starts.searchsorted([places[0], places[-1]], "right") - 1
        subsets = np.hstack([self.batch(index) for index in range(first, last + 1)])
        skip = places[0] - self._starts[first]
        return [self._union(*pair) for pair in subsets[-2:, skip : skip + len(places)].T]

    def __getitem__(self, index: int) -> Itemset:
        index = range(len(self))[index]
        return self.part(index, index + 1)[0]

    def _union(self, right: int, left: int) -> Itemset:
        return self.below.itemset(left) | self.below.itemset(right)

    def index(self, candidate: Itemset) -> int:
        *prefix, a = ranks = self.below.search.ranks(candidate)
        if self.size <= 2:
            return a if self.size == 1 else Join(self.below).index(candidate) or 0
        left, right = self.below.locate(np.array([prefix, ranks[:-2] + ranks[-1:]]))
        index = next(i for i, rows in enumerate(self._slices) if left < rows.stop)
        *_, rights, lefts = self.batch(index)
        return int(self._starts[index] + np.argmax((lefts == left) & (rights == right)))

    def within(self, t: int, most: int) -> tuple[list[Itemset], int]:
        """The first few candidates that the transaction at place t holds, and how many it holds."""
        search = self.below.search
        ranks = np.sort(search.rank[search.db.row(t)])
        if self.size == 1:
            return [search.itemset([rank]) for rank in ranks[:most]], len(ranks)
        holds = np.ones(1, bool)
        for level in self.below.levels[1:]:
            holds = holds.take(level.prefix) & np.isin(level.last, ranks)
        rows = np.flatnonzero(holds)
        prefixes, places = self.below.prefix[rows], np.arange(len(rows))
        partners = prefixes.searchsorted(prefixes, "right") - places - 1
        pairs = rows.repeat(partners), rows[ranges(places + 1, partners)]
        subsets = self.below.subsets_of_unions(*pairs)
        held = subsets[-2:, subsets.min(axis=0) >= 0]
        return [self._union(*pair) for pair in held[:, :most].T], held.shape[1]


def single_items(db: Transactions, limits: Limits) -> Candidates:
    return Candidates(Level.root(Search(db, limits)))


def join(frequent: Level) -> Join:
    return Join(frequent)


def prune(joined: Join) -> Candidates:
    return Candidates(joined.below)
