"""The time axis of a picture: which column each tick is drawn in."""

from functools import lru_cache

import numpy as np

from tracemine.data.arrays import Array, offsets

from .timeline import Timeline, distinct

COLUMNS = 48  # on show at once
WINDOW = 16  # the most columns that a window takes
BREAK = 3  # the columns that an empty stretch shrinks to


class Axis:
    """Ticks as columns. Stretches that no window with an event reaches are cut out."""

    def __init__(self, timeline: Timeline) -> None:
        events, w = timeline.events, timeline.window
        self.unit = -(-w // WINDOW)  # ticks to a column
        ticks = distinct(np.append(events.times, [events.start, events.end]))
        long = events.end - events.start >= COLUMNS * self.unit
        cuts = np.flatnonzero(long & (np.diff(ticks) > 2 * w + 2 * BREAK * self.unit))
        self.starts = ticks[np.append(0, cuts + 1)] - w + 1
        self.ends = ticks[np.append(cuts, -1)] + w - 1
        self.before = offsets((self.ends - self.starts) // self.unit + 1 + BREAK)
        self.columns = int(self.before[-1]) - BREAK
        self.events = self.column(events.times)
        letters = all(len(str(kind)) == 1 for kind in events.items)
        self.one_lane = letters and self.unit == 1 and bool(np.diff(events.times).all())

    def column(self, tick: Array | int) -> Array:
        run = self.starts.searchsorted(tick, "right") - 1
        ticks = np.minimum(tick, self.ends[run] + self.unit) - self.starts[run]
        return self.before[run] + ticks / self.unit

    def tick(self, column: int) -> int | None:
        """The tick at a column, or None in a cut."""
        run = self.before.searchsorted(column, "right") - 1
        tick = int(self.starts[run]) + int(column - self.before[run]) * self.unit
        return tick if tick <= self.ends[run] else None


axis_of = lru_cache(maxsize=4)(Axis)
