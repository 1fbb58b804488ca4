"""The directly-follows graph: which activity comes straight after which, how often, how late."""

import numpy as np

from tracemine.data.arrays import Array
from tracemine.data.log import Log
from tracemine.errors import InputError
from tracemine.tracing import Steps, algorithm

from .grouping import group_by_activities
from .result import MEASURES, Detail, DirectlyFollowsGraph
from .steps import ArcsCounted, BottleneckFound, NodesAdded, WaitsSummarised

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
def directly_follows(
    log: Log, *, by: str = "total", activities: float | None = None, paths: float | None = None
) -> Steps[DirectlyFollowsGraph]:
    """The arcs of a log with their counts and waits.

    The bottleneck is the arc with the longest wait, `by` its "total", "mean" or "median".
    `activities` and `paths` are the shares of each that the picture shows, the commonest first.

    >>> log = Log.from_rows([(1, "order", 0), (1, "pay", 1), (1, "ship", 9)])
    >>> directly_follows(log).result.bottleneck
    ('pay', 'ship')
    """
    if by not in MEASURES:
        raise InputError(f"by must be 'total', 'mean' or 'median', not {by!r}.")
    detail = Detail.of(activities, paths)

    # The log numbers its events case by case, so the one after event e is e + 1.
    events = log.followed  # an array of those numbers: all but the last of each case
    # arcs[a, b] has the events e for which e is an a and e + 1 is a b. Its length is their count.
    arcs = group_by_activities(log, events, events + 1)

    waits = {}
    if log.times is not None:
        waits = {arc: elapsed(log.times[e], log.times[e + 1]) for arc, e in arcs.items()}
    measures = {arc: summarise(waits[arc]) for arc in waits}
    bottleneck = max(measures, key=lambda arc: measures[arc][by], default=None)

    # The steps come last, since even the first picture leaves room for the whole graph.
    graph = DirectlyFollowsGraph(log, arcs, waits, measures, by, bottleneck, detail)
    yield NodesAdded(graph)
    yield ArcsCounted(graph)
    if bottleneck:
        yield WaitsSummarised(graph)
        yield BottleneckFound(graph, bottleneck)
    return graph


def elapsed(starts: Array, ends: Array) -> Array:
    """The time from each start to its end: in seconds between dates, or else in the log's unit."""
    dates = starts.dtype.kind == "M"
    return (ends - starts) / (np.timedelta64(1, "s") if dates else 1)


def summarise(waits: Array) -> dict[str, float]:
    """A long mean is a slow step. A long total is where the process as a whole loses its time."""
    waits = np.sort(waits)
    middle = waits[(len(waits) - 1) // 2], waits[len(waits) // 2]
    return {"mean": waits.sum() / len(waits), "median": sum(middle) / 2, "total": waits.sum()}
