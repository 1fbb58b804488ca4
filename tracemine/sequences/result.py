"""The result of PrefixSpan."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np

from tracemine.data.arrays import Array, offsets
from tracemine.data.sequences import Pattern
from tracemine.mining.patterns import Patterns
from tracemine.tracing import Lazy, Table

from .places import Matches
from .prefixspan.projection import Search


class SequentialPatterns(Patterns[Pattern]):
    """Frequent sequential patterns with their counts, those of the fewest items first."""

    noun = "sequential pattern"

    def __init__(self, search: Search, blocks: Sequence[tuple[Array, Array]]) -> None:
        """From blocks of (a row of moves per pattern, counts)."""
        self.search, self.db, self.limits = search, search.db, search.limits
        self.total = len(self.db)
        blocks = sorted(blocks, key=lambda block: block[0].shape[1])
        self._moves = [moves for moves, _ in blocks]
        self._starts = offsets(np.array(list(map(len, self._moves)), np.intp))
        self.counts = np.concatenate([np.zeros(0, np.int64), *(counts for _, counts in blocks)])

    def pattern(self, index: int) -> Pattern:
        block = int(self._starts.searchsorted(index, "right")) - 1
        return self.search.pattern(self._moves[block][index - self._starts[block]].tolist())

    def __iter__(self) -> Iterator[Pattern]:
        return map(self.search.pattern, chain.from_iterable(map(np.ndarray.tolist, self._moves)))

    def key(self, pattern: Any) -> Pattern:
        return self.db.pattern(pattern)

    def matches(self, pattern: Any) -> Matches:
        """Where any pattern, frequent or not, matches in each sequence that holds it."""
        return Matches(self.db, self.key(pattern), self.search.max_gap)

    def nearest_miss(self) -> tuple[str, int] | None:
        if not self.db.items:
            return None
        best = int(self.db.item_counts.argmax())
        return self.db.name(self.search.pattern([2 * best])), int(self.db.item_counts[best])

    @property
    def preview(self) -> Table:
        headers, rows = super().preview
        return Table(headers, Lazy(len(rows), lambda i: [self.db.name(rows[i][0]), *rows[i][1:]]))
