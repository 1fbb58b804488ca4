"""The result of WinEpi and MinEpi."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

import numpy as np

from tracemine.data.arrays import offsets
from tracemine.errors import InputError
from tracemine.mining.patterns import Patterns
from tracemine.tracing import Lazy, Table

from .level import Level
from .timeline import Episode


class Episodes(Patterns[Episode]):
    """Frequent episodes with their counts, the shortest first. A parallel one is a sorted tuple."""

    column = "episode"

    def __init__(self, top: Level) -> None:
        self.levels, self.search, self.limits = top.levels, top.search, top.search.limits
        self.counts = np.concatenate([level.count for level in self.levels])
        self.total = None if self.search.minimal else self.search.timeline.windows
        self.noun = f"frequent {'parallel' if self.search.timeline.parallel else 'serial'} episode"
        self._starts = offsets(np.array([len(level) for level in self.levels]))

    def pattern(self, index: int) -> Episode:
        k = int(self._starts.searchsorted(index, "right")) - 1
        return self.levels[k][index - self._starts[k]]

    def __iter__(self) -> Iterator[Episode]:
        return chain.from_iterable(level.episodes() for level in self.levels)

    def key(self, pattern: Any) -> Episode:
        return self.search.episode(pattern)

    def occurrences(self, pattern: Any) -> list[tuple[Any, Any]]:
        """The first and last time of each minimal occurrence of an episode that fits a window."""
        timeline, episode = self.search.timeline, self.key(pattern)
        if not episode:
            raise InputError("An episode has at least one event.")
        ticks = set(timeline.intervals(timeline.occurrences(episode)))
        minimal = sorted(ticks, key=lambda pair: (-pair[0], pair[1]))
        kept: list[tuple[int, int]] = []
        for first, last in minimal:  # among simultaneous events, one may lie inside another
            if not kept or last < kept[-1][1]:
                kept.append((first, last))
        clock = timeline.events.clock
        return [(clock.value(first), clock.value(last)) for first, last in reversed(kept)]

    def nearest_miss(self) -> tuple[str, int] | None:
        kinds, found = self.search.timeline.events.items, self.search.timeline.singles
        if not len(found.first):
            return None
        counts = self.search.totals(found, found.heads)
        best = found.episode[found.heads[counts.argmax()]]
        return self.search.name([kinds[best]]), int(counts.max())

    @property
    def preview(self) -> Table:
        headers, rows = super().preview
        named = Lazy(len(rows), lambda i: [self.search.name(rows[i][0]), *rows[i][1:]])
        return Table(headers, named)
