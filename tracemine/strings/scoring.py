"""What a column of an alignment is worth, in whole numbers, so that ties are exact."""

import math
from collections.abc import Hashable, Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from numbers import Real
from types import MappingProxyType
from typing import Any

import numpy as np

from tracemine.data.arrays import Array
from tracemine.errors import InputError

Text = Sequence[Hashable]  # a string, or a tuple of words
Column = tuple[Hashable, Hashable]  # of an alignment; None stands for a gap
DECIMALS = 9  # scores are rounded to this many


def as_text(text: Any) -> Text:
    """A string as it is, and anything else in order, such as a list of words, as a tuple."""
    if isinstance(text, str):
        return text
    if isinstance(text, Iterable) and not isinstance(text, set | frozenset | Mapping | bytes):
        letters = tuple(text)
        if all(isinstance(letter, Hashable) for letter in letters):
            return letters
    raise InputError(f"Expected a string or a list of words, not {repr(text)[:40]}.")


def as_matrix(matrix: Any) -> Any:
    """A copy that later changes to the matrix cannot reach."""
    return deepcopy(dict(matrix) if isinstance(matrix, MappingProxyType) else matrix)


def look_up(matrix: Any, x: Hashable, y: Hashable) -> float:
    """A pair's score, either way round, in a mapping of pairs or of mappings, or a DataFrame."""
    table = getattr(matrix, "at", matrix)
    for row, column in [(x, y), (y, x)]:
        for read in (lambda r, c: table[r, c], lambda r, c: table[r][c]):
            try:
                return _number(f"The score of {x!r} against {y!r}", read(row, column))
            except (LookupError, TypeError):
                continue
    raise InputError(
        f"The matrix has no score for {x!r} against {y!r}. It must map each pair of letters to a "
        "number, as in {('A', 'E'): -1}; upper and lower case differ."
    )


def _number(name: str, value: Any) -> float:
    if not isinstance(value, Real) or isinstance(value, bool) or not abs(float(value)) <= 10**6:
        raise InputError(f"{name} must be a number of at most a million, not {value!r}.")
    return float(value)


@dataclass(frozen=True)
class Scoring:
    """A column scores `match` or `mismatch`, or what the matrix says; with a gap, `gap`."""

    match: float
    mismatch: float
    gap: float
    matrix: Any = None

    @classmethod
    def of(cls, matrix: Any, gap: Any, match: Any, mismatch: Any) -> "Scoring":
        if matrix is not None and (match, mismatch) != (1, -1):
            raise InputError("Give either a matrix, or match and mismatch.")
        penalty = abs(_number("gap", gap))
        return cls(_number("match", match), _number("mismatch", mismatch), -penalty, matrix)

    def column(self, x: Hashable, y: Hashable) -> float:
        """The score of two letters, or of a letter and None."""
        if x is None or y is None:
            return self.gap
        if self.matrix is None:
            return self.match if x == y else self.mismatch
        return look_up(self.matrix, x, y)

    def tabulate(self, xs: list[Hashable], ys: list[Hashable]) -> tuple[Array, int, int]:
        """The score of each pair of letters and of a gap, times a scale; and that scale."""
        if self.matrix is None:
            values = np.array([self.mismatch, self.match], np.float64)
            code = {y: j for j, y in enumerate(ys)}
            codes = np.array([code.get(x, -1) for x in xs], np.intp)
            which: Array = (codes[:, None] == np.arange(len(ys))).view(np.uint8)
        else:
            values = np.array([self.column(x, y) for x in xs for y in ys], np.float64)
            which = np.arange(len(values)).reshape(len(xs), len(ys))
        every = np.append(values, self.gap)
        scale = 10 ** next(
            (d for d in range(DECIMALS) if (every.round(d) == every).all()), DECIMALS
        )
        whole = np.rint(every * scale).astype(np.int64)
        narrow = whole.astype(np.min_scalar_type(-int(np.abs(whole).max()) - 1))
        return narrow[which], int(whole[-1]), scale


def tidy(score: float) -> float:
    """A score as an int if it is whole."""
    rounded = round(score, DECIMALS)
    return math.floor(rounded) if rounded % 1 == 0 else rounded
