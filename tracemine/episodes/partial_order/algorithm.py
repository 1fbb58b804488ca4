"""The window support of a partial-order episode, such as "A and B in any order, then C"."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from tracemine.asking import Number, Question
from tracemine.data.arrays import Array
from tracemine.data.events import Events
from tracemine.episodes import questions as ask
from tracemine.episodes.sliding import movement, windows_in
from tracemine.episodes.timeline import Occurrences, Timeline, distinct
from tracemine.errors import InputError
from tracemine.tracing import Lazy, Shown, Step, Steps, Verdict, algorithm
from tracemine.words import listing, plural, spell

from .dag import PartialOrder

if TYPE_CHECKING:
    import pandas as pd

PSEUDOCODE = """
sort the nodes so edges run forward   # start
for each window:                      # count
  match each node to the earliest     # count slide
    event after all its predecessors  # count slide
  add 1 if every node has a match     # count slide
return the count                      # count
"""
TURNS = 720  # the most orders to try among unordered nodes of the same type
IN_ORDER = "It looks as if you fixed the order of events that the episode leaves unordered."


@dataclass(frozen=True, eq=False)
class Matcher:
    """Matches an episode as early as it can, from any place among the events."""

    timeline: Timeline
    order: PartialOrder

    @cached_property
    def turns(self) -> list[tuple[int, ...]]:
        turns = list(islice(self.order.turns(), TURNS + 1))
        if len(turns) > TURNS:
            raise InputError(
                "This episode has too many unordered nodes of the same type. Order some of them."
            )
        return turns

    def earliest(self, starts: Array) -> Array:
        """[node, i] is the event that a node takes from starts[i] on, or len(events) for none."""
        best = self._greedy(self.turns[0], starts)
        for turn in self.turns[1:]:
            places = self._greedy(turn, starts)
            best = np.where(places.max(axis=0) < best.max(axis=0), places, best)
        return best

    def _greedy(self, turn: Sequence[int], starts: Array) -> Array:
        events, after = self.timeline.events, self.timeline.after
        places = np.empty((len(turn), len(starts)), np.int64)
        taken: dict[int, Array] = {}  # two nodes of one type need two events
        for node in turn:
            code = events.code[self.order.labels[node]]
            bounds = [after[places[earlier]] for earlier in self.order.before(node)]
            since = np.max([taken.get(code, starts), *bounds], axis=0)
            places[node] = self.timeline.first(code, since)
            taken[code] = places[node] + 1
        return places

    @cached_property
    def occurrences(self) -> Occurrences:
        """The minimal occurrences that fit in a window."""
        times = self.timeline.events.times
        first = distinct(self.timeline.place(times))
        last = self.earliest(first).max(axis=0)
        first, last = first[last < len(times)], last[last < len(times)]
        tight = times[last] < np.append(times[last[1:]], np.iinfo(np.int64).max)
        found = Occurrences(np.zeros_like(first), first, last)
        return found.take(
            np.flatnonzero(tight & (times[last] - times[first] < self.timeline.window))
        )

    @property
    def count(self) -> int:
        return int(self.timeline.new_windows(self.occurrences).sum(dtype=np.int64))


@dataclass(frozen=True, repr=False)
class WindowSupport(Shown):
    """How many windows hold an episode, of how many."""

    order: PartialOrder
    count: int
    total: int

    @property
    def support(self) -> float:
        return self.count / self.total if self.total else float("nan")

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        row = {"episode": self.order.summary, "support": self.support, "count": self.count}
        return pd.DataFrame([row])

    @property
    def summary(self) -> str:
        share = f"{self.count:,} of {plural(self.total, 'window')}"
        return f"{self.order.summary} is in {share}: support {spell(self.support)}"


class Posed(Step):
    line = "start"
    matcher: Matcher

    @property
    def note(self) -> str:
        return (
            f"A window holds {self.matcher.order.summary} if each node gets an event of its own, "
            "and every arrow points to a strictly later one."
        )


class Swept(Step):
    line = "count"
    matcher: Matcher

    @property
    def note(self) -> str:
        matcher = self.matcher
        windows = plural(matcher.timeline.windows, "window")
        return f"The episode is in {matcher.count:,} of the {windows}."

    def substeps(self) -> Sequence[Step]:
        timeline = self.matcher.timeline
        return Lazy(timeline.stops, lambda number: Tried(self.matcher, timeline.stop(number)))

    def why(self, pattern: Any) -> Verdict | None:
        """The fate of the window that starts at a time."""
        timeline, events = self.matcher.timeline, self.matcher.timeline.events
        start = events.tick(pattern)
        number = (
            bisect_right(range(timeline.stops), start, key=lambda n: timeline.stop(n).start) - 1
        )
        if number < 0 or start > events.end:
            return Verdict("never generated", "That window lies outside the period observed.")
        tried = Tried(self.matcher, timeline.stop(number))
        return Verdict("missed" if tried.unmatched else "counted", tried.note, number)

    def questions(self) -> Iterator[Question]:
        matcher, timeline, order = self.matcher, self.matcher.timeline, self.matcher.order
        if not ask.by_hand(timeline):
            return
        found, w = matcher.occurrences, timeline.window
        serial = replace(order, edges=tuple(pairwise(range(len(order.labels)))))
        spans = [timeline.events.clock.interval(*span) for span in timeline.intervals(found)]
        yield Question(
            "support windows",
            f"How many windows of length {w} hold {order.summary}?",
            matcher.count,
            Number(),
            why=f"They are the windows around {listing(spans)}." if spans else "",
            mistakes={
                ask.NO_OVERHANG: ask.without_overhang(timeline, found),
                ask.OCCURRENCES: len(found.first),
                ask.TOO_LONG: Matcher(replace(timeline, window=w + 1), order).count,
                IN_ORDER: Matcher(timeline, serial).count,
            },
        )


class Tried(Step):
    line = "slide"
    matcher: Matcher
    starts: range

    @cached_property
    def matches(self) -> dict[int, int]:
        """The event in this window that each node takes, for the nodes that find one."""
        timeline, start = self.matcher.timeline, self.starts.start
        places = self.matcher.earliest(timeline.place(np.array([start])))[:, 0].tolist()
        stop = timeline.place(start + timeline.window)
        return {node: place for node, place in enumerate(places) if place < stop}

    @property
    def unmatched(self) -> list[int]:
        return [node for node in range(len(self.matcher.order.labels)) if node not in self.matches]

    @property
    def note(self) -> str:
        order, moved = self.matcher.order, movement(self.matcher.timeline, self.starts)
        if not self.unmatched:
            rise = windows_in(self.starts)
            return f"{moved} Every node has its event, so the count rises by {rise:,}."
        node = self.unmatched[0]
        earlier = listing([order.labels[n] for n in order.before(node)])
        where = f" after {earlier}" if order.before(node) else ""
        return f"{moved} There is no {order.labels[node]} to take{where}, so the count stays."


@algorithm(PSEUDOCODE, events=Events, episode=PartialOrder.of)
def partial_order_support(
    events: Events, episode: PartialOrder, *, window: Any, start: Any = None, end: Any = None
) -> Steps[WindowSupport]:
    """How many windows hold a partial-order episode.

    >>> partial_order_support("abcbac", "a, b -> c", window=3).result
    a, b → c is in 2 of 8 windows: support 0.25
    """
    timeline = Timeline(events.during(start, end), events.clock.width("window", window))
    names = {str(kind): kind for kind in events.items} | {kind: kind for kind in events.items}
    if unknown := [label for label in episode.labels if label not in names]:
        raise InputError(
            f"There is no event {unknown[0]!r}. The types are {listing(events.items)}."
        )
    matcher = Matcher(timeline, replace(episode, labels=tuple(map(names.get, episode.labels))))
    yield Posed(matcher)
    count = matcher.count
    yield Swept(matcher)
    return WindowSupport(episode, count, timeline.windows)
