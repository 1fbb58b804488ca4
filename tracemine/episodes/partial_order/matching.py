"""Matching a partial-order episode from every place among the events at once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import numpy as np

from tracemine.data.arrays import Array
from tracemine.episodes.timeline import Occurrences, Timeline, distinct
from tracemine.errors import InputError
from tracemine.words import listing

from .dag import PartialOrder

TURNS = 720  # the most orders to try among unordered nodes of the same type


@dataclass(frozen=True, eq=False)
class Matcher:
    """Matches an episode as early as it can, from any place among the events."""

    timeline: Timeline
    order: PartialOrder

    @classmethod
    def of(cls, timeline: Timeline, episode: PartialOrder) -> "Matcher":
        kinds = timeline.events.items
        labels = tuple(map(kinds.find, episode.labels))
        if unknown := [label for label in labels if label not in kinds.code]:
            raise InputError(f"There is no event {unknown[0]!r}. The types are {listing(kinds)}.")
        return cls(timeline, replace(episode, labels=labels))

    @cached_property
    def turns(self) -> list[tuple[int, ...]]:
        turns = list(islice(self.order.turns(), TURNS + 1))
        if len(turns) > TURNS:
            raise InputError(
                "This episode has too many unordered nodes of the same type. Order some of them."
            )
        return turns

    def earliest(self, starts: Array) -> Array:
        """[node, i] is the event that a node takes from starts[i] on, or len(events) for none."""
        best = self._greedy(self.turns[0], starts)
        for turn in self.turns[1:]:
            places = self._greedy(turn, starts)
            best = np.where(places.max(axis=0) < best.max(axis=0), places, best)
        return best

    def _greedy(self, turn: Sequence[int], starts: Array) -> Array:
        events, after = self.timeline.events, self.timeline.after
        places = np.empty((len(turn), len(starts)), np.int64)
        taken: dict[int, Array] = {}  # two nodes of one type need two events
        for node in turn:
            code = events.code[self.order.labels[node]]
            bounds = [after[places[earlier]] for earlier in self.order.before(node)]
            since = np.max([taken.get(code, starts), *bounds], axis=0)
            places[node] = self.timeline.first(code, since)
            taken[code] = places[node] + 1
        return places

    @cached_property
    def occurrences(self) -> Occurrences:
        """The minimal occurrences that fit in a window."""
        times = self.timeline.events.times
        first = distinct(self.timeline.place(times))
        last = self.earliest(first).max(axis=0)
        first, last = first[last < len(times)], last[last < len(times)]
        tight = times[last] < np.append(times[last[1:]], np.iinfo(np.int64).max)
        found = Occurrences(np.zeros_like(first), first, last)
        return found.take(
            np.flatnonzero(tight & (times[last] - times[first] < self.timeline.window))
        )

    @property
    def count(self) -> int:
        return int(self.timeline.new_windows(self.occurrences).sum(dtype=np.int64))
