"""The view of `eclat`: the tid-lists of each call in progress."""

from itertools import islice

import htpy as h

from tracemine.data.items import Item
from tracemine.data.transactions import Transactions
from tracemine.itemsets.conditional.calls import Call
from tracemine.itemsets.conditional.view import (
    BOARDS,
    FEW,
    PAGE,
    Scene,
    cards_panel,
    found_panel,
)
from tracemine.views.chips import chip
from tracemine.views.itemsets import database_panel, item_pick
from tracemine.views.paging import page_of
from tracemine.views.panels import Panel, Row, State, table, view
from tracemine.words import ordered

from .steps import TidListed, TidListsIntersected, tids_on

TIDS = 10  # of a list, on show
ALIGNED = 12  # up to this many transactions, each tid has a column


def in_columns(db: Transactions, tids: int) -> h.Renderable:
    """A tid-list with a gap for each tid that it lacks."""
    width = f"--tid: {max(len(str(tid)) for tid in db.tids) * 0.65 + 0.7:.1f}em"
    names = (str(tid) if tids >> t & 1 else "" for t, tid in enumerate(db.tids))
    return h.div(style=f"{width}; white-space: nowrap")[(h.span(".tm-tid")[x] for x in names)]


def tid_lists(scene: Scene, call: Call) -> h.Node:
    """A call's tid-lists, with those lit that are being intersected."""
    db, child, styles = call.run.db, scene.child(call), scene.styles(call)
    items = list(call.candidates if len(call.candidates) <= FEW else call.frequent)
    lit, newest, listed = [], scene.filling or 0, -1  # `listed` has a bit for each tid so far
    if scene.upcoming:
        lit = [] if child else [scene.upcoming.item]
    elif child:
        lit = [child.item] if scene.counted(child) else [child.item, child.candidates[newest]]
    elif not scene.counted(call) and call.parent:
        items = list(call.candidates[: newest + 1])
        lit = items[-1:]
    elif not scene.counted(call):
        lit, listed = ordered(db[newest]), (2 << newest) - 1
        items = items if len(call.candidates) <= FEW else lit
    short = len(db) < 100  # or a card has no room for the tids themselves

    def row(item: Item) -> Row:
        tids = call.database[item] & listed
        count = tids.bit_count()
        names = [*map(str, islice(tids_on(call, tids), TIDS)), *["…"] * (count > TIDS)]
        style = styles.get(item, "dropped") if scene.counted(call) else ""
        length = h.i[f"{count:,}" + f" {State.DROPPED.sign}" * (style == "dropped")]
        listing = in_columns(db, tids) if len(db) <= ALIGNED else " ".join(names)
        cells = [chip(item, style=style), *[listing] * short, length]
        return Row(cells, lit=item in lit, pick=item_pick(item) if scene.goes_on_in(call) else None)

    headers = ["item", "tids", ""] if short else ["item", "length"]
    page = page_of(len(items), items.index(lit[-1]) if lit else 0, PAGE)
    shown = [items[i] for i in page.places]
    if child and child.item not in shown:  # the list that each of the others is intersected with
        shown.append(child.item)
    return [table(headers, map(row, shown)), page.pager()]


def board(scene: Scene) -> list[Panel]:
    db = scene.call.run.db
    cards = cards_panel(scene, tid_lists, "aligned" if len(db) <= ALIGNED else "")
    if scene.filling is None or scene.call.parent:
        return [found_panel(scene), cards]
    return [database_panel(db, [scene.filling], "Horizontal database"), cards]


BOARDS["vertical"] = board


@view.register
def view_listed(step: TidListed) -> list[Panel]:
    return board(Scene(step.call, filling=step.t))


@view.register
def view_intersected(step: TidListsIntersected) -> list[Panel]:
    return board(Scene(step.call, filling=step.index))
