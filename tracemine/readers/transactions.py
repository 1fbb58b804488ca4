"""Reading transactions, in whichever layout a file or a DataFrame has them."""

import re
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Unpack

from tracemine.data.transactions import Transactions
from tracemine.errors import InputError
from tracemine.words import listing

from . import headers, layouts, spmf
from .baskets import one_hot_baskets, record_baskets, row_baskets, sparse_baskets
from .doubts import asks
from .files import suffix
from .frequencies import check_unweighted, repeated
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
    frequency: Any = None,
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
    receipt, and `item`; `split` is what separates several items in one cell. `frequency` is a
    column that says how many transactions each row stands for.
    """
    keys, ignore = _several(basket), _several(ignore)
    counts = [] if frequency is None or frequency is False else [frequency]  # 0 may be a name
    _check_options(keys, item, split, layout, counts)
    plainly = not (keys or ignore or quantity or counts) and item is None
    if plainly and layout in (None, "one-hot") and (db := sparse_baskets(source)) is not None:
        check_items(FRAME, db.items, exact, CLEAN)
        return db
    table = _open(source, [*keys, item, *counts], layout, header, options)
    table.missing = missing
    counts = [table.pick("frequency", name) for name in counts]
    ids, aside = (None, []) if item is not None else _set_aside(table, keys, ignore, counts)
    found = "lines" if item is not None else layout or layouts.recognise(table, aside + counts)
    if counts:
        names = [name for name in table.names if name and name not in (*aside, *counts)]
        table, ids, aside = repeated(table, counts[0], names, found == "table"), None, []
    elif frequency is None and not keys:
        binned = [table.find(name) or "" for name in bins] if isinstance(bins, Mapping) else []
        check_unweighted(table, aside + binned, None if found in ("lines", "table") else ignore)
    match found:
        case "lines":
            db = receipt_baskets(table, keys, item, split, quantity, exact)
        case "one-hot":
            db = one_hot_baskets(table, ids, aside, exact, bool(quantity), sure=bool(layout))
        case "table":
            db = record_baskets(table, ids, aside, exact, bins)
        case _:
            db = row_baskets(table, ids, aside, exact)
    if counts:
        db.tids = range(1, len(db) + 1)
    check_items(table.source, db.items, exact, CLEAN)
    db.origin = table.described(db.origin)
    return db


def _set_aside(
    table: Table, keys: Sequence[Hashable], ignore: Sequence[Hashable], counts: Sequence[str]
) -> tuple[str | None, list[str]]:
    """The column of ids, if there is one, and all the columns that hold no items."""
    ids = table.pick("basket", keys[0]) if keys else layouts.id_column(table, counts)
    ignored = [table.pick("ignore", name) for name in ignore]
    ignored += [name for name in layouts.count_columns(table) if name not in ignored]
    if ignored:
        table.remarks.append(f"without {listing([*map(repr, ignored)])}")
    return ids, ignored if ids is None or ids in ignored else [ids, *ignored]


def _several(names: Any) -> list[Hashable]:
    return [] if names is None else list(names) if isinstance(names, list | tuple) else [names]


def _check_options(keys: Sequence[Any], item: Any, split: Any, layout: Any, counts: Any) -> None:
    if layout is not None and layout not in LAYOUTS:
        raise InputError(f"The layouts are {listing([*map(repr, LAYOUTS)])}; {layout!r} is none.")
    if item is None and split is not None:
        raise InputError("split= divides the cells of one column. Name that column with item=.")
    if item is not None and layout is not None:
        raise InputError("item= already says what the layout is. Leave out layout=.")
    if item is None and len(keys) > 1:
        raise InputError("Several basket= columns identify a receipt's lines. Give item= as well.")
    if counts and keys:
        raise InputError("A row that stands for several baskets has no id. Leave out basket=.")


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
