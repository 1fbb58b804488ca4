"""The one way in for tables, from CSV, TSV, gzip, xlsx or a DataFrame. A reader goes:

    def read_log(source, *, case=None, time=None, dayfirst=None, **options: Unpack[Reading]):
        table = read_table(source, expect=[case, time], **options)
        case = table.pick("case", case, usual=["case id", "case:concept:name"])
        cases, codes = table.encode(case, required=True)  # or table.column(case), as text
        times = table.times(table.pick("time", time, usual=["timestamp"]), dayfirst=dayfirst)
        raise InputError(f"{table.where(row)}: ...")  # "log.csv, line 7: ..."

Files that are not tables come through `read_lines` or `read_text`, and `suffix` tells their
kind. Rows without a header come through `read_cells`.
"""

import re
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from statistics import median_low
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

import numpy as np

from tracemine.data.arrays import Array, offsets
from tracemine.data.items import Item
from tracemine.errors import InputError
from tracemine.words import listing

from .cells import FRAME, SAMPLE, Cells, cell_text, read_cells
from .files import FilePath, read_lines, read_text, suffix
from .times import parse_times

if TYPE_CHECKING:
    import pandas as pd

__all__ = [
    "FilePath",
    "Reading",
    "TextTable",
    "is_frame",
    "parse_times",
    "read_cells",
    "read_lines",
    "read_table",
    "read_text",
    "suffix",
]

UNIT = re.compile(r"[-–—=:]*|\[\D*\]|\(\D*\)")  # blank, a dash or a rule, [kg], (text)


class Reading(TypedDict, total=False):
    """The options that every reader passes on, as its error messages may ask for them."""

    encoding: str | None  # UTF-8 unless given
    separator: str | None  # a comma, semicolon, tab or bar, found from the file unless given
    sheet: str | None  # needed if a workbook has data on several


def is_frame(source: Any) -> bool:
    return hasattr(source, "columns")


def plain(name: Hashable) -> str:
    """A column's name without what people vary.

    >>> plain(" Case_ID") == plain("case id")
    True
    """
    return re.sub(r"[\s_-]", "", str(name)).casefold()


class TextTable:
    """Named columns. Cells are stripped, and only an empty one is missing: `NA` is a text."""

    def __init__(self, names: Sequence[str], cells: Cells, header: int | None = None) -> None:
        self.names, self.source = names, cells.source
        self.cells = cells  # the rows under the header
        self.header = header  # the line that the names are on

    @classmethod
    def numbered(cls, cells: Cells) -> "TextTable":
        """Rows without a header, in columns called 1, 2, 3, ..."""
        width = cells.places[cells.codes > 0].max(initial=0) + 1
        return cls([str(at + 1) for at in range(width)], cells, next(iter(cells.lines), None))

    @classmethod
    def under(cls, header: int, cells: Cells, ragged: bool = False) -> "TextTable":
        """The table whose names are in this row. Repeats of it and a row of totals are no data."""
        names, line = cells.row(header), cells.lines[header]
        rows = np.arange(header + 1, len(cells))
        if len(rows) > 1 and _is_total(cells, len(names)):
            rows = rows[:-1]
        at = len(names) - 1
        namesakes = [code for code, value in enumerate(cells.values) if value == names[at]]
        suspects = rows[np.isin(cells.column(at)[rows], namesakes)].tolist()
        cells = cells.take(rows[~np.isin(rows, [r for r in suspects if cells.row(r) == names])])
        if not ragged and np.diff(cells.starts).max(initial=0) > len(names):
            for r in cells.owners[(cells.places >= len(names)) & (cells.codes > 0)][:1]:
                raise InputError(
                    f"{cells.where(r)}: {len(cells.row(r))} cells under {len(names)} column names "
                    f"({listing(names)}). Name every column, and put a cell that holds the "
                    "separator in quotation marks."
                )
        return cls(names, cells, line)

    def without(self, name: str) -> "TextTable":
        at, cells = self.names.index(name), self.cells
        starts = cells.starts - offsets(np.diff(cells.starts) > at)
        cells = replace(cells, codes=cells.codes[cells.places != at], starts=starts)
        return TextTable([*self.names[:at], *self.names[at + 1 :]], cells, self.header)

    def take(self, rows: Array) -> "TextTable":
        return TextTable(self.names, self.cells.take(rows), self.header)

    def without_units(self, expected: Iterable[Hashable] = ()) -> "TextTable":
        """The table without a first row that has only units in the expected columns, or in all."""
        wanted = set(map(plain, expected))
        places = [at for at, name in enumerate(self.names) if plain(name) in wanted]
        if len(self) < 2 or len(self.names) < 2:
            return self
        first = self.cells.row(0)
        texts = [text for at, text in enumerate(first) if at in places or len(places) < 2]
        is_units = any(texts) and all(map(UNIT.fullmatch, texts))
        return self.take(np.arange(1, len(self))) if is_units else self

    def __len__(self) -> int:
        return len(self.cells)

    def where(self, row: int) -> str:
        """A row's place, for the start of an error message: "log.csv, line 7"."""
        return self.cells.where(row)

    def find(self, *names: Hashable) -> str | None:
        """The table's own spelling of the first of these names that it has, in any case."""
        for name in names:
            exact = [own for own in self.names if own == str(name)]
            matches = exact or [own for own in self.names if plain(own) == plain(name)]
            if len(matches) > 1:
                raise InputError(
                    f"{self.source} has several columns called {name!r}. Rename all but one."
                )
            if matches:
                return matches[0]
        return None

    def pick(self, option: str, name: Hashable = None, usual: Iterable[str] = ()) -> str:
        """The column that `option=name` asks for; with no name, the option's own or a usual one."""
        found = self.find(option, *usual) if name is None else self.find(name)
        if found is None:
            problem = f"no column {name!r}" if name is not None else f"no obvious {option} column"
            raise InputError(
                f"Found {problem} in {self.source}. Set {option}= to one of its columns: "
                f"{listing([repr(own) for own in self.names], most=40)}."
            )
        return found

    def _column(self, own: str) -> tuple[Cells, Array]:
        """Cells that hold a column's values, and its codes among them."""
        return self.cells, self.cells.column(self.names.index(own))

    def _checked(self, name: Hashable, required: bool) -> tuple[Cells, Array]:
        cells, codes = self._column(own := self.pick("column", name))
        if required and not codes.all():
            raise InputError(
                f"{self.where(int(codes.argmin()))}: {own!r} is blank. "
                "Fill it in, or remove the row."
            )
        return cells, codes

    def column(self, name: Hashable, *, required: bool = False) -> Array:
        """A column as an array of str objects. A blank is "", or an error if `required`."""
        cells, codes = self._checked(name, required)
        used, places = np.unique(codes, return_inverse=True)
        return np.array([cell_text(cells.values[c]) for c in used.tolist()], object)[places]

    def encode(self, name: Hashable, *, required: bool = False) -> tuple[tuple[Item, ...], Array]:
        """A column as `items.encode` gives it. Numbers in a DataFrame stay numbers."""
        cells, codes = self._checked(name, required)
        return cells.encode(codes)

    def to_frame(self) -> "pd.DataFrame":
        """The texts as a DataFrame, with None for a blank. Columns without a name are left out."""
        import pandas as pd

        columns = {name: self.column(name) for name in self.names if name}
        for texts in columns.values():
            texts[texts == ""] = None
        return pd.DataFrame(columns, dtype=object)

    def times(self, name: Hashable, *, dayfirst: bool | None = None) -> Array:
        """A column as `parse_times` gives it: int64, float64 or datetime64[us]."""
        return parse_times(self.column(name), dayfirst=dayfirst, where=self.where)


