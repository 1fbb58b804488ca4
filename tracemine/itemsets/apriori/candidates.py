"""Join and prune, on arrays. There can be billions of candidates, so they come in batches."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tracemine.data.arrays import Array, batches, offsets, ranges
from tracemine.data.transactions import Itemset
from tracemine.itemsets.level import Level, Search
from tracemine.mining.level_wise import PatternList
from tracemine.tracing import Lazy

BATCH = 1 << 16


@dataclass(frozen=True, eq=False)
class Join(PatternList[Itemset]):
    """Every pair of a level's itemsets that differ only in their last item."""

    below: Level

    def __len__(self) -> int:
        return int(self.below.first_join[-1])

    def __getitem__(self, row: int) -> Itemset:
        left = int(self.below.first_join.searchsorted(row, "right")) - 1
        right = left + 1 + row - int(self.below.first_join[left])
        return self.below[left] | self.below[right]

    def row(self, pattern: Itemset) -> int | None:
        if not (pair := parent_rows(self.below, pattern)):
            return None
        left, right = pair
        return int(self.below.first_join[left]) + right - left - 1


def parent_rows(below: Level, itemset: Itemset) -> tuple[int, int] | None:
    """The rows of the two itemsets that join to make this one, if the level has both."""
    if len(itemset) != below.size + 1:
        return None
    *prefix, a, b = below.search.ranks(itemset)
    left, right = below.locate(np.array([[*prefix, a], [*prefix, b]])).tolist()
    return None if min(left, right) < 0 else (left, right)


@dataclass(frozen=True, eq=False)
class Candidates(PatternList[Itemset]):
    """The joined itemsets all of whose subsets are frequent; above the root, the single items."""

    below: Level

    @property
    def size(self) -> int:
        return self.below.size + 1

    @cached_property
    def _slices(self) -> list[slice]:
        return list(batches(self.below.partners, BATCH))

    @cached_property
    def _latest(self) -> dict[int, Array]:
        return {}

    def _prune(self, rows: slice) -> Array:
        left, partners = np.arange(rows.start, rows.stop), self.below.partners[rows]
        subsets = self.below.subsets_of_unions(left.repeat(partners), ranges(left + 1, partners))
        complete = subsets.min(axis=0) >= 0
        return subsets if complete.all() else subsets.compress(complete, axis=1)

    def batch(self, index: int) -> Array:
        """Some candidates, a column each, as the rows of their subsets in the level below."""
        if (batch := self._latest.get(index)) is None:  # a page reads one batch many times
            self._latest.clear()
            batch = self._latest[index] = self._prune(self._slices[index])
        return batch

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

    def __getitem__(self, row: int) -> Itemset:
        if self.size <= 2:  # nothing is pruned
            return self.below.search.itemset([row]) if self.size == 1 else Join(self.below)[row]
        index = int(self._starts.searchsorted(row, "right")) - 1
        return self._union(*self.batch(index)[-2:, row - self._starts[index]])

    def _union(self, right: int, left: int) -> Itemset:
        return self.below[left] | self.below[right]

    def row(self, pattern: Itemset) -> int | None:
        if self.size == 1:
            return self.below.search.ranks(pattern)[0] if len(pattern) == 1 else None
        if self.size == 2:
            return Join(self.below).row(pattern)
        if not (pair := parent_rows(self.below, pattern)):
            return None
        index = bisect_right(self._slices, pair[0], key=lambda rows: rows.stop)
        *_, rights, lefts = self.batch(index)
        found = np.flatnonzero((lefts == pair[0]) & (rights == pair[1]))
        return int(self._starts[index] + found[0]) if len(found) else None

    def within(self, t: int) -> Sequence[Itemset]:
        """The candidates that the transaction at place t holds."""
        search = self.below.search
        ranks = np.sort(search.rank[search.db.row(t)])
        if self.size == 1:
            return Lazy(len(ranks), lambda i: search.itemset([ranks[i]]))
        holds = np.ones(1, bool)
        for level in self.below.levels[1:]:
            holds = holds.take(level.prefix) & np.isin(level.last, ranks)
        rows = np.flatnonzero(holds)
        prefixes, places = self.below.prefix[rows], np.arange(len(rows))
        partners = prefixes.searchsorted(prefixes, "right") - places - 1
        pairs = rows.repeat(partners), rows[ranges(places + 1, partners)]
        subsets = self.below.subsets_of_unions(*pairs)
        held = subsets[-2:, subsets.min(axis=0) >= 0]
        return Lazy(held.shape[1], lambda i: self._union(*held[:, i]))


def single_items(search: Search) -> Candidates:
    return Candidates(Level.root(search))


def bulk_join(frequent: Level) -> Join:
    return Join(frequent)


def bulk_prune(joined: Join) -> Candidates:
    return Candidates(joined.below)
