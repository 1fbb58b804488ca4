"""Transactions as rising rows of item numbers, so that "the items before x" is a slice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from tracemine.data.arrays import Array, offsets, popcount, ranges
from tracemine.data.transactions import Transactions

CACHE_WORDS = 1 << 15  # 64-bit words of bitsets to intersect at a time


@dataclass(frozen=True, eq=False)
class Rows:
    """Row r is entries[starts[r]:starts[r + 1]]."""

    entries: Array
    starts: Array
    places: Array  # of each row's transaction in the database
    weights: Array  # how many transactions each row stands for

    @classmethod
    def of(cls, db: Transactions, order: Array) -> "Rows":
        """The database with item number i for the code order[i], and without any other item."""
        number = np.full(len(db.items), -1, np.int32)
        number[order] = np.arange(len(order))
        numbered = Transactions.from_codes(
            range(len(order)), db.owners, number.take(db.codes), db.tids
        )
        return cls(numbered.codes, numbered.starts, np.arange(len(db)), np.ones(len(db), np.intp))

    def __len__(self) -> int:
        return len(self.places)

    def row(self, r: int) -> list[int]:
        return self.entries[self.starts[r] : self.starts[r + 1]].tolist()

    @property
    def lengths(self) -> Array:
        return self.starts[1:] - self.starts[:-1]

    @cached_property
    def owners(self) -> Array:
        """The row of each entry."""
        return np.arange(len(self)).repeat(self.lengths)

    @cached_property
    def _by_item(self) -> tuple[Array, list[int]]:
        counts = np.bincount(self.entries)
        small = self.entries.astype(np.min_scalar_type(len(counts)))  # which sorts by radix
        return small.argsort(kind="stable"), offsets(counts).tolist()

    def occurrences(self, item: int) -> Array:
        """The entries that are this item, in rising order."""
        entries, starts = self._by_item
        return entries[starts[item] : starts[item + 1]] if item + 1 < len(starts) else entries[:0]

    def before(self, at: Array, weights: Array | None = None) -> "Rows":
        """A row for each of these entries: what comes before it in its own row."""
        rows = self.owners.take(at)
        first = self.starts.take(rows)
        lengths = at - first
        weights = self.weights.take(rows) if weights is None else weights
        entries = self.entries.take(ranges(first, lengths))
        return Rows(entries, offsets(lengths), self.places.take(rows), weights)

    def conditional(self, item: int) -> "Rows":
        """The rows that hold an item, cut off where it stands."""
        return self.before(self.occurrences(item))

    def only(self, items: Sequence[int] | Array) -> "Rows":
        """The same rows, without any other item."""
        kept = np.isin(self.entries, items)
        return Rows(self.entries[kept], offsets(kept).take(self.starts), self.places, self.weights)

    def select(self, kept: Array) -> "Rows":
        """The rows at which `kept` is true."""
        starts = offsets(self.lengths[kept])
        return Rows(self.entries[kept[self.owners]], starts, self.places[kept], self.weights[kept])

    def counts(self, items: int = 0) -> Array:
        """The weighted count of each item number, for at least so many items."""
        return np.bincount(self.entries, self.weights.repeat(self.lengths), items).astype(np.intp)

    def matrix(self, items: Array) -> Array:
        """[i, r] says whether row r holds items[i]. The items must rise."""
        if not len(items):
            return np.zeros((0, len(self)), bool)
        spare, width = len(items), len(self)  # other items go to a spare line
        line = np.empty(items[-1] + 2, np.intp)
        line.fill(spare * width)
        line[items] = np.arange(spare) * width
        cells = np.zeros((spare + 1) * width, bool)
        cells[line.take(self.entries, mode="clip") + self.owners] = True
        return cells.reshape(spare + 1, width)[:-1]

    def scan(self, itemsets: Array, minimum: int = 1) -> tuple[Array, Array]:
        """Each itemset's count, and which rows hold an itemset whose count reaches the minimum.

        An itemset is a falling line of item numbers. Those that start alike should be together.
        """
        counts, useful = np.zeros(len(itemsets), np.int32), np.zeros(len(self), bool)
        cuts = np.flatnonzero(np.diff(itemsets[:, 0], prepend=-1, append=-1)).tolist()
        for start, stop in pairwise(cuts):
            if not len(at := self.occurrences(int(itemsets[start, 0]))):
                continue
            held = np.zeros(-(-len(at) // 64), np.uint64)
            for covers in self.before(at)._covers(itemsets[start:stop, 1:]):
                counts[start : start + len(covers)] = found = popcount(covers)
                held |= np.bitwise_or.reduce(covers[found >= minimum])
                start += len(covers)
            useful[self.owners[at]] |= np.unpackbits(held.view(np.uint8), count=len(at)).view(bool)
        return counts, useful

    def _covers(self, itemsets: Array) -> Iterator[Array]:
        """For each itemset a bitset of the rows that hold it, a batch at a time."""
        wanted = np.bincount(itemsets.ravel()) > 0
        items, line = np.flatnonzero(wanted), np.cumsum(wanted)
        lines = as_bitsets(np.vstack([np.ones(len(self), bool), self.matrix(items)]))
        step = max(1, CACHE_WORDS // lines.shape[1])
        for start in range(0, len(itemsets), step):
            batch = line.take(itemsets[start : start + step])
            covers = lines[:1].repeat(len(batch), axis=0)
            for column in batch.T:
                covers &= lines.take(column, axis=0)
            yield covers


def as_bitsets(matrix: Array) -> Array:
    """Lines of truth values as lines of 64-bit words."""
    packed = np.zeros((len(matrix), (matrix.shape[1] + 63) // 64), np.uint64)
    packed.view(np.uint8)[:, : (matrix.shape[1] + 7) // 8] = np.packbits(matrix, axis=1)
    return packed


def narrowed(bitsets: Array, cover: Array) -> Array:
    """Bitsets with bits for just the transactions of a cover.

    >>> bitsets = as_bitsets(np.array([[1, 0, 0, 1], [0, 1, 0, 1]]))
    >>> np.array_equal(narrowed(bitsets, bitsets[1]), as_bitsets(np.array([[0, 1], [1, 1]])))
    True
    """
    used = np.unpackbits(cover.view(np.uint8)).view(bool).nonzero()[0]
    masks = (128 >> (used & 7)).astype(np.uint8)
    return as_bitsets(bitsets.view(np.uint8).take(used >> 3, axis=1) & masks)
