"""One level of the itemset lattice, in columns.

Items are known by their rank in the search order. An itemset is the union of two rows of the level
below that differ only in their last item, so a level is two columns of row numbers, and finding a
subset takes a few array look-ups and no hashing.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tracemine.data.arrays import Array, find, offsets, pack
from tracemine.data.transactions import Itemset, Transactions
from tracemine.mining.level_wise import PatternList
from tracemine.mining.limits import Limits

ALPHABET = 26  # up to this many items go in alphabetical order; more go rarest first
DECODED = 1 << 14  # itemsets at a time
TABLE_SIZE = 1 << 22  # past this many joins, search for a row instead of tabulating them all


@dataclass(frozen=True, eq=False)
class Search:
    """The database, thresholds and item order of one run."""

    db: Transactions
    limits: Limits

    @property
    def rarest_first(self) -> bool:
        """Rare items have few partners, so putting them first keeps a large join small."""
        return len(self.db.items) > ALPHABET

    @cached_property
    def order(self) -> Array:
        """The code of the item at each rank."""
        counts = self.db.item_counts
        return np.argsort(counts, kind="stable") if self.rarest_first else np.arange(len(counts))

    @cached_property
    def rank(self) -> Array:
        """The rank of the item with each code."""
        return np.argsort(self.order).astype(np.int32)

    def itemset(self, ranks: Iterable[int]) -> Itemset:
        return self.db.decode(self.order[list(ranks)].tolist())

    def itemsets(self, ranks: Array) -> Iterator[Itemset]:
        """Many itemsets of one size, from a line of ranks each."""
        names = np.fromiter(self.db.items, object, len(self.db.items))[self.order]
        for start in range(0, len(ranks), DECODED):
            columns = names[ranks[start : start + DECODED].T].tolist()
            yield from map(frozenset, zip(*columns, strict=True))

    def ranks(self, itemset: Itemset) -> list[int]:
        return sorted(int(self.rank[self.db.code[item]]) for item in itemset)


@dataclass(frozen=True, eq=False, repr=False)
class Level(PatternList[Itemset]):
    """The frequent itemsets of one size, in lexicographic order."""

    search: Search
    lower: tuple["Level", ...]  # every smaller size, from the empty itemset up
    subsets: Array  # [j, row] is the row, one level down, of that itemset without its j-th item
    last: Array  # the rank of each itemset's last item
    count: Array

    @classmethod
    def root(cls, search: Search) -> "Level":
        """Level 0: the empty itemset, which every transaction holds."""
        return cls(
            search, (), np.zeros((0, 1), np.int32), np.array([-1]), np.array([len(search.db)])
        )

    def above(self, subsets: Array, count: Array) -> "Level":
        """The next level, from its itemsets' subsets in this one (size 1 has `singles`)."""
        return Level(self.search, self.levels, subsets, self.last.take(subsets[-2]), count)

    def singles(self, ranks: Array) -> "Level":
        """Level 1, above the root."""
        count = self.search.db.item_counts[self.search.order[ranks]].astype(np.int32)
        return Level(self.search, self.levels, np.zeros((1, len(ranks)), np.int32), ranks, count)

    def __len__(self) -> int:
        return len(self.count)

    @property
    def size(self) -> int:
        return len(self.lower)

    @property
    def levels(self) -> tuple["Level", ...]:
        return (*self.lower, self)

    @property
    def prefix(self) -> Array:
        """Each itemset without its last item, as a row of the level below."""
        return self.subsets[-1]

    def ranks(self, rows: Array) -> Array:
        """The itemsets at these rows, a line of ranks each."""
        ranks = np.empty((len(rows), self.size), np.int32)
        for level in reversed(self.levels[1:]):
            ranks[:, level.size - 1], rows = level.last.take(rows), level.prefix.take(rows)
        return ranks

    def __getitem__(self, row: int) -> Itemset:
        return self.search.itemset(self.ranks(np.array([row]))[0])

    @cached_property
    def keys(self) -> Array:
        return pack(self.prefix, self.last)

    def locate(self, ranks: Array) -> Array:
        """The row of each line of ranks, or -1: the inverse of `ranks`."""
        rows = np.zeros(len(ranks), np.intp)
        for level in self.levels[1:]:
            rows = find(level.keys, pack(rows, ranks[:, level.size - 1]))
        return rows

    def row(self, pattern: Itemset) -> int | None:
        if len(pattern) != self.size or not pattern <= self.search.db.code.keys():
            return None
        row = int(self.locate(np.array([self.search.ranks(pattern)]))[0])
        return None if row < 0 else row

    def count_of(self, itemset: Itemset) -> int | None:
        """An itemset's count if it is in this level or a lower one."""
        level = self.levels[min(len(itemset), self.size)]
        row = level.row(itemset)
        return None if row is None else int(level.count[row])

    @cached_property
    def partners(self) -> Array:
        """How many later rows share each row's prefix, and so join with it."""
        ends = np.cumsum(np.bincount(self.prefix))
        return ends.take(self.prefix) - np.arange(1, len(self) + 1)

    @cached_property
    def first_join(self) -> Array:
        """Joins are numbered in order; this is the number of each row's first, then the total."""
        return offsets(self.partners, np.int64)

    @cached_property
    def _join_base(self) -> Array:
        return self.first_join[:-1] - np.arange(1, len(self) + 1)

    @cached_property
    def _joins(self) -> Array:
        """The number of the join that made each row."""
        return self.lower[-1]._join_base.take(self.subsets[-1]) + self.subsets[-2]

    @cached_property
    def _row_of_join(self) -> Array:
        table = np.full(self.lower[-1].first_join[-1], -1, np.int32)
        table[self._joins] = np.arange(len(self))
        return table

    def subsets_of_unions(self, left: Array, right: Array) -> Array:
        """`subsets` for the unions of pairs of rows, with -1 for a subset that is not here."""
        subsets = np.empty((self.size + 1, len(left)), np.int32)
        subsets[-1], subsets[-2] = left, right
        below = self.lower[-1]
        for j, without in enumerate(self.subsets[:-1]):
            # Drop item j from both rows, and what is left of them joined to make the subset.
            joins = below._join_base.take(without.take(left))
            joins += without.take(right)
            small = below.first_join[-1] <= TABLE_SIZE
            subsets[j] = self._row_of_join.take(joins) if small else find(self._joins, joins)
        return subsets
