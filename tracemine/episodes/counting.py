"""Counting a level of episodes at once, by extending the occurrences of their prefixes."""

from collections.abc import Iterable, Iterator

import numpy as np

from tracemine.data.arrays import Array, batches, offsets

from .level import BATCH, Level, Search
from .timeline import Occurrences, Timeline


class Counter:
    """Counts the levels of one run in turn, and keeps the latest frequent episodes' occurrences."""

    def __init__(self, search: Search) -> None:
        self.search, self.known = search, search.timeline.singles

    def count(self, candidates: Level) -> Array:
        search, counts = self.search, np.zeros(len(candidates), np.int64)
        kept, earlier = [self.known.take(slice(0))], sum(map(len, candidates.lower))
        patterns = stored = 0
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
            search.check(stored, "occurrences of frequent episodes", times=10)
        self.known = end_to_end(kept)
        return counts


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


def end_to_end(parts: Iterable[Occurrences]) -> Occurrences:
    return Occurrences(*map(np.concatenate, zip(*parts, strict=True)))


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
