"""The rows and cells of a CSV file, a workbook or a DataFrame, before any row is a header."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, count
from pathlib import Path
from typing import Any, Self

import numpy as np

from tracemine.data.arrays import Array, offsets, ranges
from tracemine.data.items import Item, encode, is_missing
from tracemine.errors import InputError
from tracemine.words import listing

from .files import FilePath, as_path, check_size, read_bytes, read_text, suffix

SEPARATORS = "\t;,|"  # on a tie the first wins: a comma is likelier than a tab to be part of a cell
FRAME = "the DataFrame"  # what messages call a source that has no file name
SAMPLE = 200  # rows looked at to find the separator and the header


@dataclass(frozen=True)
class Cells:
    """Rows of any length. Each distinct value is held once, so a large file stays small."""

    source: str  # the file's name, or FRAME
    values: Sequence[Any]  # stripped; values[0] is "", the blank cell
    codes: Array  # row r is codes[starts[r]:starts[r + 1]], as places in `values`
    starts: Array
    lines: Any  # each row's line in the file, or its label in the DataFrame
    unit: str = "line"

    @classmethod
    def from_rows(cls, source: str, rows: Iterable[tuple[int, Sequence[str]]]) -> Self:
        """The cells of (line, texts) pairs, without the rows that are blank."""
        lines: list[int] = []
        lengths: list[int] = []

        def measured() -> Iterator[Sequence[str]]:
            for line, row in rows:
                lines.append(line)
                lengths.append(len(row))
                yield row

        seen: defaultdict[str, int] = defaultdict(count(1).__next__, {"": 0})
        codes = np.fromiter(map(seen.__getitem__, chain.from_iterable(measured())), np.int32)
        starts = offsets(np.array(lengths, np.intp))
        cells = cls(source, list(seen), codes, starts, np.array(lines, np.intp)).stripped()
        blanks = np.diff(np.flatnonzero(cells.codes == 0).searchsorted(starts))
        filled = blanks < np.diff(starts)
        return cells if filled.all() else cells.take(np.flatnonzero(filled))

    @classmethod
    def from_frame(cls, frame: Any) -> Self:
        """The cells of a DataFrame, which keep their types."""
        values: list[Any] = [""]
        codes = np.zeros(frame.shape, np.int32)
        for at, (name, column) in enumerate(frame.items()):
            try:
                places, distinct = column.factorize()
            except TypeError:
                raise InputError(
                    f"Column {name!r} holds collections. Pass that column alone, frame[{name!r}], "
                    f"or give each of their members a row, with frame.explode({name!r})."
                ) from None
            codes[:, at] = np.where(places < 0, 0, places + len(values))
            values += distinct.tolist()
        starts = np.arange(len(frame) + 1) * frame.shape[1]
        return cls(FRAME, values, codes.ravel(), starts, frame.index, "row").stripped()

    def stripped(self) -> Self:
        values = [value.strip() if isinstance(value, str) else value for value in self.values]
        places = np.arange(len(values), dtype=np.int32)
        places[blanks := [at for at, value in enumerate(values) if value == ""]] = 0
        return replace(self, values=values, codes=places[self.codes] if blanks[1:] else self.codes)

    def __len__(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def owners(self) -> Array:
        """The row of each entry of `codes`."""
        return np.repeat(np.arange(len(self)), np.diff(self.starts))

    @cached_property
    def places(self) -> Array:
        """The column of each entry of `codes`."""
        return np.arange(len(self.codes)) - self.starts[self.owners]

    def row(self, r: int) -> list[str]:
        """A row as text, up to its last cell that is not blank."""
        codes = np.trim_zeros(self.codes[self.starts[r] : self.starts[r + 1]], "b")
        return [cell_text(self.values[code]) for code in codes.tolist()]

    def column(self, at: int) -> Array:
        """The codes of each row's cell at this place; a row too short for it has a blank."""
        long_enough = np.diff(self.starts) > at
        codes = np.zeros(len(self), np.int32)
        codes[long_enough] = self.codes[self.starts[:-1][long_enough] + at]
        return codes

    def encode(self, codes: Array) -> tuple[tuple[Item, ...], Array]:
        """The distinct items of some cells in natural order, and each cell's place (-1: blank)."""
        used = np.flatnonzero(np.bincount(codes, minlength=1))
        items, found = encode([_whole(self.values[code]) for code in used.tolist()])
        places = np.zeros(len(self.values), np.int32)
        places[used] = found
        return items, places[codes]

    def take(self, rows: Array) -> Self:
        lengths = np.diff(self.starts)[rows]
        codes = self.codes[ranges(self.starts[rows], lengths)]
        return replace(self, codes=codes, starts=offsets(lengths), lines=self.lines[rows])

    def where(self, r: int) -> str:
        """A row's place, for the start of an error message: "sales.csv, line 7"."""
        return f"{self.source}, {self.unit} {self.lines[r]}"


