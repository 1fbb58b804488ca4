"""Counting a level of episodes at once, by extending the occurrences of their prefixes."""

import math
from collections.abc import Iterator

import numpy as np

from tracemine.data.arrays import Array, batches, offsets
from tracemine.mining.limits import count_subsequences

from .level import BATCH, Level, Search
from .timeline import Occurrences, Timeline

MANY = 10_000  # candidates; before counting more, see whether the search is hopeless
LONG = 100_000  # events; so many have millions of occurrences at any threshold


class Counter:
    """Counts the levels of one run in turn, and keeps the latest frequent episodes' occurrences."""

    def __init__(self, search: Search) -> None:
        self.search, self.known = search, search.timeline.singles

    def count(self, candidates: Level) -> Array:
        search, counts = self.search, np.zeros(len(candidates), np.int64)
        kept, earlier = [self.known.take(slice(0))], sum(map(len, candidates.lower))
        patterns = stored = 0
        room = 10 if len(search.timeline.events) > LONG else 4  # 50 or 20 million occurrences
        if len(candidates) > MANY:
            search.limits.check(implied(search), "frequent episodes")
        for rows, found in occurrences(search.timeline, candidates, self.known):
            heads = found.heads
            counts[rows.start + found.episode[heads]] = search.totals(found, heads)
            frequent = counts[rows] >= search.limits.min_count
            if search.limits.allows(candidates.size + 1):
                found = found.take(np.flatnonzero(frequent.take(found.episode)))
                numbers = frequent.cumsum(dtype=np.int32) + (patterns - 1)
                kept.append(found._replace(episode=numbers.take(found.episode)))
                stored += len(found.first)
            patterns += int(frequent.sum())
            search.limits.check(earlier + patterns, "frequent episodes")
            search.check(stored, "occurrences of frequent episodes", times=room)
        self.known = end_to_end(kept)
        return counts


def implied(search: Search) -> int:
    """For WinEpi, how many episodes are sure to be frequent.

    Events so close together that `min_count` windows hold them all are one, and so are its parts.
    """
    timeline, events = search.timeline, search.timeline.events
    span = timeline.window - search.limits.min_count + 1
    if search.minimal or span < 1:
        return 0
    stops, most = timeline.place(events.times + span), 0
    for some in np.array_split(np.arange(len(events)), min(50, len(events))):
        start = some[(stops[some] - some).argmax()]  # the busiest stretch around here
        places = np.arange(start, stops[start])
        if not timeline.parallel:  # one event a tick
            places = places[timeline.after[places] == places + 1]
        codes = events.codes[places[: min(search.limits.max_size or 1000, 1000)]]
        if timeline.parallel:
            most = max(most, math.prod((np.bincount(codes) + 1).tolist()) - 1)
        else:
            most = max(most, count_subsequences(codes.tolist()))
    return most


def occurring(timeline: Timeline, candidates: Level) -> Array:
    """The rows of the candidates that occur in another timeline, such as one window's events."""
    known = timeline.singles
    for level in candidates.levels:
        if not len(known.first):
            break
        parts = [
            found._replace(episode=found.episode + np.int32(rows.start))
            for rows, found in occurrences(timeline, level, known)
        ]
        known = end_to_end([known.take(slice(0)), *parts])
    return known.episode[known.heads]


def end_to_end(parts: list[Occurrences]) -> Occurrences:
    """The parts as one. They are used up on the way, so that memory need not hold them twice."""
    stop = sum(len(part.first) for part in parts)
    whole = np.empty((3, stop), np.int32)
    while parts:
        start = stop - len(parts[-1].first)
        whole[:, start:stop], stop = parts.pop(), start
    return Occurrences(*whole)


def occurrences(
    timeline: Timeline, level: Level, known: Occurrences
) -> Iterator[tuple[slice, Occurrences]]:
    """Some rows at a time, with their occurrences numbered from the first of those rows.

    `known` is the occurrences of the level below, or `Timeline.singles` for the first level.
    """
    kinds = len(timeline.events.items)
    if not level.lower:
        row_of = np.full(kinds, -1, np.int32)
        row_of[level.last] = np.arange(len(level))
        known = known._replace(episode=row_of.take(known.episode))
        yield slice(0, len(level)), known.take(np.flatnonzero(known.episode >= 0))
        return
    prefixes = len(level.lower[-1])
    children = np.bincount(level.prefix, minlength=prefixes)
    row_of = offsets(children)
    heads = known.episode.searchsorted(np.arange(prefixes + 1, dtype=known.episode.dtype))
    load = np.int64(timeline.loads.mean())  # events to a window
    work = np.minimum(np.diff(heads) * load, len(timeline.events)) + kinds
    for part in batches(work, BATCH):
        rows = slice(row_of[part.start], row_of[part.stop])
        found = known.take(slice(heads[part.start], heads[part.stop]))
        found = found.take(np.flatnonzero(children.take(found.episode)))
        table = np.full((part.stop - part.start, kinds), -1, np.int32)
        cells = level.prefix[rows] - part.start, level.last[rows]
        table[cells] = np.arange(rows.stop - rows.start)
        found = found._replace(episode=found.episode - part.start)
        copies = level.copies[rows] if timeline.parallel else None
        yield rows, timeline.extend(found, table, copies)
