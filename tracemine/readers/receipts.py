"""Transactions from a table with a row per receipt line."""

from collections.abc import Hashable, Iterable, Sequence

import numpy as np

from tracemine.data.arrays import Array, offsets, pack, ranges
from tracemine.data.items import Item, encode
from tracemine.data.transactions import Transactions
from tracemine.errors import InputError

from .cells import cell_text
from .tables import TextTable


def receipt_baskets(
    table: TextTable, keys: Sequence[Hashable], item: Hashable, split: str | None
) -> Transactions:
    """A transaction per value of the key columns, in the order in which they first appear."""
    keys, item = [table.pick("basket", key) for key in keys], table.pick("item", item)
    if item in keys:
        raise InputError(f"basket= and item= are both {item!r}. They name different columns.")
    if not keys and split is None:
        raise InputError(
            "Give basket= as well, the column that says which receipt a row belongs to. "
            "If each row is a whole basket, say what separates its items, as in split=','."
        )
    items, codes = table.encode(item)
    if keys and (codes < 0).any():
        in_use = np.any([codes >= 0, *(table.encode(key)[1] >= 0 for key in keys)], axis=0)
        if not in_use.all():  # such as a row of totals
            table, codes = table.take(np.flatnonzero(in_use)), codes[in_use]
    tids, rows = (
        _receipts(table, keys) if keys else (range(1, len(table) + 1), np.arange(len(table)))
    )
    if split is not None:
        items, rows, codes = _split(items, rows[codes >= 0], codes[codes >= 0], split)
    elif len(tids) == len(table):
        _refuse_lists(table, items, codes)
    return Transactions.from_codes(items, rows, codes, tids)


def _receipts(table: TextTable, keys: Sequence[Hashable]) -> tuple[Sequence[Hashable], Array]:
    """The receipts' ids, and the receipt that each row belongs to."""
    columns = [table.encode(key, required=True) for key in keys]
    together = np.zeros(len(table), np.int64)
    for _, codes in columns:
        _, first, together = np.unique(pack(together, codes), True, True)
    starts = np.sort(first)
    ids = [[values[code] for code in codes[starts].tolist()] for values, codes in columns]
    tids = tuple(ids[0] if len(keys) == 1 else zip(*ids, strict=True))
    return tids, starts.searchsorted(first)[together]


def _split(
    lists: Sequence[Item], rows: Array, codes: Array, split: str
) -> tuple[tuple[Item, ...], Array, Array]:
    """Items, rows and codes again, once each distinct cell is divided into its items."""
    if not isinstance(split, str) or not split:
        raise InputError(f"split= is what separates the items in a cell, like ',', not {split!r}.")
    parts = [
        [part.strip() for part in text.split(split)]
        for text in _unwrapped(map(cell_text, lists), "{}", "[]", "()")
    ]
    items, inner = encode(_unwrapped((part for cell in parts for part in cell), "''", '""'))
    lengths = np.array([len(cell) for cell in parts], np.intp)
    at = ranges(offsets(lengths)[codes], lengths[codes])
    return items, np.repeat(rows, lengths[codes]), inner[at]


def _unwrapped(texts: Iterable[str], *pairs: str) -> list[str]:
    """The texts without the brackets or quotes around them, if every one has some."""
    texts = list(texts)
    wrapped = all(len(text) > 1 and text[0] + text[-1] in pairs for text in texts if text)
    return [text[1:-1] for text in texts] if wrapped else texts


def _refuse_lists(table: TextTable, items: Sequence[Item], codes: Array) -> None:
    """With one row a basket, a separator in a cell means that it lists the basket's items."""
    for mark in ",;|":
        if listed := [code for code, item in enumerate(items) if mark in str(item)]:
            row = int(np.isin(codes, listed).argmax())
            raise InputError(
                f"{table.where(row)}: {items[codes[row]]!r} seems to be several items, as no "
                f"basket has a second row. Add split={mark!r} to the call."
            )