def _whole(value: Any) -> Any:
    """17850 for 17850.0: pandas turns a column of whole numbers with a gap into floats."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def cell_text(value: Any) -> str:
    """A value as a CSV file would hold it."""
    return value if type(value) is str else "" if is_missing(value) else str(_whole(value))


def read_cells(
    path: FilePath,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    sheet: str | None = None,
) -> Cells:
    """The rows of a delimited text file or a workbook that are not blank."""
    path = as_path(path)
    if is_workbook(path):
        return replace(_workbook_cells(path, sheet), unit="row")
    return split_text(path.name, read_text(path, encoding), separator)


def is_workbook(path: FilePath) -> bool:
    return suffix(path) in (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")


def split_text(source: str, text: str, separator: str | None = None) -> Cells:
    """The cells of delimited text."""
    if text.startswith("```"):  # copied from a Markdown page
        text = re.sub(r"(?m)^```\w*$", "", text)
    if declared := re.match(r'"?sep=(.)"?\n', text):  # Excel's way to name the separator
        separator, text = separator or declared[1], text[declared.end() - 1 :]
    separator = separator or find_separator(text)
    if not isinstance(separator, str) or len(separator) != 1 or separator in '"\n\r':
        raise InputError(f"The separator is one character, such as ';', not {separator!r}.")
    if '" ' in text:  # the strict reader catches an unclosed quote, but allows no space after one
        text = re.sub(rf'"(?<!"") +(?={re.escape(separator)}|\n|\Z)', '"', text)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)

    def rows() -> Iterator[tuple[int, list[str]]]:
        line = 1
        try:
            for row in reader:
                yield line, row
                line = reader.line_num + 1
        except csv.Error as error:
            raise InputError(
                f"{source}, line {line}: a quotation mark opens a cell and does not close it "
                f'({error}). Write a mark that is part of a cell twice: "12"" pizza".'
            ) from None

    return Cells.from_rows(source, rows())


def find_separator(text: str) -> str:
    r"""The character that splits the most of the first lines, and splits them most evenly.

    `csv.Sniffer` needs rows of one length, which baskets do not have.

    >>> find_separator("item;price\ntea;1,50\n"), find_separator("tea\njam\n")
    (';', ',')
    """
    lines = re.sub(r'"[^"]*"', "", text[: SAMPLE * 1000]).split("\n")[:SAMPLE]

    def score(separator: str) -> int:
        widths = Counter(line.count(separator) for line in lines if separator in line.strip())
        return widths.total() + max(widths.values(), default=0)

    best = max(SEPARATORS, key=score)
    return best if score(best) else ","


def _workbook_cells(path: Path, sheet: str | None) -> Cells:
    content = io.BytesIO(read_bytes(path))
    try:
        check_size(path, sum(part.file_size for part in zipfile.ZipFile(content).infolist()))
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            rows = _sheet_rows(path.name, content, sheet)
            return Cells.from_rows(path.name, enumerate(([*map(cell_text, r)] for r in rows), 1))
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError):  # the last is for broken XML
        raise InputError(f"{path.name} is no xlsx workbook. Save it as one, or as CSV.") from None


def _sheet_rows(name: str, content: io.BytesIO, sheet: str | None) -> Iterable[Sequence[Any]]:
    import openpyxl

    book = openpyxl.load_workbook(content, read_only=True, data_only=True)
    for page in book.worksheets:
        page.reset_dimensions()  # some programs record too small a size
    pages = {page.title: page for page in book.worksheets if any(map(any, page.values))}
    wanted = [title for title in pages if not sheet or title.casefold() == str(sheet).casefold()]
    if len(wanted) != 1 and pages:
        raise InputError(
            f"{name} has data on {listing([repr(title) for title in pages])}. "
            f"Choose one sheet, as in sheet={next(iter(pages))!r}."
        )
    return pages[wanted[0]].values if pages else []
