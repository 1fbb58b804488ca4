"""Transactions from a table with a row per receipt line, and what sequences share with them."""

import re
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np

from tracemine.data.arrays import Array, offsets, pack, ranges
from tracemine.data.items import encode
from tracemine.data.transactions import Transactions
from tracemine.errors import InputError
from tracemine.vocabulary import Item, Vocabulary
from tracemine.words import listing, plural

from .columns import Column, cell_text
from .doubts import Doubt, Way
from .evidence import ID, RECEIPT_NAME, list_mark, named
from .noise import sum_labels
from .spellings import check_ids
from .tables import Table
from .times import ANY_NUMBER

SUBTOTAL = re.compile(r"(?i)(grand |sub[- ]?)totals?:?")  # a bare "Total" is also a brand
THOUSANDS = r"(?<=[1-9]),(?=\d{3}\b)|(?<=\d0),(?=\d{3}\b)|\.(?=\d{3},)"
SCOPE_NAME = re.compile(
    r"(trans(action)?|invoice|receipt|sales?)?(date|day)(time)?|timestamp"
    rf"|(store|shop|branch|till|register|terminal){ID}"
)
QUANTITY = r"(quantit[yéeà]|qty\.?|menge|anzahl|cantidad|aantal|units)"
BOUGHT_NAME = re.compile(rf"(order|item)?{QUANTITY}(sold|ordered)?")
QUANTITY_NAME = re.compile(rf".*{QUANTITY}.*|count")  # which may be a stock, as in "qty on hand"


