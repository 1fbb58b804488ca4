"""Partition (Savasere, Omiecinski & Navathe, 1995): two scans, however long the itemsets.

An itemset that falls short of its share of the minimum in every part falls short in the whole. So
the parts' own frequent itemsets are all the candidates there are, and the parts can be mined apart.
"""

from concurrent.futures import Executor
from itertools import repeat

from tracemine.data.transactions import Transactions
from tracemine.errors import InputError, TooManyPatterns
from tracemine.itemsets.level import Search
from tracemine.itemsets.result import Itemsets
from tracemine.mining.limits import MAX_PATTERNS, Limits
from tracemine.options import whole_number
from tracemine.tracing import Steps, algorithm

from .parts import Split, count, mine, union
from .steps import Begun, Divided, Mined, Recounted, Settled, United

PSEUDOCODE = """
cut DB into parts                          # start split
scan 1, for each part:
  mine it, at its share of minsup          # mine
C = all that is frequent in some part      # union
scan 2, for each part:
  count every itemset of C                 # count
return those whose total ≥ minsup          # return
"""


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
    if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
        raise InputError(f"executor must be one such as ProcessPoolExecutor(), not {executor!r}.")
    split = Split(Search(db, limits), min(whole_number("parts", parts), max(1, len(db))))
    yield Begun(split)
    yield Divided(split)

    while True:
        try:
            local = split.each(mine, split.limits, executor)
            candidates = union(local)
            limits.check(sum(map(len, candidates)))
            break
        except TooManyPatterns:  # a part's low minimum can let through far more than the whole's
            if split.parts == 1:
                raise
        split = Split(split.search, split.parts // 2)
        yield Divided(split, again=True)
    for index in range(split.parts):
        yield Mined(split, local[: index + 1])
    yield United(split, local, candidates)

    result = split.frequent(candidates, split.each(count, repeat(candidates), executor))
    yield Recounted(split, local, candidates, len(result))

    yield Settled(split, local, result)
    return result