class FrameTable(TextTable):
    """A DataFrame as a table. Only the columns that are asked for are read."""

    def __init__(self, frame: "pd.DataFrame") -> None:
        self.names = [str(name).strip() for name in frame.columns]
        self.frame, self.source, self.header = frame, FRAME, None

    @cached_property
    def cells(self) -> Cells:  # type: ignore[override]
        return Cells.from_frame(self.frame)

    def __len__(self) -> int:
        return len(self.frame)

    def where(self, row: int) -> str:
        return f"{FRAME}, row {self.frame.index[row]}"

    def take(self, rows: Array) -> "FrameTable":
        return FrameTable(self.frame.iloc[rows])

    def _column(self, own: str) -> tuple[Cells, Array]:
        cells = Cells.from_frame(self.frame.iloc[:, [self.names.index(own)]])
        return cells, cells.codes

    def times(self, name: Hashable, *, dayfirst: bool | None = None) -> Array:
        column = self.frame.iloc[:, self.names.index(self.pick("column", name))]
        if column.dtype.kind == "M" and not column.hasnans:  # pandas has parsed them already
            return column.to_numpy("datetime64[us]")
        return super().times(name, dayfirst=dayfirst)


def _is_total(cells: Cells, width: int) -> bool:
    """Whether the last row is the word Total, with some numbers and some blanks."""
    label, *rest = filled = [cell for cell in cells.row(len(cells) - 1) if cell]
    return (
        plain(label).rstrip(":") in ("total", "totals", "grandtotal")
        and 1 < len(filled) < width
        and not re.search(r"[^\W\d]|:", "".join(rest))
    )


def read_table(
    source: Any,
    *,
    expect: Iterable[Hashable] = (),
    header: bool = True,
    ragged: bool = False,
    **options: Unpack[Reading],
) -> TextTable:
    """The table in a file or a DataFrame.

    `expect` names columns that the caller was asked for (None is skipped), which tells the
    header from a title above it. With no `header`, columns are called 1, 2, 3, ... Rows may be
    longer than the header only if they are `ragged`.
    """
    expected = [name for name in expect if name is not None]
    if not is_frame(source):
        cells = read_cells(source, **options)
        if not header:
            return TextTable.numbered(cells)
        return TextTable.under(find_header(cells, expected), cells, ragged).without_units(expected)
    in_index = [name for name in source.index.names if name is not None and name not in source]
    return FrameTable(source.reset_index(in_index).set_axis(source.index) if in_index else source)


def find_header(cells: Cells, expected: Iterable[Hashable] = ()) -> int:
    """The first row with the expected names or, failing that, the first as wide as most rows."""
    rows = [cells.row(r) for r in range(min(len(cells), SAMPLE))]
    if not rows:
        raise InputError(f"{cells.source} is empty: it has no row of column names.")
    width = max(median_low(map(len, rows)), min(2, max(map(len, rows))))
    wanted = set(map(plain, expected))
    named = [r for r, row in enumerate(rows) if wanted and wanted <= set(map(plain, row))]
    wide = [r for r, row in enumerate(rows) if len(row) >= width]
    return ([r for r in named if r in wide] or named or wide)[0]
