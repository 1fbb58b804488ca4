"""Alpha's maximal pairs, found without trying subsets.

Give each activity a left and a right copy. Link two copies on the same side if their activities
are in #, and a left copy to a right one if they are in →. A maximal pair is then a maximal clique
with members on both sides.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np

from tracemine.data.log import Activity
from tracemine.errors import TooManyPatterns
from tracemine.process.footprint import Footprint

Sides = tuple[frozenset[Activity], frozenset[Activity]]


class Flaw(NamedTuple):
    """A cell of the footprint that keeps two sets from being a pair."""

    a: Activity
    b: Activity
    needed: str  # the sign that it would have to hold


def maximal_pairs(footprint: Footprint, most: int) -> list[Sides]:
    """The pairs (A, B) with a → b across and # within, to which no activity can be added."""
    cliques = set()
    for clique in _two_sided_cliques(footprint):
        cliques.add(tuple(sorted(clique)))
        if len(cliques) > most:
            raise TooManyPatterns(
                f"This log needs more than {most:,} places. Keep to its commonest variants or "
                "activities, or allow more with max_places=."
            )
    names, n = footprint.activities, len(footprint.activities)
    codes = sorted(([a for a in c if a < n], [b - n for b in c if b >= n]) for c in cliques)
    return [(frozenset(names[a] for a in x), frozenset(names[b] for b in y)) for x, y in codes]


def _two_sided_cliques(footprint: Footprint) -> Iterator[Sequence[int]]:
    """Each such clique, maybe more than once. Of n activities, a has the copies a and n + a."""
    import networkx as nx

    follows, n = footprint.follows, len(footprint.activities)
    apart = ~(follows | follows.T)
    usable = np.outer(apart.diagonal(), apart.diagonal())  # a # a must hold too
    apart, causes = apart & usable, follows & ~follows.T & usable
    linked = np.block([[apart, causes], [causes.T, apart]])

    # Cliques on one side alone can be far too many to list, so look only around each a → b.
    around = (linked[a] & linked[n + b] for a, b in np.argwhere(causes).tolist())
    for copies in {tuple(both.nonzero()[0].tolist()) for both in around}:
        edges = [pair for pair in combinations(copies, 2) if linked[pair]]
        if len(edges) == comb(len(copies), 2):  # usually they are one clique
            yield copies
        else:
            yield from nx.find_cliques(nx.from_edgelist(edges))
