"""Depth-first search (FSET in Calders' lecture): mine one conditional database after another.

DB[x] is the transactions that hold x, without x. Its frequent itemsets, with x appended, are the
frequent itemsets of DB that hold x. After that, x can be forgotten.
"""

from tracemine.data.transactions import Transactions
from tracemine.itemsets.conditional.calls import Run
from tracemine.itemsets.conditional.search import fset
from tracemine.itemsets.conditional.steps import Counted, Finished, Projected, Started
from tracemine.itemsets.result import Itemsets
from tracemine.mining.limits import MAX_PATTERNS, Limits
from tracemine.tracing import Steps, algorithm

from .horizontal import Table, Whole

PSEUDOCODE = """
FSET(DB):                                   # start
  count the items; F = frequent ones        # count
  remove the infrequent items from DB       # count
  for each x but the first, last first:
    DB[x] = rows that hold x, less x        # project
    add x to each of FSET(DB[x]), into F    # return
    remove x from DB                        # return
  return F                                  # finish
"""


@algorithm(PSEUDOCODE, db=Transactions)
def depth_first(
    db: Transactions,
    *,
    min_count: int | None = None,
    min_support: float | None = None,
    max_size: int | None = None,
    max_patterns: int = MAX_PATTERNS,
) -> Steps[Itemsets]:
    """The frequent itemsets of a database, by divide and conquer on its transactions.

    >>> trace = depth_first([["tea", "jam"], ["tea"], ["tea", "jam", "egg"]], min_count=2)
    >>> trace.result[{"tea", "jam"}]
    2
    """
    run = Run(db, Limits.of(len(db), min_count, min_support, max_size, max_patterns), "horizontal")
    yield Started(run)

    transactions = Whole(run, store=Table)
    call = run.begin(transactions)
    yield Counted(call)

    yield from fset(call, transactions, Projected)

    result = run.result()
    yield Finished(call, result)
    return result
