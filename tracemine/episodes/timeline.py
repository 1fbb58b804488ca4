"""Events seen through a window: the arithmetic behind WinEpi and MinEpi.

All of it rests on minimal occurrences. MinEpi counts them, and the windows that hold an episode
are those that hold one of them. An occurrence is the places of its first and last event, so the
work follows the number of events, however far apart they lie.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tracemine.data.arrays import Array, offsets, pack, ranges
from tracemine.data.events import Events
from tracemine.data.items import Item

Episode = tuple[Item, ...]
REMEMBERED = 64  # episodes whose occurrences are kept, as one frame after another asks for them
TICK_BY_TICK = 30  # a longer window moves from one change in its contents straight to the next


class Occurrences(NamedTuple):
    """Minimal occurrences, by episode and then by time."""

    episode: Array  # a number that tells whose occurrence it is
    first: Array
    last: Array

    def take(self, which: Array | slice) -> "Occurrences":
        if isinstance(which, slice):
            return Occurrences(*(column[which] for column in self))
        return Occurrences(*(column.take(which) for column in self))

    @property
    def heads(self) -> Array:
        """Where each episode's occurrences start."""
        return np.flatnonzero(_changes(self.episode))


def _changes(values: Array) -> Array:
    """Whether each value differs from the one before it."""
    changes = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=changes[1:])
    return changes


def distinct(values: Array) -> Array:
    """The values in order, each once. `np.unique` hashes, which is far slower on a million."""
    values = np.sort(values)
    return values[_changes(values)]


