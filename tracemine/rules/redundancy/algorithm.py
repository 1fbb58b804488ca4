"""Redundant multilevel rules (Srikant & Agrawal, 1995): those that an ancestor rule predicts.

If a quarter of the laptops sold are IBM's, then a rule about laptops should hold for IBM laptops
with a quarter of the support and the same confidence. Only a departure from that is news.
"""

from itertools import product

from tracemine.data.hierarchy import Hierarchy
from tracemine.data.items import Item
from tracemine.errors import InputError
from tracemine.options import fraction
from tracemine.rules.rule import Rule, Sides
from tracemine.tracing import Steps, algorithm
from tracemine.words import ordered

from .expected_support import Forecast, MinedRules, Redundancy
from .steps import Compared, Finished, Matched, Started

PSEUDOCODE = """
for each rule:                          # start
  find its nearest ancestor rules       # match
  expect their support × items' shares  # compare
  drop it if that is about right        # compare
return the rest                         # return
"""
BORROWED = (Forecast,)  # shown below


def nearest_ancestors(
    rule: Rule, hierarchy: Hierarchy, known: dict[Sides, Rule]
) -> list[tuple[Sides, dict[Item, Item]]]:
    """The known rules fewest steps up the hierarchy, each with the items that were raised."""
    cut, items = len(rule.antecedent), [*ordered(rule.antecedent), *ordered(rule.consequent)]
    ways = [hierarchy.path(item)[::-1] for item in items]  # from each item up to the top
    found: dict[int, list[tuple[Sides, dict[Item, Item]]]] = {}  # by the steps up, in all
    for nodes in product(*ways):
        sides = frozenset(nodes[:cut]), frozenset(nodes[cut:])
        if sides in known and len(set(nodes)) == len(items):
            raised = {item: node for item, node in zip(items, nodes, strict=True) if item != node}
            found.setdefault(sum(map(tuple.index, ways, nodes)), []).append((sides, raised))
    del found[0]  # the rule itself
    return found[min(found)] if found else []


@algorithm(PSEUDOCODE)
def redundancy(rules: MinedRules, *, tolerance: float = 0.1) -> Steps[Redundancy]:
    """Each rule beside what its nearest ancestor predicts.

    A rule is redundant if its support and its confidence are both within `tolerance` of the
    prediction, as a fraction of it.
    """
    tolerance = fraction("tolerance", tolerance, zero=True)
    if (hierarchy := rules.catalogue.hierarchy) is None:
        raise InputError("Only rules made from multilevel itemsets have ancestors.")
    yield Started(rules, tolerance)

    known = {rule.sides: rule for rule in rules}
    counts = dict(zip(rules.db.items, rules.db.item_counts.tolist(), strict=True))
    comparisons = []
    for rule in known.values():
        forecasts = [
            Forecast(rule, known[sides], {x: (y, counts[x], counts[y]) for x, y in raised.items()})
            for sides, raised in nearest_ancestors(rule, hierarchy, known)
        ]
        if forecasts:  # one ancestor that predicts it is enough, so take the closest
            comparisons.append(min(forecasts, key=lambda forecast: forecast.error))
            yield Matched(comparisons[-1])
            yield Compared(rules, tolerance, comparisons[-1], len(comparisons))

    report = Redundancy(rules, tolerance, tuple(comparisons))
    yield Finished(report)
    return report
