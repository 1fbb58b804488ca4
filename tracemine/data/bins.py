"""Bins: intervals that turn a number into a category."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from tracemine.errors import InputError
from tracemine.options import whole_number

from .arrays import Array

MOST_BINS = 10_000


@dataclass(frozen=True)
class Bins:
    """Each bin runs from its start up to, but not including, the next. The last includes `top`.

    >>> ages = Bins.of("age", np.array([19.0, 25, 26, 70]), [19, 26, 65, math.inf])
    >>> [ages.label(i, i) for i in range(len(ages))], ages.label(0, 1)
    (['19-25', '26-64', '65+'], '19-64')
    """

    starts: tuple[float, ...]
    top: float
    whole: bool  # the values are whole numbers, so a label can name the last one

    @classmethod
    def of(cls, name: Any, values: Array, bins: Any, binning: Any = "width") -> "Bins":
        """Bins for a column's values, from their edges or from how many are wanted."""
        if binning not in ("width", "frequency"):
            raise InputError(f'binning must be "width" or "frequency", not {binning!r}.')
        values = values[~np.isnan(values)]
        whole = bool(np.all(values == np.floor(values)))
        if isinstance(bins, Iterable) and not isinstance(bins, str | Mapping):
            *starts, top = _given_edges(name, values, list(bins))
        else:
            if (count := whole_number(f"The number of bins for {name!r}", bins)) > MOST_BINS:
                raise InputError(f"{count:,} bins are too many for {name!r}; try 5.")
            if not np.isfinite(values).all():
                raise InputError(f"{name!r} holds an infinite value. Give the bins' edges.")
            if not len(values):
                return cls((), math.nan, whole)
            cut = _equal_width if binning == "width" else _equal_frequency
            starts, top = cut(np.sort(values), count), values.max()
        if whole:
            starts, top = np.ceil(starts).tolist(), np.floor(top)
        return cls(tuple(sorted({start for start in starts if start <= top})), float(top), whole)

    def __len__(self) -> int:
        return len(self.starts)

    def places(self, values: Array) -> Array:
        """The bin of each value, or -1 where it is missing."""
        return np.where(np.isnan(values), -1, np.searchsorted(self.starts, values, "right") - 1)

    def label(self, first: int, last: int) -> str:
        """The values that a run of bins covers."""
        closed = last == len(self) - 1
        low, high = self.starts[first], self.top if closed else self.starts[last + 1]
        if low == -math.inf:
            return "any" if high == math.inf else f"{'up to' if closed else 'under'} {digits(high)}"
        if high == math.inf:
            return f"{digits(low)}+"
        if self.whole and not closed:
            high -= 1
        if low == high:
            return digits(low)
        if self.whole:
            return f"{digits(low)}{' to ' if low < 0 else '-'}{digits(high)}"
        return f"[{digits(low)}, {digits(high)}{']' if closed else ')'}"


def digits(number: float) -> str:
    """A number in full, with no exponent and no trailing zeros."""
    return np.format_float_positional(number + 0.0, trim="-")


def _given_edges(name: Any, values: Array, edges: list[Any]) -> list[float]:
    numeric = all(isinstance(edge, int | float | np.number) for edge in edges)
    if not numeric or len(edges) < 2 or not all(map(np.less, edges, edges[1:])):
        raise InputError(f"The edges for {name!r} must be two or more rising numbers, not {edges}.")
    outside = values[(values < edges[0]) | (values > edges[-1])]
    if len(outside):
        raise InputError(
            f"{name!r} holds {digits(outside[0])}, outside the edges {edges[0]} to {edges[-1]}. "
            "Widen them, or use -math.inf and math.inf for open ends."
        )
    return list(map(float, edges))


def _equal_width(ordered: Array, count: int) -> list[float]:
    """Inner edges are rounded to a thousandth of the width or less, to be short in print."""
    low, width = float(ordered[0]), float(ordered[-1] - ordered[0]) / count
    places = 3 - math.floor(math.log10(width)) if width else 0
    return [low, *(round(low + i * width, places) for i in range(1, count) if width)]


def _equal_frequency(ordered: Array, count: int) -> list[float]:
    """Equal values stay together, so each cut moves to the nearest change of value."""
    changes = np.flatnonzero(np.diff(ordered)) + 1
    if not len(changes):
        return [float(ordered[0])]
    ideal = np.arange(1, count) * len(ordered) / count
    nearest = np.searchsorted((changes[:-1] + changes[1:]) / 2, ideal)
    return ordered[[0, *changes[nearest]]].tolist()
