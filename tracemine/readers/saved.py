"""Results as CSV files: the columns of `to_frame`, with patterns in a readable notation."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from tracemine.errors import InputError
from tracemine.mining.patterns import Patterns
from tracemine.tracing import Lazy, Shown, Table, Trace
from tracemine.words import plural

from . import notation
from .files import FilePath, as_path
from .spreadsheet import write_csv
from .tables import Reading, TextTable, is_frame, read_cells

if TYPE_CHECKING:
    import pandas as pd


def save_result(result: Any, path: FilePath) -> Path:
    """Write a result, a trace's result or rows chosen from its frame, and return the path."""
    path = as_path(path)
    if path.suffix.lower() != ".csv":
        raise InputError(f"Results are saved as CSV. Name the file {path.stem}.csv.")
    try:
        write_csv(path, _rows(_frame(result)))
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror}. Does its folder exist, and is the file closed?"
        ) from None
    return path


def load_result(path: FilePath, **options: Unpack[Reading]) -> "SavedResult":
    """A saved result, equal to the one that was saved. Patterns map to their counts again."""
    import pandas as pd

    cells = read_cells(path, **options)
    if not len(cells):
        raise InputError(f"{cells.source} is empty, so save_result did not write it.")
    table = TextTable.under(0, cells)
    frame = pd.DataFrame({name.removeprefix("'"): _column(table, name) for name in table.names})
    counted = [name for name in frame.columns[1:] if name != "support"][:1] == ["count"]
    is_mapping = counted and set(map(type, frame.iloc[:, 0])) <= {frozenset, tuple, str}
    return (SavedPatterns if is_mapping else SavedResult)(frame, cells.source)


def _frame(result: Any) -> "pd.DataFrame":
    """A result's table, with labels that mean something moved from its index to a column."""
    result = result.result if isinstance(result, Trace) else result
    if not is_frame(result) and not hasattr(result, "to_frame"):
        raise InputError(f"Expected a result or a trace, not a {type(result).__name__}.")
    frame = result.to_frame() if hasattr(type(result), "to_frame") else result
    labelled = any(frame.index.names) or (len(frame) and frame.index.dtype.kind != "i")
    return frame.reset_index(allow_duplicates=True) if labelled else frame


def _rows(frame: "pd.DataFrame") -> Iterator[Any]:
    names = [str(name) for name in frame.columns]
    if len(set(names)) < len(names):
        raise InputError("Two columns have the same name. Rename one in the result's to_frame().")
    columns = [_cells(column.tolist()) for _, column in frame.items()]  # may raise
    return iter([names, *zip(*columns, strict=True)])


def _cells(values: list[Any]) -> list[Any]:
    """Numbers stay numbers, so that a minus sign is not taken for the start of a formula."""
    if set(map(type, values)) <= {int, float}:
        return values
    distinct = {id(value): value for value in values}  # many rules share a side
    cells = {at: x if type(x) in (int, float) else notation.write(x) for at, x in distinct.items()}
    return [cells[id(value)] for value in values]


def _column(table: TextTable, name: str) -> "pd.Series":
    import pandas as pd

    texts = table.column(name, required=True).tolist()
    values = {}
    for text in dict.fromkeys(texts):
        decimal_comma = "," in text and re.fullmatch(r"-?\d+,\d+(E[-+]\d+)?", text)  # saved again
        try:
            values[text] = notation.read(text.replace(",", ".") if decimal_comma else text)
            if name in ("itemsets", "count", "support") and isinstance(values[text], str):
                raise ValueError  # such as a row of totals, or n/a
        except ValueError:
            raise InputError(
                f"{table.where(texts.index(text))}: {text[:60]!r} under {name!r} is not as "
                "save_result writes it. For data, use a reader such as read_transactions."
            ) from None
    column = pd.Series([values[text] for text in texts], dtype=object)
    kinds = set(map(type, values.values()))
    return column.infer_objects() if len(kinds) == 1 and str not in kinds else column


class SavedResult(Shown):
    """A result read from a file. It equals any result that would be saved as the same file."""

    def __init__(self, frame: "pd.DataFrame", source: str) -> None:
        self._table, self.source = frame, source

    def to_frame(self) -> "pd.DataFrame":
        return self._table.copy()

    def __len__(self) -> int:
        return len(self._table)

    def __eq__(self, other: Any) -> bool:
        if not hasattr(other, "to_frame") and not isinstance(other, Trace):
            return NotImplemented
        mine, theirs = ([[*map(str, row)] for row in _rows(_frame(r))] for r in (self, other))
        return mine == theirs

    @property
    def summary(self) -> str:
        return f"{plural(len(self), 'row')} from {self.source}"

    @property
    def preview(self) -> Table:
        frame = self._table
        rows = Lazy(len(frame), lambda i: next(frame.iloc[[i]].itertuples(index=False, name=None)))
        return Table(list(frame.columns), rows)


class SavedPatterns(SavedResult, Patterns[Any]):
    """Saved patterns, which map to their counts."""

    __eq__ = Patterns.__eq__

    def __init__(self, frame: "pd.DataFrame", source: str) -> None:
        super().__init__(frame, source)
        self.counts = frame["count"].to_numpy()
        has_total = "support" in frame and len(frame) and self.counts[0]
        self.total = round(self.counts[0] / frame["support"][0]) if has_total else None

    @cached_property
    def _patterns(self) -> list[Any]:
        return self._table.iloc[:, 0].tolist()

    def pattern(self, index: int) -> Any:
        return self._patterns[index]

    def key(self, pattern: Any) -> Any:
        """A pattern in the shape of the saved ones, whatever collections it is written with."""

        def shaped(value: Any, like: Any) -> Any:
            if not isinstance(like, frozenset | tuple):
                return value
            members = value if isinstance(value, list | tuple | set | frozenset) else [value]
            return type(like)(shaped(member, next(iter(like), None)) for member in members)

        return shaped(pattern, self._patterns[0]) if len(self) else ()
