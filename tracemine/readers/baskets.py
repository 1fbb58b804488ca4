"""Transactions from a table with a basket in each row: as items, as flags, or as a record."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np

from tracemine.data.arrays import Array
from tracemine.data.items import encode
from tracemine.data.rows import flatten
from tracemine.data.transactions import Transactions
from tracemine.errors import InputError
from tracemine.words import listing, plural

from .attribute_tables import index_tids, table_transactions
from .columns import Column, cell_text, tidy
from .doubts import Doubt, Way
from .evidence import ABSENT, BASKET_NAME, NUMBER, PRESENT, list_mark, named
from .grids import SEPARATORS, is_frame, trimmed
from .layouts import count_columns
from .noise import noise_rows, sum_labels
from .spellings import AS_WRITTEN, check_ids, check_joined, check_values
from .tables import FRAME, Table

Tids = Sequence[Hashable]


def row_baskets(table: Table, ids: str | None, aside: Sequence[str], exact: bool) -> Transactions:
    """A transaction per row, of the cells that are not blank. Rows may be of any length."""
    if table.grid:
        values, rows, codes = table.grid.cells(table.header)
    else:
        values, rows, codes = flatten(table.frame.astype(object).to_numpy().tolist())
    aliases = table.aliases | {table.missing: ""}
    cells = Column.of((aliases.get(x, x) for x in map(tidy, values)), codes)
    if table.grid and not (kept := _data_rows(table, cells, rows)).all():
        cells, rows = cells.take(kept[rows]), (np.cumsum(kept) - 1)[rows[kept[rows]]]
    tids = _unnamed(table, int(rows.max(initial=-1)) + 1)
    if aside:
        places = np.arange(len(rows)) - rows.searchsorted(rows)  # of each cell in its row
        if ids is not None:
            names = np.full(len(tids), "", object)
            own = places == table.names.index(ids)
            names[rows[own]] = cells.take(own).map(tidy, object)
            tids = _distinct(table, ids, names.tolist(), exact)
        for name in count_columns(table):
            counts = cells.take(places == table.names.index(name)).values
            for count in (x for x in counts if x != "" and not str(x).isdecimal()):
                raise InputError(
                    f"In {table.source}, {name!r} counts the items, but holds {count!r}."
                )
        rest = ~np.isin(places, [*map(table.names.index, aside)])
        cells, rows = cells.take(rest), rows[rest]
    items, codes = encode(cells.values)
    db = Transactions.from_codes(items, rows, codes.take(cells.codes), tids)
    if ids and len(db.codes) <= len(db):
        _check_single(table, [*map(str, items)], exact)
    if table.grid and not exact:
        check_joined(table.source, items, SEPARATORS.replace(table.grid.separator, ""))
    above = "" if not table.grid else ", under a header" if table.header else ", with no header"
    db.origin = f"a basket a row{above}" + f", named by {ids!r}" * bool(ids)
    return db


def _check_single(table: Table, items: list[str], exact: bool) -> None:
    """Where no basket has a second item, a cell may be a whole basket."""
    if mark := list_mark(items):
        raise InputError(
            f"In {table.source}, a cell holds several items. Name its column with item=, and give "
            f"split={mark!r} in place of layout=."
        )
    longest = max(items, key=len, default="")
    if longest[2:] and not exact and all(x.isalpha() and [*x] == sorted({*x}) for x in items):
        letters = Way("an item for each letter", {"item": table.names[-1], "split": ""})
        raise Doubt(f"In {table.source}, {longest!r} may be several items.", [letters, *AS_WRITTEN])


def _data_rows(table: Table, cells: Column, rows: Array) -> Array:
    """Whether each of a file's rows is a basket: not blank, a total, or the header once more."""

    def texts(row: int) -> list[str]:
        return trimmed(map(cells.cell, range(*rows.searchsorted(np.array([row, row + 1], "i4")))))

    kept = np.zeros(rows.max(initial=-1) + 1, bool)
    kept[rows[cells.codes >= 0]] = True
    names = table.names if table.headed else []
    suspects = rows[cells.rows_with(sum_labels(cells.values) | {*names[-1:]})].tolist()
    kept[table.leave_out(noise_rows(suspects, np.flatnonzero(kept), texts, names))] = False
    return kept


def one_hot_baskets(
    table: Table, ids: str | None, aside: Sequence[str], exact: bool, counts: bool, sure: bool
) -> Transactions:
    """A transaction per row, of the columns that it marks. With `counts`, cells are quantities."""
    places = [at for at, name in enumerate(table.names) if name not in aside]
    table.load(untyped=places, blank_rows=True)
    if table.grid:
        _settle_blank_rows(table, places, ids, sure)
    if not counts and _ends_in_supports(table, places):
        table.keep(np.arange(len(table)) < table.leave_out([len(table) - 1])[0])
    held = []
    for at in places:
        flags = _flags(column := table.column_at(at), counts)
        for row in np.flatnonzero(flags < 0)[:1].tolist():
            raise _no_flag(table.where(row), table.names[at], column.cell(row))
        held.append(np.flatnonzero(flags > 0))
    names = table.names if table.grid else table.frame.columns.tolist()
    return _flagged([names[at] for at in places], held, _tids(table, ids, exact))


def _ends_in_supports(table: Table, places: Sequence[int]) -> bool:
    """Whether the last row counts each column's marks, whatever its label. It is no basket."""
    columns = [*map(table.column_at, places)] if len(table) else []
    lasts = [column.cell(len(table) - 1) for column in columns]
    marks = (str(np.count_nonzero(_flags(column, False)[:-1] > 0)) for column in columns)
    return bool({*lasts} - {"0", "1"}) and all(map(str.__eq__, lasts, marks))


