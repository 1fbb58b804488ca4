"""Frequent substrings, one length at a time. Overlapping occurrences count.

Wherever a substring occurs, so do its prefix and its suffix. So only those whose prefix and suffix
are both frequent need to be counted.
"""

from collections import Counter
from collections.abc import Container

from tracemine.errors import InputError
from tracemine.mining.limits import MAX_PATTERNS, Limits
from tracemine.tracing import Steps, algorithm

from .counting import Level, Scanner, as_text
from .result import Substrings
from .steps import Counted, Finished, Started, SubstringRun

PSEUDOCODE = """
k = 1                                 # start
repeat while there is one to count:
  count each substring of length k    # count
    with prefix and suffix in Fk-1    # count
  Fk = those with count ≥ minsup      # count filter
  k = k + 1
return F1 ∪ F2 ∪ …                    # return
"""


def count(text: str, k: int, frequent: Container[str]) -> Counter[str]:
    """How often each substring of length k occurs, if its prefix and suffix are frequent."""
    words = (text[start : start + k] for start in range(len(text) - k + 1))
    return Counter(w for w in words if k == 1 or (w[:-1] in frequent and w[1:] in frequent))


@algorithm(PSEUDOCODE, text=as_text)
def frequent_substrings(
    text: str,
    *,
    min_count: int | None = None,
    max_size: int | None = None,
    max_patterns: int = MAX_PATTERNS,
) -> Steps[Substrings]:
    """The substrings that start at `min_count` places or more.

    >>> dict(frequent_substrings("banana", min_count=2).result)
    {'a': 3, 'n': 2, 'an': 2, 'na': 2, 'ana': 2}
    """
    if min_count is None:
        raise InputError("Give min_count, the least number of occurrences, such as 2.")
    limits = Limits.of(0, min_count, None, max_size, max_patterns)
    run = SubstringRun(text, limits, count)  # the record that the player shows
    scanner = Scanner(text, limits)
    found: list[Level] = []
    yield Started(text, limits)

    while scanner.has_candidates and limits.allows(len(found) + 1):
        candidates = scanner.count()  # count(text, k, frequent), done on arrays
        frequent = scanner.keep(candidates.count >= limits.min_count)
        found.append(frequent)
        yield Counted(run.begin(candidates, counts=candidates.count, frequent=frequent))

    result = Substrings(text, limits, found)
    yield Finished(result)
    return result
