"""The view of `eclat`: the tid-lists of each call in progress."""

from itertools import islice

import htpy as h

from tracemine.data.items import Item
from tracemine.itemsets.conditional.calls import Call
from tracemine.itemsets.conditional.view import (
    BOARDS,
    FEW,
    PAGE,
    Scene,
    cards_panel,
    chip,
    found_panel,
)
from tracemine.views.itemsets import database_panel
from tracemine.views.paging import window
from tracemine.views.panels import Panel, Row, State, table, view
from tracemine.words import ordered

from .steps import TidListed, TidListsIntersected, tids_on

TIDS = 10  # of a list, on show


def tid_lists(scene: Scene, call: Call) -> h.Node:
    """A call's tid-lists, with those lit that are being intersected."""
    db, child, styles = call.run.db, scene.child(call), scene.styles(call)
    items = list(call.candidates if len(call.candidates) <= FEW else call.frequent)
    lit, newest, listed = [], scene.filling or 0, -1  # `listed` has a bit for each tid so far
    if child:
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
        return Row([chip(item, style=style), *[" ".join(names)] * short, length], lit=item in lit)

    headers = ["item", "tids", "count"] if short else ["item", "length"]
    page = window(len(items), items.index(lit[-1]) if lit else 0, PAGE + 1)
    shown = [items[i] for i in page]
    if child and child.item not in shown:
        return table(headers, map(row, [*shown, child.item]), len(items), -1)
    return table(headers, map(row, shown), len(items), page.start)


def board(scene: Scene) -> list[Panel]:
    run, panels = scene.call.run, [found_panel(scene), cards_panel(scene, tid_lists)]
    listing = [] if scene.filling is None or scene.call.parent else [scene.filling]
    if listing or run.as_lectured:
        panels.insert(0, database_panel(run.db, listing, "Horizontal database"))
    return panels


BOARDS["vertical"] = board


@view.register
def view_listed(step: TidListed) -> list[Panel]:
    return board(Scene(step.call, filling=step.t))


@view.register
def view_intersected(step: TidListsIntersected) -> list[Panel]:
    return board(Scene(step.call, filling=step.index))