def _flags(column: Column, counts: bool) -> Array:
    return column.map(lambda value: _flag(cell_text(value).lower(), counts), np.int8)


def _flag(text: str, counts: bool) -> int:
    """1 for present, 0 for absent, -1 for neither."""
    if counts and NUMBER.fullmatch(text):
        return int(float(text.replace(",", ".")) > 0)
    return 1 if text in PRESENT else 0 if text in ABSENT else -1


def _settle_blank_rows(table: Table, places: Sequence[int], ids: str | None, sure: bool) -> None:
    """Where a blank cell means absent, a row of them is an empty basket. A blank line is not."""
    assert table.grid
    filled = np.any([column.codes >= 0 for column in table.columns.values()], axis=0)
    spelt = any(
        cell_text(x).lower() in ABSENT for at in places for x in table.columns[at].values[:-1]
    )
    empty = np.zeros(len(table), bool)
    if not spelt and ids is None and not filled.all():
        lines = table.grid.text.split("\n")
        empty[~filled] = [table.grid.separator in lines[n - 1] for n in table.labels[~filled]]
    if empty.any() and not sure and (last := np.flatnonzero(empty | filled)[-1]) and empty[last]:
        raise Doubt(
            f"{table.where(int(last))}: the file ends in a row with no mark. "
            "Delete it if it is no basket.",
            [Way("one-hot columns, with that row an empty basket", {"layout": "one-hot"})],
        )
    if empty.any():
        table.remarks.append(f"with {plural(int(empty.sum()), 'blank row')} as empty baskets")
    table.keep(filled | empty)


def sparse_baskets(frame: Any) -> Transactions | None:
    """A DataFrame of 0 and 1, taken a column at a time so that a sparse one is never made dense."""
    if not is_frame(frame) or not all(dtype.kind in "biuf" for dtype in frame.dtypes):
        return None
    if any(frame.index.names) and frame.index.has_duplicates:  # receipt lines under their ids
        return None
    held = []
    for name, column in frame.items():
        array = column.array
        sparse = hasattr(array, "sp_values") and not np.nan_to_num(array.fill_value)
        values = array.sp_values if sparse else column.to_numpy(float, na_value=0)
        rows = np.flatnonzero((values != 0) & (values == values))
        wrong = rows[values[rows] != 1]
        if len(wrong) and not sparse:
            return None
        if len(wrong):
            label = frame.index[array.sp_index.indices[wrong[0]]]
            raise _no_flag(f"{FRAME}, row {label}", name, values[wrong[0]].item())
        held.append(array.sp_index.indices[rows] if sparse else rows)
    return _flagged(frame.columns.tolist(), held, index_tids(frame))


def _no_flag(where: str, column: Hashable, value: Any) -> Doubt:
    counts = Way("a column of quantities for each item", {"layout": "one-hot", "quantity": True})
    without = Way(f"a basket in each row, without {column!r}", {"ignore": [column]})
    return Doubt(
        f"{where}, column {column!r}: {cell_text(value)!r} is not 0, 1, True or False, like a "
        "one-hot cell. Correct it if it is a slip.",
        [
            without if named(BASKET_NAME, [str(column)]) else counts,
            Way("records, with items such as sex=male", {"layout": "table"}),
        ],
    )


def _flagged(names: Sequence[Hashable], held: Sequence[Array], tids: Tids) -> Transactions:
    """The item names[i] is in the transactions held[i]."""
    items, codes = encode(map(tidy, names))
    if len(twice := np.flatnonzero(np.bincount(codes[codes >= 0]) > 1)):
        raise InputError(f"Several columns are called {items[twice[0]]!r}. Rename all but one.")
    if nameless := [at for at, rows in enumerate(held) if codes[at] < 0 and len(rows)]:
        raise InputError(f"Column {nameless[0] + 1} has no name. Name it after its item.")
    codes = codes.repeat([len(rows) for rows in held] or 0)
    db = Transactions.from_codes(items, np.hstack([np.arange(0), *held]), codes, tids)
    db.origin = "a column for each item"
    return db


def record_baskets(
    table: Table, ids: str | None, aside: Sequence[str], exact: bool, bins: Any
) -> Transactions:
    """A transaction per row, with an item such as sex=male for each cell."""
    if table.grid and isinstance(bins, Mapping):
        bins = {table.pick("bins", name): wanted for name, wanted in bins.items()}
    db = table_transactions(table.records(aside, ids), bins=bins)
    if not exact:
        check_values(table.source, db.items, from_file=table.source != FRAME and not table.nominal)
    db.tids = _tids(table, ids, exact)
    db.origin = "a record a row"
    return db


def _tids(table: Table, ids: str | None, exact: bool) -> Tids:
    """The names of a loaded table's rows."""
    if ids is None:
        return _unnamed(table, len(table))
    return _distinct(table, ids, table.column(ids, required=True).map(tidy, object).tolist(), exact)


def _unnamed(table: Table, rows: int) -> Tids:
    return range(1, rows + 1) if table.grid else index_tids(table.frame)


def _distinct(table: Table, column: str, ids: list[Hashable], exact: bool) -> Tids:
    if "" in ids or None in ids:
        raise InputError(
            f"In {table.source}, a row has no {column!r}. Fill it in, or remove the row."
        )
    if len(set(ids)) < len(ids):
        raise InputError(
            f"{table.source} has several rows with the same {column!r}. If it has a row per "
            f"receipt line, set item= to one of {listing([*map(repr, table.names)], most=40)}."
        )
    if not exact:
        check_ids(table.source, column, ids)
    return tuple(ids)
