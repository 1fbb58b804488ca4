"""Counting a level of candidates at once. The counts are those of the textbook's scan.

Most need no look at the data. If dropping an item from an itemset leaves its count the same, the
other items imply that item, and so they do in every superset; such a superset's count is the least
of its subsets' (Bastide et al., 2000). Only *free* itemsets, with no implied item, need a cover.
"""

from collections.abc import Iterator
from functools import reduce

import numpy as np

from tracemine.data.arrays import Array
from tracemine.data.transactions import Transactions
from tracemine.itemsets.level import Level
from tracemine.mining.limits import Limits

from .candidates import Candidates, single_items
from .covers import Covers, frequent_pairs, is_sparse


class Counter:
    """Counts the levels of one run in turn, keeping the covers of the latest."""

    def __init__(self, db: Transactions, limits: Limits) -> None:
        self.db, self.limits = db, limits
        self.found = 0
        self.covers = Covers([], [])
        self.slot = np.zeros(0, np.intp)  # each row's place in `covers`, or -1 if it is not free

    def frequent(self, candidates: Candidates) -> Level:
        """The candidates that reach the minimum count; the rest are dropped batch by batch."""
        below = candidates.below
        if below.size == 0:
            return self._singles(below)
        if below.size == 1 and is_sparse(below):
            return self._sparse_pairs(below)
        return self._unions(candidates)

    def _singles(self, root: Level) -> Level:
        counts = self.db.item_counts[root.search.order]
        level = root.singles(np.flatnonzero(counts >= self.limits.min_count).astype(np.int32))
        self._tally(len(level))
        return level

    def _sparse_pairs(self, singles: Level) -> Level:
        subsets, count, self.covers = frequent_pairs(singles, self._tally)
        self.slot = np.arange(len(count))
        return singles.above(subsets, count)

    def _unions(self, candidates: Candidates) -> Level:
        below = candidates.below
        if below.size == 1:
            self.covers, self.slot = Covers.of_items(below), np.arange(len(below))
        subsets, count, free = map(np.hstack, zip(*self._frequent_batches(candidates), strict=True))
        right, left = self.slot.take(subsets[-2:].compress(free, axis=1))
        self.covers = self.covers.intersections(left, right)
        self.slot = np.where(free, np.cumsum(free) - 1, -1)
        return below.above(subsets, count)

    def _frequent_batches(self, candidates: Candidates) -> Iterator[tuple[Array, Array, Array]]:
        for subsets in candidates.batches():
            least = reduce(np.minimum, map(candidates.below.count.take, subsets))
            right, left = self.slot.take(subsets[-2:])
            unknown = np.flatnonzero((left | right) >= 0)
            count = least.copy()
            count[unknown] = self.covers.overlaps(left.take(unknown), right.take(unknown))
            kept = np.flatnonzero(count >= self.limits.min_count)
            self._tally(len(kept))
            yield subsets.take(kept, axis=1), count.take(kept), (count < least).take(kept)

    def _tally(self, more: int) -> None:
        self.found += more
        self.limits.check(self.found, "frequent itemsets")


def frequent_levels(db: Transactions, limits: Limits) -> Iterator[Level]:
    """The frequent itemsets of each size in turn, for a caller that needs no steps."""
    counter, candidates = Counter(db, limits), single_items(db, limits)
    while candidates and limits.allows(candidates.size):
        yield (level := counter.frequent(candidates))
        candidates = Candidates(level)
