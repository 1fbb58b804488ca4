"""`Database` in arrays, for large runs: the same `rows`, `counts` and `conditional`."""

from collections.abc import Callable, Sequence
from itertools import compress

import numpy as np

from tracemine.data.arrays import Array
from tracemine.data.items import Item
from tracemine.data.transactions import Itemset
from tracemine.itemsets.conditional.calls import Counts, Run
from tracemine.tracing import Lazy

Row = tuple[int, Itemset]


class BulkDatabase:
    """The whole database. It may be too wide and empty for a matrix, but no conditional one is."""

    def __init__(self, run: Run) -> None:
        self.run, self.counts = run, run.counts

    @property
    def rows(self) -> Sequence[Row]:
        db = self.run.db
        return Lazy(len(db), lambda t: (t, db[t]))

    def conditional(self, item: Item, earlier: Sequence[Item]) -> "Matrix":
        """Only the items that are frequent in it get a line of the matrix."""
        run = self.run
        rows = run.rows.conditional(run.rank[item])
        ranks, counts = run.by_item(np.bincount(rows.entries))

        def row(r: int) -> Row:
            return int(rows.places[r]), frozenset(run.order[rank] for rank in rows.row(r))

        return Matrix(rows.matrix(ranks), counts, row)


class Matrix(BulkDatabase):
    """A conditional database: cells[i, r] says whether row r holds the i-th item of `counts`."""

    line: dict[Item, int] | None = None  # each item's i; most databases never need it

    def __init__(self, cells: Array, counts: Counts, row: Callable[[int], Row]) -> None:
        self.cells, self.counts, self.row = cells, counts, row

    @property
    def rows(self) -> Sequence[Row]:
        return Lazy(self.cells.shape[1], self.row)

    def conditional(self, item: Item, earlier: Sequence[Item]) -> "Matrix":
        self.line = line = self.line or {x: i for i, x in enumerate(self.counts)}
        holders = self.cells[line[item]].nonzero()[0]
        cells = self.cells.take([line[x] for x in earlier], axis=0).take(holders, axis=1)
        counts = dict(zip(earlier, np.add.reduce(cells, 1, np.int32).tolist(), strict=True))

        def row(r: int) -> Row:
            return self.row(holders[r])[0], frozenset(compress(counts, cells[:, r]))

        return Matrix(cells, counts, row)
