"""The itemsets that a depth-first search has found, as a tree of items in flat lists.

Each call adds an entry per frequent item, which stands for that item plus the call's prefix, with
or without any free items met on the way. The lists only grow, so a step can point at a stretch.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from math import comb

import numpy as np

from tracemine.data.arrays import Array, ranges

Mark = tuple[int, int]  # how many entries there were at some moment, and how many itemsets


class Found:
    def __init__(self) -> None:
        self.items: list[int] = []
        self.counts: list[int] = []
        self.starts: list[int] = []  # of each call's entries
        self.causes: list[int] = []  # the entry that each call was made for; -1 for the first
        self.free: list[int] = []  # the entries that combine with all that follows in their call
        self.total = 0

    @property
    def mark(self) -> Mark:
        return len(self.items), self.total

    def itemsets(self, entry: int, since: int, most: int) -> Iterator[list[int]]:
        """What an entry stands for, up to a size, in the call whose entries start at `since`."""
        items: list[int] = []
        optional: list[int] = []
        while entry >= since:
            call = bisect_right(self.starts, entry) - 1
            free = self.free[
                bisect_left(self.free, self.starts[call]) : bisect_left(self.free, entry)
            ]
            items.append(self.items[entry])
            optional += [self.items[earlier] for earlier in free]
            entry = self.causes[call]
        for size in range(min(len(optional), most - len(items)) + 1):
            yield from ([*items, *more] for more in combinations(optional, size))

    def blocks(self, order: Array, max_size: int | None) -> Iterator[tuple[Array, Array]]:
        """Every itemset, a size at a time, as lines of item codes and their counts."""
        codes = order.astype(np.int32).take(np.array(self.items, np.intp))
        counts, free = np.array(self.counts, np.int32), np.array(self.free, np.intp)
        starts = np.array([*self.starts, len(codes)])
        first, stop = np.zeros((2, len(codes) + 1), np.intp)  # the entries that extend each entry
        first[self.causes], stop[self.causes] = starts[:-1], starts[1:]
        first[free], stop[free] = free + 1, starts[starts.searchsorted(free, "right")]

        entries, lines, count = np.array([-1]), np.zeros((1, 0), np.int32), np.array([2**31 - 1])
        while lines.shape[1] != max_size and (many := stop[entries] - first[entries]).any():
            entries = ranges(first.take(entries), many)
            lines = np.column_stack([lines.repeat(many, axis=0), codes.take(entries)])
            count = np.minimum(count.repeat(many), counts.take(entries))
            yield lines, count


@lru_cache(maxsize=4096)
def choices(items: int, most: int) -> int:
    """How many ways there are to take up to `most` of some items, or none.

    >>> choices(3, 3), choices(3, 1)
    (8, 4)
    """
    return 2**items if most >= items else sum(comb(items, size) for size in range(most + 1))
