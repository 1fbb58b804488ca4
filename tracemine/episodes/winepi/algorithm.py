"""WinEpi (Mannila, Toivonen & Verkamo, 1997): the episodes that many windows hold.

A window that holds an episode holds all its sub-episodes, so the search can go as Apriori's does.
"""

from typing import Any

from tracemine.data.events import Events
from tracemine.episodes.level import Search
from tracemine.episodes.result import Episodes
from tracemine.episodes.search import level_wise
from tracemine.episodes.timeline import Timeline
from tracemine.errors import InputError
from tracemine.mining.limits import MAX_PATTERNS, Limits
from tracemine.tracing import Steps, algorithm

PSEUDOCODE = """
k = 1; C1 = all event types           # start
repeat until Ck is empty:
  slide the window over the events:   # count
    add 1 to each candidate in it     # count slide
  Fk = those with count ≥ minsup      # filter
  k = k + 1
  Ck = join Fk-1 with itself          # join
  prune if a sub-episode is rare      # prune
return F1 ∪ F2 ∪ …                    # return
"""


@algorithm(PSEUDOCODE, events=Events)
def winepi(
    events: Events,
    *,
    window: Any,
    min_count: int | None = None,
    min_support: float | None = None,
    parallel: bool = False,
    start: Any = None,
    end: Any = None,
    max_size: int | None = None,
    max_patterns: int = MAX_PATTERNS,
) -> Steps[Episodes]:
    """The serial or parallel episodes that occur in at least `min_count` windows.

    >>> winepi([("a", 1), ("b", 2), ("b", 9)], window=4, min_count=2).result["a", "b"]
    3
    """
    if parallel not in (True, False):
        raise InputError(f"parallel must be True or False, not {parallel!r}.")
    timeline = Timeline(events.during(start, end), events.clock.width("window", window), parallel)
    limits = Limits.of(timeline.windows, min_count, min_support, max_size, max_patterns)
    return (yield from level_wise(Search(timeline, limits)))
