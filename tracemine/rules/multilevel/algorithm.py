"""Multilevel mining (Han & Fu, 1995; Srikant & Agrawal, 1995): go down a concept hierarchy.

A transaction that holds an item also holds the item's categories. Each level then has frequent
itemsets of its own, at a threshold of its own.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from tracemine.data.hierarchy import Hierarchy
from tracemine.data.items import Item
from tracemine.data.transactions import Itemset, Transactions
from tracemine.itemsets.apriori.candidates import bulk_join, bulk_prune, single_items
from tracemine.itemsets.apriori.counting import Counter
from tracemine.itemsets.level import Level
from tracemine.mining.limits import MAX_PATTERNS, Limits
from tracemine.tracing import Steps, algorithm
from tracemine.words import ordered

from .concept_levels import ConceptLevel, Minimums, Run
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


def extend(transaction: Itemset, hierarchy: Hierarchy) -> Itemset:
    """A transaction's items, with every category above them. Items and categories are *nodes*."""
    return transaction.union(*map(hierarchy.ancestors, transaction))


def related(itemset: Itemset, hierarchy: Hierarchy) -> list[tuple[Item, Item]]:
    """Its pairs of an ancestor and a node under it. Those always go together, which is no news."""
    return [(a, b) for b in ordered(itemset) for a in hierarchy.ancestors(b) if a in itemset]


def apriori(level: ConceptLevel, limits: Limits) -> Level:
    """The itemsets of one level's nodes that reach the lowest minimum there."""
    search = level.search()  # the extended transactions, cut down to those nodes
    counter, candidates, frequent = Counter(search), single_items(search), Level.root(search)
    while candidates and limits.allows(candidates.size):
        counts = counter.scan(candidates)
        level.scans.append(counts)  # for the player
        frequent = counts.frequent
        if frequent.size == 2:  # drop the related() pairs, and no superset of one is ever joined
            frequent = counter.only(frequent, level.unrelated(frequent))
        candidates = bulk_prune(bulk_join(frequent))
    return frequent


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
    run = Run(db, hierarchy, minimums, limits, across, parent_filter, extend, related)
    mined = []
    yield Extended(run)  # extend() for each transaction, done on arrays

    for depth in range(1, run.depth + 1):
        level = ConceptLevel(run, depth)
        yield Counted(level)  # each node's count, in the extended transactions
        yield Filtered(level)  # against its group's minimum, or else its level's

        frequent = apriori(level, limits)
        mined.append(level.reaching_own_minimum(frequent))  # an itemset's is its nodes' lowest
        yield Combined(level, mined[-1])

    result = MultilevelItemsets.merge(run, mined)
    yield Finished(result)
    return result
