"""The one way in for named columns, from a file or a DataFrame.

A reader picks its columns from `names` and `sample`, and then has `load` read those alone.
"""

from collections.abc import Collection, Hashable, Iterable, Sequence
from copy import copy
from functools import cached_property
from typing import Any, Unpack

import numpy as np

from tracemine.data.arrays import Array
from tracemine.data.items import encode
from tracemine.data.records import Records
from tracemine.errors import InputError
from tracemine.vocabulary import Vocabulary
from tracemine.words import listing, plural

from .columns import Column, cell_text
from .doubts import Doubt, Way
from .formats import declared_frame
from .grids import SAMPLE, Grid, Reading, Row, is_frame, read_grid, trimmed
from .noise import is_units, noise_rows, plain, sum_labels
from .titles import check_title, find_header

FRAME = "the DataFrame"  # what messages call a source that has no file name


class Table:
    """Named columns. Cells are stripped. `NA` is a text, unless it is the word `missing`."""

    grid: Grid | None = None  # a file's rows,
    frame: Any = None  # or else a DataFrame
    _head: Any  # and its first rows
    unit = "row"  # what the DataFrame's labels count
    header = 0  # the last line above the data
    headed = True  # False if the columns are called 1, 2, 3, ...
    nominal = False  # True if the file declares columns of categories
    missing: str | None = None  # what marks a gap, if the caller says that there are any
    columns: dict[int, Column]  # by place, once loaded
    labels: Any  # each loaded row's line in the file, or its label in the DataFrame

    def __init__(self, source: str, names: list[str]) -> None:
        self.source, self.names = source, names
        self._texts: dict[int, list[str]] = {}  # by place, as far as `_head` has been looked at
        self.remarks: list[str] = []  # for the summary
        self.aliases: dict[str, str] = {}  # the names that a file gives its items

    @classmethod
    def of_frame(cls, frame: Any, source: str = FRAME, unit: str = "row") -> "Table":
        table = cls(source, [str(name).strip() for name in frame.columns])
        table.frame, table._head, table.unit = frame, frame.iloc[:SAMPLE], unit
        return table

    @classmethod
    def declared(cls, grid: Grid, header: bool) -> "Table | None":
        """The table in a file that declares its columns, if this is one."""
        if (frame := declared_frame(grid, header)) is None:
            return None
        table = cls.of_frame(frame.set_axis(range(1, len(frame) + 1)), grid.name)
        table.nominal = any(frame.dtypes == "category")
        return table

    @classmethod
    def under(cls, header: Row | None, grid: Grid, expected: Sequence[Hashable] = ()) -> "Table":
        """The table whose names are in this row; with none, its columns are numbered."""
        below = [row for row in grid.sample if not header or row.line > header.line]
        width = len(header.cells) if header else max(len(row.cells) for row in below)
        names = header.cells if header else [str(at + 1) for at in range(width)]
        if header and not expected:
            check_title(grid, header, below)
        if header and len(below) > 1 and is_units(below[0].cells, names, expected):
            header = below.pop(0)
        rows, again = [row.cells for row in below], names if header else []
        labels = sum_labels({row[0] or next(filter(None, row)) for row in rows})
        suspects = [r for r, row in enumerate(rows) if row == again or (labels and labels & {*row})]
        for row in noise_rows(suspects, range(len(rows)), rows.__getitem__, again):
            del rows[row]
        table = cls(grid.name, names)
        table.sample = rows
        table.grid, table.header, table.headed = grid, header.line if header else 0, bool(header)
        return table

    def rewritten(self, rows: Array, columns: dict[str, Array], *remarks: str) -> "Table":
        """Another table, whose messages name the loaded `rows` that its own came from."""
        import pandas as pd

        frame = pd.DataFrame(columns, self.labels[rows])
        new = Table.of_frame(frame, self.source, "line" if self.grid else self.unit)
        new.remarks, new.missing = [*remarks, *self.remarks], self.missing
        new.nominal = self.nominal
        return new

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
                (Way(f"each {option} in {own!r}", {option: own}) for own in likely),
            )
        return found

    @cached_property
    def sample(self) -> list[list[str]]:
        """The first rows, as texts. A DataFrame's are made only if they are needed."""
        columns = map(self._texts_at, range(len(self.names)))
        return list(map(trimmed, zip(*columns, strict=True)))

    def _texts_at(self, at: int) -> list[str]:
        if at not in self._texts:
            self._texts[at] = list(map(cell_text, self._head.iloc[:, at].to_numpy(object)))
        return self._texts[at]

    def glimpse(self, name: str) -> list[str]:
        """A column's texts in the sample, less the blank ones."""
        at = self.names.index(name)
        if not self.grid:
            return list(filter(None, map(str.strip, self._texts_at(at))))
        return [row[at] for row in self.sample if at < len(row) and row[at]]

    def load(
        self, *names: Any, also: Any = (), untyped: Collection[int] = (), blank_rows: bool = False
    ) -> "Table":
        """Read these columns, or all, and `also` some that may have gaps and are left as written.

        A file's totals, notes and blank rows are left out. Its cells are texts, though at the
        `untyped` places pandas may make numbers of them, which is quicker.
        """
        places = [at for at, name in enumerate(self.names) if name in names or not names]
        if grid := self.grid:  # whose first column may say "Total"
            wanted = sorted({0, *places, *(self.names.index(name) for name in also if name)})
            self.columns, self.labels = grid.read_columns(self.header, self.names, wanted, untyped)
            blank: Any = np.array([self.columns[at].codes < 0 for at in places])
            filled = ~blank.all(axis=0)
            kept = filled | blank_rows
            kept[self._noise(places, np.flatnonzero(filled), blank.any(axis=0))] = False
            self.keep(kept)
            if grid.fill_down:
                self._fill_down()
        else:
            self.columns, self.labels = {}, self.frame.index
        for at in places if self.missing else ():
            self.columns[at] = self.column_at(at).blanked(str(self.missing))
        return self

    def _fill_down(self) -> None:
        """Fill in a row's first blank cells, as a pivot table leaves out the groups that go on."""
        going_on, filled = np.ones(len(self), bool), list[str]()
        for at, column in self.columns.items():
            if (blank := going_on & (column.codes < 0)).any():
                self.columns[at], going_on = column.filled_down(blank), blank
                filled.append(repr(self.names[at]))
            elif filled:
                break
        self.remarks += [f"with {listing(filled)} filled down"] if filled else []

    def _noise(self, places: Sequence[int], filled: Array, gaps: Array) -> list[int]:
        """Only the last rows, and those with a gap or a column's name, can be noise."""

        def cells(row: int) -> list[str]:
            return [x for at in self.columns if (x := self.columns[at].cell(row)) or at in places]

        suspects, gappy = filled[-3:].tolist(), filled[gaps[filled]]
        for column in self.columns.values() if len(gappy) else ():
            part = column.take(gappy)
            suspects += gappy[part.rows_with(sum_labels(part.values))].tolist()
        names = [self.names[at] for at in self.columns]
        if again := self.headed and not names[0].isdigit():
            at = min(places, key=lambda at: (not self.names[at], len(self.columns[at].values)))
            name, column = self.names[at], self.columns[at]
            suspects += column.rows_with([name] if name in column.values else []).tolist()
        return self.leave_out(noise_rows(suspects, filled, cells, names if again else []))

    def leave_out(self, rows: list[int]) -> list[int]:
        """Note in the summary that these rows are no data."""
        if rows:
            self.remarks.append(f"without {plural(len(rows), 'row')} of totals, names or notes")
        return rows

    def everything(self, name: str) -> list[str]:
        """`glimpse` for all the rows, where the sample cannot settle a question."""
        whole = copy(self)
        whole.remarks = []
        return [*filter(None, whole.load(name).column(name).map(cell_text, object))]

    def keep(self, kept: Array) -> None:
        """Leave out the other rows."""
        if not kept.all():
            self.labels, self.frame = self.labels[kept], None if self.grid else self.frame[kept]
            self.columns = {at: column.take(kept) for at, column in self.columns.items()}

    def column_at(self, at: int) -> Column:
        """A DataFrame's column is made on first use: times that are parsed already need none."""
        if at not in self.columns:
            self.columns[at] = Column.of_series(self.frame.iloc[:, at])
        return self.columns[at]

    def column(self, name: str, *, required: bool = False) -> Column:
        """A loaded column. A blank in it is an error if it is `required`."""
        column = self.column_at(self.names.index(name))
        if required and (column.codes < 0).any():
            raise InputError(f"{self.first_blank(name)}. Fill it in, or remove the row.")
        return column

    def first_blank(self, name: str) -> str:
        return f"{self.where(int(self.column(name).codes.argmin()))}: {name!r} is blank"

    def dates(self, name: str, local: bool) -> Array | None:
        """A column that pandas has parsed already, if it is whole: in UTC, or on its own clock."""
        series = None if self.grid else self.frame.iloc[:, self.names.index(name)]
        if series is None or series.dtype.kind != "M" or series.hasnans:
            return None
        return (series.dt.tz_localize(None) if local else series).to_numpy("datetime64[us]")

    def encode(self, name: str, option: str, *, required: bool = False) -> tuple[Vocabulary, Array]:
        """A column as `items.encode` gives it. Numbers in a DataFrame stay numbers."""
        values, codes = self.column(name, required=required)
        items, places = encode(values)
        if len(codes) and not items:
            raise InputError(f"Every {name!r} is blank. Set {option}= to the column that has them.")
        return items, places[codes]

    def records(self, aside: Collection[str] = (), ids: str | None = None) -> Any:
        """The columns not set aside. A file's hold texts, and those with no name are left out."""
        import pandas as pd

        if not self.grid:
            gaps = [column.codes < 0 for column in self.load().columns.values()]
            frame = self.frame.mask(np.column_stack(gaps)) if self.missing else self.frame
            return frame.loc[:, [name not in aside for name in self.names]]
        names = [self.pick("column", name) for name in self.names if name and name not in aside]
        self.load(untyped=[at for at, name in enumerate(self.names) if name not in (*names, ids)])
        coded: Any = ((name, *self.column(name).distinct()) for name in names)
        columns: Any = {name: pd.Categorical.from_codes(codes, x[:-1]) for name, x, codes in coded}
        return Records(columns, range(1, len(self) + 1))


def read_table(
    source: Any, *, expect: Iterable[Hashable] = (), header: bool = True, **options: Unpack[Reading]
) -> Table:
    """The table in a file, its grid or a DataFrame.

    `expect` names the columns that the caller was asked for, which tells the header from a title.
    """
    if is_frame(source):
        keys = [name for name in source.index.names if name is not None and name not in source]
        return Table.of_frame(source.reset_index(keys).set_axis(source.index) if keys else source)
    grid = source if isinstance(source, Grid) else read_grid(source, **options)
    if (table := Table.declared(grid, header)) is not None:
        return table
    expected = [name for name in expect if name is not None and type(name) is not bool]
    return Table.under(find_header(grid.sample, expected) if header else None, grid, expected)
