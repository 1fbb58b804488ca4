"""The rows and cells of a delimited file or a workbook, before any row is a header."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, TypedDict, Unpack

import numpy as np

from tracemine.data.arrays import Array
from tracemine.data.rows import flatten, split_lines
from tracemine.errors import InputError
from tracemine.vocabulary import Vocabulary
from tracemine.words import listing

from .columns import Column, cell_text, tidy
from .doubts import Doubt, Way
from .files import FilePath, as_path, check_size, read_bytes, read_text, suffix

SEPARATORS = "\t;,|"  # on a tie the first wins: a comma is likelier than a tab to be part of a cell
SAMPLE = 1000  # rows from which the separator, the header and the layout are told; fewer if wide
HEAD = 200_000  # characters, among which those rows are looked for
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")


class Reading(TypedDict, total=False):
    """The options that say how a file was saved."""

    encoding: str | None  # UTF-8 unless given
    separator: str | None  # a comma, semicolon, tab or bar, found from the file unless given
    sheet: str | None  # needed if a workbook has data on several
    skip: int  # lines to pass over at the top
    fill_down: bool  # True if an id stands on the first of its rows only, as in merged cells


class Row(NamedTuple):
    line: int
    cells: list[str]  # stripped, up to the last that is not blank
    width: int  # with the blank ones at the end


class Grid:
    """Delimited text. A workbook's sheet becomes such text too."""

    fill_down = False

    def __init__(
        self, name: str, text: str, separator: str, unit: str = "line", quotes: bool = True
    ) -> None:
        if not isinstance(separator, str) or len(separator) != 1 or separator in '"\n\r':
            raise InputError(f"The separator is one character, such as ';', not {separator!r}.")
        self.name, self.text, self.separator, self.unit = name, text, separator, unit
        self.quotes = quotes and '"' in text
        self.head = text[: text.find("\n", HEAD) + 1 or None]  # whole lines

    def where(self, line: int) -> str:
        """A line's place, for the start of a message: "sales.csv, line 7"."""
        return f"{self.name}, {self.unit} {self.number(line)}"

    def number(self, line: int) -> int:
        """What the user's editor calls a line. A sheet's row may take several."""
        return line if self.unit == "line" else sum(start <= line for start, _ in self.rows())

    def rows(self, after: int = 0, head: bool = False) -> Iterator[tuple[int, list[str]]]:
        """Each row below a line, with the line that it starts on; or those in the `head` only."""
        text = self.head if head else self.text
        lines = text.split("\n")[after:]
        if not self.quotes:
            separator = self.separator.strip(" ") or None
            yield from enumerate((line.split(separator) for line in lines), after + 1)
            return
        # The strict reader catches an unclosed quote, but allows no space after a closed one.
        padding = re.compile(rf'"(?<!"") +(?={re.escape(self.separator)}|$)')
        tight = ((padding.sub('"', line) if '" ' in line else line) + "\n" for line in lines)
        reader = csv.reader(tight, delimiter=self.separator, skipinitialspace=True, strict=True)
        line = after + 1
        try:
            for row in reader:
                yield line, row
                line = after + reader.line_num + 1
        except csv.Error as error:
            if len(text) == len(self.text) or reader.line_num < len(lines):  # not just cut short
                raise InputError(
                    f"{self.where(line)}: a quotation mark opens a cell and does not close it "
                    f'({error}). Write a mark that is part of a cell twice: "12"" pizza".'
                ) from None

    def cells(self, after: int) -> tuple[Vocabulary, Array, Array]:
        """The distinct texts below a line, and each cell's row and code. A blank one's is -1."""
        if self.quotes:
            return flatten([row for _, row in self.rows(after)])
        return split_lines(self.text.removesuffix("\n").split("\n")[after:], self.separator)

    @cached_property
    def sample(self) -> list[Row]:
        """The first rows that are not blank."""
        sample, cells = [], 0
        for line, row in self.rows(head=True):
            if texts := trimmed(row):
                sample.append(Row(line, texts, len(row)))
            if len(sample) >= (SAMPLE if (cells := cells + len(row)) < 10 * SAMPLE else SAMPLE / 4):
                break
        if not sample:
            raise InputError(f"{self.name} is empty.")
        return sample

    def read_columns(
        self, after: int, names: Sequence[str], places: list[int], untyped: Collection[int] = ()
    ) -> tuple[dict[int, Column], Any]:
        """Some columns below a line, and each row's line. Cells are texts, unless `untyped`.

        Reading categories would be quicker, but there pandas 3.1 makes 7 of 007.
        """
        import pandas as pd

        width = max(len(names), self._widest()) + 1  # pandas refuses a longer row
        texts = [at for at in places if at not in untyped]
        unique = [at for at in texts if self._hardly_recurs(at)]  # not worth pandas' search
        kinds = {at: "S1" for at in range(width) if at not in places}  # a first letter is enough
        body = io.BytesIO(self.text.encode())
        for _ in range(after):
            body.readline()
        try:
            with warnings.catch_warnings(action="ignore"):  # about a column of several types
                frame = pd.read_csv(
                    body,
                    sep=self.separator,
                    names=range(width),
                    dtype=kinds | {at: "object" for at in texts if at not in unique},
                    converters=dict.fromkeys(unique, str.strip),
                    index_col=False,
                    na_filter=False,
                    skip_blank_lines=False,
                    skipinitialspace=self.quotes or self.separator == " ",
                )
        except pd.errors.ParserError as error:
            list(self._starts(after, names))  # which names the line
            raise InputError(f"Cannot read {self.name}: {error}") from None
        stray = any((np.asarray(frame[at], "S1") != b"").any() for at in range(len(names), width))
        breaks = self.quotes and after + len(frame) != self.text.count("\n", 0, -1) + 1  # in cells
        lines = [*self._starts(after, names)] if stray or breaks else frame.index + after + 1
        columns = {at: _column(frame[at], at in texts, at in unique) for at in places}
        return columns, np.asarray(lines[: len(frame)])

    def _widest(self) -> int:
        """The most cells in a row of the sample, or in a later one that ends in blank cells."""
        mark, text = self.separator, self.text if self.text[-1:] == "\n" else self.text + "\n"
        padded = re.compile(rf'\n(?<=[{re.escape(mark)}" \t]{{2}}\n)')
        if not padded.search(text):
            return max(row.width for row in self.sample)
        if self.quotes:  # what is in quotes parts no cells, and no rows
            text = re.sub(rf'"(?<![^{re.escape(mark)}\n ]")[^"]*(""[^"]*)*"', "", text)
        ends = (found.start() for found in padded.finditer(text))
        widths = {text.count(mark, text.rfind("\n", 0, end) + 1, end) + 1 for end in ends}
        return max(widths | {row.width for row in self.sample})

    def _hardly_recurs(self, at: int) -> bool:
        return len({row.cells[at] for row in self.sample[:200] if at < len(row.cells)}) > 190

    def _starts(self, after: int, names: Sequence[str]) -> Iterator[int]:
        """The line on which each row starts. A cell that has no name above it is an error."""
        for line, row in self.rows(after):
            if trimmed(row[len(names) :]):
                raise InputError(
                    f"{self.where(line)}: {len(trimmed(row))} cells under {len(names)} column "
                    f"names ({listing(names)}). Name every column, and put a cell that holds the "
                    "separator in quotation marks."
                )
            yield line


