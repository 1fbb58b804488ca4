"""FP-growth (Han, Pei & Yin, 2000): depth-first search on a prefix tree.

Transactions that start alike share a branch, and putting the commonest items first makes many start
alike. The paths above an item's nodes are its conditional database.
"""

from tracemine.data.transactions import Transactions
from tracemine.itemsets.conditional.calls import Run
from tracemine.itemsets.conditional.search import fset
from tracemine.itemsets.conditional.steps import Finished, Started
from tracemine.itemsets.result import Itemsets
from tracemine.mining.limits import MAX_PATTERNS, Limits
from tracemine.tracing import Steps, algorithm

from .conditional_trees import WholeTree
from .steps import Grown, Ordered, Planted

PSEUDOCODE = """
order frequent items, commonest first       # start order
insert each transaction in that order       # insert
GROW(Tree):
  one path? return its combinations         # single
  F = the items in the header table
  for each x but the first, last first:
    base = the paths above x's nodes        # base
    Tree[x] = base's frequent items         # project
    add x to each of GROW(Tree[x]), into F  # return
  return F                                  # finish
"""


@algorithm(PSEUDOCODE, db=Transactions)
def fp_growth(
    db: Transactions,
    *,
    min_count: int | None = None,
    min_support: float | None = None,
    max_size: int | None = None,
    max_patterns: int = MAX_PATTERNS,
) -> Steps[Itemsets]:
    """The frequent itemsets of a database, from its FP-tree.

    >>> trace = fp_growth([["tea", "jam"], ["tea"], ["tea", "jam", "egg"]], min_count=2)
    >>> trace.result[{"tea", "jam"}], trace.costs["tree nodes"]
    (2, 2)
    """
    run = Run(db, Limits.of(len(db), min_count, min_support, max_size, max_patterns), "tree")
    yield Started(run)
    yield Ordered(run)  # the first scan

    tree = WholeTree(run)  # the second, and last
    call = run.begin(tree)
    yield Planted(call)

    yield from fset(call, tree, Grown)

    result = run.result()
    yield Finished(call, result)
    return result
