"""Frequent substrings, one length at a time. Overlapping occurrences count."""

from typing import Any

import numpy as np

from tracemine.data.arrays import pack
from tracemine.errors import InputError
from tracemine.mining.limits import MAX_PATTERNS, Limits
from tracemine.tracing import Steps, algorithm

from .steps import Began, Ended, Layer, Substrings, Tallied

PSEUDOCODE = """
k = 1; every place is alive           # start
repeat while some place is alive:
  count the k letters at each one     # count
  Fk = those with count ≥ minsup      # count
  keep a place alive if it and the    # count
    next one start something in Fk    # count
  k = k + 1
return F1 ∪ F2 ∪ …                    # return
"""


def _string(text: Any) -> str:
    if not isinstance(text, str):
        raise InputError(
            "frequent_substrings takes one string. For several sequences, use prefixspan."
        )
    return text


@algorithm(PSEUDOCODE, text=_string)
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
    yield Began(text, limits)

    layers: list[Layer] = []
    alive, found = np.arange(len(text)), 0
    keys = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
    while len(alive) and limits.allows(len(layers) + 1):
        _, rows, counts = np.unique(keys, return_inverse=True, return_counts=True)
        starts = np.empty(len(counts), np.intp)
        starts[rows] = alive
        layer = Layer(text, len(layers) + 1, starts, counts)
        yield Tallied(layer, limits.min_count)

        layers.append(layer.reaching(limits.min_count))
        limits.check(found := found + len(layers[-1]))
        frequent = counts[rows] >= limits.min_count
        both = np.flatnonzero(frequent[:-1] & frequent[1:] & (np.diff(alive) == 1))
        alive = alive[both]
        keys = pack(rows[both], rows[both + 1])  # a substring is its prefix and its suffix

    result = Substrings(text, limits, layers)
    yield Ended(result)
    return result
