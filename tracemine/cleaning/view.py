"""Views of cleaning: the baskets and the commonest items, as each step leaves them."""

from collections.abc import Callable

import numpy as np

from tracemine.data.items import Item
from tracemine.data.transactions import Transactions
from tracemine.views.itemsets import database_panel
from tracemine.views.paging import window
from tracemine.views.panels import Panel, Row, State, badge, paged, view
from tracemine.words import listing

from .steps import Dropped, Emptied, Loaded, Respelled


def items_panel(db: Transactions, row: Callable[[Item, int], Row], *headers: str) -> Panel:
    order = np.argsort(-db.item_counts, kind="stable")

    def line(n: int) -> Row:
        return row(db.items[order[n]], int(db.item_counts[order[n]]))

    return Panel("Items, commonest first", paged(["item", "count", *headers], len(order), line))


def first_page(db: Transactions, lit: Callable[[int], bool]) -> Panel:
    """The same baskets at every step, so that a change can be seen."""
    return database_panel(db, list(filter(lit, window(len(db)))), "Baskets")


@view.register
def view_loaded(step: Loaded) -> list[Panel]:
    items = items_panel(step.db, lambda item, count: Row([repr(item), count]))
    return [first_page(step.db, lambda t: False), items]


@view.register
def view_respelled(step: Respelled) -> list[Panel]:
    spellings = step.spellings

    def row(item: Item, count: int) -> Row:
        olds = spellings[item]
        return Row([item, count, listing([*map(repr, olds)], most=3)], lit=len(olds) > 1)

    baskets = first_page(step.db, lambda t: step.db[t] != step.before[t])
    return [baskets, items_panel(step.db, row, "written as")]


@view.register
def view_dropped(step: Dropped) -> list[Panel]:
    def row(item: Item, count: int) -> Row:
        state = State.DROPPED if item in step.unwanted else State.KEPT
        return Row([item, count, badge(state, state)], state)

    baskets = first_page(step.db, lambda t: step.db[t] != step.before[t])
    return [baskets, items_panel(step.before, row, "state")]


@view.register
def view_emptied(step: Emptied) -> list[Panel]:
    def row(item: Item, count: int) -> Row:
        return Row([item, count, count / len(step.db)])

    return [first_page(step.db, lambda t: False), items_panel(step.db, row, "support")]
