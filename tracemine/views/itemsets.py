"""Panels that every itemset miner's view uses."""

from collections.abc import Callable, Collection, Sequence

import numpy as np

from tracemine.data.transactions import Itemset, Transactions
from tracemine.words import braces, ordered

from .lattice import MOST_ITEMS, lattice
from .paging import ROWS
from .panels import Panel, State, legend, paged

Describe = Callable[[Itemset], tuple[State, str]]  # an itemset's state, and its count if known

MEANINGS = {
    State.IDLE: "not generated",
    State.OPEN: "candidate",
    State.PRUNED: "pruned",
    State.DROPPED: "infrequent",
    State.KEPT: "frequent",
}


def page_size(total: int) -> int:
    """Real items have long names that wrap, so a long table shows fewer rows than a short one."""
    return ROWS if total <= 3 * ROWS else 6


def database_panel(db: Transactions, lit: Collection[int] = (), title: str = "Database") -> Panel:
    """The page of transactions around the first lit one."""

    def row(t: int) -> list[str]:
        return [str(db.tids[t]), braces(db[t], most=7)]

    return Panel(title, paged(["tid", "items"], len(db), row, lit, size=page_size(len(db))))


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