def receipt_baskets(
    table: Table, keys: Sequence[Hashable], item: Hashable, split: Any, quantity: Any, exact: bool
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
    amounts = quantity_column(table, quantity, [*keys, item])
    scopes = _scopes(table, keys) if not exact else []
    table.load(*(keys or table.names[:1]), item, also=[amounts, *scopes])
    column = table.column(item)
    # A DataFrame's row of totals may be blank in all of these.
    kept = np.any([table.column(name).codes >= 0 for name in [*keys, item]], axis=0) | (not keys)
    labels = {*filter(SUBTOTAL.fullmatch, sum_labels(column.values))}
    pivot = table.grid and table.grid.fill_down  # whose subtotals, in any language, have no item
    sums = column.rows_with(labels | {""} if pivot else labels)
    kept[table.leave_out(sums.tolist())] = False
    table.keep(kept)
    for key in keys:
        keep_identified(table, key)
    keep_purchases(table, amounts, [*keys, item], sure=quantity is not None)
    items, codes = table.encode(item, "item")
    tids, rows = owners(table, keys, exact)
    for scope in scopes:
        _check_reuse(table, keys, scope, rows)
    if split is not None:
        items, at, codes = split_cells(items, codes, split)
        rows = rows[at]
    elif len(tids) == len(table) and (mark := list_mark(items)):
        row = table.column(item).map(lambda cell: mark in str(cell), bool).argmax()
        cause = f"{items[codes[row]]!r} seems to be several items, as no basket has a second row."
        lists = Way("a list of items in each cell", {"split": mark})
        raise Doubt(f"{table.where(int(row))}: {cause}", [lists])
    db = Transactions.from_codes(items, rows, codes, tids)
    by = f" for each {listing([*map(repr, keys)])}" if keys else f" in each row, split at {split!r}"
    db.origin = f"a basket of {item!r}{by}"
    return db


def _scopes(table: Table, keys: Sequence[str]) -> list[str]:
    """The columns of days and of tills, for each of which receipts may be numbered afresh."""
    receipts = any(name.lower() != "id" for name in named(RECEIPT_NAME, keys))
    return [name for name in named(SCOPE_NAME, table.names) if receipts and name not in keys]


def _check_reuse(table: Table, keys: list[Any], scope: str, rows: Array) -> None:
    """Ask if many receipts lie on several days or tills. A few are slips, or ran past midnight."""

    def receipts(column: Column) -> int:
        pairs = pack(rows, column.distinct().codes)[column.codes >= 0]
        return len(np.unique(pairs[np.diff(pairs, prepend=-1) != 0]))  # a line of each run will do

    column, most = table.column(scope), 1.02 * (rows.max(initial=0) + 1)
    if (by_cell := receipts(column)) <= most:
        return
    days = (re.sub(r"[ T]\d+:\d\d.*", "", str(value)) for value in column.values[:-1])
    if (by_day := receipts(Column.of(days, column.codes))) > most:
        afresh = Way(f"receipts numbered afresh for each {scope!r}", {"basket": [*keys, scope]})
        ways = [afresh] if by_cell <= 1.02 * by_day else []  # or each line has a time of its own
        raise Doubt(
            f"In {table.source}, the same {keys[0]!r} comes with more than one {scope!r}. If "
            "numbers were used again, add a column for the day or the till to basket=.",
            [*ways, Way("one basket for each number, wherever it recurs", {"exact": True})],
        )


def quantity_column(table: Table, quantity: Any, taken: Sequence[str]) -> str | None:
    if quantity is None or type(quantity) is bool:
        others = [name for name in table.names if name not in taken]
        usual = [*named(BOUGHT_NAME, others), *named(QUANTITY_NAME, others)]
        return usual[0] if usual and quantity is not False else None
    return table.pick("quantity", quantity)


def keep_purchases(table: Table, amounts: str | None, line: Sequence[str], sure: bool) -> None:
    """Leave out an item whose quantities on a receipt add up to nothing, or to less."""
    if amounts is None:
        return
    column = table.column(amounts)
    numbers = column.map(_number, float)
    for row in np.flatnonzero(np.isnan(numbers))[: int(sure)].tolist():
        text = column.cell(row)
        raise InputError(f"{table.where(row)}: {text!r} under {amounts!r} is not a number.")
    if not (refunds := numbers <= 0).any():
        return
    if not sure and (refunds.mean() > 0.5 or not named(BOUGHT_NAME, [amounts])):
        row = int(refunds.argmax())
        ways = {"purchases only": amounts, "every line, whatever its quantity": False}
        raise Doubt(
            f"{table.where(row)}: {amounts!r} is {numbers[row]:g}, which may be a refund.",
            (Way(meaning, {"quantity": choice}) for meaning, choice in ways.items()),
        )
    same = _together([table.column(name).distinct().codes + 1 for name in line], len(table))
    bought = ~refunds & ~(np.bincount(same, numbers)[same] <= 0)  # a blank quantity is a purchase
    lines = plural(int((~bought).sum()), "line")
    table.remarks.append(f"without {lines} of no net {amounts!r} (quantity=False keeps them)")
    table.keep(bought)


def _number(cell: Any) -> float:
    """Accounts write -2 as 2- or (2)."""
    text = re.sub(r"^\((.*)\)$|^(.*)-$|^−(.*)", r"-\1\2\3", cell_text(cell))
    text = re.sub(THOUSANDS, "", text)
    found = re.fullmatch(rf"({ANY_NUMBER.pattern}) ?\w*", text)  # perhaps with a unit
    return float(found[1].replace(",", ".")) if found else np.nan


def keep_identified(table: Table, key: str) -> None:
    """Leave out the rows with no id, such as sales to no known customer, once told to."""
    if (named := table.column(key).codes >= 0).all():
        return
    rows = plural(int((~named).sum()), "row")
    if table.missing is not None and named.any():
        table.remarks.append(f"without {rows} with no {key!r}")
        table.keep(named)
        return
    cause = f"{table.first_blank(key)} ({rows} in all). Fill it in, or remove the row."
    if not table.grid:
        cause += " pandas makes a gap of the text NA, unless given keep_default_na=False."
    ids = table.column(key).distinct().codes
    once, running = len(np.unique(ids)) > named.sum(), named[1:] & (ids[1:] == ids[:-1])
    ways = [] if once else [Way(f"only the rows that have a {key!r}", {"missing": ""})]
    if once or (named.mean() <= 0.5 and not running.any()):  # as merged cells leave it
        if not table.grid:
            raise Doubt(f"{cause} If an id is on its first row only, use .ffill() on it.", ways)
        ways.insert(0, Way(f"each {key!r} on the first of its rows only", {"fill_down": True}))
    raise Doubt(cause, ways)


def owners(table: Table, keys: Sequence[str], exact: bool) -> tuple[Sequence[Hashable], Array]:
    """The ids that the key columns make, as they first appear, and each row's place among them."""
    if not keys:
        return range(1, len(table) + 1), np.arange(len(table))
    columns = [table.column(key, required=True).distinct() for key in keys]
    for key, (values, _) in zip(keys, columns, strict=True):
        if not exact:
            check_ids(table.source, key, values[:-1].tolist())
    places = _together([codes for _, codes in columns], len(table))
    firsts = np.flatnonzero(np.diff(np.maximum.accumulate(places), prepend=-1))
    ids = [values[codes[firsts]].tolist() for values, codes in columns]
    return tuple(ids[0] if len(keys) == 1 else zip(*ids, strict=True)), places


def _together(columns: Sequence[Array], rows: int) -> Array:
    """A number for each combination of codes, counted as they first appear."""
    import pandas as pd

    places = np.zeros(rows, np.int64)
    for codes in columns:
        places = pd.factorize(pack(places, codes))[0]
    return places


def split_cells(cells: Sequence[Item], codes: Array, split: Any) -> tuple[Vocabulary, Array, Array]:
    """The items once each cell is divided, and for each in turn its row and its code."""
    if not isinstance(split, str):
        raise InputError(f"split= is what separates the items in a cell, like ',', not {split!r}.")
    texts = _unwrapped(map(cell_text, cells), "{}", "[]", "()")
    parts = [[part.strip() for part in (text.split(split) if split else text)] for text in texts]
    items, inner = encode(_unwrapped((part for cell in parts for part in cell), "''", '""'))
    lengths = np.array([*map(len, parts), 0], np.intp)  # a blank cell, of code -1, has none
    at = ranges(offsets(lengths)[:-1][codes], lengths[codes])
    return items, np.repeat(np.arange(len(codes)), lengths[codes]), inner[at]


def _unwrapped(texts: Iterable[str], *pairs: str) -> list[str]:
    """The texts without the brackets or quotes around them, if every one has some, or braces."""
    texts = list(texts)
    wrapped = [len(text) > 1 and text[0] + text[-1] in pairs for text in texts]
    every = all(has or not text for text, has in zip(texts, wrapped, strict=True))
    return [
        t[1:-1] if has and (every or t[0] == "{") else t
        for t, has in zip(texts, wrapped, strict=True)
    ]
