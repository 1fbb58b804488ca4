"""A timeline of events, with a window over it and brackets under it."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import htpy as h
import numpy as np

from tracemine.data.arrays import Array, offsets
from tracemine.views.drawing import CHAR, WIDTH, Box, clip, curve, drawing, node, text
from tracemine.views.panels import State

from .sliding import windows_in
from .timeline import Timeline, distinct

COLUMNS = 48  # on show at once
LANES = 8
LANE = 22  # pixels
BREAK = 3  # the columns that an empty stretch shrinks to
MARGIN = 104  # for the names of lanes and brackets


class Brackets(NamedTuple):
    """A labelled row of stretches, each from a first to a last tick."""

    label: str
    first: Array
    last: Array
    lit: bool = False


class Axis:
    """Ticks as columns. Stretches that no window with an event reaches are cut out."""

    def __init__(self, timeline: Timeline) -> None:
        events, w = timeline.events, timeline.window
        self.unit = -(-w // 16)  # ticks to a column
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

    def page(self, tick: int) -> range:
        """The columns on show. They stay put until the tick is past the middle of them."""
        stride = COLUMNS // 2
        first = max(0, min(int(self.column(tick)) // stride * stride - 2, self.columns - COLUMNS))
        return range(first, min(first + COLUMNS, self.columns))

    def tick(self, column: int) -> int | None:
        """The tick at a column, or None in a cut."""
        run = self.before.searchsorted(column, "right") - 1
        tick = int(self.starts[run]) + int(column - self.before[run]) * self.unit
        return tick if tick <= self.ends[run] else None


axis_of = lru_cache(maxsize=4)(Axis)


class Picture:
    """One page of a timeline."""

    def __init__(self, timeline: Timeline, focus: int) -> None:
        self.timeline, self.axis = timeline, axis_of(timeline)
        self.page = self.axis.page(focus)
        self.left = MARGIN
        self.step = min(32, (WIDTH - self.left - 10) / len(self.page))
        self.right = self.left + self.step * len(self.page)
        self.places = range(*self.axis.events.searchsorted([self.page.start, self.page.stop]))

    def x(self, column: Array | float) -> Array:
        return np.clip(
            self.left + (column - self.page.start + 0.5) * self.step, self.left, self.right
        )

    def lanes(self, wanted: Collection[int]) -> list[int]:
        """The event types that get a lane: those wanted, then the commonest here."""
        events = self.timeline.events
        if len(events.items) <= LANES:
            return list(range(len(events.items)))
        counts = np.bincount(events.codes[self.places], minlength=len(events.items))
        counts[list(wanted)] += len(events)
        return sorted(np.argsort(-counts, kind="stable")[: LANES - 1].tolist())

    def events(self, lanes: list[int], lit: Collection[int], inside: range) -> Iterator[h.Node]:
        events = self.timeline.events
        drawn: dict[tuple[int, int], tuple[int, int, float]] = {}
        lane_of, size = {code: lane for lane, code in enumerate(lanes)}, min(self.step - 2, 20)
        places = np.array(self.places, np.intp)
        columns = (
            places.tolist(),
            events.codes[places].tolist(),
            self.x(self.axis.events[places]).tolist(),
        )
        for place, code, x in zip(*columns, strict=True):
            spot = round(x / 4), 0 if self.axis.one_lane else lane_of.get(code, len(lanes))
            if spot not in drawn or place in lit:  # events too close to tell apart are drawn once
                drawn[spot] = place, code, x
        for (_, lane), (place, code, x) in drawn.items():
            name, y = str(events.items[code]), 30 + LANE * lane
            box = Box(x, y, size, 20) if self.axis.one_lane else Box(x, y, 11, 11)
            state = State.OPEN if place in inside and place not in lit else State.PLAIN
            tip = f"{name} at {events.clock.time(events.times[place])}"
            yield node(box, [name] * self.axis.one_lane, state, place in lit, tip)

    def lane_names(self, lanes: list[int]) -> Iterator[h.Node]:
        kinds = self.timeline.events.items
        others = [f"{len(kinds) - len(lanes):,} others"] * (len(kinds) > len(lanes))
        for lane, name in enumerate([*(str(kinds[code]) for code in lanes), *others]):
            y = 30 + LANE * lane
            yield text(self.left - 8, y, clip(name, 14), "end")
            yield curve([(self.left, y), (self.right, y)], style="faint")

    def ruler(self, y: float) -> Iterator[h.Node]:
        """The ticks; those outside the period of observation are faint."""
        events, free, previous = self.timeline.events, 0.0, None
        every = 2 if self.step < 18 and self.axis.unit == 1 else 1  # or the numbers run together
        yield curve([(self.left, y), (self.right, y)])
        for column in self.page:
            tick, x = self.axis.tick(column), float(self.x(column))
            if tick is None:
                if previous is not None:
                    yield h.Element("rect")(
                        ".cut", x=f"{x:.1f}", y=f"{y - 3}", width=f"{2 * self.step:.1f}", height=6
                    )
                    yield text(x + self.step, y, "⋯", "strong")
            else:
                label = events.clock.interval(tick, tick)[1:].partition(",")[0]
                half = (CHAR - 1) * len(label) / 2 + 2
                yield curve([(x, y), (x, y + 3)])
                if not tick % every and free <= x - half and x + half <= self.right + 10:
                    observed = events.start <= tick <= events.end
                    yield curve([(x, y), (x, y + 6)])
                    yield text(x, y + 14, label, "small" if observed else "small faint outside")
                    free = x + half
            previous = tick

    def window(self, starts: range, bottom: float) -> h.Node:
        w, clock = self.timeline.window, self.timeline.events.clock
        columns = self.axis.column(np.array([starts.start, starts.start + w - 1], np.int64))
        if windows_in(starts) > 1 and self.axis.unit == 1:  # a skipped stretch, as one wide window
            columns[1] = self.axis.column(starts[-1] + w - 1)
        left, right = self.x(columns + np.array([-0.5, 0.5]) / self.axis.unit).tolist()
        place = {"x": left, "y": 16, "width": right - left, "height": bottom - 16, "rx": 4}
        label = clock.interval(starts.start, starts.start + w - 1) + " …" * (windows_in(starts) > 1)
        half = CHAR * len(label) / 2
        middle = min(max((left + right) / 2, half), self.right - half - 30)
        edges = self.timeline.place(np.array([-1, 0, w - 1, w], np.int64) + starts.start)
        return [
            h.Element("rect")(".window", {name: f"{value:.1f}" for name, value in place.items()}),
            text(middle, 8, label, "small strong"),
            text(min(middle - half, left), 8, "leaves", "small end") if edges[0] < edges[1] else "",
            text(max(middle + half, right - 30), 8, "enters", "small start")
            if edges[2] < edges[3]
            else "",
        ]

    def brackets(self, row: Brackets, y: float) -> Iterator[h.Node]:
        yield text(self.left - 8, y + 6, clip(row.label, 16), "end strong" if row.lit else "end")
        ends = self.axis.column(row.first), self.axis.column(row.last)
        shown = np.flatnonzero((ends[0] < self.page.stop) & (ends[1] >= self.page.start))
        overlaps = bool((ends[0][1:] <= ends[1][:-1]).any())
        for n in shown[: 2 * COLUMNS].tolist():
            left, right = float(self.x(ends[0][n])) - 3, float(self.x(ends[1][n])) + 3
            wide = row.last[n] - row.first[n] >= self.timeline.window
            low = y + 7 + 9 * (n % 2) * overlaps
            corners = [(left, low - 6), (left, low), (right, low), (right, low - 6)]
            yield curve(
                *pairwise(corners), style="dashed wide" if wide else "lit" if row.lit else ""
            )
            if wide:
                yield text(right + 6, low - 1, "✗", "small")


def timeline_drawing(
    timeline: Timeline,
    *,
    starts: range | None = None,
    lit: Collection[int] = (),
    rows: Sequence[Brackets] = (),
    wanted: Collection[int] = (),
    focus: Array | None = None,
) -> h.Node:
    """The events around the window at `starts`, or around the first place in `focus`."""
    events = timeline.events
    if not timeline.windows:
        return h.p(".tm-more")["no events"]
    tick = events.times[focus[0]] if focus is not None and len(focus) else events.start
    picture = Picture(timeline, starts.start if starts else tick)
    lanes = [] if picture.axis.one_lane else picture.lanes(wanted)
    y = 24 + LANE * (1 if picture.axis.one_lane else min(LANES, max(1, len(events.items))))
    inside = (
        range(*timeline.place(np.array([0, timeline.window], np.int64) + starts.start))
        if starts
        else range(0)
    )
    figure = drawing(
        picture.right + 10,
        y + 26 + 28 * len(rows),
        f"A timeline of {events.summary}",
        picture.window(starts, y) if starts else "",
        [] if picture.axis.one_lane else list(picture.lane_names(lanes)),
        list(picture.ruler(y)),
        list(picture.events(lanes, lit, inside)),
        [list(picture.brackets(row, y + 26 + 28 * n)) for n, row in enumerate(rows)],
    )
    shown = picture.places
    span = f"events {shown.start + 1:,}–{shown.stop:,}" if shown else "none"
    return [
        figure,
        h.p(".tm-more")[f"{span} of {len(events):,}"] if len(shown) < len(events) else "",
    ]
