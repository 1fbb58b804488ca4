"""Views of cleaning: the baskets and the commonest items, as each step leaves them."""

from collections.abc import Callable

import htpy as h
import numpy as np

from tracemine.data.items import Item
from tracemine.data.transactions import Itemset, Transactions
from tracemine.views.chips import chip
from tracemine.views.itemsets import item_pick, row_pick
from tracemine.views.panels import Panel, Row, State, badge, paged, view
from tracemine.words import listing, ordered

from .steps import Dropped, Emptied, Loaded, Respelled


def items_panel(db: Transactions, row: Callable[[Item, int], Row], *headers: str) -> Panel:
    order = np.argsort(-db.item_counts, kind="stable")

    def line(n: int) -> Row:
        item = db.items[order[n]]
        return row(item, int(db.item_counts[order[n]]))._replace(pick=item_pick(item))

    return Panel("Items, commonest first", paged(["item", "count", *headers], len(order), line))


def baskets_panel(
    before: Transactions,
    after: Callable[[int], Itemset | None] | None = None,
    spell: Callable[[Item], str] = str,
) -> Panel:
    """Each basket, and what a step makes of it: another basket, or None if it goes."""

    def items(basket: Itemset, other: Itemset, style: str, spell: Callable[[Item], str]) -> h.Node:
        names = [chip(spell(x), style="" if x in other else style) for x in ordered(basket)]
        return h.div(".tm-chips")[names or h.i["empty"]]

    def row(t: int) -> Row:
        old, new = before[t], after(t) if after else before[t]
        cells = [str(before.tids[t]), items(old, new or frozenset(), "done", spell)]
        if after:
            cells.append(
                badge(State.DROPPED, "removed") if new is None else items(new, old, "lit", str)
            )
        return Row(cells, pick=row_pick(before, t))

    headers = ["tid", "before", "after"] if after else ["tid", "as recorded"]
    return Panel("Baskets", paged(headers, len(before), row), main=True)


@view.register
def view_loaded(step: Loaded) -> list[Panel]:
    items = items_panel(step.db, lambda item, count: Row([repr(item), count]))
    return [baskets_panel(step.db, spell=repr), items]


@view.register
def view_respelled(step: Respelled) -> list[Panel]:
    spellings = step.spellings

    def row(item: Item, count: int) -> Row:
        olds = spellings[item]
        return Row([item, count, listing([*map(repr, olds)], most=3)], lit=len(olds) > 1)

    baskets = baskets_panel(step.before, step.db.__getitem__, repr)
    return [baskets, items_panel(step.db, row, "written as")]


@view.register
def view_dropped(step: Dropped) -> list[Panel]:
    def row(item: Item, count: int) -> Row:
        state = State.DROPPED if item in step.unwanted else State.KEPT
        return Row([item, count, badge(state, state)], state)

    baskets = baskets_panel(step.before, step.db.__getitem__)
    return [baskets, items_panel(step.before, row, "state")]


@view.register
def view_emptied(step: Emptied) -> list[Panel]:
    def row(item: Item, count: int) -> Row:
        return Row([item, count, count / len(step.db)])

    baskets = baskets_panel(step.before, lambda t: step.before[t] or None)
    return [baskets, items_panel(step.db, row, "support")]
