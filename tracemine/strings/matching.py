"""Finding one pattern in a string: a subsequence, or a regular expression."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from tracemine.asking import Choice, Question
from tracemine.errors import InputError
from tracemine.tracing import Shown, Step, Steps, Verdict, algorithm
from tracemine.words import listing, plural

from .regex import BY_HAND, Compiled, RegexMatches, Searched, spans
from .scoring import Text, as_text

if TYPE_CHECKING:
    import pandas as pd

SUBSEQUENCE = """
start at the left of the text         # start
for each letter of the pattern:       # seek
  move on to the next one like it     # seek
  if there is none: return no         # seek
return yes                            # return
"""
REGEX = """
start at the left of the text         # start
while there is a next match:          # search found
  record where it starts and ends     # search found
  move one past its start             # search found
    (or, with no overlaps, to its end)  # search found
return the matches                    # search
"""
ADJACENT = "It looks as if you looked for a substring: a subsequence may skip letters."
ANY_ORDER = "It looks as if you ignored the order of the letters."


@dataclass(frozen=True, repr=False)
class Embedding(Shown):
    """Where the letters of a pattern lie in a text. It is true if all of them do."""

    pattern: Text
    text: Text
    places: tuple[int, ...]  # counted from 0

    def __bool__(self) -> bool:
        return len(self.places) == len(self.pattern)

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        letters = list(self.pattern[: len(self.places)])
        return pd.DataFrame({"letter": letters, "place": self.places})

    @property
    def summary(self) -> str:
        if self:
            return f"A subsequence, at places {listing(self.places, most=12)}"
        return (
            f"Not a subsequence: only {len(self.places):,} of {len(self.pattern):,} letters match"
        )


class Sought(Step):
    """The first `done` letters have been looked for."""

    found: Embedding
    done: int

    @property
    def line(self) -> str:  # type: ignore[override]
        return "seek" if self.done else "start"

    @property
    def note(self) -> str:
        if not self.done:
            return "Matching each letter as early as possible leaves the most text for the rest."
        letter, places = self.found.pattern[self.done - 1], (-1, *self.found.places)
        if self.done == len(places):
            return f"There is no {letter} in the rest of the text, so this is not a subsequence."
        skipped = plural(places[self.done] - places[self.done - 1] - 1, "letter")
        return f"The next {letter} is at place {places[self.done]:,}, skipping {skipped}."

    def why(self, pattern: Any) -> Verdict | None:
        """The fate of a letter of the pattern."""
        if pattern not in tuple(self.found.pattern[: len(self.found.places) + 1]):
            return Verdict("not sought", f"The search never looks for {pattern!r}.")
        if not self.done or pattern != self.found.pattern[self.done - 1]:
            return None
        return Verdict("matched" if self.done <= len(self.found.places) else "missing", self.note)

    def questions(self) -> Iterator[Question]:
        pattern, text = self.found.pattern, self.found.text
        letters = isinstance(pattern, str) and isinstance(text, str)
        if self.done == 1 and letters and len(text) <= BY_HAND:
            words = ("no", "yes")
            yield Question(
                "subsequence test",
                f"Is {pattern} a subsequence of {text}?",
                words[bool(self.found)],
                Choice(["yes", "no"]),
                mistakes={
                    ADJACENT: words[str(pattern) in text],
                    ANY_ORDER: words[set(pattern) <= set(text)],
                },
                given=(pattern, text),
            )


class Decided(Step):
    line = "return"
    found: Embedding

    @property
    def note(self) -> str:
        return "Every letter has a match, in order, so the pattern is a subsequence."


def embed(pattern: Text, text: Text) -> Embedding:
    """Each letter's earliest place after that of the one before, for as many as have one."""
    text = text if isinstance(pattern, str) else tuple(text)  # or a word would match as a substring
    places = [-1]
    for letter in pattern:
        try:
            places.append(text.index(letter, places[-1] + 1))
        except ValueError:
            break
    return Embedding(pattern, text, tuple(places[1:]))


@algorithm(SUBSEQUENCE, pattern=as_text, text=as_text)
def find_subsequence(pattern: Text, text: Text) -> Steps[Embedding]:
    """The subsequence test, a letter at a time.

    >>> find_subsequence("baac", "abcaabc").result.places
    (1, 3, 4, 6)
    """
    found = embed(pattern, text)
    for done in range(min(len(found.places) + 1, len(pattern)) + 1):
        yield Sought(found, done)
    if found:
        yield Decided(found)
    return found


def is_subsequence(pattern: Any, text: Any) -> bool:
    """Whether deleting letters from the text can leave the pattern.

    >>> is_subsequence("baac", "abcaabc"), is_subsequence("cba", "abc")
    (True, False)
    """
    return bool(embed(as_text(pattern), as_text(text)))


@algorithm(REGEX)
def regex_matches(pattern: Any, text: str, *, overlapping: bool = True) -> Steps[RegexMatches]:
    """The count and places of a regular expression's matches: one for each place where one starts.

    >>> regex_matches("ab?a", "ababaa").result.spans
    ((0, 3), (2, 5), (4, 6))
    """
    if not isinstance(text, str) or not isinstance(getattr(pattern, "pattern", pattern), str):
        raise InputError("regex_matches takes a regular expression and a text, both strings.")
    try:
        regex = re.compile(pattern)
    except re.error as error:
        raise InputError(f"{pattern!r} is not a regular expression: {error}.") from None
    yield Compiled(RegexMatches(regex, text, overlapping))
    matches = RegexMatches(regex, text, overlapping, tuple(spans(regex, text, overlapping)))
    yield Searched(matches)
    return matches
