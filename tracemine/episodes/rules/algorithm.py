"""Episode rules (Mannila, Toivonen & Verkamo, 1997): where a part occurs, so does the whole."""

from typing import Any

import numpy as np

from tracemine.episodes.result import Episodes
from tracemine.errors import InputError, TooManyPatterns
from tracemine.mining.limits import MAX_PATTERNS
from tracemine.options import fraction, whole_number
from tracemine.tracing import Steps, algorithm

from .confidence import EpisodeRules, Measure
from .steps import Closed, Opened, Split

PSEUDOCODE = """
for each frequent episode W:          # start
  for each sub-episode P of W:        # split
    conf = of the places with P,      # split judge
      the share with W too            # split judge
    keep P ⇒ W if conf ≥ minconf      # split judge
return the rules                      # return
"""


def _episodes(episodes: Any) -> Episodes:
    if not isinstance(episodes, Episodes):
        raise InputError("episode_rules takes what winepi or minepi returns.")
    return episodes


@algorithm(PSEUDOCODE, episodes=_episodes)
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
    timeline, most = episodes.search.timeline, whole_number("max_patterns", max_patterns)
    width = timeline.window
    if part_window is not None:
        width = timeline.events.clock.width("part_window", part_window)
        if not episodes.search.minimal or width > timeline.window:
            raise InputError("part_window is for minepi's episodes, and at most their window.")
    if prefixes_only and timeline.parallel:
        raise InputError("A parallel episode has no order, and so no prefix. Drop prefixes_only.")
    least = fraction("min_confidence", min_confidence, zero=True)
    measure = Measure(episodes, least, width, prefixes_only)
    yield Opened(measure)

    rules, counts = [], []
    for number, whole in enumerate(episode for episode in episodes if len(episode) > 1):
        parts = measure.parts(whole)
        split = Split(measure, number, whole, parts, *measure.counts(whole, parts))
        yield split
        rules += [(parts[row], whole) for row in np.flatnonzero(split.strong).tolist()]
        counts.append(np.array([split.both, split.alone])[:, split.strong])
        if len(rules) > most:
            raise TooManyPatterns(
                f"There are more than {most:,} rules. Raise min_confidence, mine fewer episodes, "
                "keep to prefixes_only=True, or allow more with max_patterns=."
            )

    result = EpisodeRules(measure, rules, counts)
    yield Closed(result)
    return result
