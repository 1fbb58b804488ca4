"""`proper_parts` and `leading_to` for many episodes, each known by its number in the result."""

from functools import cached_property

import numpy as np

from tracemine.data.arrays import Array, offsets, popcount
from tracemine.episodes.counting import end_to_end, occurrences
from tracemine.episodes.level import Level
from tracemine.episodes.timeline import Episode, Occurrences, Timeline

BATCH = 1 << 18  # parts listed in one go, at most
LONGEST = 14  # a longer episode may have too many parts, which the plain code finds out
MOST_WORDS = 1 << 24  # in a table of bits


class Parts:
    """The parts of frequent episodes, wherever all of those parts are frequent too."""

    def __init__(self, top: Level, prefixes_only: bool) -> None:
        self.levels, self.prefixes_only = top.levels, prefixes_only
        self.firsts = offsets(np.array(list(map(len, self.levels)))).tolist()  # of each level
        self.episodes = np.fromiter((e for level in self.levels for e in level), object)
        self.number = {episode: n for n, episode in enumerate(self.episodes)}
        self._listed: dict[int, Array | None] = {}

    def of(self, whole: Episode) -> Array | None:
        """The numbers of its parts, in the order of `proper_parts`."""
        number, size = self.number[whole], len(whole)
        if size < 2 or (size > LONGEST and not self.prefixes_only):
            return None
        if number not in self._listed:
            most_parts = size if self.prefixes_only else 2**size
            numbers = range(number, self.firsts[size])[: BATCH // most_parts + 1]
            rows = np.array(numbers) - self.firsts[size - 1]
            self._listed = dict(zip(numbers, self._list(size, rows), strict=True))
        return self._listed[number]

    def _list(self, size: int, rows: Array) -> list[Array | None]:
        """Take events out from left to right, and of equal neighbours only the first.

        That reaches each part just once.
        """
        whole, gone, found = np.arange(len(rows)), np.zeros(len(rows), np.intp), []
        complete = np.ones(len(rows), bool)
        for level in self.levels[size - 1 : 0 : -1]:
            shorter = level.without[-1 if self.prefixes_only else 0 :].T[rows]
            wanted = np.arange(shorter.shape[1]) >= gone[:, None]
            complete[whole[(shorter < 0).any(axis=1)]] = False
            wanted[:, 1:] &= shorter[:, 1:] != shorter[:, :-1]
            at, gone = np.nonzero(wanted & (shorter >= 0))
            whole, rows = whole[at], shorter[at, gone]
            found.append((whole, rows + self.firsts[level.size - 2]))
        whole, parts = map(np.concatenate, zip(*found, strict=True))
        parts = parts[whole.argsort(kind="stable")].astype(np.intp)
        cuts = offsets(np.bincount(whole, minlength=len(complete))).tolist()
        return [parts[cuts[n] : cuts[n + 1]] if ok else None for n, ok in enumerate(complete)]


class Bits:
    """For MinEpi: a row for each frequent episode, with a bit for each event."""

    def __init__(self, top: Level, part_window: int) -> None:
        self.levels, self.timeline, self.part_window = top.levels, top.search.timeline, part_window
        self.shape = sum(map(len, self.levels)), len(self.timeline.events) // 64 + 1
        self.fits = self.shape[0] * self.shape[1] <= MOST_WORDS

    def counts(self, whole: int, parts: Array) -> tuple[list[int], list[int]]:
        """How many of each part's starts lead to the whole, and how many it has."""
        starts, alone, leading = self._tables
        both = starts.take(parts, axis=0)
        both &= leading[whole]
        return popcount(both).tolist(), alone.take(parts).tolist()

    @cached_property
    def _tables(self) -> tuple[Array, Array, Array]:
        """Where each episode starts as a part, how often, and where its windows open."""
        timeline, times = self.timeline, self.timeline.events.times
        starts, leading = np.zeros(self.shape, np.uint64), np.zeros(self.shape, np.uint64)
        known, before = timeline.singles, 0
        for level in filter(len, self.levels):
            each = occurrences(timeline, level, known)
            known = end_to_end([f._replace(episode=f.episode + r.start) for r, f in each])
            rows, before = known.episode + before, before + len(level)
            short = times[known.last] - times[known.first] < self.part_window
            _flip(starts, rows[short], known.first[short])
            for edges in openings(timeline, known):
                _flip(leading, rows, edges)
        # So far `leading` marks the edges of stretches. A running XOR fills them in.
        for shift in 1, 2, 4, 8, 16, 32:
            leading ^= leading << shift
        leading[:, 1:] ^= -np.bitwise_xor.accumulate(leading[:, :-1] >> 63, axis=1)
        return starts, popcount(starts), leading


def openings(timeline: Timeline, found: Occurrences) -> tuple[Array, Array]:
    """For each occurrence, the stretch of events at which a window opens that holds it first."""
    stop = timeline.after.take(found.first)
    since = np.roll(stop, 1)
    since[found.heads] = 0
    return np.maximum(since, timeline.back.take(found.last)), stop


def _flip(table: Array, rows: Array, places: Array) -> None:
    """Flip one bit for each of some distinct places, which are in order."""
    words = rows * np.int64(table.shape[1]) + (places >> 6)
    heads = np.flatnonzero(np.diff(words, prepend=-1))
    bits = np.uint64(1) << (places & 63).astype(np.uint64)
    table.ravel()[words[heads].astype(np.intp)] ^= np.bitwise_or.reduceat(bits, heads)
