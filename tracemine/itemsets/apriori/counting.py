"""Counting a level of candidates at once. The counts are those of the textbook's scan.

Most need no look at the data. If dropping an item from an itemset leaves its count the same, the
other items imply that item, and so they do in every superset; such a superset's count is the least
of its subsets' (Bastide et al., 2000). Only *free* itemsets, with no implied item, need a cover.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce

import numpy as np

from tracemine.data.arrays import Array
from tracemine.itemsets.level import Level, Search
from tracemine.mining.limits import choices

from .candidates import Candidates, single_items
from .covers import Covers, frequent_pairs, is_sparse, pair_covers


@dataclass(frozen=True, eq=False)
class Counts:
    """What a scan found: the frequent candidates, and the count of each candidate by its row.

    Billions of infrequent candidates would not fit in memory, so the counts are kept for the first
    batch alone. A later candidate is counted again if someone looks at it.
    """

    candidates: Candidates
    first_batch: Array
    frequent: Level

    def __getitem__(self, row: int) -> int:
        if row < len(self.first_batch):
            return int(self.first_batch[row])
        return self.frequent.search.db.count(self.candidates[row])


def implied(below: Level, prefixes: Array, count: Array) -> int:
    """How many larger itemsets are frequent, at least, given some that extend these prefixes.

    An item that leaves its prefix's count the same is a perfect extension. Any choice of those is
    frequent with the prefix, alone or with one of the prefix's other extensions.
    """
    perfect = prefixes.compress(count == below.count.take(prefixes)) - prefixes[0]
    if not len(perfect):
        return 0
    perfect = np.bincount(perfect)
    others = np.bincount(prefixes - prefixes[0])[: len(perfect)] - perfect
    room = (below.search.limits.max_size or len(below.search.order)) - below.size
    alike, more = np.bincount(perfect), np.bincount(perfect, others)  # by number of perfect ones
    return sum(
        int(alike[m]) * (choices(m, room) - 1 - m) + int(more[m]) * (choices(m, room - 1) - 1)
        for m in np.flatnonzero(alike).tolist()
    )


class Tally:
    """Counts the levels of one run in turn. A subclass says how, from the pairs up."""

    def __init__(self, search: Search) -> None:
        self.search, self.minimum, self.found = search, search.limits.min_count, 0
        self.implied = 0  # larger itemsets that the level in hand shows to be frequent
        self.complete = True  # whether every frequent itemset will be found

    def scan(self, candidates: Candidates) -> Counts:
        self.implied = 0
        if candidates.size > 1:
            return self._scan(candidates)
        counts = self.search.db.item_counts[self.search.order]
        level = candidates.below.singles(np.flatnonzero(counts >= self.minimum).astype(np.int32))
        self._check(len(level))
        return Counts(candidates, counts, level)

    def _scan(self, candidates: Candidates) -> Counts:
        raise NotImplementedError

    def _check(self, more: int) -> None:
        self.found += more
        self.search.limits.check(self.found + self.implied, "frequent itemsets")

    def _keep(self, below: Level, subsets: Array, count: Array) -> None:
        """Add a batch's frequent itemsets to the tally, with the larger ones that they imply."""
        if self.complete and below.size > 1 and len(count):
            self.implied += implied(below, subsets[-1], count)
        self._check(len(count))


class Counter(Tally):
    """Counts by intersecting covers, and keeps those of the latest level."""

    covers: Covers
    slot: Array  # each row's place in `covers`, or -1 if it is not free

    def _scan(self, candidates: Candidates) -> Counts:
        below = candidates.below
        if below.size == 1 and is_sparse(below):
            first, subsets, count, self.covers = frequent_pairs(below, self._check)
            self.slot = np.arange(len(count))
            return Counts(candidates, first, below.above(subsets, count))
        if below.size == 1:
            self.covers, self.slot = Covers.of_items(below), np.arange(len(below))

        firsts: list[Array] = []
        kept = []
        for subsets in candidates.batches():
            count, free = self._count(below, subsets)
            firsts = firsts or [count]
            rows = np.flatnonzero(count >= self.minimum)
            kept.append((subsets.take(rows, axis=1), count.take(rows), free.take(rows)))
            self._keep(below, *kept[-1][:2])
        subsets, count, free = map(np.hstack, zip(*kept, strict=True))
        right, left = self.slot.take(subsets[-2:].compress(free, axis=1))
        intersections = pair_covers if below.size == 1 else Covers.intersections
        self.covers = intersections(self.covers, left, right)
        self.slot = np.where(free, np.cumsum(free) - 1, -1)
        return Counts(candidates, firsts[0], below.above(subsets, count))

    def _count(self, below: Level, subsets: Array) -> tuple[Array, Array]:
        """A batch's counts, and which of its itemsets are free."""
        least = reduce(np.minimum, map(below.count.take, subsets))
        right, left = self.slot.take(subsets[-2:])
        unknown = np.flatnonzero((left | right) >= 0)  # both parents are free
        count = least.copy()
        count[unknown] = self.covers.overlaps(left.take(unknown), right.take(unknown))
        return count, count < least

    def only(self, frequent: Level, chosen: Array) -> Level:
        """The latest level without some itemsets, so that no superset of those is counted."""
        self.slot, self.complete = self.slot[chosen], bool(chosen.all())
        return frequent.lower[-1].above(frequent.subsets[:, chosen], frequent.count[chosen])


def frequent_levels(search: Search) -> Iterator[Level]:
    """The frequent itemsets of each size in turn, for a caller that needs no steps."""
    counter, candidates = Counter(search), single_items(search)
    while candidates and search.limits.allows(candidates.size):
        yield (level := counter.scan(candidates).frequent)
        candidates = Candidates(level)
