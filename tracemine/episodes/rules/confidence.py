"""The counts behind episode rules, by windows or by minimal occurrences."""

from typing import Any

import numpy as np

from tracemine.data.arrays import Array
from tracemine.episodes.result import Episodes
from tracemine.episodes.timeline import Episode
from tracemine.errors import InputError


def as_episodes(episodes: Any) -> Episodes:
    if not isinstance(episodes, Episodes):
        raise InputError("episode_rules takes what winepi or minepi returns.")
    return episodes


class Measure:
    """What confidence means for these episodes."""

    def __init__(self, episodes: Episodes, part_window: Any, prefixes_only: bool) -> None:
        self.episodes, self.search, self.prefixes_only = episodes, episodes.search, prefixes_only
        timeline = self.search.timeline
        self.part_window = timeline.window  # in ticks
        if part_window is not None:
            self.part_window = timeline.events.clock.width("part_window", part_window)
            if not self.search.minimal or self.part_window > timeline.window:
                raise InputError("part_window is for minepi's episodes, and at most their window.")
        if prefixes_only and timeline.parallel:
            raise InputError("A parallel episode has no order, so no prefix. Drop prefixes_only.")
        self._starts: dict[Episode, Array] = {}

    def starts(self, part: Episode) -> Array:
        """When the minimal occurrences of a part start, if they fit in the part's window."""
        if part not in self._starts:
            timeline = self.search.timeline
            found, times = timeline.occurrences(part), timeline.events.times
            first = times[found.first]
            self._starts[part] = first[times[found.last] - first < self.part_window]
        return self._starts[part]

    def counts(self, whole: Episode, parts: list[Episode]) -> tuple[list[int], list[int]]:
        """For each part, how often the rule holds and how often the part does."""
        search, known = self.search, self.episodes.items().mapping
        if not search.minimal:
            return [known[whole]] * len(parts), [known[part] for part in parts]
        times, found = search.timeline.events.times, search.timeline.occurrences(whole)
        # This is `leading_to` for every part at once.
        # Each occurrence completes the parts that start after the one before, and late enough.
        first, after = times[found.first], times[found.last] - search.timeline.window
        np.maximum(after[1:], first[:-1], out=after[1:])
        edges, each = np.column_stack([after, first]).ravel(), list(map(self.starts, parts))
        signs = np.tile([-1, 1], len(first))
        both = [int(starts.searchsorted(edges, "right") @ signs) for starts in each]
        return both, list(map(len, each))
