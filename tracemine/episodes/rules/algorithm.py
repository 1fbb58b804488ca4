"""Episode rules (Mannila, Toivonen & Verkamo, 1997): where a part occurs, so does the whole.

After WinEpi, a rule's confidence is the whole's count over the part's, since every window with the
whole has the part. After MinEpi, it is the share of the part's occurrences that lead to the whole.
"""

from collections.abc import Collection, Iterator
from typing import Any

from tracemine.episodes.result import Episodes
from tracemine.episodes.timeline import Episode
from tracemine.episodes.winepi.algorithm import sub_episodes
from tracemine.mining.limits import MAX_PATTERNS, reaches
from tracemine.mining.part_rules import PartsTried, Taken
from tracemine.tracing import Steps, algorithm

from .confidence import Measure, as_episodes
from .steps import EpisodeRuleRun, EpisodeRules, Finished, Started

PSEUDOCODE = """
for each frequent episode W:          # start take
  for each sub-episode P of W:        # try
    conf = of the places with P,      # try judge
      the share with W too            # try judge
    keep P ⇒ W if conf ≥ minconf      # try judge
return the rules                      # return
"""
BORROWED = (sub_episodes,)  # shown below


def proper_parts(whole: Episode, prefixes_only: bool) -> Iterator[Episode]:
    """What is left when one event or more is taken out, the longest first."""
    parts = [whole]
    while len(parts[0]) > 1:
        shorter = [parts[0][:-1]] if prefixes_only else [s for p in parts for s in sub_episodes(p)]
        parts = list(dict.fromkeys(shorter))  # each one once
        yield from parts


def leading_to(whole: Collection[tuple[int, int]], starts: Collection[int], window: int) -> int:
    """For MinEpi: of the windows that open where the part starts, how many hold the whole.

    `whole` has the first and last time of each minimal occurrence of the whole.
    """
    return sum(any(s <= first and last < s + window for first, last in whole) for s in starts)


@algorithm(PSEUDOCODE, episodes=as_episodes)
def episode_rules(
    episodes: Episodes,
    *,
    min_confidence: float,
    part_window: Any = None,
    prefixes_only: bool = False,
    max_patterns: int = MAX_PATTERNS,
) -> Steps[EpisodeRules]:
    """The rules part ⇒ whole among the episodes of `winepi` or `minepi`.

    For MinEpi, the part must occur within `part_window`, by default the window of the whole.

    >>> from tracemine import minepi
    >>> episode_rules(minepi("abcabca", window=2, min_count=2), min_confidence=1).result.rules
    [(('b',), ('b', 'c')), (('c',), ('c', 'a'))]
    """
    measure = Measure(episodes, part_window, prefixes_only)
    run = EpisodeRuleRun(measure, min_confidence, max_patterns, proper_parts, leading_to)
    yield Started(run)

    for whole in (episode for episode in episodes if len(episode) > 1):
        parts = run.parts(whole)  # its proper_parts, unless they are far too many
        yield Taken(run, whole, parts)
        # Part i occurs alone[i] times, and both[i] of those come with the whole.
        both, alone = measure.counts(whole, parts)
        # A rule is strong if both[i] / alone[i] ≥ min_confidence.
        strong = [i for i, n in enumerate(alone) if n and reaches(both[i], n, run.min_confidence)]
        yield PartsTried(run, run.record(whole, parts, both, alone, strong))

    result = EpisodeRules(run, episodes.total)
    yield Finished(result)
    return result
