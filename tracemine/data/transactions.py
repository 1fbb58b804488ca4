"""A database of transactions."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np

from tracemine import readers
from tracemine.errors import InputError
from tracemine.tracing import Lazy, Shown, Table
from tracemine.vocabulary import Item, Vocabulary
from tracemine.words import plural

from .arrays import Array, frozen, offsets, sort_pairs
from .items import commonest, described
from .lines import Notation, Reader, Word, by_id, written
from .rows import RowKind, flatten

Itemset = frozenset[Item]

BASKETS = RowKind(
    "basket", "[['tea', 'jam'], ['tea']]", "read_transactions", "a list or set of items"
)


class Transactions(Shown, Sequence[Itemset]):
    """Baskets of items, from iterables of items, a {tid: items} mapping or a DataFrame.

    >>> db = Transactions([["tea", "jam"], ["tea"], ["jam", "tea", "tea"]])
    >>> db.count({"tea", "jam"}), db.holding({"tea", "jam"})
    (2, [1, 3])
    """

    items: Vocabulary  # in natural order
    tids: Sequence[Hashable]  # 1, 2, 3, ... unless the data names its transactions
    codes: Array  # transaction t is codes[starts[t]:starts[t + 1]], in rising order
    starts: Array
    owners: Array  # the place of the transaction that each of `codes` belongs to
    repeats: Array  # the codes dropped because their basket already had them
    origin = ""  # how a reader took its file

    def __new__(cls, baskets: Any = (), *, exact: bool = False) -> Self:
        if isinstance(baskets, cls):
            return baskets  # immutable, so there is no need for a copy
        if hasattr(baskets, "columns"):
            return readers.read_transactions(baskets, exact=exact)
        if hasattr(baskets, "nnz"):
            raise InputError(
                "Name the items: pandas.DataFrame.sparse.from_spmatrix(m, columns=names)."
            )
        tids, rows = BASKETS.named(baskets)
        rows = BASKETS.checked(rows)
        items, owners, codes = flatten(rows)
        if set(items) == {0, 1} and len(set(map(len, rows))) == 1 and len(rows[0]) > 2:
            raise InputError(
                "These rows hold only 0 and 1, like a one-hot table without column names. "
                "Name the items: pandas.DataFrame(rows, columns=names)."
            )
        if "nan" in items and not exact:
            raise InputError(
                "The baskets hold the text 'nan', which str(cell) makes of an empty cell. Pass the "
                "DataFrame itself or, if it is an item, Transactions(baskets, exact=True)."
            )
        return cls.from_codes(items, owners, codes, tids)

    @classmethod
    def from_codes(
        cls, items: Sequence[Item], rows: Array, codes: Array, tids: Sequence[Hashable]
    ) -> Self:
        """The database in which transaction rows[i] holds items[codes[i]]; -1 is no item."""
        db = object.__new__(cls)
        if codes.min(initial=0) < 0:
            rows, codes = rows[codes >= 0], codes[codes >= 0]
        rows, codes = sort_pairs(rows, codes)
        again = np.flatnonzero((codes[1:] == codes[:-1]) & (rows[1:] == rows[:-1]))
        db.items, db.tids, db.repeats = Vocabulary(items), tids, frozen(codes[again])
        if len(again):
            rows, codes = np.delete(rows, again), np.delete(codes, again)
        db.codes, db.owners = frozen(codes), frozen(rows)
        db.starts = frozen(offsets(np.bincount(rows, minlength=len(tids))))
        return db

    @classmethod
    def from_table(cls, table: Any, **options: Any) -> "Transactions":
        """A transaction per row and an item such as smoker=yes per cell."""
        return readers.table_transactions(table, **options)

    @classmethod
    def from_text(cls, text: str, like: "Transactions | None" = None) -> Self:
        """A basket a line, with spaces or commas between its items. `like` has names to expect."""
        lines = Reader(like.items if like else (), Notation()).lines(text)
        return cls(by_id([(line.id, line.items) for line in lines]))

    def to_text(self) -> str:
        """The baskets as `from_text` reads them."""
        rows = ([Word(self.items[code]) for code in self.row(t)] for t in range(len(self)))
        return written(rows, self.items, self.tids)

    def __len__(self) -> int:
        return len(self.tids)

    def __getitem__(self, index: Any) -> Any:
        return Lazy(len(self), lambda t: self.decode(self.row(t)))[index]

    def __iter__(self) -> Iterator[Itemset]:
        return (self.decode(self.row(t)) for t in range(len(self)))

    def row(self, t: int) -> Array:
        """The codes of the items in the transaction at place t."""
        return self.codes[self.starts[t] : self.starts[t + 1]]

    def decode(self, codes: Iterable[int]) -> Itemset:
        return frozenset(self.items[code] for code in codes)

    @cached_property
    def code(self) -> dict[Item, int]:
        return self.items.code

    @cached_property
    def item_counts(self) -> Array:
        """How many transactions hold each item, by code."""
        return frozen(np.bincount(self.codes, minlength=len(self.items)))

    @cached_property
    def _tid_lists(self) -> list[Array]:
        return np.split(sort_pairs(self.codes, self.owners)[1], offsets(self.item_counts)[1:-1])

    def itemset(self, pattern: Any) -> Itemset:
        """A collection of items, one item, or a text like "AB" or "{tea, jam}", as an itemset."""
        return frozenset(self.items.read(pattern))

    def cover(self, pattern: Any) -> Array:
        """The places of the transactions that hold an itemset, in rising order."""
        itemset = self.itemset(pattern)
        if not itemset <= self.code.keys():
            return np.arange(0)
        lists = sorted((self._tid_lists[self.code[item]] for item in itemset), key=len)
        places = lists[0] if lists else np.arange(len(self))
        for other in lists[1:]:
            places = places[other.take(other.searchsorted(places), mode="clip") == places]
        return places

    def holding(self, pattern: Any) -> list[Hashable]:
        """The ids of the transactions that hold an itemset."""
        return [self.tids[t] for t in self.cover(pattern).tolist()]

    def count(self, pattern: Any) -> int:
        """How many transactions hold an itemset."""
        return len(self.cover(pattern))

    def support(self, pattern: Any) -> float:
        """The share of the transactions that hold an itemset."""
        return self.count(pattern) / len(self) if self else float("nan")

    @property
    def summary(self) -> str:
        size = f"{plural(len(self), 'transaction')}, {plural(len(self.items), 'item')}"
        if len(self) <= 20 or not self.items:  # all of it is on show
            return described(size, [], self.origin)
        density = 100 * len(self.codes) / len(self) / len(self.items)
        top = commonest(self.items, self.item_counts)
        return described(size, [f"density {density:.3g}%", f"commonest are {top}"], self.origin)

    @property
    def preview(self) -> Table:
        return Table(["tid", "items"], Lazy(len(self), lambda t: (self.tids[t], self[t])))
