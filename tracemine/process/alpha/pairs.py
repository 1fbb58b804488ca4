"""Alpha's maximal pairs, found without trying subsets.

Give each activity a left and a right copy. Link two copies on the same side if their activities
are in #, and a left copy to a right one if they are in →. A maximal pair is then a maximal clique
with members on both sides, and Bron and Kerbosch's search lists those. Sets are bits of an int.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from tracemine.data.log import Activity
from tracemine.errors import TooManyPatterns
from tracemine.process.footprint import Footprint

Sides = tuple[frozenset[Activity], frozenset[Activity]]


def maximal_pairs(footprint: Footprint, most: int) -> list[Sides]:
    """The pairs (A, B) with a → b across and # within, to which no activity can be added."""
    cliques = list(islice(_two_sided_cliques(footprint), most + 1))
    if len(cliques) > most:
        raise TooManyPatterns(
            f"This log needs more than {most:,} places. Keep to its commonest variants or "
            "activities, or allow more with max_places=."
        )
    names, n = footprint.activities, len(footprint.activities)
    codes = sorted((list(_members(c & (1 << n) - 1)), list(_members(c >> n))) for c in cliques)
    return [(frozenset(names[a] for a in x), frozenset(names[b] for b in y)) for x, y in codes]


def _two_sided_cliques(footprint: Footprint) -> Iterator[int]:
    follows, n = footprint.follows, len(footprint.activities)
    steady = ~follows.diagonal()  # a # a must hold too, so an activity that repeats joins no pair
    usable = steady[:, None] & steady
    apart, causes = (
        ~(follows | follows.T) & usable & ~np.eye(n, dtype=bool),
        follows & ~follows.T & usable,
    )
    rows = np.packbits(np.block([[apart, causes], [causes.T, apart]]), axis=1, bitorder="little")
    links = [int.from_bytes(row, "little") for row in rows]

    # Each clique is found once, from its first left member a and its first right member b.
    for a, b in np.argwhere(causes).tolist():
        both, earlier = links[a] & links[n + b], (1 << a) - 1 | (1 << b) - 1 << n
        stack = [(1 << a | 1 << n + b, both & ~earlier, both & earlier)]
        while stack:
            clique, open_, done = stack.pop()
            if not open_ | done:
                yield clique
                continue
            pivot = max(_members(open_ | done), key=lambda v: (open_ & links[v]).bit_count())
            for v in _members(open_ & ~links[pivot]):
                stack.append((clique | 1 << v, open_ & links[v], done & links[v]))
                open_, done = open_ & ~(1 << v), done | 1 << v


def _members(bits: int) -> Iterator[int]:
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1
