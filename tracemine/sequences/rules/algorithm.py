"""Sequential rules: of the sequences that hold one pattern, how many go on to another.

Cut a frequent pattern between two elements, and its start predicts its rest: ⟨(shoes, socks),
polish⟩ gives ⟨(shoes, socks)⟩ ⇒ ⟨polish⟩. A sequence that holds the whole holds its start, so the
start is frequent too, and both counts are known. A limit on gaps also holds across the arrow.
"""

from tracemine.mining.limits import MAX_PATTERNS, reaches
from tracemine.mining.part_rules import PartsTried, Taken
from tracemine.sequences.result import SequentialPatterns
from tracemine.tracing import Steps, algorithm

from .steps import Finished, SequenceRuleRun, SequenceRules, Started, as_patterns

PSEUDOCODE = """
for each frequent pattern W:          # start take
  for each cut of W into X, then Y:   # try
    conf = count(W) / count(X)        # try judge
    keep X ⇒ Y if conf ≥ minconf      # try judge
return the rules                      # return
"""


@algorithm(PSEUDOCODE, patterns=as_patterns)
def sequence_rules(
    patterns: SequentialPatterns, *, min_confidence: float, max_patterns: int = MAX_PATTERNS
) -> Steps[SequenceRules]:
    """The strong rules "X, and later Y" among the patterns of `prefixspan` or `gsp`.

    >>> from tracemine import examples, prefixspan
    >>> patterns = prefixspan(examples.shoe_shop, min_count=7, max_gap="5D")
    >>> sequence_rules(patterns, min_confidence=0.7).result.confidence("(shoes socks)", "polish")
    0.7
    """
    run = SequenceRuleRun(patterns, min_confidence, max_patterns)  # the record that is shown
    count = dict(patterns.items())
    yield Started(run)

    for whole in (pattern for pattern in count if len(pattern) > 1):
        starts = [whole[:cut] for cut in range(1, len(whole))]
        yield Taken(run, whole, starts)
        both, alone = [count[whole]] * len(starts), [count[start] for start in starts]
        # A rule is strong if count[whole] / count[start] ≥ min_confidence.
        strong = [i for i, n in enumerate(alone) if reaches(count[whole], n, run.min_confidence)]
        yield PartsTried(run, run.record(whole, starts, both, alone, strong))

    result = SequenceRules(run, patterns.total)
    yield Finished(result)
    return result
