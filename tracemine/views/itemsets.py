"""Panels that every itemset miner's view uses."""

from collections.abc import Collection, Sequence
from typing import Any

from tracemine.data.transactions import Transactions
from tracemine.words import braces, spell

from .panels import Panel, Row, State, paged
from .picks import Pick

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


def glue_for(items: Sequence[Any]) -> str:
    """What goes between these items in a node: nothing if they are letters."""
    names = list(map(str, items))
    if all(len(name) == 1 and name.isalpha() for name in names):
        return ""
    return ", " if any(" " in name for name in names) else " "


def item_pick(item: Any) -> Pick:
    return Pick(str(item), "item")


def row_pick(db: Transactions, t: int) -> Pick:
    return Pick(str(db.tids[t]), "row")


def database_panel(db: Transactions, lit: Collection[int] = (), title: str = "Database") -> Panel:
    """The page of transactions around the first lit one."""

    def row(t: int) -> Row:
        return Row([str(db.tids[t]), braces(db[t])], pick=row_pick(db, t))

    return Panel(title, paged(["tid", "items"], len(db), row, lit))
