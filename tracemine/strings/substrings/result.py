"""The result of `frequent_substrings`."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from tracemine.data.arrays import offsets
from tracemine.mining.limits import Limits
from tracemine.mining.patterns import Patterns

from .counting import Level


def places(text: str, word: str) -> Iterator[int]:
    """Where a word starts in a text, overlaps included."""
    at = -1
    while (at := text.find(word, at + 1)) >= 0:
        yield at


class Substrings(Patterns[str]):
    """Frequent substrings with their counts, the shortest first."""

    noun, column, total = "frequent substring", "substring", None

    def __init__(self, text: str, limits: Limits, levels: Sequence[Level]) -> None:
        self.text, self.limits, self.levels = text, limits, levels
        self.counts = np.concatenate([np.zeros(0, np.int64), *(level.count for level in levels)])
        self._starts = offsets(np.array(list(map(len, levels)), np.intp))

    def pattern(self, index: int) -> str:
        k = int(self._starts.searchsorted(index, "right")) - 1
        return self.levels[k][index - self._starts[k]]

    def __iter__(self) -> Iterator[str]:
        for level in self.levels:
            yield from (self.text[at : at + level.size] for at in level.starts.tolist())

    def places(self, word: str) -> list[int]:
        """Where any substring starts, counted from 0."""
        return list(places(self.text, word))

    def nearest_miss(self) -> tuple[str, int] | None:
        return next(((repr(c), n) for c, n in Counter(self.text).most_common(1)), None)
