"""The directly-follows graph: which activity comes straight after which, how often, how late."""

from tracemine.data.log import Log
from tracemine.errors import InputError
from tracemine.tracing import Steps, algorithm

from .result import MEASURES, Flow
from .steps import Counted, Marked, Started, Timed

PSEUDOCODE = """
a node for each activity              # start
for each a, b in a row in a case:     # count
  add one to the arc a → b            # count
  note the wait from a to b           # count
for each arc:
  sum up its waits                    # time
bottleneck = the longest wait         # mark
"""


@algorithm(PSEUDOCODE, log=Log)
def directly_follows(log: Log, *, by: str = "total") -> Steps[Flow]:
    """The arcs of a log with their counts and waits.

    The bottleneck is the arc with the longest wait, `by` its "total", "mean" or "median".

    >>> log = Log.from_rows([(1, "order", 0), (1, "pay", 1), (1, "ship", 9)])
    >>> directly_follows(log).result.bottleneck
    ('pay', 'ship')
    """
    if by not in MEASURES:
        raise InputError(f"by must be 'total', 'mean' or 'median', not {by!r}.")
    flow = Flow(log, by)
    yield Started(flow)
    yield Counted(flow)
    if flow.timed:
        yield Timed(flow)
        yield Marked(flow)
    return flow
