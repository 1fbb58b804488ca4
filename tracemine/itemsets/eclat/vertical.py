"""The vertical layout: for each item, the transactions that hold it."""

from collections.abc import Sequence

from tracemine.data.arrays import Array
from tracemine.itemsets.conditional.calls import Database
from tracemine.itemsets.rows import integers


class TidLists(Database):
    """A tid-list is an integer with a bit for each transaction, so `&` intersects two of them."""

    def __init__(self, items: list[int], counts: list[int], lists: list[int], minimum: int) -> None:
        self.items, self.counts, self.lists, self.minimum = items, counts, lists, minimum

    @classmethod
    def of(cls, items: list[int], counts: list[int], matrix: Array, minimum: int) -> "TidLists":
        """From a table. Its few transactions get bits of their own, which keeps the lists short."""
        return cls(items, counts, integers(matrix), minimum)

    def conditional(self, index: int, earlier: Sequence[int]) -> "TidLists":
        tids, minimum = self.lists[index], self.minimum
        items, counts, lists = [], [], []
        for other in earlier:
            both = tids & self.lists[other]
            if (count := both.bit_count()) >= minimum:
                items.append(self.items[other])
                counts.append(count)
                lists.append(both)
        return TidLists(items, counts, lists, minimum)
