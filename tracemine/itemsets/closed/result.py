"""Closed or maximal itemsets, without the subsets that lie between them."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from tracemine.data.arrays import Array
from tracemine.data.transactions import Itemset
from tracemine.itemsets.level import Search
from tracemine.mining.lists import PatternList
from tracemine.mining.patterns import PatternsBySize

from .groups import Groups


class OfOneSize(PatternList[Itemset]):
    """Itemsets as lines of ranks, in lexicographic order."""

    def __init__(self, search: Search, ranks: Array, count: Array) -> None:
        order = np.lexsort(ranks.T[::-1])
        self.search, self.ranks, self.count = search, ranks[order], count[order]

    def __len__(self) -> int:
        return len(self.count)

    def __getitem__(self, row: int) -> Itemset:
        return self.search.itemset(self.ranks[row])

    def __iter__(self) -> Iterator[Itemset]:
        return self.search.itemsets(self.ranks)


class ClosedItemsets(PatternsBySize[Itemset]):
    """Itemsets with their counts, the smallest first."""

    column = "itemsets"

    def __init__(self, search: Search, kind: str, members: Groups, counts: Array, rows: Array):
        sizes, lists = members.sizes.take(rows), []
        for size in np.unique(sizes).tolist():
            some = rows[sizes == size]
            lines = np.sort(members.only(some).ranks.reshape(-1, size), axis=1)
            lists.append(OfOneSize(search, lines, counts.take(some)))
        super().__init__(lists, search.limits)
        self.db, self.total, self.noun = search.db, len(search.db), f"{kind} itemset"

    def key(self, pattern: Any) -> Itemset:
        return self.db.itemset(pattern)

    def holding(self, pattern: Any) -> Sequence[Any]:
        """The ids of the transactions that hold an itemset."""
        return self.db.holding(pattern)
