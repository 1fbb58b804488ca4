"""One column of a table, as its values and a code for each row."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from tracemine.data.arrays import Array
from tracemine.errors import InputError

from .grids import tidy


class Column(NamedTuple):
    """A value that recurs is held, and worked on, once."""

    values: list[Any]  # tidy; the last is ""
    codes: Array  # each row's place in `values`; -1 if it is blank

    @classmethod
    def of_texts(cls, texts: Array) -> "Column":
        import pandas as pd

        if len(set(texts[:200])) > 190:  # such as times, which hardly recur
            return cls._of(list(map(str.strip, texts.tolist())), np.arange(len(texts)))
        codes, distinct = pd.factorize(texts)
        return cls._of(list(map(str.strip, distinct.tolist())), codes)

    @classmethod
    def of_values(cls, series: Any, name: str) -> "Column":
        try:
            codes, distinct = series.factorize()
        except TypeError:
            raise InputError(
                f"Column {name!r} holds collections. Pass that column alone, frame[{name!r}], "
                f"or give each of their members a row, with frame.explode({name!r})."
            ) from None
        return cls._of(list(map(tidy, distinct.tolist())), codes)

    @classmethod
    def _of(cls, values: list[Any], codes: Array) -> "Column":
        if "" not in values:
            return cls([*values, ""], codes)
        blank = np.array([value == "" for value in [*values, ""]])
        return cls([*values, ""], np.where(blank[codes], -1, codes)).take(slice(None))

    def map(self, function: Callable[[Any], Any], dtype: Any = None) -> Array:
        """A function's value for each row."""
        return np.array(list(map(function, self.values)), dtype)[self.codes]

    def distinct(self) -> "Column":
        """The column with no value twice, as stripping "a " beside "a" would leave it."""
        places: dict[Any, int] = {}
        merged = [places.setdefault(value, len(places)) for value in self.values[:-1]]
        return Column([*places, ""], np.array([*merged, -1], np.intp)[self.codes])

    def take(self, rows: Array | slice) -> "Column":
        """The column of some rows, without the values that only others had."""
        codes = self.codes[rows]
        used = np.append(np.bincount(codes[codes >= 0], minlength=len(self.values) - 1) > 0, True)
        places = np.append(np.cumsum(used[:-1]) - 1, -1)
        return Column([self.values[at] for at in np.flatnonzero(used).tolist()], places[codes])
