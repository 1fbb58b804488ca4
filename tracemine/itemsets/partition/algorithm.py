"""Partition (Savasere, Omiecinski & Navathe, 1995): two scans, however long the itemsets.

An itemset that falls short of its share of the minimum in every part falls short in the whole. So
the parts' own frequent itemsets are all the candidates there are, and the parts can be mined apart.
"""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import replace
from fractions import Fraction
from itertools import repeat
from math import ceil

import numpy as np

from tracemine.data.transactions import Transactions
from tracemine.errors import TooManyPatterns
from tracemine.itemsets.result import Itemsets
from tracemine.mining.limits import MAX_PATTERNS, Limits
from tracemine.tracing import Steps, algorithm

from .parts import Blocks, Split, count, mine, union
from .steps import Divided, Finished, Mined, Recounted, Started, United

PSEUDOCODE = """
cut DB into parts                          # start split
scan 1, for each part:
  mine it, at its share of minsup          # mine
C = all that is frequent in some part      # union
scan 2, for each part:
  count every itemset of C                 # count
return those whose total ≥ minsup          # return
"""


def shares(min_count: int, lengths: Sequence[int]) -> list[int]:
    """Each part's own minimum count: its share of the whole one, rounded up."""
    total = max(1, sum(lengths))
    return [max(1, ceil(Fraction(min_count * length, total))) for length in lengths]


def first_scan(split: Split) -> tuple[list[Blocks], Blocks] | None:
    """Each part's own frequent itemsets, and their union. None if those are too many to keep."""
    try:
        local = split.each(mine, split.limits)  # Eclat on each part alone, at that part's share
        candidates = union(local)
        split.search.limits.check(sum(map(len, candidates)))
    except TooManyPatterns:
        if split.parts == 1:
            raise
        return None
    return local, candidates


@algorithm(PSEUDOCODE, db=Transactions)
def partition(
    db: Transactions,
    *,
    min_count: int | None = None,
    min_support: float | None = None,
    max_size: int | None = None,
    max_patterns: int = MAX_PATTERNS,
    parts: int = 2,
    executor: Executor | None = None,
) -> Steps[Itemsets]:
    """The frequent itemsets of a database, part by part, on an executor's workers if one is given.

    >>> trace = partition([["tea", "jam"], ["tea"], ["tea", "jam"], ["egg"]], min_count=2)
    >>> trace.result[{"tea", "jam"}], trace.costs["scans"]
    (2, 2)
    """
    limits = Limits.of(len(db), min_count, min_support, max_size, max_patterns)
    split = Split.of(db, limits, parts, shares, executor)  # db in parts, each with its share
    yield Started(split)
    yield Divided(split)

    # A small part's low minimum can let through far too much. Fewer, larger parts are stricter.
    while not (found := first_scan(split)):
        split = replace(split, parts=split.parts // 2)
        yield Divided(split, again=True)
    local, candidates = found
    for done in range(1, split.parts + 1):
        yield Mined(split, local[:done])
    yield United(split, local, candidates)

    # The second scan: counts[p, c] is how many transactions of part p hold candidate c.
    counts = np.array(split.each(count, repeat(candidates)))
    totals = counts.sum(axis=0)
    result = split.keep(candidates, totals, totals >= limits.min_count)
    yield Recounted(split, local, candidates, counts, result)

    yield Finished(split, local, candidates, counts, result)
    return result
