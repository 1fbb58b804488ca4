"""Transactions from a table with a basket in each row, whether a DataFrame or a file's."""

import re
import warnings
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, TypeVar

import numpy as np

from tracemine.data.arrays import Array
from tracemine.data.items import encode, spelling
from tracemine.data.transactions import Transactions
from tracemine.errors import InputError
from tracemine.words import listing, plural

from . import layouts
from .attribute_tables import table_transactions
from .cells import FRAME, Cells, cell_text
from .layouts import ABSENT, BASKET_NAME, ITEM_NAME, PRESENT, among, named
from .tables import FrameTable, TextTable, read_table

Data = TypeVar("Data", bound=Any)
Tids = Sequence[Hashable] | None


def frame_transactions(frame: Any, layout: str | None = None) -> Transactions:
    """A DataFrame of one-hot columns, padded baskets or named categories, as transactions."""
    if any(frame.index.names) and frame.index.has_duplicates:  # receipt lines under their ids
        raise unclear(read_table(frame))
    unnamed = frame.index.tolist() == list(range(len(frame))) and frame.index.name is None
    tids = range(1, len(frame) + 1) if unnamed else tuple(frame.index.tolist())
    if layout in (None, "one-hot") and (db := _numeric_one_hot(frame, tids)) is not None:
        return tell_case_twins(db)
    table = FrameTable(frame)
    return tell_case_twins(table_baskets(table, layout, tids=tids, frame=frame))


def _numeric_one_hot(frame: Any, tids: Sequence[Hashable]) -> Transactions | None:
    """Columns of 0 and 1, taken one at a time so that a sparse frame is never made dense."""
    if not all(dtype.kind in "biuf" for dtype in frame.dtypes):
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
            raise _no_flag(f"the DataFrame, row {label}", name, values[wrong[0]].item())
        held.append(array.sp_index.indices[rows] if sparse else rows)
    places = np.repeat(np.arange(len(held)), [len(rows) for rows in held])
    return _flagged(frame.columns.tolist(), np.hstack([np.arange(0), *held]), places, tids)


def table_baskets(
    table: TextTable,
    layout: str | None,
    *,
    ids: str | None = None,
    tids: Tids = None,
    frame: Any = None,
) -> Transactions:
    """A transaction per row, named by the column `ids` if there is one."""
    whole, ids = table, layouts.id_column(table) if ids is None else ids
    if ids is not None:
        names, codes = table.encode(ids, required=True)
        if len(names) < len(table):
            raise InputError(
                f"{table.cells.source} has several rows with the same {ids!r}. If it has a row per "
                f"receipt line, set item= to one of {listing([*map(repr, table.names)], most=40)}."
            )
        tids, table = tuple(names[code] for code in codes.tolist()), table.without(ids)
    tids = range(1, len(table) + 1) if tids is None else tids
    match layout or _layout(table, whole):
        case "baskets":
            listed = [x for x in table.cells.values if re.search("[,;|]", cell_text(x))]
            if ids is not None and listed and layouts.widths(table.cells).max() == 1:
                raise InputError(
                    f"{table.cells.source}: {listed[0]!r} seems to be several items. "
                    "Name its column with item=, and what separates them with split=."
                )
            return row_baskets(table.cells, tids)
        case "one-hot":
            return _one_hot(table, tids)
        case "table":
            kept = [name != ids for name in whole.names]
            db = table_transactions(table.to_frame() if frame is None else frame.loc[:, kept])
            return Transactions.from_codes(db.items, db.owners, db.codes, tids)
    raise InputError("layout='fimi' is for text files with no header. Leave it out.")


def _layout(table: TextTable, whole: TextTable) -> str:
    """The layout of a table without its ids, if there is no doubt about it."""
    in_memory = table.source == FRAME  # so its first row is sure to be data
    widest = layouts.widths(table.cells).max(initial=0)
    receipts = layouts.are_receipt_names(whole.names)
    if not receipts and len(table.names) >= widest and layouts.is_one_hot(table):
        return "one-hot"
    if not table.cells.codes.any():
        return "baskets"
    if layouts.is_yes_or_no(table):
        return "table"
    if len(table.names) == 1 and widest > 1:
        return "baskets"  # under one name, such as Items
    if layouts.are_slots(table.names):
        if layouts.has_columns(table.cells):
            raise unclear(whole)
        return "baskets"
    if in_memory and not receipts and layouts.is_padded(table):
        if among(table.cells, set(map(str.lower, table.names)))[table.cells.codes].any():
            raise InputError(
                f"The column names ({listing(table.names)}) are items too, so the first basket was "
                "taken for a header. Read the file with read_transactions(path) instead."
            )
        return "baskets"
    if in_memory and not receipts and layouts.is_categorical(table):
        return "table"
    raise unclear(whole)


