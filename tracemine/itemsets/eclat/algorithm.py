"""Eclat (Zaki, 2000): depth-first search on tid-lists.

An item's tid-list names the transactions that hold it. Its length is the item's count, and
intersecting the other lists with it gives the item's conditional database.
"""

from tracemine.data.transactions import Transactions
from tracemine.itemsets.conditional.calls import Run
from tracemine.itemsets.conditional.search import fset
from tracemine.itemsets.conditional.steps import Finished, Started
from tracemine.itemsets.depth_first.horizontal import Whole
from tracemine.itemsets.result import Itemsets
from tracemine.mining.limits import MAX_PATTERNS, Limits
from tracemine.tracing import Steps, algorithm

from .steps import Intersected, Turned
from .vertical import TidLists

PSEUDOCODE = """
give each item its tid-list                 # start turn
ECLAT(DB):
  F = items with a long enough list         # count
  for each x but the first, last first:
    DB[x] = each other list ∩ x's list      # project
    add x to each of ECLAT(DB[x]), into F   # return
    remove x's list from DB                 # return
  return F                                  # finish
"""


@algorithm(PSEUDOCODE, db=Transactions)
def eclat(
    db: Transactions,
    *,
    min_count: int | None = None,
    min_support: float | None = None,
    max_size: int | None = None,
    max_patterns: int = MAX_PATTERNS,
) -> Steps[Itemsets]:
    """The frequent itemsets of a database, by intersecting tid-lists.

    >>> trace = eclat([["tea", "jam"], ["tea"], ["tea", "jam", "egg"]], min_count=2)
    >>> trace.result[{"tea", "jam"}], trace.costs["intersections"]
    (2, 1)
    """
    run = Run(db, Limits.of(len(db), min_count, min_support, max_size, max_patterns), "vertical")
    yield Started(run)

    # An item's first intersections are made all at once, from the transactions on its list.
    tid_lists = Whole(run, store=TidLists.of)
    call = run.begin(tid_lists)
    yield Turned(call)

    yield from fset(call, tid_lists, Intersected)

    result = run.result()
    yield Finished(call, result)
    return result
