"""Reading transactions from a file, in whichever layout it has."""

import re
from dataclasses import replace
from typing import Any, Unpack

import numpy as np

from tracemine.data.transactions import Transactions
from tracemine.errors import InputError
from tracemine.words import listing

from .basket_tables import frame_transactions, row_baskets, table_baskets, tell_case_twins, unclear
from .cells import Cells, is_workbook, read_cells, split_text
from .files import FilePath, as_path, read_text, suffix
from .layouts import has_columns, has_title, is_basket_header, is_header, widths
from .receipts import receipt_baskets
from .tables import Reading, TextTable, find_header, is_frame, read_table

LAYOUTS = ("baskets", "one-hot", "table", "fimi")
COMMENT = re.compile(r"^[ \t]*[#%@].*", re.MULTILINE)  # as SPMF has them
ITEM_NAME = re.compile(r"^[ \t]*@ITEM=(\d+)=(.*)", re.MULTILINE)


def read_transactions(
    source: Any,
    *,
    basket: Any = None,
    item: Any = None,
    split: str | None = None,
    layout: str | None = None,
    header: bool | None = None,
    **options: Unpack[Reading],
) -> Transactions:
    """The transactions in a CSV, TSV, xlsx, FIMI or SPMF file (perhaps gzipped), or a DataFrame.

    A table with a row per receipt line needs `basket`, the column or columns that identify a
    receipt, and `item`; `split` is what separates several items in one cell. Other layouts are
    recognised, or else the error says which `layout` and `header` to give. `encoding`, `separator`
    and `sheet` say how the file was saved.
    """
    if layout is not None and layout not in LAYOUTS:
        raise InputError(f"The layouts are {listing([*map(repr, LAYOUTS)])}; {layout!r} is none.")
    if unknown := sorted(options.keys() - Reading.__annotations__):
        raise TypeError(f"read_transactions() got an unexpected keyword argument {unknown[0]!r}")
    if item is None and split is not None:
        raise InputError("split= divides the cells of one column. Name that column with item=.")
    if item is not None and layout is not None:
        raise InputError("item= already says what the layout is. Leave out layout=.")
    keys = [] if basket is None else list(basket) if isinstance(basket, list | tuple) else [basket]
    if item is None and len(keys) > 1:
        raise InputError("Several basket= columns identify a receipt's lines. Give item= as well.")
    if item is not None or keys:
        table = read_table(
            source,
            expect=[*keys, item],
            header=header is not False,
            ragged=layout == "baskets",
            **options,
        )
        if item is not None:
            return tell_case_twins(receipt_baskets(table, keys, item, split))
        return tell_case_twins(table_baskets(table, layout, ids=table.pick("basket", keys[0])))
    if is_frame(source):
        return frame_transactions(source, layout)
    return tell_case_twins(_file_baskets(source, layout, header, options))


def _file_baskets(
    path: FilePath, layout: str | None, header: bool | None, options: Reading
) -> Transactions:
    name, separator = as_path(path).name, options.get("separator")
    if is_workbook(path):
        cells = read_cells(path, **options)
    else:
        text = read_text(path, options.get("encoding"))
        if layout == "fimi" or (not (layout or separator or header) and _is_fimi(path, text)):
            return _fimi_baskets(name, text, sure=layout == "fimi")
        cells = split_text(name, text, separator)
    if not len(cells):
        raise InputError(f"{name} is empty: it has no baskets.")
    top = _top(cells)
    if header is None and layout in (None, "baskets"):
        header = (is_basket_header if layout else is_header)(cells, top)
    if header is not False:
        ragged = layout == "baskets" or (not layout and is_basket_header(cells, top))
        table = TextTable.under(top, cells, ragged)
        return table_baskets(table if ragged else table.without_units(), layout)
    if layout in ("one-hot", "table"):
        return table_baskets(TextTable.numbered(cells), layout)
    if not layout:
        _check_baskets(cells)
    return row_baskets(cells)


def _top(cells: Cells) -> int:
    """The row that is the header, if any is."""
    wide = find_header(cells)
    return next((r for r in range(min(wide, 10)) if is_basket_header(cells, r)), wide)


def _check_baskets(cells: Cells) -> None:
    """Refuse rows that may well be something other than a basket each."""
    if has_columns(cells):
        raise unclear(TextTable.numbered(cells), headless=True)
    if widths(cells).max() == 1:
        for code, value in enumerate(cells.values):
            if mark := re.search("[,;|]", value) or re.search(" ", value):
                remedy = (
                    "separator=' '"
                    if mark[0] == " "
                    else f"item=1, split={mark[0]!r}, header=False"
                )
                raise InputError(
                    f"{cells.where(cells.owners[cells.codes == code][0])}: is {value[:60]!r} one "
                    f"item or several? No line has a second cell. For several, add {remedy} to "
                    "the call; for one item a basket, layout='baskets'."
                )
    numbers = [str(n) for n in range(np.diff(cells.starts).max())]
    if cells.row(0) == numbers and not cells.codes.all():
        raise InputError(
            f"{cells.where(0)}: 0, 1, 2, ... may be a basket, or the column numbers that pandas "
            "writes. Add layout='baskets' to the call for a basket, or header=True."
        )
    if has_title(cells):
        raise _title(cells, "baskets")


def _title(cells: Cells, layout: str) -> InputError:
    return InputError(
        f"{cells.where(0)}: {' '.join(cells.row(0))[:60]!r} looks like a title, as nothing in it "
        "recurs, but no header follows to show where the baskets start. Delete it or, if it is a "
        f"basket, add layout={layout!r} to the call."
    )


def _is_fimi(path: FilePath, text: str) -> bool:
    """Whether the lines hold items apart by spaces: numbers, or anything in a .dat file."""
    sample = COMMENT.sub("", text[:100_000])
    if suffix(path) in (".dat", ".fimi", ".spmf") and not re.search("[,;]", sample):
        return True
    spaced = re.search(r"\d +-?\d", sample) or ITEM_NAME.search(text[:100_000])
    return bool(spaced and re.fullmatch(r"[-\d\s]*", sample))


def _fimi_baskets(name: str, text: str, sure: bool) -> Transactions:
    names = {}
    if any(mark in text for mark in "#%@"):
        names = {number: label.strip() for number, label in ITEM_NAME.findall(text)}
        text = COMMENT.sub("", text)
    cells = Cells.from_rows(name, enumerate(map(str.split, text.split("\n")), 1))
    if not len(cells):
        raise InputError(f"{name} is empty: it has no baskets.")
    for code, value in enumerate(cells.values):
        if not value.isalnum() and re.fullmatch(r"-[12]|\d+[|:][\d:]+", value):
            raise InputError(
                f"{cells.where(cells.owners[cells.codes == code][0])}: {value!r} is no item, so "
                "these are not plain baskets. For sequences, which have -1 and -2, use "
                "read_sequences; for events with a |time, read_events."
            )
    if not sure and not "".join(cells.row(0)).isdigit() and has_title(cells):
        raise _title(cells, "fimi")
    return row_baskets(replace(cells, values=[names.get(value, value) for value in cells.values]))
