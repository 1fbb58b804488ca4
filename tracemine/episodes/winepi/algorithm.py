"""WinEpi (Mannila, Toivonen & Verkamo, 1997): the episodes that many windows hold.

A window of length w covers the times s to s + w − 1, and slides along one tick at a time. A serial
episode's events must come in its order; a parallel episode's may come in any. A window that holds
an episode holds all its sub-episodes, so the search can go as Apriori's does.
"""

from collections.abc import Collection, Sequence
from itertools import combinations_with_replacement, product
from typing import Any

from tracemine.data.events import Events
from tracemine.episodes.counting import Counter
from tracemine.episodes.level import Level, Search, bulk_join, bulk_prune
from tracemine.episodes.result import Episodes
from tracemine.episodes.timeline import Episode, Timeline
from tracemine.errors import InputError
from tracemine.mining.level_wise import Filtered, Finished, Joined, Listed, Pruned
from tracemine.mining.limits import MAX_PATTERNS, Limits
from tracemine.tracing import Steps, algorithm
from tracemine.words import ordered

from .steps import Counted, WinEpiRun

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


def match(episode: Episode, window: Sequence[tuple[Any, int]], parallel: bool) -> list[int] | None:
    """Which of a window's (event, time) pairs hold the episode, or None if the window does not."""
    taken: list[int] = []
    for wanted in episode:
        options = [i for i, (event, _) in enumerate(window) if event == wanted and i not in taken]
        if taken and not parallel:  # it must come strictly later than the one before
            options = [i for i in options if window[i][1] > window[taken[-1]][1]]
        if not options:
            return None
        taken.append(options[0])  # the earliest leaves the most room for the rest
    return taken


def join(frequent: Collection[Episode], parallel: bool) -> set[Episode]:
    """Serial ab and bc make abc. Parallel episodes are kept sorted, and ab and ac make abc."""
    if parallel:
        pairs = combinations_with_replacement(ordered(frequent), 2)
        return {a + b[-1:] for a, b in pairs if a[:-1] == b[:-1]}
    return {a + b[-1:] for a, b in product(frequent, repeat=2) if a[1:] == b[:-1]}


def sub_episodes(episode: Episode) -> list[Episode]:
    """What is left when any one event is taken out."""
    return [episode[:i] + episode[i + 1 :] for i in range(len(episode))]


def prune(joined: Collection[Episode], frequent: Collection[Episode]) -> set[Episode]:
    """The joined episodes whose sub-episodes are all frequent."""
    return {episode for episode in joined if all(s in frequent for s in sub_episodes(episode))}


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
    search = Search(timeline, limits)
    run = WinEpiRun(search, match, join, sub_episodes, prune)  # the record that the player shows
    counter = Counter(search)

    candidates = frequent = Level.singles(search)
    yield Listed(run.begin(candidates))

    while candidates:
        counts = counter.count(candidates)  # in how many windows each one has a match
        yield Counted(run.record(counts=counts))

        frequent = candidates.where(counts >= limits.min_count, counts)
        yield Filtered(run.record(frequent=frequent))
        if not limits.allows(frequent.size + 1):
            break

        joined = bulk_join(frequent)  # join(frequent), done on arrays
        yield Joined(run.begin(joined))

        candidates = bulk_prune(joined)  # prune(joined, frequent), likewise
        yield Pruned(run.record(candidates=candidates))

    result = Episodes(frequent)  # with the shorter ones that they were built from
    yield Finished(run.latest, result)
    return result
