"""The matches of a regular expression, with or without overlaps. Python's `re` finds each one."""

import re
from collections.abc import Iterator
from typing import Any

from tracemine.errors import InputError
from tracemine.tracing import Steps, algorithm

from .steps import Compiled, RegexMatches, Searched

PSEUDOCODE = """
start at the left of the text         # start
while there is a next match:          # search found
  record where it starts and ends     # search found
  move one past its start             # search found
    (or, with no overlaps, to its end)  # search found
return the matches                    # search
"""


def spans(regex: re.Pattern[str], text: str, overlapping: bool) -> Iterator[tuple[int, int]]:
    """Where each match starts and ends. An empty match does not count."""
    at = 0
    while match := next((m for m in regex.finditer(text, at) if m.end() > m.start()), None):
        yield match.span()
        at = match.start() + 1 if overlapping else match.end()


@algorithm(PSEUDOCODE)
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
    yield Searched(matches, spans)
    return matches
