"""The level-wise search that WinEpi and MinEpi share. It is Apriori's, for episodes."""

from tracemine.tracing import Steps

from .level import Level, Search, count, join, prune
from .result import Episodes
from .steps import Counted, Filtered, Finished, Joined, Listed, Pruned


def level_wise(search: Search) -> Steps[Episodes]:
    """The frequent episodes, one size at a time."""
    candidates = frequent = Level.singles(search)
    yield Listed(candidates)

    occurrences = search.timeline.singles
    while candidates:
        counted, occurrences = count(candidates, occurrences)
        yield Counted(counted)

        frequent = counted.where(counted.count >= search.limits.min_count)
        yield Filtered(counted, frequent)
        if not search.limits.allows(frequent.size + 1):
            break

        candidates = joined = join(frequent)
        yield Joined(joined)

        # An episode can have more minimal occurrences than a sub-episode that skips its middle.
        if not search.minimal:
            candidates = prune(joined)
            yield Pruned(joined, candidates)

    yield Finished(frequent)
    return Episodes(frequent)
