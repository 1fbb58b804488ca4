"""PrefixSpan (Pei et al., 2001): grow each frequent prefix inside its own projected database.

The projected database of a prefix is what follows it in each sequence that holds it. An item that
is frequent there makes a longer frequent prefix, so no candidates are ever generated.
"""

from tracemine.data.sequences import Sequences
from tracemine.mining.limits import MAX_PATTERNS, Limits
from tracemine.options import whole_number
from tracemine.sequences.result import SequentialPatterns
from tracemine.tracing import Steps, algorithm

from .projection import Projection, Search
from .steps import Finished, Grown, Projected

PSEUDOCODE = """
stack = [the empty prefix]
while the stack is not empty:
  take a prefix P off the stack       # project
  DB|P = what follows P, per sequence  # project
  count each item, once a sequence    # count grow
  for each item x with count ≥ minsup:  # grow
    output P + x, and stack it        # grow
return the output                     # return
"""


@algorithm(PSEUDOCODE, sequences=Sequences)
def prefixspan(
    sequences: Sequences,
    *,
    min_count: int | None = None,
    min_support: float | None = None,
    max_gap: int | None = None,
    max_size: int | None = None,
    max_patterns: int = MAX_PATTERNS,
) -> Steps[SequentialPatterns]:
    """The patterns that enough sequences hold. A match skips at most `max_gap` elements at a time.

    >>> prefixspan([["PC", "mouse", "ink"], ["PC", {"ink", "paper"}]], min_count=2).result["PC ink"]
    2
    """
    limits = Limits.of(len(sequences), min_count, min_support, max_size, max_patterns)
    gap = None if max_gap is None else whole_number("max_gap", max_gap, least=0)
    search = Search(sequences, limits, gap)
    stack, output, found = [Projection.root(search)], [], 0

    while stack:
        projection = stack.pop()  # of one prefix or, in a large search, of several
        yield Projected(projection, found)

        longer = projection.grow(limits.min_count)
        yield Grown(projection, longer, found)

        output.append((longer.prefixes, longer.counts))
        found += len(longer)
        limits.check(max(found, longer.implied))
        if limits.allows(longer.size + 1):
            stack += reversed(list(longer.parts(found)))

    result = SequentialPatterns(search, output)
    yield Finished(result)
    return result
