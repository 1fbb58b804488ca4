"""MinEpi (Mannila, Toivonen & Verkamo, 1997): the episodes with many minimal occurrences.

An occurrence is minimal if no shorter stretch inside it holds the episode too. Each one starts
with a minimal occurrence of the episode's prefix and ends with one of its suffix, so those two
must be frequent. Other sub-episodes need not be: in a b a c b c, within a window of 4, abc has two
minimal occurrences and ac has one. So there is a join, but no prune.
"""

from collections.abc import Collection, Sequence
from itertools import product
from typing import Any

from tracemine.data.events import Events
from tracemine.episodes.counting import Counter
from tracemine.episodes.level import Level, Search, bulk_join
from tracemine.episodes.result import Episodes
from tracemine.episodes.timeline import Episode, Timeline
from tracemine.errors import InputError
from tracemine.mining.level_wise import Filtered, Finished, Joined, Listed
from tracemine.mining.limits import MAX_PATTERNS, Limits
from tracemine.tracing import Steps, algorithm

from .steps import Counted, MinEpiRun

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


def minimal_occurrences(
    episode: Episode, events: Sequence[tuple[Any, int]], window: float
) -> set[tuple[int, int]]:
    """The first and last time of each one that fits a window. Events are (event, time) pairs."""
    times = [time for event, time in events if event == episode[-1]]
    if len(episode) == 1:
        return {(time, time) for time in times}
    start_for = {}  # by the time at which an occurrence ends
    for first, last in sorted(minimal_occurrences(episode[:-1], events, window)):
        if later := [time for time in times if time > last]:
            start_for[min(later)] = first  # of those that end together, the latest start wins
    return {(first, last) for last, first in start_for.items() if last - first < window}


def join(frequent: Collection[Episode]) -> set[Episode]:
    """The episodes whose prefix and suffix are frequent: ab and bc make abc."""
    return {a + b[-1:] for a, b in product(frequent, repeat=2) if a[1:] == b[:-1]}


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
    search = Search(timeline, limits, minimal=True)
    run = MinEpiRun(search, minimal_occurrences, join)  # the record that the player shows
    counter = Counter(search)

    candidates = frequent = Level.singles(search)
    yield Listed(run.begin(candidates))

    while candidates:
        counts = counter.count(candidates)  # how many minimal_occurrences each one has
        yield Counted(run.record(counts=counts))

        frequent = candidates.where(counts >= limits.min_count, counts)
        yield Filtered(run.record(frequent=frequent))
        if not limits.allows(frequent.size + 1):
            break

        candidates = bulk_join(frequent)  # join(frequent), done on arrays
        yield Joined(run.begin(candidates))

    result = Episodes(frequent)  # with the shorter ones that they were built from
    yield Finished(run.latest, result)
    return result
