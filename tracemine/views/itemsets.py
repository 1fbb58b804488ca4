"""Panels that every itemset miner's view uses."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

import numpy as np

from tracemine.data.transactions import Itemset, Transactions
from tracemine.words import braces, ordered, spell

from .lattice import MOST_ITEMS, lattice
from .panels import Panel, Row, State, legend, paged
from .picks import Pick

Describe = Callable[[Itemset], tuple[State, str]]  # an itemset's state, and its count if known

MEANINGS = {
    State.IDLE: "not generated",
    State.OPEN: "candidate",
    State.PRUNED: "pruned",
    State.DROPPED: "infrequent",
    State.KEPT: "frequent",
}


def pick_of(pattern: Any) -> Pick:
    """A pattern as something to click, with none of its items left out."""
    whole = isinstance(pattern, frozenset)
    return Pick(braces(pattern, most=len(pattern)) if whole else spell(pattern))


def database_panel(db: Transactions, lit: Collection[int] = (), title: str = "Database") -> Panel:
    """The page of transactions around the first lit one."""

    def row(t: int) -> Row:
        tid = str(db.tids[t])
        return Row([tid, braces(db[t], most=12)], pick=Pick(tid, "row"))

    return Panel(title, paged(["tid", "items"], len(db), row, lit))


def lattice_panel(
    db: Transactions, describe: Describe, lit: Collection[Itemset], near: Itemset
) -> Panel:
    """The whole lattice if it fits, or else the part just below one itemset."""
    if len(db.items) <= MOST_ITEMS:
        longest = max(len(near), int(np.diff(db.starts).max(initial=0)))  # none longer can occur
        sizes: Sequence[int] = range(1, longest + 1)
        title = "Lattice" if longest == len(db.items) else f"Lattice, up to size {longest}"
        picture = lattice(db.items, describe, lit, sizes) if db.items else ""
    else:
        title = f"Lattice: of {len(db.items):,} items, only the subsets of {braces(near, most=6)}"
        k, items = len(near), ordered(near)
        sizes = range(1, k + 1) if k <= 4 else [k - 1, k]
        picture = lattice(items, describe, lit, sizes) if 0 < k <= 12 else ""
    return Panel(title, [picture, legend(MEANINGS)], wide=True)
