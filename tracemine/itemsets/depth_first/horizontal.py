"""The horizontal layout: for each transaction, its items."""

from collections.abc import Callable, Sequence

import numpy as np

from tracemine.data.arrays import Array
from tracemine.itemsets.conditional.calls import Database, Run

Store = Callable[[list[int], list[int], Array, int], Database]


class Table(Database):
    """A conditional database: matrix[i, t] says whether transaction t holds items[i]."""

    def __init__(self, items: list[int], counts: list[int], matrix: Array, minimum: int) -> None:
        self.items, self.counts, self.matrix, self.minimum = items, counts, matrix, minimum

    def conditional(self, index: int, earlier: Sequence[int]) -> "Table":
        holders = self.matrix[index].nonzero()[0]
        matrix = self.matrix.take(earlier, axis=0).take(holders, axis=1)
        counts = matrix.sum(axis=1, dtype=np.int32).tolist()
        kept = [i for i, count in enumerate(counts) if count >= self.minimum]
        items = [self.items[earlier[i]] for i in kept]
        return Table(items, [counts[i] for i in kept], matrix.take(kept, axis=0), self.minimum)


class Whole(Database):
    """The whole database. It may be too wide and empty for a table, but no conditional one is."""

    def __init__(self, run: Run, store: Store) -> None:
        self.items, self.counts = range(len(run.counts)), run.counts
        self.run, self.store = run, store

    def conditional(self, index: int, earlier: Sequence[int]) -> Database:
        rows, minimum = self.run.rows.conditional(index), self.run.limits.min_count
        counts = np.bincount(rows.entries)
        items = (counts >= minimum).nonzero()[0]
        return self.store(items.tolist(), counts[items].tolist(), rows.matrix(items), minimum)
