"""The result of `frequent_substrings`."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tracemine.mining.limits import Limits
from tracemine.mining.patterns import PatternsBySize

from .counting import Level


def places(text: str, word: str) -> Iterator[int]:
    """Where a word starts in a text, overlaps included."""
    at = -1
    while (at := text.find(word, at + 1)) >= 0:
        yield at


class Substrings(PatternsBySize[str]):
    """Frequent substrings with their counts, the shortest first."""

    noun, column, total = "frequent substring", "substring", None

    def __init__(self, text: str, limits: Limits, levels: Sequence[Level]) -> None:
        super().__init__(levels, limits)
        self.text = text

    def places(self, word: str) -> list[int]:
        """Where any substring starts, counted from 0."""
        return list(places(self.text, word))

    def nearest_miss(self) -> tuple[str, int] | None:
        return next(((repr(c), n) for c, n in Counter(self.text).most_common(1)), None)
