"""MinEpi (Mannila, Toivonen & Verkamo, 1997): the episodes with many minimal occurrences.

An occurrence is minimal if no shorter stretch inside it holds the episode too. Each one starts
with a minimal occurrence of the episode's prefix and ends with one of its suffix.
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
  for each candidate in Ck:           # count
    extend its prefix's occurrences   # count bracket
    count the minimal ones that fit   # count bracket
  Fk = those with count ≥ minsup      # filter
  k = k + 1
  Ck = prefix and suffix in Fk-1      # join
return F1 ∪ F2 ∪ …                    # return
"""


@algorithm(PSEUDOCODE, events=Events)
def minepi(
    events: Events,
    *,
    window: Any,
    min_count: int | None = None,
    max_size: int | None = None,
    max_patterns: int = MAX_PATTERNS,
) -> Steps[Episodes]:
    """The serial episodes with at least `min_count` minimal occurrences that fit in a window.

    >>> minepi("abacbc", window=4, min_count=2).result.occurrences("abc")
    [(1, 4), (3, 6)]
    """
    if min_count is None:
        raise InputError("Give min_count, the least number of minimal occurrences, such as 2.")
    timeline = Timeline(events, events.clock.width("window", window))
    limits = Limits.of(0, min_count, None, max_size, max_patterns)
    return (yield from level_wise(Search(timeline, limits, minimal=True)))
