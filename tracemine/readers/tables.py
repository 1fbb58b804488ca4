"""The one way in for named columns, from a file or a DataFrame.

A reader picks its columns from `names` and `sample`, and then has `load` read those alone.
"""

from collections.abc import Hashable, Iterable, Sequence
from copy import copy
from statistics import median_low
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from tracemine.data.arrays import Array
from tracemine.data.items import encode
from tracemine.errors import InputError
from tracemine.vocabulary import Vocabulary
from tracemine.words import listing, plural

from .columns import Column
from .doubts import Doubt, Way
from .formats import declared_frame
from .grids import SAMPLE, Grid, Reading, Row, cell_text, is_frame, read_grid, trimmed
from .noise import SUMS, is_noise, is_units, plain

if TYPE_CHECKING:
    import pandas as pd

FRAME = "the DataFrame"  # what messages call a source that has no file name


class Table:
    """Named columns. Cells are stripped, and only an empty one is missing: `NA` is a text."""

    grid: Grid | None = None  # a file's rows,
    frame: Any = None  # or else a DataFrame
    unit = "row"  # what the DataFrame's labels count
    header = 0  # the last line above the data
    headed = True  # False if the columns are called 1, 2, 3, ...
    nominal = False  # True if the file declares columns of categories
    columns: dict[int, Column]  # by place, once loaded
    labels: Any  # each loaded row's line in the file, or its label in the DataFrame

    def __init__(self, source: str, names: list[str], sample: list[list[str]]) -> None:
        self.source, self.names, self.sample = source, names, sample
        self.remarks: list[str] = []  # for the summary
        self.aliases: dict[str, str] = {}  # the names that a file gives its items

    @classmethod
    def of_frame(cls, frame: Any, source: str = FRAME, unit: str = "row") -> "Table":
        sample = [trimmed(map(cell_text, row)) for row in frame.iloc[:SAMPLE].to_numpy(object)]
        table = cls(source, [str(name).strip() for name in frame.columns], sample)
        table.frame, table.unit = frame, unit
        return table

    @classmethod
    def declared(cls, frame: Any, source: str) -> "Table":
        table = cls.of_frame(frame.set_axis(range(1, len(frame) + 1)), source)
        table.nominal = any(frame.dtypes == "category")
        return table

    @classmethod
    def under(cls, header: Row | None, grid: Grid, expected: Iterable[Hashable] = ()) -> "Table":
        """The table whose names are in this row; with none, its columns are numbered."""
        below = [row for row in grid.sample if not header or row.line > header.line]
        width = max(len(row.cells) for row in grid.sample)
        names = header.cells if header else [str(at + 1) for at in range(width)]
        if header and len(below) > 1 and is_units(below[0].cells, names, expected):
            header = below.pop(0)
        rows = [row.cells for row in below if not header or row.cells != names]
        rows = [x for x in rows if not is_noise(x, bool(header) and "" in x, x is rows[-1])]
        table = cls(grid.name, names, rows)
        table.grid, table.header, table.headed = grid, header.line if header else 0, bool(header)
        return table

    def __len__(self) -> int:
        return len(self.labels)

    def described(self, reading: str) -> str:
        """How the table was read, for a summary."""
        return ", ".join([reading, *self.remarks])

    def where(self, row: int) -> str:
        """A loaded row's place, for the start of a message: "log.csv, line 7"."""
        label = self.labels[row]
        return self.grid.where(label) if self.grid else f"{self.source}, {self.unit} {label}"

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

    def pick(
        self, option: str, name: Hashable = None, usual: Iterable[str] = (), like: Any = None
    ) -> str:
        """The column that `option=name` asks for; with no name, a usual one or the option's own.

        Failing that, it suggests the columns whose names are `like` a pattern.
        """
        found = self.find(*usual, option) if name is None else self.find(name)
        if found is None:
            problem = f"no column {name!r}" if name is not None else f"no obvious {option} column"
            likely = [own for own in self.names if like and like.fullmatch(plain(own))]
            raise Doubt(
                f"Found {problem} in {self.source}. Set {option}= to one of its columns: "
                f"{listing([repr(own) for own in self.names], most=40)}.",
                (Way(f"{option}s in {own!r}", {option: own}) for own in likely),
            )
        return found

    def glimpse(self, name: str) -> list[str]:
        """A column's texts in the sample, less the blank ones."""
        at = self.names.index(name)
        return [row[at] for row in self.sample if at < len(row) and row[at]]

    def load(
        self, *names: str | None, also: str | None = None, blank_rows: bool = False
    ) -> "Table":
        """Read these columns, or all, and `also` one that may have gaps.

        A file's blank rows, totals and notes are left out.
        """
        places = [at for at, name in enumerate(self.names) if name in names or not names]
        wanted = sorted({*places, *(at for at, name in enumerate(self.names) if name == also)})
        if not self.grid:
            series = {at: self.frame.iloc[:, at] for at in wanted}
            self.columns = {at: Column.of_values(x, self.names[at]) for at, x in series.items()}
            self.labels = self.frame.index
            return self
        if "otal" in self.grid.text or "OTAL" in self.grid.text:
            wanted = sorted({0, *wanted})  # where a total has its label
        frame, overlong = self.grid.columns(self.header, len(self.names), wanted)
        self.columns = {at: Column.of_texts(frame[at].to_numpy()) for at in wanted}
        self.labels = frame.index
        for row in np.flatnonzero(overlong)[:1].tolist():
            cells = trimmed(next(self.grid.rows(self.labels[row] - 1))[1])
            raise InputError(
                f"{self.where(row)}: {len(cells)} cells under {len(self.names)} column names "
                f"({listing(self.names)}). Name every column, and put a cell that holds the "
                "separator in quotation marks."
            )
        blank: Any = np.array([self.columns[at].codes < 0 for at in places])
        kept = ~blank.all(axis=0) | blank_rows
        if noise := self._noise(np.flatnonzero(~blank.all(axis=0)), blank.any(axis=0)):
            self.remarks.append(left_out(len(noise)))
            kept[noise] = False
        self.keep(kept)
        return self

    def varies(self, name: str) -> bool:
        """Whether a column holds more than one value."""
        if len(set(self.glimpse(name))) > 1:
            return True
        whole = copy(self)
        whole.remarks = []
        return len(set(whole.load(name).column(name).values)) > 2  # the last is ""

    def _noise(self, rows: Array, gaps: Array) -> list[int]:
        """Those of the rows that are no data: one of the last, or one with a gap or a name."""
        names, columns = [self.names[at] for at in self.columns], list(self.columns.values())
        suspects, gappy = set(rows[-3:].tolist()), rows[gaps[rows]]
        if self.headed and names[-1] in columns[-1].values:
            suspects.update(np.flatnonzero(columns[-1].map(names[-1].__eq__)).tolist())
        for column in columns if len(gappy) else []:
            suspects.update(gappy[column.take(gappy).map(SUMS.fullmatch, bool)].tolist())
        noise, end = [], len(rows) - 1
        for row in sorted(suspects, reverse=True):
            cells = [column.values[column.codes[row]] for column in columns]
            again = self.headed and cells == names and not names[0].isdigit()
            if again or is_noise(cells, gaps[row], last=row == rows[end]):
                noise.append(row)
                end -= row == rows[end]
        return noise

    def keep(self, kept: Array) -> None:
        """Leave out the other rows."""
        if not kept.all():
            self.labels = self.labels[kept]
            self.columns = {at: column.take(kept) for at, column in self.columns.items()}

    def column(self, name: str, *, required: bool = False) -> Column:
        """A loaded column. A blank in it is an error if it is `required`."""
        column = self.columns[self.names.index(name)]
        if required and (column.codes < 0).any():
            raise InputError(
                f"{self.where(int(column.codes.argmin()))}: {name!r} is blank. "
                "Fill it in, or remove the row."
            )
        return column

    def dates(self, name: str, local: bool) -> Array | None:
        """A column that pandas has parsed already, if it is whole: in UTC, or on its own clock."""
        series = None if self.grid else self.frame.iloc[:, self.names.index(name)]
        if series is None or series.dtype.kind != "M" or series.hasnans or len(series) > len(self):
            return None
        return (series.dt.tz_localize(None) if local else series).to_numpy("datetime64[us]")

    def encode(self, name: str, *, required: bool = False) -> tuple[Vocabulary, Array]:
        """A column as `items.encode` gives it. Numbers in a DataFrame stay numbers."""
        values, codes = self.column(name, required=required)
        items, places = encode(values)
        return items, places[codes]

    def to_frame(self) -> "pd.DataFrame":
        """The whole table. A file's columns hold texts, and those with no name are left out."""
        import pandas as pd

        if not self.grid:
            return self.frame
        self.load()
        names = [self.pick("column", name) for name in self.names if name]
        texts = {
            name: self.column(name).map(lambda x: cell_text(x) or None, object) for name in names
        }
        return pd.DataFrame(texts, dtype=object)


