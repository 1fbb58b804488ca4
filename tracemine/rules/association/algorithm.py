"""Association rules (Agrawal & Srikant, 1994): split each frequent itemset in two.

All rules from one itemset share its count. Moving an item to the right leaves a smaller
antecedent, which is at least as common, so the confidence can only fall. A weak rule therefore
rules out every rule whose consequent includes its own.
"""

from collections.abc import Callable, Collection
from typing import Any

from tracemine.data.transactions import Itemset
from tracemine.mining.limits import MAX_PATTERNS
from tracemine.options import fraction, whole_number
from tracemine.rules.catalogue import Catalogue
from tracemine.rules.constraints import Constraints
from tracemine.rules.result import AssociationRules
from tracemine.tracing import Steps, algorithm

from .splits import Run
from .steps import Finished, Grown, Started, Tested

PSEUDOCODE = """
for the frequent itemsets Z of each size:  # start
  Y = each single item of Z                # split
  repeat while a rule Z−Y → Y is left:
    conf = count(Z) / count(Z−Y)           # test
    keep those with conf ≥ minconf         # test
    grow each kept Y by one item           # grow
    prune if a subset of Y was weak        # grow
return the kept rules                      # return
"""


def is_strong(x: Itemset, y: Itemset, count: Callable, min_confidence: float) -> bool:
    """Whether enough of the transactions that hold X hold Y too."""
    return count(x | y) / count(x) >= min_confidence


def grow(itemset: Itemset, strong: Collection[Itemset]) -> set[Itemset]:
    """The consequents, one item larger, whose subsets are all consequents of strong rules."""
    larger = {y | {item} for y in strong for item in itemset - y}
    return {y for y in larger if y != itemset and all(y - {item} in strong for item in y)}


@algorithm(PSEUDOCODE)
def association_rules(
    itemsets: Any,
    *,
    min_confidence: float,
    total: int | None = None,
    max_patterns: int = MAX_PATTERNS,
    **constraints: Any,
) -> Steps[AssociationRules]:
    """The strong rules, from a miner's itemsets or from mlxtend's frame and its `total`.

    The constraints are `antecedent_has`, `antecedent_lacks` and `antecedent_size`, the same
    three for the consequent, `metarule`, `dimensions` and `from_itemset`.

    >>> counts = {("tea",): 4, ("jam",): 3, ("tea", "jam"): 3}
    >>> association_rules(counts, total=5, min_confidence=0.8).result
    1 rule with confidence ≥ 0.8
    rule           count  support  confidence  lift
    {jam} → {tea}  3      0.6      1           1.25
    """
    catalogue = Catalogue.of(itemsets, total)  # each frequent itemset, with its count
    minimum = fraction("min_confidence", min_confidence, zero=True)
    limit = whole_number("max_patterns", max_patterns)
    run = Run(catalogue, Constraints.of(catalogue, **constraints), minimum, limit, is_strong, grow)
    yield Started(run)

    for wholes in run.wholes():  # the frequent itemsets of one size, all at once
        strong = wholes.unsplit()  # each itemset Z as the rule Z → {}, for the rest to grow from
        # These rules have `size` of their k items on the right, and one must stay on the left.
        while strong and strong.size + 1 < strong.k:
            candidates = strong.grow()  # grow() for each itemset, done on arrays
            yield Grown(candidates)
            if not candidates:
                break

            strong = candidates.strong()  # is_strong() for each rule, likewise
            run.record(candidates, strong)
            yield Tested(candidates, len(strong))

    rules = AssociationRules(catalogue, run.kept(), minimum)
    yield Finished(run, rules)
    return rules
