"""Eclat's outermost intersections in arrays, for large runs.

Of thousands of items, few pairs ever meet. So the kernel reads the transactions on an item's list,
and does not intersect that list with every other.
"""

from collections.abc import Sequence

import numpy as np

from tracemine.data.arrays import Array
from tracemine.data.items import Item
from tracemine.itemsets.conditional.calls import OnDemand, Run


class ShortLists(OnDemand):
    """The tid-lists of DB[x]. Only x's transactions have bits: bit i is transaction places[i]."""

    places: Array


class BulkLists(dict[Item, int]):
    """The tid-lists of the whole database, each made only when it is shown."""

    def __init__(self, run: Run) -> None:
        self.run = run

    def __missing__(self, item: Item) -> int:
        holds = np.zeros((1, len(self.run.db)), bool)
        holds[0, self.run.db.cover([item])] = True
        return integers(holds)[0]

    def intersect(self, item: Item, earlier: Sequence[Item]) -> ShortLists:
        run = self.run
        rows = run.rows.conditional(run.rank[item])
        ranks, frequent = run.frequent_in(np.bincount(rows.entries))

        def tid_list(other: Item) -> int:
            return integers(rows.matrix(np.array([run.rank[other]], np.intp)))[0]

        lists = ShortLists(zip(frequent, integers(rows.matrix(ranks)), strict=True), tid_list)
        lists.places = rows.places
        return lists


def integers(matrix: Array) -> list[int]:
    """Each line of a matrix of truth values as an integer, whose bit j is column j.

    >>> integers(np.array([[1, 0, 1], [0, 1, 0]], bool))
    [5, 2]
    """
    if not matrix.size:
        return [0] * len(matrix)
    packed = np.ascontiguousarray(np.packbits(matrix, axis=1, bitorder="little")[:, ::-1])
    return list(map(int.from_bytes, packed.view(f"V{packed.shape[1]}").ravel().tolist()))
