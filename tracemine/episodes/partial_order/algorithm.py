"""The window support of a partial-order episode, such as "A and B in any order, then C".

The episode is a graph. Each node needs an event of its own type, and an edge says that one node's
event comes strictly before another's.
"""

from collections.abc import Sequence
from typing import Any

from tracemine.data.events import Events
from tracemine.episodes.timeline import Timeline
from tracemine.tracing import Steps, algorithm

from .dag import PartialOrder
from .matching import Matcher
from .steps import Posed, Swept, WindowSupport

PSEUDOCODE = """
sort the nodes so edges run forward   # start
for each window:                      # count
  match each node to the earliest     # count slide
    event after all its predecessors  # count slide
  add 1 if every node has a match     # count slide
return the count                      # count
"""


def holds(window: Sequence[tuple[Any, int]], episode: PartialOrder, nodes: Sequence[int]) -> bool:
    """Whether the nodes, in this order, each find an event among a window's (event, time) pairs.

    If unordered nodes share a type, it matters which goes first. Then the window counts if this is
    true of any of their orders.
    """
    left = list(window)  # the events that no node has taken
    time_of: dict[int, int] = {}
    for node in nodes:
        times = [time for event, time in left if event == episode.labels[node]]
        times = [time for time in times if all(time > time_of[n] for n in episode.before(node))]
        if not times:
            return False
        time_of[node] = min(times)  # the earliest leaves the most room for the rest
        left.remove((episode.labels[node], time_of[node]))
    return True


@algorithm(PSEUDOCODE, events=Events, episode=PartialOrder.of)
def partial_order_support(
    events: Events, episode: PartialOrder, *, window: Any, start: Any = None, end: Any = None
) -> Steps[WindowSupport]:
    """How many windows hold a partial-order episode.

    >>> partial_order_support("abcbac", "a, b -> c", window=3).result
    a, b → c is in 2 of 8 windows: support 0.25
    """
    timeline = Timeline(events.during(start, end), events.clock.width("window", window))
    matcher = Matcher.of(timeline, episode)
    yield Posed(matcher)

    count = matcher.count  # the windows for which holds() is true, counted on arrays
    yield Swept(matcher, holds)
    return WindowSupport(episode, count, timeline.windows)
