"""The result of the sequence miners.

In arrays a pattern is a row of moves. Move 2c starts a new element with the item of code c, and
move 2c + 1 adds that item to the last element.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from tracemine.data.arrays import Array, offsets
from tracemine.data.sequences import Pattern, Sequences
from tracemine.mining.limits import Limits
from tracemine.mining.patterns import Patterns
from tracemine.tracing import Lazy, Table

from .places import Matches


def pattern_of(db: Sequences, moves: Iterable[int]) -> Pattern:
    pattern: Pattern = ()
    for move in moves:
        item = frozenset([db.items[move // 2]])
        pattern = (*pattern[:-1], pattern[-1] | item) if move % 2 else (*pattern, item)
    return pattern


def moves_of(db: Sequences, pattern: Pattern) -> list[int]:
    elements = (sorted(map(db.code.__getitem__, element)) for element in pattern)
    return [2 * code + (k > 0) for codes in elements for k, code in enumerate(codes)]


class SequentialPatterns(Patterns[Pattern]):
    """Frequent sequential patterns with their counts, those of the fewest items first."""

    noun = "sequential pattern"

    def __init__(
        self,
        db: Sequences,
        limits: Limits,
        max_gap: int | None,
        blocks: Sequence[tuple[Array, Array]],
    ) -> None:
        """From blocks of (a row of moves per pattern, counts)."""
        self.db, self.limits, self.max_gap = db, limits, max_gap
        self.total = len(self.db)
        blocks = sorted(blocks, key=lambda block: block[0].shape[1])
        self._moves = [moves for moves, _ in blocks]
        self._starts = offsets(np.array(list(map(len, self._moves)), np.intp))
        self.counts = np.concatenate([np.zeros(0, np.int64), *(counts for _, counts in blocks)])

    def pattern(self, index: int) -> Pattern:
        block = int(self._starts.searchsorted(index, "right")) - 1
        return pattern_of(self.db, self._moves[block][index - self._starts[block]].tolist())

    def __iter__(self) -> Iterator[Pattern]:
        return map(
            partial(pattern_of, self.db), chain.from_iterable(map(np.ndarray.tolist, self._moves))
        )

    def key(self, pattern: Any) -> Pattern:
        return self.db.pattern(pattern)

    def matches(self, pattern: Any) -> Matches:
        """Where any pattern, frequent or not, matches in each sequence that holds it."""
        return Matches(self.db, self.key(pattern), self.max_gap)

    def nearest_miss(self) -> tuple[str, int] | None:
        if not self.db.items:
            return None
        best = int(self.db.item_counts.argmax())
        return self.db.name(pattern_of(self.db, [2 * best])), int(self.db.item_counts[best])

    @property
    def preview(self) -> Table:
        headers, rows = super().preview
        return Table(headers, Lazy(len(rows), lambda i: [self.db.name(rows[i][0]), *rows[i][1:]]))
