"""An FP-tree of any size, in arrays.

A node is known by the entry of the rows that made it. That entry gives its item, the entries before
it in its row give its prefix path, and rising order is the order of the node links.
"""

from functools import cached_property

import numpy as np

from tracemine.data.arrays import Array
from tracemine.itemsets.rows import Rows

ROOT = -1


class Tree:
    """The tree that inserting some rows, one after another, builds."""

    def __init__(self, rows: Rows) -> None:
        self.rows = rows
        self.node = np.empty(len(rows.entries), np.intp)  # where each entry lands
        self.height = 0
        at, stop, parent = rows.starts[:-1], rows.starts[1:], np.full(len(rows), ROOT)
        while (going := at < stop).any():  # all rows go down one level together
            at, stop = at[going], stop[going]
            edges = parent[going].astype(np.int64) << 32 | rows.entries.take(at)
            _, first, same = np.unique(edges, return_index=True, return_inverse=True)
            self.node[at] = parent = at.take(first).take(same)
            at, self.height = at + 1, self.height + 1

    def __len__(self) -> int:
        return int(np.count_nonzero(self.counts))

    def counts_after(self, inserted: int) -> Array:
        """Each node's count once so many rows are in; 0 if it is not there yet."""
        end = self.rows.starts[inserted]
        weights = self.rows.weights.take(self.rows.owners[:end])
        return np.bincount(self.node[:end], weights, len(self.node)).astype(np.intp)

    @cached_property
    def counts(self) -> Array:
        return self.counts_after(len(self.rows))

    def path(self, r: int) -> list[int]:
        """The nodes that row r passes through."""
        return self.node[self.rows.starts[r] : self.rows.starts[r + 1]].tolist()

    def links(self, item: int) -> Array:
        """An item's nodes, as the header table chains them."""
        at = self.rows.occurrences(item)
        return at[self.node.take(at) == at]

    def base(self, item: int) -> Rows:
        """The conditional pattern base: the path above each of an item's nodes, with its count."""
        nodes = self.links(item)
        return self.rows.before(nodes, self.counts.take(nodes))
