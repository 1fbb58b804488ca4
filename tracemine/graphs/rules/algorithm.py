"""Rules between subgraphs: a graph that holds the part is likely to hold the whole.

A smaller part is in at least as many graphs, so its rule is no more confident. The search takes
edges away from the whole, and stops wherever a rule is weak.
"""

from tracemine.errors import TooManyPatterns
from tracemine.graphs.result import Subgraphs
from tracemine.mining.limits import MAX_PATTERNS, reaches
from tracemine.options import fraction, whole_number
from tracemine.tracing import Steps, algorithm

from .steps import Collected, GraphRules, Listed, Shrunk

PSEUDOCODE = """
for each frequent subgraph G:         # start
  try each part P, one edge smaller:  # try
    conf = count(G) / count(P)        # judge
    if conf ≥ minconf:
      report P ⇒ G
      try P's own parts too
return the rules reported             # return
"""


@algorithm(PSEUDOCODE, subgraphs=Subgraphs.given)
def graph_rules(
    subgraphs: Subgraphs, *, min_confidence: float, max_patterns: int = MAX_PATTERNS
) -> Steps[GraphRules]:
    """The strong rules part ⇒ whole between frequent subgraphs.

    >>> from tracemine import gspan
    >>> graph_rules(gspan(["C-C=O", "C-C=O", "C-C"], min_count=2), min_confidence=0.9).result
    1 rule with confidence ≥ 0.9
    antecedent  consequent  count  confidence
    C=O         C-C=O       2      1
    """
    minimum = fraction("min_confidence", min_confidence, zero=True)
    most, counts = whole_number("max_patterns", max_patterns), subgraphs.values()
    rules: list[tuple[int, int]] = []  # subgraphs go by their places in the result
    yield Listed(subgraphs, minimum)

    for whole in range(len(subgraphs)):
        parts = list(subgraphs.parts(whole))
        seen = set(parts)
        for part in parts:  # which grows as we go
            if reaches(counts[whole], counts[part], minimum):
                rules.append((part, whole))
                parts += [smaller for smaller in subgraphs.parts(part) if smaller not in seen]
                seen.update(subgraphs.parts(part))
        if len(rules) > most:
            raise TooManyPatterns(
                f"There are more than {most:,} rules. Raise min_confidence, mine fewer subgraphs, "
                "or allow more with max_patterns=."
            )
        if parts:
            yield Shrunk(subgraphs, minimum, whole, tuple(parts))

    result = GraphRules(subgraphs, minimum, rules)
    yield Collected(result)
    return result
