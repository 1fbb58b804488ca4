"""The result of every itemset miner."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from tracemine.data.arrays import Array, find, offsets, pack
from tracemine.data.transactions import Itemset, Transactions
from tracemine.mining.limits import Limits
from tracemine.mining.patterns import Patterns
from tracemine.words import braces

from .apriori.counting import frequent_levels
from .level import Level, Search


class Itemsets(Patterns[Itemset]):
    """Frequent itemsets with their counts, the smallest first."""

    noun, column = "itemset", "itemsets"  # mlxtend's name for the column
    _lookups = 0

    def __init__(self, top: Level, rows: Sequence[Array] | None = None, kind: str = "frequent"):
        """Every itemset up to a level, or just the given rows of each level from 1 up."""
        self.top, self.levels, self.kind = top, top.levels[1:], kind
        self.db, self.limits = top.search.db, top.search.limits
        self.rows = [np.arange(len(level)) for level in self.levels] if rows is None else rows
        counts = [level.count.take(rows) for level, rows in self._parts()]
        self.counts = np.concatenate([np.zeros(0, np.int32), *counts])
        self.total: int = len(self.db)
        self.noun = f"{kind} itemset"

    @classmethod
    def from_codes(
        cls, db: Transactions, limits: Limits, blocks: Iterable[tuple[Array, Array]]
    ) -> "Itemsets":
        """From blocks of (a line of item codes per itemset, counts), all subsets among them."""
        top = Level.root(Search(db, limits))
        blocks = [(codes, counts) for codes, counts in blocks if len(counts)]
        for size in range(1, 1 + max((codes.shape[1] for codes, _ in blocks), default=0)):
            codes, counts = zip(*(b for b in blocks if b[0].shape[1] == size), strict=True)
            ranks = np.sort(top.search.rank[np.vstack(codes)], axis=1)
            if size == 1:
                top = top.singles(np.sort(ranks[:, 0]))
                continue
            left = top.locate(ranks[:, :-1])
            right = find(top.keys, pack(top.prefix[left], ranks[:, -1]))
            order = np.argsort(pack(left, right))
            subsets = top.subsets_of_unions(left[order], right[order])
            top = top.above(subsets, np.hstack(counts)[order].astype(np.int32))
        return cls(top)

    def _parts(self) -> Iterator[tuple[Level, Array]]:
        return zip(self.levels, self.rows, strict=True)

    @cached_property
    def _starts(self) -> Array:
        return offsets(np.array([len(rows) for rows in self.rows], np.intp))

    def pattern(self, index: int) -> Itemset:
        k = int(self._starts.searchsorted(index, "right")) - 1
        return self.levels[k][self.rows[k][index - self._starts[k]]]

    def __iter__(self) -> Iterator[Itemset]:
        lines = (level.ranks(rows) for level, rows in self._parts())
        return chain.from_iterable(map(self.top.search.itemsets, lines))

    def __getitem__(self, pattern: Any) -> int:
        itemset = self.db.itemset(pattern)
        self._lookups += 1
        if self._lookups > len(self) / 50 and itemset in self._dict:  # by now hashing all has paid
            return self._dict[itemset]
        if 0 < len(itemset) <= len(self.levels):
            level, rows = self.levels[len(itemset) - 1], self.rows[len(itemset) - 1]
            if (row := level.row(itemset)) is not None and find(rows, np.array(row)) >= 0:
                return int(level.count[row])
        raise KeyError(f"{braces(itemset)} is not among the {self.noun}s")

    def holding(self, pattern: Any) -> list[Any]:
        """The ids of the transactions that hold an itemset."""
        return self.db.holding(pattern)

    def closed(self) -> "Itemsets":
        """Those with no superset of the same count."""
        return self._without_supersets("closed", same_count=True)

    def maximal(self) -> "Itemsets":
        """Those with no frequent superset."""
        return self._without_supersets("maximal", same_count=False)

    def _without_supersets(self, kind: str, same_count: bool) -> "Itemsets":
        kept = []
        for (level, rows), above in zip(self._parts(), self._levels_above(), strict=False):
            absorbed = np.zeros(len(level), bool)
            for subset in above.subsets if above else ():
                alike = level.count.take(subset) == above.count if same_count else slice(None)
                absorbed[subset[alike]] = True
            kept.append(rows[~absorbed.take(rows)])
        return Itemsets(self.top, kept, self.kind if self.kind == "maximal" else kind)

    def _levels_above(self) -> Iterator[Any]:
        """Levels 2, 3, ..., and the one that `max_size` left out: its supersets count too."""
        yield from self.levels[1:]
        size = self.top.size + 1
        if self.limits.allows(size):
            yield None
            return
        levels = frequent_levels(Search(self.db, replace(self.limits, max_size=size)))
        yield next((level for level in levels if level.size == size), None)

    def nearest_miss(self) -> tuple[str, int] | None:
        if not self.db.items or any(self.levels):
            return None
        best = int(self.db.item_counts.argmax())
        return braces([self.db.items[best]]), int(self.db.item_counts[best])
