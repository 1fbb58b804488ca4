"""The view of `depth_first`: the transactions of each call in progress, and their counts."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from functools import lru_cache
from operator import itemgetter

import htpy as h

from tracemine.data.items import Item
from tracemine.data.transactions import Itemset
from tracemine.itemsets.conditional.calls import Call, Counts, Run
from tracemine.itemsets.conditional.view import (
    BOARDS,
    FEW,
    PAGE,
    Scene,
    cards_panel,
    found_panel,
)
from tracemine.views.chips import chip, chips
from tracemine.views.itemsets import item_pick, row_pick
from tracemine.views.paging import page_of
from tracemine.views.panels import Panel, Row, paged, view
from tracemine.words import ordered

from .steps import TransactionCopied


def in_order(run: Run, items: Itemset) -> list[Item]:
    """The frequent items in the order of the search, then the others."""
    return sorted(ordered(items), key=lambda item: run.rank.get(item, len(run.rank)))


@lru_cache(maxsize=2)  # each fine step of a call reads it
def rows_with(call: Call) -> dict[Item, list[int]]:
    found = defaultdict(list)
    for r, (_, row) in enumerate(call.database.rows):
        for item in row:
            found[item].append(r)
    return found


def counts_so_far(scene: Scene, call: Call) -> Counts:
    """The counts of a call's items; of many, just the frequent ones or those of the newest row."""
    few = len(call.candidates) <= FEW
    if scene.counted(call):
        return {x: call.database.counts[x] for x in call.candidates} if few else call.frequent
    last = scene.filling or 0
    items = call.candidates if few else in_order(call.run, call.database.rows[last][1])[:FEW]
    return {item: bisect_right(rows_with(call)[item], last) for item in items}


def transactions(scene: Scene, call: Call) -> h.Node:
    """A call's transactions, with those lit that go into the next database."""
    run, rows, styles = call.run, call.database.rows, scene.styles(call)
    child = None if scene.upcoming else scene.child(call)
    unstyled = "dropped" if scene.counted(call) else ""
    filled = len(rows) if scene.counted(call) else (scene.filling or 0) + 1
    focus = None if scene.counted(call) else filled - 1
    if child and child.database.rows:
        t, _ = child.database.rows[0 if scene.counted(child) else scene.filling]
        focus = bisect_left(rows, t, key=itemgetter(0))

    def row(r: int) -> Row:
        t, items = rows[r]
        names = in_order(run, items)
        copied = bool(child and scene.counted(child) and child.item in items)
        if len(names) > 6:  # keep the item whose turn it is in sight
            stop = max(5, names.index(child.item) + 1) if child and child.item in items else 5
            names = ["…"] * (stop > 5) + names[stop - 5 : stop] + ["…"] * (stop < len(names))
        cell = [chip(name, style=styles.get(name, unstyled * (name != "…"))) for name in names]
        pick = row_pick(run.db, t) if scene.goes_on_in(call) else None
        return Row([str(run.db.tids[t]), h.fragment[cell]], lit=copied, pick=pick)

    counts = list(counts_so_far(scene, call).items())
    turn = next((i for i, (item, _) in enumerate(counts) if child and item == child.item), 0)
    page = page_of(len(counts), turn, PAGE)
    some = (counts[i] for i in page.places)
    return [
        paged(["tid", "items"], len(rows), row, focus, size=PAGE, filled=filled),
        h.h5["counts"],
        chips(chip(x, n, styles.get(x, unstyled), item_pick(x)) for x, n in some),
        page.pager(),
    ]


def board(scene: Scene) -> list[Panel]:
    return [found_panel(scene), cards_panel(scene, transactions)]


BOARDS["horizontal"] = board


@view.register
def view_copied(step: TransactionCopied) -> list[Panel]:
    return board(Scene(step.call, filling=step.row))
