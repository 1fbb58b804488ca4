"""One level of episodes in columns: an episode is a row of the level below and one more event."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from tracemine.data.arrays import Array, find, pack, ranges
from tracemine.data.items import Item
from tracemine.errors import InputError
from tracemine.mining.level_wise import PatternList
from tracemine.mining.limits import MAX_PATTERNS, Limits
from tracemine.tracing.progress import in_parts
from tracemine.words import braces, ordered, spell

from .timeline import Episode, Occurrences, Timeline

BATCH = 1 << 16  # events, or candidates, looked at in one go


@dataclass(frozen=True, eq=False)
class Search:
    """The events, window, thresholds and measure of one run."""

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
class Level(PatternList[Episode]):
    """Episodes of one size in lexicographic order: joined, candidates, or frequent."""

    search: Search
    lower: tuple["Level", ...]  # the frequent episodes of each smaller size, from 1 up
    prefix: Array  # each episode without its last event, as a row of the level below
    last: Array  # the code of that event
    count: Array  # zeros, unless these are the frequent ones

    @classmethod
    def singles(cls, search: Search) -> "Level":
        codes = np.arange(len(search.timeline.events.items), dtype=np.int32)
        return cls(search, (), np.zeros_like(codes), codes, np.zeros_like(codes))

    def where(self, chosen: Array, counts: Array) -> "Level":
        columns = self.prefix[chosen], self.last[chosen], counts[chosen]
        return Level(self.search, self.lower, *columns)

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

    def __iter__(self) -> Iterator[Episode]:
        return iter(self.episodes())

    def __getitem__(self, row: int) -> Episode:
        return self.episodes([row])[0]

    @cached_property
    def keys(self) -> Array:
        return pack(self.prefix, self.last)

    def row(self, pattern: Episode) -> int | None:
        """Where an episode is in this level, if it is."""
        code, row = self.search.timeline.events.code, 0
        if len(pattern) != self.size or not code.keys() >= set(pattern):
            return None
        for level, kind in zip(self.levels, pattern, strict=True):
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

    @cached_property
    def copies(self) -> Array:
        """How many times in a row each episode ends in its last event."""
        if not self.lower:
            return np.ones(len(self), np.intp)
        below = self.lower[-1]
        return 1 + below.copies[self.prefix] * (below.last[self.prefix] == self.last)


def parents(episode: Episode, parallel: bool) -> tuple[Episode, Episode]:
    """The two episodes whose join makes this one."""
    return episode[:-1], episode[:-2] + episode[-1:] if parallel else episode[1:]


def bulk_join(frequent: Level) -> Level:
    """The episodes, one event longer, whose two `parents` are frequent."""
    rows = np.arange(len(frequent), dtype=np.int32)
    shared = frequent.prefix if frequent.search.timeline.parallel else frequent.without[0]
    starts = rows if frequent.search.timeline.parallel else frequent.prefix.searchsorted(shared)
    partners = frequent.prefix.searchsorted(shared, "right") - starts
    frequent.search.check(int(partners.sum(dtype=np.int64)), "candidates", times=4)
    last = frequent.last[ranges(starts, partners)]
    return Level(
        frequent.search, frequent.levels, rows.repeat(partners), last, np.zeros(len(last), np.int32)
    )


def bulk_prune(joined: Level) -> Level:
    """Those whose sub-episodes are all frequent."""
    parallel, kept = joined.search.timeline.parallel, np.zeros(len(joined), bool)
    unchecked = range(joined.size - 2) if parallel else range(1, joined.size - 1)  # not `parents`
    for start in in_parts(range(0, len(joined), BATCH)):
        rows = np.arange(start, min(start + BATCH, len(joined)))
        for j in unchecked:
            rows = rows[joined.skipping(j, rows) >= 0]
        kept[rows] = True
    return joined.where(kept, joined.count)
