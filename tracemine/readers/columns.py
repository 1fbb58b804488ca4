"""One column of a table, as its values and a code for each row."""

from collections.abc import Callable, Collection, Iterable
from typing import Any, NamedTuple

import numpy as np

from tracemine.data.arrays import Array
from tracemine.data.items import is_missing
from tracemine.errors import InputError


def tidy(value: Any) -> Any:
    """A text stripped, and 17850 for 17850.0: pandas makes floats of whole numbers beside a gap."""
    if isinstance(value, str):
        return value.strip()
    return int(value) if isinstance(value, float) and value.is_integer() else value


def cell_text(value: Any) -> str:
    """A value as a CSV file would hold it."""
    if type(value) is str or hasattr(value, "__len__"):
        return str(value)
    return "" if is_missing(value) else str(tidy(value))


class Column(NamedTuple):
    """A value that recurs is held, and worked on, once."""

    values: Array  # of objects, tidy; the last is ""
    codes: Array  # each row's place in `values`; -1 if it is blank

    @classmethod
    def of(cls, values: Iterable[Any], codes: Array) -> "Column":
        held = values if isinstance(values, np.ndarray) else np.fromiter(values, object)
        column = cls(np.append(held, np.array("", object)), codes)
        if held.all() or (filled := column.values != "")[:-1].all():
            return column
        return cls(column.values, np.where(filled[codes], codes, -1)).take(slice(None))

    @classmethod
    def of_series(cls, series: Any, clean: Callable[[Any], Any] = tidy) -> "Column":
        try:
            codes, distinct = series.factorize()
        except TypeError:
            name = series.name
            raise InputError(
                f"Column {name!r} holds collections. Pass that column alone, frame[{name!r}], "
                f"or give each of their members a row, with frame.explode({name!r})."
            ) from None
        values = np.asarray(distinct, object)
        return cls.of(values if series.dtype.kind == "i" else map(clean, values.tolist()), codes)

    def cell(self, row: int) -> str:
        return cell_text(self.values[self.codes[row]])

    def map(self, function: Callable[[Any], Any], dtype: Any) -> Array:
        """A function's value for each row."""
        return np.fromiter(map(function, self.values), dtype).take(self.codes)

    def rows_with(self, wanted: Collection[Any]) -> Array:
        return np.flatnonzero(self.map(wanted.__contains__, bool) if wanted else [])

    def blanked(self, word: str) -> "Column":
        return Column.of(("" if cell_text(x) == word else x for x in self.values[:-1]), self.codes)

    def filled_down(self, blank: Array) -> "Column":
        """The column with each of these cells given the value above it."""
        rows = np.where(blank, 0, np.arange(len(self.codes)))
        return Column(self.values, self.codes[np.maximum.accumulate(rows)])

    def distinct(self) -> "Column":
        """The column with no value twice, as stripping "a " beside "a" would leave it."""
        import pandas as pd

        merged, values = pd.factorize(self.values)
        merged[-1] = -1
        return Column(values, merged[self.codes])

    def take(self, rows: Array | slice) -> "Column":
        """The column of some rows, without the values that only others had."""
        codes, used = self.codes[rows], np.zeros(len(self.values), bool)
        used[codes] = used[-1] = True
        places = np.append(np.cumsum(used[:-1]) - 1, -1)
        return Column(self.values[used], places[codes])
