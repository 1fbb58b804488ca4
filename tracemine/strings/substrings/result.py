"""The result of `frequent_substrings`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from tracemine.mining.limits import Limits
from tracemine.mining.patterns import PatternsBySize

from .counting import Level


def places(text: str, word: str) -> Iterator[int]:
    """Where a word starts in a text, overlaps included."""
    at = -1
    while (at := text.find(word, at + 1)) >= 0:
        yield at


def unquoted(text: str, word: Any) -> Any:
    """A word without the quotes that notes put round it, unless the text has them too."""
    quoted = isinstance(word, str) and len(word) > 2 and word[0] == word[-1] and word[0] in "'\""
    return word[1:-1] if quoted and word not in text else word


class Substrings(PatternsBySize[str]):
    """Frequent substrings with their counts, the shortest first."""

    noun, column, total = "frequent substring", "substring", None

    def __init__(self, text: str, limits: Limits, levels: Sequence[Level]) -> None:
        super().__init__(levels, limits)
        self.text = text

    def key(self, pattern: Any) -> str:
        return unquoted(self.text, pattern)

    def places(self, word: str) -> list[int]:
        """Where any substring starts, counted from 0."""
        return list(places(self.text, word))

    def nearest_miss(self) -> tuple[str, int] | None:
        return next(((repr(c), n) for c, n in Counter(self.text).most_common(1)), None)