def unclear(table: TextTable, headless: bool = False) -> InputError:
    """The error for a table that could be mined in several ways, with the call for each."""
    names, source = table.names, table.cells.source
    in_memory = source == FRAME
    basket = [*named(BASKET_NAME, names), layouts.basket_column(table) or names[0]][0]
    others = [name for name in names if name != basket] or names
    item = [*named(ITEM_NAME, others), others[-1]][0]

    def call(options: str) -> str:
        start = "frame" if in_memory else repr(source)
        return f"read_transactions({start}, {options}{', header=False' * headless})"

    ways = {
        "a row per receipt line": call(f"basket={basket!r}, item={item!r}"),
        "several items in one cell": call(f"item={item!r}, split=','"),
        "a record per row, for items like sex=male": call("layout='table'"),
        "an id and then a basket in each row": call(f"basket={basket!r}, layout='baskets'"),
        "nothing but a basket in each row": call("layout='baskets'"),
    }
    place = f"{source}, {table.cells.unit} {table.header}" if table.header else source
    columns = plural(len(names), "column") if headless else "the columns"
    shown = listing([*map(repr, table.cells.row(0) if headless else names)], most=20)
    return InputError(
        f"{place}: this looks like a table with {columns}{', starting' * headless} {shown}, "
        "not like baskets. Say what it holds:\n"
        + "\n".join(f"  {what}: {how}" for what, how in ways.items())
    )


def row_baskets(cells: Cells, tids: Tids = None) -> Transactions:
    """A transaction per row, of the cells that are not blank."""
    items, codes = cells.encode(cells.codes)
    tids = range(1, len(cells) + 1) if tids is None else tids
    return Transactions.from_codes(items, cells.owners, codes, tids)


def _one_hot(table: TextTable, tids: Sequence[Hashable]) -> Transactions:
    cells = table.cells
    present = among(cells, PRESENT | {"yes", "y", "t"})[cells.codes]
    absent = among(cells, ABSENT | {"no", "n", "f", "?"})[cells.codes]
    for at in np.flatnonzero(~present & ~absent)[:1]:
        name, value = table.names[cells.places[at]], cells.values[cells.codes[at]]
        raise _no_flag(cells.where(cells.owners[at]), name, value)
    return _flagged(table.names, cells.owners[present], cells.places[present], tids)


def _no_flag(where: str, column: Hashable, value: Any) -> InputError:
    return InputError(
        f"{where}, column {column!r}: {cell_text(value)!r} is not 0, 1, True or False, like a "
        "one-hot cell. Correct it. If the cells are quantities, use the DataFrame `frame > 0`; if "
        f"the column names the baskets, call read_transactions with basket={column!r}; if the "
        "columns are attributes, with layout='table'."
    )


def _flagged(
    names: Sequence[Hashable], rows: Array, places: Array, tids: Sequence[Hashable]
) -> Transactions:
    """Transaction rows[i] holds the item that names column places[i]."""
    items, codes = encode(name.strip() if isinstance(name, str) else name for name in names)
    if len(twice := np.flatnonzero(np.bincount(codes[codes >= 0]) > 1)):
        raise InputError(f"Several columns are called {items[twice[0]]!r}. Rename all but one.")
    if len(nameless := places[codes[places] < 0]):
        raise InputError(f"Column {nameless[0] + 1} has no name. Name it after its item.")
    return Transactions.from_codes(items, rows, codes[places], tids)


def tell_case_twins(db: Data, items: Iterable[Any] | None = None) -> Data:
    """The same container, after one warning if its `items` differ only in case or spacing."""
    spellings = defaultdict(list)
    for item in getattr(db, "items", ()) if items is None else items:
        spellings[spelling(item)].append(item)
    if twins := [" / ".join(map(repr, names)) for names in spellings.values() if len(names) > 1]:
        remedy = "write them alike"
        if isinstance(db, Transactions):
            remedy = "use tracemine.clean(db).result"
        message = (
            "These items differ only in case or spacing, and are kept apart: "
            f"{listing(twins, most=10)}. To merge them, {remedy}."
        )
        warnings.warn_explicit(message, UserWarning, "tracemine", 0)  # no line of code is at fault
    return db
