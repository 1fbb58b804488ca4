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

from .parts import Split, count, mine, union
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
    split = Split.of(db, limits, parts, shares, executor)
    yield Started(split)
    yield Divided(split)

    while True:
        try:
            local = split.each(mine, split.limits)  # scan 1: each part's own frequent itemsets
            candidates = union(local)
            limits.check(sum(map(len, candidates)))
            break
        except TooManyPatterns:  # a part's low minimum can let through far more than the whole's
            if split.parts == 1:
                raise
        split = replace(split, parts=split.parts // 2)
        yield Divided(split, again=True)
    for done in range(1, split.parts + 1):
        yield Mined(split, local[:done])
    yield United(split, local, candidates)

    counts = np.array(split.each(count, repeat(candidates)))  # scan 2: a row for each part
    totals = counts.sum(axis=0)
    result = split.keep(candidates, totals, totals >= limits.min_count)
    yield Recounted(split, local, candidates, counts, result)

    yield Finished(split, local, candidates, counts, result)
    return result
