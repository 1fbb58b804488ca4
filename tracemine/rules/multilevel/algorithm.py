"""Multilevel mining (Han & Fu, 1995; Srikant & Agrawal, 1995): go down a concept hierarchy.

A transaction that holds an item also holds the item's categories. Each level then has frequent
itemsets of its own, at a threshold of its own.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from tracemine.data.hierarchy import Hierarchy
from tracemine.data.transactions import Transactions
from tracemine.mining.limits import MAX_PATTERNS, Limits
from tracemine.tracing import Steps, algorithm

from .concept_levels import Minimums, Plan, Tier
from .result import MultilevelItemsets
from .steps import Combined, Counted, Extended, Filtered, Finished

PSEUDOCODE = """
add to each transaction the categories  # extend
  of its items                          # extend
for each level, from the top down:
  count the level's nodes               # count
  compare each with its minsup          # filter
  run Apriori on them, never joining    # combine
    a node with its own ancestor        # combine
return the itemsets of every level      # return
"""


@algorithm(PSEUDOCODE, db=Transactions, hierarchy=Hierarchy)
def multilevel(
    db: Transactions,
    hierarchy: Hierarchy,
    *,
    min_count: int | Sequence[int] | None = None,
    min_support: float | Sequence[float] | None = None,
    groups: Mapping[Any, float] | None = None,
    across: bool = False,
    parent_filter: bool = False,
    max_size: int | None = None,
    max_patterns: int = MAX_PATTERNS,
) -> Steps[MultilevelItemsets]:
    """The frequent itemsets at each level of a hierarchy.

    The threshold is one number, or one per level from the top. `groups` gives some nodes, and all
    below them, their own. `across` lets an itemset mix levels. `parent_filter` skips whatever is
    under an infrequent node, which can lose itemsets.

    >>> baskets = [["fig"], ["fig", "lime"], ["lime"], ["fig"]]
    >>> found = multilevel(baskets, {"fruit": ["fig", "lime"]}, min_count=[4, 3]).result
    >>> found["fruit"], found["fig"], "lime" in found
    (4, 3, False)
    """
    minimums = Minimums.of(len(db), hierarchy, min_count, min_support, groups or {})
    limits = Limits.of(len(db), 1, None, max_size, max_patterns)
    plan = Plan(db, hierarchy, minimums, limits, across, parent_filter)
    plan.check()
    mined = []
    yield Extended(plan)

    for depth in range(1, plan.depth + 1):
        tier = Tier(plan, depth)
        yield Counted(tier)
        yield Filtered(tier)

        mined.append(tier.apriori())
        yield Combined(tier, mined[-1])

    found = MultilevelItemsets.merge(plan, mined)
    yield Finished(plan, found)
    return found
