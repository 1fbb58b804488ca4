"""Transaction reduction: a database that shrinks with every level counted in it."""

from typing import NamedTuple

import numpy as np

from tracemine.data.arrays import Array
from tracemine.itemsets.apriori.candidates import Candidates
from tracemine.itemsets.level import Level, Search
from tracemine.itemsets.rows import Rows


class Remains(NamedTuple):
    """What is left of a database."""

    places: Array  # of its transactions
    codes: Array  # of its items


class Shrinking:
    """Counts the levels of one run in turn. Items are numbered from the last rank to the first."""

    def __init__(self, search: Search) -> None:
        self.search, self.order = search, search.order[::-1]
        self.rows = Rows.of(search.db, self.order)
        self.remains = Remains(self.rows.places, self.order)
        self.useful = np.ones(len(self.rows), bool)  # the rows that hold a latest frequent itemset
        self.found = 0

    def frequent(self, candidates: Candidates) -> Level:
        """The candidates that reach the minimum count in one scan of what is left."""
        below, minimum = candidates.below, self.search.limits.min_count
        if not below.size:
            counts = self.search.db.item_counts[self.search.order]
            level = below.singles(np.flatnonzero(counts >= minimum).astype(np.int32))
            self._tally(len(level))
            return level
        self.useful, kept = np.zeros(len(self.rows), bool), []
        for subsets in candidates.batches():
            ranks = np.column_stack([below.ranks(subsets[-1]), below.last.take(subsets[-2])])
            counts, useful = self.rows.scan(len(self.order) - 1 - ranks, minimum)
            self.useful |= useful
            kept.append(np.vstack([subsets, counts]).compress(counts >= minimum, axis=1))
            self._tally(kept[-1].shape[1])
        columns = np.hstack(kept)
        return below.above(columns[:-1], columns[-1])

    def reduce(self, frequent: Level) -> Remains:
        """Drop what cannot be part of a larger frequent itemset.

        An item stays if it is in one of this level's itemsets. A transaction stays if it holds one
        of them, and has enough items left for the next size.
        """
        ranks = np.flatnonzero(np.bincount(frequent.ranks(np.arange(len(frequent))).ravel()))
        rows = self.rows.only(len(self.order) - 1 - ranks)
        self.rows = rows.select(self.useful & (rows.lengths > frequent.size))
        self.remains = Remains(self.rows.places, self.search.order[ranks])
        return self.remains

    def _tally(self, more: int) -> None:
        self.found += more
        self.search.limits.check(self.found, "frequent itemsets")
