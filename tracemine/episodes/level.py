"""One level of episodes in columns: an episode is a row of the level below and one more event."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from tracemine.data.arrays import Array, batches, find, offsets, pack, ranges
from tracemine.data.items import Item
from tracemine.errors import InputError
from tracemine.mining.limits import MAX_PATTERNS, Limits
from tracemine.words import braces, ordered, spell

from .timeline import Episode, Occurrences, Timeline

BATCH = 1 << 16  # events, or candidates, looked at in one go


@dataclass(frozen=True, eq=False)
class Search:
    """What stays the same through a run."""

    timeline: Timeline
    limits: Limits
    minimal: bool = False  # count minimal occurrences, as MinEpi does, and not windows

    @property
    def unit(self) -> str:
        return "minimal occurrence" if self.minimal else "window"

    def episode(self, pattern: Any) -> Episode:
        """An episode as a user writes it, as a tuple; a parallel one is sorted."""
        episode = self.timeline.events.episode(pattern)
        if self.timeline.parallel:
            return tuple(ordered(episode))
        if isinstance(pattern, set | frozenset) and len(pattern) > 1:
            raise InputError("A serial episode has an order. Write it as a tuple or a list.")
        return episode

    def name(self, episode: Sequence[Item]) -> str:
        if self.timeline.parallel or len(episode) > 12:
            return braces(episode) if self.timeline.parallel else spell((*episode[:11], "…"))
        return spell(tuple(episode))

    def totals(self, found: Occurrences, heads: Array) -> Array:
        """The count of each episode, from its minimal occurrences, which start at `heads`."""
        if self.minimal:
            return np.diff(heads, append=len(found.first))
        return np.add.reduceat(self.timeline.new_windows(found), heads, dtype=np.int64)

    def count(self, episode: Episode) -> int:
        found = self.timeline.occurrences(episode)
        return int(self.totals(found, found.heads).sum())

    def check(self, many: int, what: str, times: int) -> None:
        """Refuse what would not fit in memory: several times as many as there may be patterns."""
        most = times * max(self.limits.max_patterns, MAX_PATTERNS)
        replace(self.limits, max_patterns=most).check(many, what)


@dataclass(frozen=True, eq=False, repr=False)
class Level:
    """Episodes of one size in lexicographic order: joined, candidates, or frequent."""

    search: Search
    lower: tuple["Level", ...]  # the frequent episodes of each smaller size, from 1 up
    prefix: Array  # each episode without its last event, as a row of the level below
    last: Array  # the code of that event
    count: Array  # zeros until it is counted
    tried: int = 0  # how many episodes these were chosen from

    @classmethod
    def singles(cls, search: Search) -> "Level":
        codes = np.arange(len(search.timeline.events.items))
        return cls(search, (), np.zeros_like(codes), codes, np.zeros_like(codes))

    def where(self, chosen: Array) -> "Level":
        columns = self.prefix[chosen], self.last[chosen], self.count[chosen]
        return Level(self.search, self.lower, *columns, len(self))

    def __len__(self) -> int:
        return len(self.last)

    @property
    def size(self) -> int:
        return len(self.lower) + 1

    @property
    def levels(self) -> tuple["Level", ...]:
        return (*self.lower, self)

    def episodes(self, rows: Sequence[int] | Array | None = None) -> list[Episode]:
        at = np.arange(len(self)) if rows is None else np.asarray(rows, np.intp)
        kinds, columns = self.search.timeline.events.items, []
        for level in reversed(self.levels):
            columns.append([kinds[code] for code in level.last[at].tolist()])
            at = level.prefix[at]
        return list(zip(*reversed(columns), strict=True))

    def episode(self, row: int) -> Episode:
        return self.episodes([row])[0]

    @cached_property
    def keys(self) -> Array:
        return pack(self.prefix, self.last)

    def row(self, episode: Episode) -> int | None:
        """Where an episode is in this level, if it is."""
        code, row = self.search.timeline.events.code, 0
        if len(episode) != self.size or not code.keys() >= set(episode):
            return None
        for level, kind in zip(self.levels, episode, strict=True):
            row = int(find(level.keys, pack(row, code[kind])))
        return row if row >= 0 else None

    @cached_property
    def without(self) -> Array:
        """[j, row] is the row, one level down, of that episode without its j-th event, or -1."""
        if not self.lower:
            return self.prefix[None]
        rows = [self.skipping(j, slice(None)) for j in range(self.size - 1)]
        return np.array([*rows, self.prefix], np.int32)

    def skipping(self, j: int, rows: Array | slice) -> Array:
        """Some rows of `without[j]`, for any event but the last."""
        below = self.lower[-1]
        start = below.without[j].take(self.prefix[rows])
        return find(below.keys, pack(start, self.last[rows]))

    def missing(self, episode: Episode) -> Episode | None:
        """A sub-episode, one event shorter, that is not frequent."""
        return next((s for s in shorter(episode) if self.lower[-1].row(s) is None), None)

    @cached_property
    def copies(self) -> Array:
        """How many times in a row each episode ends in its last event."""
        if not self.lower:
            return np.ones(len(self), np.intp)
        below = self.lower[-1]
        return 1 + below.copies[self.prefix] * (below.last[self.prefix] == self.last)

    def inside(self, start: int) -> Array:
        """The rows of the episodes that occur in the window that starts at a tick."""
        timeline = self.search.timeline
        first, stop = timeline.place(start), timeline.place(start + timeline.window)
        ends = timeline.first(self.levels[0].last, first)
        for level in self.levels[1:]:  # match each event as early as it can be
            rows = np.flatnonzero((ends < stop)[level.prefix])
            since, ends = ends[level.prefix[rows]], np.full(len(level), stop)
            if timeline.parallel:
                since = np.where(level.copies[rows] > 1, since + 1, first)
            else:
                since = timeline.after[since]
            ends[rows] = timeline.first(level.last[rows], since)
        return np.flatnonzero(ends < stop)


def shorter(episode: Episode) -> list[Episode]:
    """The sub-episodes with one event fewer.

    >>> ["".join(sub) for sub in shorter(tuple("abb"))]
    ['bb', 'ab']
    """
    return list(dict.fromkeys(episode[:j] + episode[j + 1 :] for j in range(len(episode))))


def parents(episode: Episode, parallel: bool) -> tuple[Episode, Episode]:
    """The two episodes whose join makes this one."""
    return episode[:-1], episode[:-2] + episode[-1:] if parallel else episode[1:]


def join(frequent: Level) -> Level:
    """The episodes, one event longer, whose two `parents` are frequent."""
    rows = np.arange(len(frequent))
    shared = frequent.prefix if frequent.search.timeline.parallel else frequent.without[0]
    starts = rows if frequent.search.timeline.parallel else frequent.prefix.searchsorted(shared)
    partners = frequent.prefix.searchsorted(shared, "right") - starts
    frequent.search.check(int(partners.sum(dtype=np.int64)), "candidates", times=4)
    last = frequent.last[ranges(starts, partners)]
    return Level(frequent.search, frequent.levels, rows.repeat(partners), last, np.zeros_like(last))


def prune(joined: Level) -> Level:
    """Those whose sub-episodes are all frequent."""
    parallel, kept = joined.search.timeline.parallel, np.zeros(len(joined), bool)
    unchecked = range(joined.size - 2) if parallel else range(1, joined.size - 1)  # not `parents`
    for start in range(0, len(joined), BATCH):
        rows = np.arange(start, min(start + BATCH, len(joined)))
        for j in unchecked:
            rows = rows[joined.skipping(j, rows) >= 0]
        kept[rows] = True
    return joined.where(kept)


def count(candidates: Level, known: Occurrences) -> tuple[Level, Occurrences]:
    """The candidates with their counts, and the occurrences of the frequent ones among them.

    `known` is the occurrences of the level below, or `Timeline.singles` for the first level.
    """
    search, counts = candidates.search, np.zeros(len(candidates), np.int64)
    kept, earlier = [known.take(slice(0))], sum(map(len, candidates.lower))
    patterns = stored = 0
    for rows, found in _occurrences(candidates, known):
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
    columns = map(np.concatenate, zip(*kept, strict=True))
    return replace(candidates, count=counts), Occurrences(*columns)


def _occurrences(candidates: Level, known: Occurrences) -> Iterator[tuple[slice, Occurrences]]:
    """Some rows at a time, with their occurrences numbered from the first of those rows."""
    timeline = candidates.search.timeline
    if not candidates.lower:
        yield slice(0, len(candidates)), known
        return
    prefixes, kinds = len(candidates.lower[-1]), len(timeline.events.items)
    children = np.bincount(candidates.prefix, minlength=prefixes)
    row_of, heads = offsets(children), np.append(known.heads, len(known.first))
    work = (
        np.minimum(np.diff(heads) * np.int64(timeline.loads.mean()), len(timeline.events)) + kinds
    )
    for part in batches(work, BATCH):
        rows = slice(row_of[part.start], row_of[part.stop])
        found = known.take(slice(heads[part.start], heads[part.stop]))
        found = found.take(np.flatnonzero(children.take(found.episode)))
        table = np.full((part.stop - part.start, kinds), -1, np.int32)
        cells = candidates.prefix[rows] - part.start, candidates.last[rows]
        table[cells] = np.arange(rows.stop - rows.start)
        found = found._replace(episode=found.episode - part.start)
        copies = candidates.copies[rows] if timeline.parallel else None
        yield rows, timeline.extend(found, table, copies)
