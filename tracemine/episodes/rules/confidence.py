"""The confidence of episode rules, by windows or by minimal occurrences."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from tracemine.data.arrays import Array
from tracemine.episodes.result import Episodes
from tracemine.episodes.timeline import Episode
from tracemine.episodes.winepi.algorithm import sub_episodes
from tracemine.errors import TooManyPatterns
from tracemine.mining.rules import Rules
from tracemine.tracing import Lazy, Table
from tracemine.vocabulary import two_sides

MOST_PARTS = 20_000


@dataclass(frozen=True, eq=False)
class Measure:
    """What confidence means for these episodes."""

    episodes: Episodes
    min_confidence: float
    part_window: int  # in ticks
    prefixes_only: bool

    @cached_property
    def _starts(self) -> dict[Episode, Array]:
        return {}

    def starts(self, part: Episode) -> Array:
        """When the minimal occurrences of a part start, if they fit in the part's window."""
        if part not in self._starts:
            timeline = self.episodes.search.timeline
            found, times = timeline.occurrences(part), timeline.events.times
            first = times[found.first]
            self._starts[part] = first[times[found.last] - first < self.part_window]
        return self._starts[part]

    def parts(self, whole: Episode) -> list[Episode]:
        """The proper sub-episodes, the longest first."""
        if self.prefixes_only:
            return [whole[:k] for k in range(len(whole) - 1, 0, -1)]
        parts, layer = [], [whole]
        for _ in whole[1:]:
            layer = list(dict.fromkeys(sub for episode in layer for sub in sub_episodes(episode)))
            parts += layer
            if len(parts) > MOST_PARTS:
                raise TooManyPatterns(
                    f"An episode of {len(whole)} events has more than {MOST_PARTS:,} parts. "
                    "Keep to prefixes_only=True, or mine shorter episodes with max_size=."
                )
        return parts

    def counts(self, whole: Episode, parts: list[Episode]) -> tuple[Array, Array]:
        """For each part, how often the rule holds and how often the part does."""
        search, known = self.episodes.search, self.episodes.items().mapping
        if not search.minimal:
            return np.full(len(parts), known[whole]), np.array([known[part] for part in parts])
        times, found = search.timeline.events.times, search.timeline.occurrences(whole)
        # Each occurrence completes the parts that start after the one before, and late enough.
        first, after = times[found.first], times[found.last] - search.timeline.window
        np.maximum(after[1:], first[:-1], out=after[1:])
        edges, each = np.column_stack([after, first]).ravel(), list(map(self.starts, parts))
        signs = np.tile([-1, 1], len(first))
        both = [starts.searchsorted(edges, "right") @ signs for starts in each]
        return np.array(both), np.array(list(map(len, each)))

    def name(self, part: Episode, whole: Episode) -> str:
        search = self.episodes.search
        if not search.minimal:
            return f"{search.name(part)} ⇒ {search.name(whole)}"
        w1, w2 = map(
            search.timeline.events.clock.length, (self.part_window, search.timeline.window)
        )
        return f"{search.name(part)}[{w1}] ⇒ {search.name(whole)}[{w2}]"

    def read(self, rule: Any) -> tuple[Episode, Episode]:
        part, whole = two_sides(rule, 'Write a rule as (part, whole), or like "a => ab".')
        return self.episodes.key(part), self.episodes.key(whole)


class EpisodeRules(Rules):
    """Rules part ⇒ whole. Each consequent is a whole episode, which holds its antecedent."""

    noun = "episode rule"

    def __init__(
        self, measure: Measure, rules: list[tuple[Episode, Episode]], counts: list[Array]
    ) -> None:
        self.measure, self.rules = measure, rules
        self.min_confidence, self.total = measure.min_confidence, measure.episodes.total
        self.counts, self.antecedent_counts = np.hstack([np.zeros((2, 0), np.int64), *counts])

    def sides(self, index: int) -> tuple[Episode, Episode]:
        return self.rules[index]

    def confidence(self, part: Any, whole: Any) -> float:
        rule = self.measure.read((part, whole))
        if rule not in self.rules:
            raise KeyError(f"{self.measure.name(*rule)} is not among the rules")
        return float(self.confidences[self.rules.index(rule)])

    @property
    def preview(self) -> Table:
        rows = super().preview.rows
        named = Lazy(len(rows), lambda i: [self.measure.name(*rows[i][:2]), *rows[i][2:]])
        return Table(["rule", "count", "confidence"], named)