def _column(series: Any, texts: bool, unique: bool) -> Column:
    if unique:
        return Column.of(np.asarray(series, object), np.arange(len(series)))
    if series.dtype.kind in "bi" and 0 <= np.bitwise_or.reduce(bits := series.to_numpy()) < 2:
        return Column.of("01", bits.astype(np.int8))
    return Column.of_series(series, str.strip if texts else tidy)


def trimmed(row: Iterable[str]) -> list[str]:
    """A row's texts, stripped, up to the last that is not blank."""
    cells = list(map(str.strip, row))
    while cells and not cells[-1]:
        cells.pop()
    return cells


def is_frame(source: Any) -> bool:
    return hasattr(source, "columns")


def read_grid(path: FilePath, **options: Unpack[Reading]) -> Grid:
    if unknown := sorted(options.keys() - Reading.__annotations__):
        raise TypeError(f"The reader got an unexpected keyword argument {unknown[0]!r}")
    path, separator, skip = as_path(path), options.get("separator"), options.get("skip", 0)
    if suffix(path) in WORKBOOKS:
        text, separator, unit = _sheet_text(path, options.get("sheet"), skip), ",", "row"
    else:
        text, unit = read_text(path, options.get("encoding")), "line"
    text = unicodedata.normalize("NFC", text)  # é has two encodings, and keyboards type this one
    if skip:  # blanked, so that the lines keep their numbers
        text = "\n" * skip + "".join(text.split("\n", skip)[skip:])
    if text.startswith("```"):  # copied from a Markdown page
        text = re.sub(r"(?m)^```\w*$", "", text)
    if declared := re.match(r'"?sep=(.)"?\n', text):  # Excel's way to name the separator
        separator, text = separator or declared[1], text[declared.end() - 1 :]
    if separator == "::" or (not separator and re.match(r"\d+::", text)):  # as MovieLens has it
        text, separator = text.replace("::", "\1"), "\1"
    grid = Grid(path.name, text, separator or find_separator(text), unit)
    if _has_row_names(grid):
        grid = Grid(path.name, f'""{grid.separator}{text}', grid.separator)
    grid.fill_down = options.get("fill_down", False)
    return grid