def left_out(rows: int) -> str:
    return f"without {plural(rows, 'row')} of totals, names or notes"


def read_table(
    source: Any, *, expect: Iterable[Hashable] = (), header: bool = True, **options: Unpack[Reading]
) -> Table:
    """The table in a file or a DataFrame.

    `expect` names the columns that the caller was asked for, which tells the header from a title.
    """
    if is_frame(source):
        keys = [name for name in source.index.names if name is not None and name not in source]
        return Table.of_frame(source.reset_index(keys).set_axis(source.index) if keys else source)
    return grid_table(read_grid(source, **options), expect, header)


def grid_table(grid: Grid, expect: Iterable[Hashable] = (), header: bool = True) -> Table:
    if (frame := declared_frame(grid)) is not None:
        return Table.declared(frame, grid.name)
    expected = [name for name in expect if name is not None and type(name) is not bool]
    return Table.under(find_header(grid.sample, expected) if header else None, grid, expected)


def find_header(rows: Sequence[Row], expected: Iterable[Hashable] = ()) -> Row:
    """The first row with the expected names or, failing that, the first as wide as most rows."""
    widths = [len(row.cells) for row in rows]
    width = max(median_low(widths), min(2, max(widths)))
    wanted = set(map(plain, expected))
    named = [row for row in rows[:200] if wanted and wanted <= set(map(plain, row.cells))]
    wide = (row for row in [*named, *rows] if len(row.cells) >= width)
    return next(wide) if not named or any(len(r.cells) >= width for r in named) else named[0]
