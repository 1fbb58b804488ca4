"""Counting GSP's candidates: look once past a prefix's matches, for all that extend it."""

from collections.abc import Iterable, Iterator
from itertools import groupby

import numpy as np

from tracemine.data.arrays import Array, ranges, sort_pairs
from tracemine.data.sequence_notation import Pattern
from tracemine.data.sequences import Sequences
from tracemine.errors import TooManyPatterns
from tracemine.mining.limits import MAX_PATTERNS, Limits
from tracemine.sequences.gaps import Gap
from tracemine.sequences.result import moves_of
from tracemine.tracing.progress import in_parts, watched


class Counter:
    """Elements are numbered through the whole database, and a match is known by its last one."""

    def __init__(self, db: Sequences, limits: Limits, gap: Gap) -> None:
        self.db, self.limits, self.gap, self.found = db, limits, gap, 0
        self.owner, self.reach = gap.owners, gap.reaches
        self.ends: dict[tuple[int, ...], Array] = {}  # of the latest frequent patterns, by moves

    def scan(self, candidates: Iterable[Pattern]) -> Array:
        """Each candidate's count. Those with the same prefix should be together."""
        counts, kept = [], {}
        every = (moves_of(self.db, candidate) for candidate in in_parts(list(candidates)))
        for prefix, group in groupby(every, lambda moves: moves[:-1]):
            moves, ends = self._extend(self.ends[tuple(prefix)] if prefix else None)
            first = (np.diff(moves, prepend=-1) | np.diff(self.owner[ends], prepend=-1)) != 0
            holders = np.bincount(moves[first], minlength=2 * len(self.db.items))
            for *_, move in group:
                counts.append(holders.item(move))
                if counts[-1] >= self.limits.min_count:
                    kept[*prefix, move] = ends[slice(*moves.searchsorted([move, move + 1]))].copy()
            self.limits.check(self.found + len(kept))
        self.ends, self.found = kept, self.found + len(kept)
        return np.array(counts, np.int64)

    def holders(self, pattern: Pattern) -> Array:
        """The places of the sequences that hold any one pattern."""
        ends = None
        for move in moves_of(self.db, pattern):
            moves, ends = self._extend(ends)
            ends = ends[moves == move]
        return np.unique(self.owner[ends]) if pattern else np.arange(len(self.db))

    def _extend(self, ends: Array | None) -> tuple[Array, Array]:
        """Each move that can follow the matches that end here, with its element, in order."""
        if ends is None:  # the empty prefix
            later, ends = np.arange(len(self.owner)), np.arange(0)
        else:  # from the next match on, that one does the looking
            stops = np.minimum(self.reach[ends], np.append(ends[1:] + 1, len(self.owner)))
            later = ranges(ends + 1, stops - ends - 1)
        elements, bounds = np.concatenate([later, ends]), self.db.bounds
        sizes = bounds[elements + 1] - bounds[elements]
        joins = np.repeat(np.arange(len(elements)) >= len(later), sizes)
        moves = 2 * self.db.codes[ranges(bounds[elements], sizes)] + joins
        return sort_pairs(moves, elements.repeat(sizes))

    def unless_too_many(self, joined: Iterable[Pattern]) -> Iterator[Pattern]:
        """A candidate is a Python object, so a join may make only a fifth of `max_patterns`."""
        most = max(self.limits.max_patterns, MAX_PATTERNS) // 5
        for made, pattern in enumerate(watched(joined)):
            if made == most:
                raise TooManyPatterns(
                    f"A join makes more than {most:,} candidates. Use prefixspan, which makes "
                    "none, raise the threshold, or keep to short patterns with max_size=."
                )
            yield pattern
