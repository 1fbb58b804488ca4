"""The subsequence test: match each letter of the pattern as early in the text as it can be.

An earlier match leaves more text for the letters after it, so no choice is ever taken back.
"""

from typing import Any

from tracemine.strings.scoring import Text, as_text
from tracemine.tracing import Steps, algorithm

from .steps import Decided, Embedding, Sought

PSEUDOCODE = """
start at the left of the text         # start
for each letter of the pattern:       # seek
  move on to the next one like it     # seek
  if there is none: return no         # seek
return yes                            # return
"""


def embed(pattern: Text, text: Text) -> Embedding:
    """Each letter's earliest place after that of the one before, for as many as have one."""
    text = text if isinstance(pattern, str) else tuple(text)  # or a word would match as a substring
    places = [-1]
    for letter in pattern:
        try:
            places.append(text.index(letter, places[-1] + 1))
        except ValueError:  # there is none
            break
    return Embedding(pattern, text, tuple(places[1:]))


@algorithm(PSEUDOCODE, pattern=as_text, text=as_text)
def find_subsequence(pattern: Text, text: Text) -> Steps[Embedding]:
    """The subsequence test, a letter at a time.

    >>> find_subsequence("baac", "abcaabc").result.places
    (1, 3, 4, 6)
    """
    found = embed(pattern, text)
    sought = len(pattern) if found else len(found.places) + 1  # up to the first missing letter
    for done in range(sought + 1):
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
