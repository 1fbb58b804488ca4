"""Reading transactions, in whichever layout a file or a DataFrame has them."""

import re
from collections.abc import Hashable, Sequence
from typing import Any, Unpack

from tracemine.data.transactions import Transactions
from tracemine.errors import InputError
from tracemine.words import listing

from . import headers, layouts, spmf
from .baskets import one_hot_baskets, record_baskets, row_baskets, sparse_baskets
from .doubts import asks
from .files import suffix
from .grids import Grid, Reading, is_frame, read_grid
from .notation import written_baskets
from .receipts import receipt_baskets
from .spellings import check_items
from .tables import FRAME, Table, read_table
from .titles import find_header

LAYOUTS = ("baskets", "one-hot", "table", "fimi")
CLEAN = "use tracemine.clean(db).result"


@asks
def read_transactions(
    source: Any,
    *,
    basket: Any = None,
    item: Any = None,
    split: str | None = None,
    quantity: Any = None,
    layout: str | None = None,
    header: bool | None = None,
    ignore: Any = (),
    missing: str | None = None,
    bins: Any = None,
    exact: bool = False,
    **options: Unpack[Reading],
) -> Transactions:
    """The transactions in a CSV, TSV, xlsx, FIMI, SPMF, ARFF or Orange file, or a DataFrame.

    With no options it reads only what can be one thing; otherwise the error gives the calls to
    choose from. A row per receipt line needs `basket`, the column or columns that identify a
    receipt, and `item`; `split` is what separates several items in one cell.
    """
    keys, ignore = _several(basket), _several(ignore)
    _check_options(keys, item, split, layout)
    plainly = not (keys or ignore or quantity) and item is None and layout in (None, "one-hot")
    if plainly and (db := sparse_baskets(source)) is not None:
        check_items(FRAME, db.items, exact, CLEAN)
        return db
    table = _open(source, [*keys, item], layout, header, options)
    table.missing = missing
    if item is not None:
        db = receipt_baskets(table, keys, item, split, quantity, exact)
    else:
        ids = table.pick("basket", keys[0]) if keys else layouts.id_column(table)
        aside = _set_aside(table, ids, ignore)
        match layout or layouts.recognise(table, aside):
            case "one-hot":
                db = one_hot_baskets(table, ids, aside, exact, bool(quantity), sure=bool(layout))
            case "table":
                db = record_baskets(table, ids, aside, exact, bins)
            case _:
                db = row_baskets(table, ids, aside, exact)
    check_items(table.source, db.items, exact, CLEAN)
    db.origin = table.described(db.origin)
    return db


def _set_aside(table: Table, ids: str | None, ignore: Sequence[Hashable]) -> list[str]:
    """The columns that hold no items."""
    ignored = [table.pick("ignore", name) for name in ignore]
    ignored += [name for name in layouts.count_columns(table) if name not in ignored]
    if ignored:
        table.remarks.append(f"without {listing([*map(repr, ignored)])}")
    return ignored if ids is None or ids in ignored else [ids, *ignored]


def _several(names: Any) -> list[Hashable]:
    return [] if names is None else list(names) if isinstance(names, list | tuple) else [names]


def _check_options(keys: Sequence[Any], item: Any, split: Any, layout: Any) -> None:
    if layout is not None and layout not in LAYOUTS:
        raise InputError(f"The layouts are {listing([*map(repr, LAYOUTS)])}; {layout!r} is none.")
    if item is None and split is not None:
        raise InputError("split= divides the cells of one column. Name that column with item=.")
    if item is not None and layout is not None:
        raise InputError("item= already says what the layout is. Leave out layout=.")
    if item is None and len(keys) > 1:
        raise InputError("Several basket= columns identify a receipt's lines. Give item= as well.")


def _open(
    source: Any, expected: list[Any], layout: str | None, header: bool | None, options: Reading
) -> Table:
    """The source as a table, under its header if it has one."""
    named = any(name is not None for name in expected)
    if is_frame(source):
        for name, cell in source.iloc[0].items() if len(source) else ():
            if isinstance(cell, list | set | frozenset) and not (named or layout):
                raise InputError(
                    f"Column {name!r} holds collections. Pass it alone: frame[{name!r}]."
                )
        repeated = any(source.index.names) and source.index.has_duplicates  # receipts' ids
        return read_table(source) if named or repeated else Table.of_frame(source)
    grid = read_grid(source, **options)
    spmf.check_format(grid, "read_transactions")
    spaced = not options.get("separator") and not header and spmf.is_spaced(grid, named)
    if not spaced and (table := Table.declared(grid, header is not False)) is not None:
        return table
    told = named or layout not in (None, "baskets") or options.get("separator")
    if not told and (table := written_baskets(grid)) is not None:
        return table
    if suffix(grid.name) == ".basket":
        return Table.under(None, _orange_baskets(grid))
    if spaced or layout == "fimi":
        table = spmf.spaced_table(grid, sure=bool(layout or named))
    elif named or header is False or layout in ("one-hot", "table"):
        return read_table(grid, expect=expected, header=header is not False)
    else:
        if not layout:
            headers.check_brackets(grid)
        found = headers.basket_header(grid) or (None if layout else headers.table_header(grid))
        table = Table.under(found or (find_header(grid.sample) if header else None), grid)
    if table.grid and not (table.headed or layout or header is False):
        headers.check_first_row(table.grid)
    return table


def _orange_baskets(grid: Grid) -> Grid:
    """Orange's `tea, jam=2`: a quantity may follow an item, and a bar starts a class or a note."""
    text = re.sub(r"(?m)[^,|\n]+=\s*0*\.?0+ *(?=[,|]|$)|=\s*[\d.]+ *(?=[,|]|$)", "", grid.text)
    return Grid(grid.name, text.replace("|", ","), ",")