def _has_row_names(grid: Grid) -> bool:
    """R writes "1", "2", ... before its rows, with no name above them."""
    if not re.match(r'".*\n"1"', grid.head):
        return False
    header, *rows = grid.sample
    return all((x.cells[0], x.width) == (str(n), header.width + 1) for n, x in enumerate(rows, 1))


def find_separator(text: str) -> str:
    r"""The character that splits the most of the first lines, and splits them most evenly.

    `csv.Sniffer` needs rows of one length, which baskets do not have.

    >>> find_separator("item;price\ntea;1,50\n"), find_separator("tea\njam\n")
    (';', ',')
    """
    first = min((text.find(mark) for mark in SEPARATORS if mark in text), default=0)
    start = text.rfind("\n", 0, first) + 1  # any number of lines may have a single cell
    lines = re.sub(r'"[^"]*"', "x", text[start : start + HEAD]).split("\n", 200)[:200]

    def score(separator: str) -> int:
        widths = Counter(line.count(separator) for line in lines if separator in line.strip())
        return widths.total() + max(widths.values(), default=0)

    best = max(SEPARATORS, key=score)
    return best if score(best) else " " if re.match(r'"[^"\n]+" "', text) else ","  # as R writes


def _sheet_text(path: Path, sheet: str | None, skip: int) -> str:
    content = io.BytesIO(read_bytes(path))
    try:
        check_size(path, sum(part.file_size for part in zipfile.ZipFile(content).infolist()))
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            rows = [trimmed(map(cell_text, row)) for row in _sheet_rows(path.name, content, sheet)]
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError):  # the last is for broken XML
        raise InputError(f"{path.name} is no xlsx workbook. Save it as one, or as CSV.") from None
    rows[:skip] = [[]] * skip  # a line each, whatever they held
    while rows and not rows[-1]:
        rows.pop()
    text, width = io.StringIO(), max(map(len, rows), default=0)
    csv.writer(text, lineterminator="\n").writerows(row + [""] * (width - len(row)) for row in rows)
    return text.getvalue()


def _sheet_rows(name: str, content: io.BytesIO, sheet: str | None) -> Any:
    import openpyxl

    book = openpyxl.load_workbook(content, read_only=True, data_only=True)
    for page in book.worksheets:
        page.reset_dimensions()  # some programs record too small a size
    pages = {page.title: page for page in book.worksheets if any(map(any, page.values))}
    wanted = [title for title in pages if not sheet or title.casefold() == str(sheet).casefold()]
    if len(wanted) != 1 and pages:
        raise Doubt(
            f"{name} has data on {listing([repr(title) for title in pages])}.",
            (Way(f"the sheet {title!r}", {"sheet": title}) for title in pages),
        )
    return pages[wanted[0]].values if pages else []