@dataclass(frozen=True, eq=False)
class Timeline:
    events: Events
    window: int  # in ticks
    parallel: bool = False
    _known: dict[Episode, Occurrences] = field(default_factory=dict, init=False)

    @property
    def windows(self) -> int:
        """How many windows touch the period of observation."""
        span = self.events.end - self.events.start
        return span + self.window if span >= 0 else 0

    @cached_property
    def unbounded(self) -> "Timeline":
        """The same events, in a window that nothing is too wide for."""
        return replace(self, window=max(1, self.windows))

    def place(self, tick: Array | int) -> Array:
        """The place of the first event at or after a tick."""
        return np.asarray(self.events.times.searchsorted(tick), np.int32)

    @cached_property
    def after(self) -> Array:
        """For each event, and for the end, the place of the first one that is strictly later."""
        return np.append(self.place(self.events.times + 1), np.int32(len(self.events)))

    @cached_property
    def _reach(self) -> Array:
        """For each event, the first that is too late to share a window with it."""
        return self.place(self.events.times + self.window)

    @cached_property
    def loads(self) -> Array:
        """For each event, how many lie in the window that starts with it."""
        return self._reach - np.arange(len(self.events), dtype=np.int32)

    @cached_property
    def back(self) -> Array:
        """For each event, the earliest that can share a window with it."""
        return self.place(self.events.times - self.window + 1)

    @cached_property
    def _codes(self) -> Array:
        """The events' types, in as few bytes as will do, so that more of them stay in cache."""
        return self.events.codes.astype(np.min_scalar_type(len(self.events.items)))

    @cached_property
    def _ticks(self) -> Array:
        """Their times likewise, with every silence cut down to the length of a window."""
        ticks = offsets(np.minimum(np.diff(self.events.times), self.window), np.int64)
        return ticks.astype(np.int32 if ticks[-1] + self.window < 2**31 else np.int64)

    @cached_property
    def _by_kind(self) -> Array:
        return self._codes.argsort(kind="stable").astype(np.int32)

    @cached_property
    def _previous(self) -> Array:
        """For each event, the last one before it of the same type, or -1."""
        order, previous = self._by_kind, np.full(len(self.events) + 1, -1, np.int32)
        previous[order[1:]] = order[:-1]
        previous[order[_changes(self.events.codes[order])]] = -1
        return previous  # with one more entry, so that the previous of -1 is -1

    @cached_property
    def _next(self) -> Array:
        following = np.full(len(self.events) + 1, len(self.events), np.int32)
        following[self._previous[:-1]] = np.arange(len(self.events))
        return following

    @cached_property
    def _keys(self) -> Array:
        codes = self.events.codes[self._by_kind]
        return np.append(pack(codes, self._by_kind), np.iinfo(np.int64).max)

    def first(self, code: Array | int, place: Array) -> Array:
        """The first event of a type at or after each place, or len(events) if there is none."""
        base = pack(code, 0)
        found = self._keys[self._keys.searchsorted(base + place)] - base
        return np.minimum(found, len(self.events))

    @cached_property
    def singles(self) -> Occurrences:
        """The occurrences of each event type, numbered by its code."""
        places = self._by_kind
        if not self.parallel:  # two at one tick are one occurrence
            places = places[self._previous[places] < self.place(self.events.times)[places]]
        return Occurrences(self.events.codes[places], places, places)

    def _spans(self, found: Occurrences) -> tuple[Array, Array]:
        """Where to look for one more event for each occurrence: the first place, and how many.

        A later event than these is better served by the episode's next occurrence.
        """
        heads, end = found.heads, len(self.events)
        if self.parallel:
            starts, stops = np.roll(found.first, 1) + 1, np.roll(found.last, -1)
            starts[heads] = 0
            np.maximum(starts, self.back.take(found.last), out=starts)
        else:
            starts = self.after.take(found.last)
            stops = np.roll(starts, -1)
        stops[heads - 1] = end
        return starts, np.maximum(np.minimum(stops, self._reach.take(found.first)) - starts, 0)

    def extend(self, found: Occurrences, table: Array, copies: Array | None) -> Occurrences:
        """The minimal occurrences of episodes that are one event longer.

        table[e, code] numbers the episode made of e and an event type, or is -1 if that one is not
        wanted. If it is parallel, copies[number] is how many of that type it holds.
        """
        starts, lengths = self._spans(found)
        added = ranges(starts, lengths)
        cells = np.repeat(found.episode * table.shape[1], lengths) + self._codes.take(added)
        episode = table.take(cells)
        edge = np.repeat(found.last if self.parallel else starts, lengths)
        if self.parallel:  # of the events inside an occurrence, only the last of a type can help
            useful = self._next.take(added) > edge
        else:  # and after it, only the first
            useful = self._previous.take(added) < edge
        kept = np.flatnonzero(useful & (episode >= 0))
        numbers = episode.take(kept).astype(
            np.min_scalar_type(table.max(initial=0))
        )  # sorts by radix
        kept = kept.take(numbers.argsort(kind="stable"))
        first = np.repeat(found.first, lengths).take(kept)
        longer = Occurrences(episode.take(kept), first, added.take(kept).astype(np.int32))
        return longer if copies is None else self._unordered(longer, edge.take(kept), copies)

    def _unordered(self, longer: Occurrences, last: Array, copies: Array) -> Occurrences:
        """Stretch each occurrence over the new event and its copies, and keep the minimal ones."""
        earliest, most = longer.last, copies.max(initial=0)
        for copy in range(1, most):
            more = (copies > copy).take(longer.episode)
            earliest = np.where(more, self._previous.take(earliest), earliest)
        first, last = np.minimum(longer.first, earliest), np.maximum(longer.last, last)
        found = Occurrences(longer.episode, first, last)
        if most > 1:  # an earlier copy may lie out of reach
            found = found.take(np.flatnonzero(first >= self.back.take(last)))
        return found.take(np.flatnonzero(_changes(found.episode) | _changes(found.first)))

    def occurrences(self, episode: Sequence[Item]) -> Occurrences:
        """The minimal occurrences of one episode that fit in a window."""
        events, episode = self.events, tuple(episode)
        size = next((k for k in range(len(episode), 0, -1) if episode[:k] in self._known), 0)
        found = self._known[episode[:size]] if size else None
        if len(self._known) > REMEMBERED:
            self._known.clear()
        for k, kind in enumerate(episode[size:], size + 1):
            wanted = np.arange(len(events.items)) == events.code.get(kind, -1)
            if found is None:
                found = self.singles.take(np.flatnonzero(wanted[self.singles.episode]))
                found = found._replace(episode=np.zeros_like(found.episode))
            else:
                copies = np.array([episode[:k].count(kind)]) if self.parallel else None
                found = self.extend(found, np.where(wanted, 0, -1)[None], copies)
            self._known[episode[:k]] = found
        assert found is not None, "an episode has at least one event"
        return found

    def intervals(self, found: Occurrences) -> list[tuple[int, int]]:
        """The first and last tick of each occurrence."""
        times = self.events.times
        return list(zip(times[found.first].tolist(), times[found.last].tolist(), strict=True))

    def new_windows(self, found: Occurrences) -> Array:
        """For each occurrence, how many windows hold it and no earlier one of its episode."""
        start = self._ticks.take(found.first)
        since = np.diff(start, prepend=start[:1])
        since[found.heads] = self.window
        return np.minimum(self.window - (self._ticks.take(found.last) - start), since)

    def windows_up_to(self, found: Occurrences, start: int) -> int:
        """How many windows hold one episode, among those that start at this tick or before."""
        latest, new = self.events.times[found.first], self.new_windows(found)
        return int(np.clip(new - (latest - start), 0, new).sum())

    @cached_property
    def _stretches(self) -> tuple[Array, Array]:
        """The window starts at which an event enters or leaves, and the stops before each."""
        events, w = self.events, self.window
        edges = [events.start - w + 1, events.end + 1]
        changes = distinct(np.concatenate([events.times - w + 1, events.times + 1, edges]))
        occupied = self.place(changes[:-1]) < self.place(changes[:-1] + w)
        return changes, offsets(np.where(occupied & (w <= TICK_BY_TICK), np.diff(changes), 1))

    @property
    def stops(self) -> int:
        """How many stops the sliding window makes."""
        return int(self._stretches[1][-1]) if self.windows else 0

    def stop(self, number: int) -> range:
        """The starts of the windows at one stop: one, or a stretch in which nothing changes."""
        changes, before = self._stretches
        at = int(before.searchsorted(number, "right")) - 1
        start = int(changes[at] + number - before[at])
        return range(start, start + 1 if before[at + 1] - before[at] > 1 else int(changes[at + 1]))
