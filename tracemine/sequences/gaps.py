"""The limit on the gap between two elements of a match: in elements, or in time."""

import re
from collections.abc import Sequence
from datetime import timedelta
from functools import cached_property
from typing import Any

import numpy as np

from tracemine.data.arrays import Array, pack
from tracemine.data.sequences import Sequences
from tracemine.data.ticks import Clock
from tracemine.errors import InputError
from tracemine.options import whole_number
from tracemine.words import plural

MaxGap = int | str | timedelta | np.timedelta64 | None
Reach = Sequence[int] | None  # for each element of a sequence, the first that is too far after it
TICKS = re.compile(r"\s*(\d+)(\.\d+)?\s*ticks?\s*")
STAMPS = Clock(dated=True)  # counts microseconds


class Gap:
    """A run's `max_gap`, checked. It is false if there is no limit.

    >>> Gap(Sequences(["abcd"]), 1).reach(0)
    [3, 4, 4, 4]
    """

    def __init__(self, db: Sequences, max_gap: Any = None) -> None:
        self.db, self.max_gap = db, max_gap
        self.timed = isinstance(max_gap, str | timedelta | np.timedelta64)
        if self.timed:
            self._times, self._span = _in_numbers(db.times, max_gap)
        elif max_gap is not None:
            self.max_gap = whole_number("max_gap", max_gap, least=0)

    def __bool__(self) -> bool:
        return self.max_gap is not None

    @cached_property
    def owners(self) -> Array:
        """The sequence of each element, with the elements numbered through the whole database."""
        return np.repeat(np.arange(len(self.db)), np.diff(self.db.starts))

    @cached_property
    def reaches(self) -> Array:
        """For each of those elements, the first that is too far to follow it."""
        owners = self.owners
        if self.timed:  # by a time's rank among all times, one search serves every sequence
            times, every = self._times.round(9), np.sort(self._times.round(9))
            too_late = every.searchsorted((times + self._span).round(9), "right")
            return pack(owners, every.searchsorted(times)).searchsorted(pack(owners, too_late))
        skipped = min(self.max_gap, len(owners)) if self else len(owners)
        return np.minimum(self.db.starts[owners + 1], np.arange(len(owners)) + skipped + 2)

    def reach(self, s: int) -> Reach:
        """The same within one sequence, or None if there is no limit."""
        start, stop = self.db.starts[s : s + 2]
        return (self.reaches[start:stop] - start).tolist() if self else None

    def stamps(self, s: int) -> list[str]:
        """If time matters, how long after a sequence's first element each one comes."""
        if not self.timed:
            return []
        times = self._times[slice(*self.db.starts[s : s + 2])]
        return list(map(self._length, (times - times[:1]).round(9).tolist()))

    def _length(self, span: float) -> str:
        if not self.db.dated:
            return f"{span:.15g}"
        text = STAMPS.length(int(span))
        return text if len(text) <= 5 or span < 864e8 else f"{span / 864e8:.2f}D"

    @property
    def rule(self) -> str:
        """The limit, as the end of a sentence."""
        if self.timed:
            length = STAMPS.length(int(self._span)) if self.db.dated else self.max_gap.strip()
            return f", each element within {length} of the one before"
        if not self.max_gap:
            return ", skipping nothing" if self else ""
        return f", skipping at most {plural(self.max_gap, 'element')} at a time"


def _in_numbers(times: Array | None, max_gap: Any) -> tuple[Array, float]:
    """The elements' times and the longest wait, in one unit."""
    if times is None:
        raise InputError(
            f"max_gap={max_gap!r} limits time, and these sequences have no times. Read them from "
            "a table with read_sequences(source, time=...), or count elements, as in max_gap=2."
        )
    if times.dtype.kind == "M":
        return times.astype("datetime64[us]").astype(np.int64), STAMPS.width("max_gap", max_gap)
    if not (ticks := TICKS.fullmatch(str(max_gap))):
        raise InputError(
            f'These times are plain numbers, so a limit on time is written like "5 ticks", not '
            f"{max_gap!r}. A number alone counts elements."
        )
    if times.dtype.kind == "f":
        return times, float("".join(ticks.groups("")))
    return times.astype(np.int64), min(int(ticks[1]), int(np.ptp(times)) if len(times) else 0)
