"""Rules between subgraphs: a graph that holds the part is likely to hold the whole.

A smaller part is in at least as many graphs, so its rule is no more confident. The search takes
edges away from the whole, and stops wherever a rule is weak.
"""

from tracemine.graphs.result import Subgraphs
from tracemine.mining.limits import MAX_PATTERNS, reaches
from tracemine.mining.part_rules import PartsTried, Taken
from tracemine.tracing import Steps, algorithm

from .steps import Finished, GraphRuleRun, GraphRules, Started

PSEUDOCODE = """
for each frequent subgraph G:         # start take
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
    rule         count  confidence
    C=O ⇒ C-C=O  2      1
    """
    run = GraphRuleRun(subgraphs, min_confidence, max_patterns)  # the record that the player shows
    count = subgraphs.values()  # a subgraph goes by its number among the frequent ones
    yield Started(run)

    for whole in range(len(subgraphs)):
        parts = list(subgraphs.parts(whole))  # its connected subgraphs with one edge fewer
        if not parts:
            continue
        yield Taken(run, whole, tuple(parts))
        seen, strong = set(parts), []
        for row, part in enumerate(parts):  # a queue: a strong part adds its own parts to the end
            if reaches(count[whole], count[part], run.min_confidence):  # whole / part ≥ minconf
                strong.append(row)
                parts += [smaller for smaller in subgraphs.parts(part) if smaller not in seen]
                seen.update(subgraphs.parts(part))
        both, alone = [count[whole]] * len(parts), [count[part] for part in parts]
        yield PartsTried(run, run.record(whole, parts, both, alone, strong))

    result = GraphRules(run, subgraphs.total)
    yield Finished(result)
    return result
