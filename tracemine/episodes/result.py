"""The result of WinEpi and MinEpi."""

from typing import Any

from tracemine.errors import InputError
from tracemine.mining.patterns import PatternsBySize

from .level import Level
from .timeline import Episode


class Episodes(PatternsBySize[Episode]):
    """Frequent episodes with their counts, the shortest first. A parallel one is a sorted tuple."""

    column = "episode"

    def __init__(self, top: Level) -> None:
        super().__init__(top.levels, top.search.limits)
        self.top, self.search = top, top.search
        self.total = None if self.search.minimal else self.search.timeline.windows
        self.noun = f"frequent {'parallel' if self.search.timeline.parallel else 'serial'} episode"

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

    def shown(self, pattern: Episode) -> str:
        return self.search.name(pattern)
