"""Views of depth-first search and Eclat: the recursion as databases side by side."""

from collections.abc import Sequence

import htpy as h

from tracemine.data.items import Item
from tracemine.itemsets.conditional import steps
from tracemine.itemsets.conditional.calls import Call
from tracemine.itemsets.conditional.panels import Scene, chip, chips, finds, found_panel
from tracemine.itemsets.eclat.steps import Filed, Intersected, Met, Turned
from tracemine.itemsets.fp_growth.view import tree_board
from tracemine.views.itemsets import database_panel
from tracemine.views.panels import Panel, Row, State, table, view, window
from tracemine.words import listing, ordered

CARDS = 4
FEW = 12  # with more items than this, a card leaves out the infrequent ones
PAGE = 7  # so that the ten transactions of the tid-list example are all on show


def tallies(scene: Scene, call: Call) -> dict[Item, int]:
    """The counts of a call's items so far; of many, just the frequent ones."""
    run, db = call.run, call.run.db
    if not call.parent:
        few = len(db.items) <= FEW
        return dict(zip(db.items, db.item_counts.tolist(), strict=True)) if few else call.frequent
    if not scene.counted(call):
        end = call.rows.starts[(scene.filling or 0) + 1]
        held = call.rows.entries[:end]
        items = call.candidates if call.turn <= FEW else call.rows.row(scene.filling or 0)[:FEW]
        return {run.names[item]: int((held == item).sum()) for item in items}
    if call.turn > FEW:
        return call.frequent
    return {run.names[item]: len(call.cover(item)) for item in call.candidates}


def horizontal(scene: Scene, call: Call) -> h.Node:
    """A call's transactions, with those lit that go into the next database."""
    run, rows, child, styles = call.run, call.rows, scene.child(call), scene.styles(call)
    other = "dropped" if scene.counted(call) else ""
    filled = len(rows) if scene.counted(call) else (scene.filling or 0) + 1
    lit: Sequence[int] = [] if scene.counted(call) else [filled - 1]
    if child:
        holders = rows.owners[rows.occurrences(child.item)].tolist()
        lit = holders if scene.counted(child) else [holders[scene.filling or 0]]

    def row(r: int) -> Row:
        names = run.named(rows.row(r))
        if not call.parent:
            names += ordered(run.db[r].difference(names))
        if len(names) > 6:  # keep the item whose turn it is in sight
            stop = max(5, names.index(child.name) + 1) if child and child.name in names else 5
            names = ["…"] * (stop > 5) + names[stop - 5 : stop] + ["…"] * (stop < len(names))
        items = [chip(name, style=styles.get(name, other * (name != "…"))) for name in names]
        return Row([str(run.db.tids[rows.places[r]]), h.fragment[items]], lit=r in lit)

    page = window(len(rows), lit[0] if lit else 0, PAGE if run.plain else 4)
    counts = list(tallies(scene, call).items())
    focus = next((i for i, (name, _) in enumerate(counts) if child and name == child.name), 0)
    some = (counts[i] for i in window(len(counts), focus, 4 + 4 * run.plain))
    return [
        table(["tid", "items"], (row(r) for r in page if r < filled), filled, page.start),
        h.h5["counts"],
        chips((chip(name, n, styles.get(name, other)) for name, n in some), len(counts)),
    ]


def vertical(scene: Scene, call: Call) -> h.Node:
    """A call's tid-lists, with those lit that are being intersected."""
    run, db, child, styles = call.run, call.run.db, scene.child(call), scene.styles(call)
    names, lit, cut = list(call.frequent), [], len(db)
    short = len(db) < 100  # or a card has no room for the tids themselves
    if child:
        lit = [child.name]
        if not scene.counted(child):
            lit.append(run.names[child.candidates[scene.filling or 0]])
    if not scene.counted(call) and call.parent:
        names = run.named(call.candidates[: (scene.filling or 0) + 1])
        lit = names[-1:]
    elif not scene.counted(call):
        lit, cut = ordered(db[scene.filling]), (scene.filling or 0) + 1
        names = list(db.items) if len(db.items) <= FEW else lit
    elif len(call.candidates if call.parent else db.items) <= FEW:
        names = list(tallies(scene, call))

    def row(name: Item) -> Row:
        cover = db.cover(call.prefix | {name})
        count = int(cover.searchsorted(cut))
        tids = [str(db.tids[t]) for t in cover[: min(count, 10)].tolist()]
        style = styles.get(name, "dropped") if scene.counted(call) else ""
        sign = f" {State.DROPPED.sign}" * (style == "dropped")
        held = [" ".join(tids + ["…"] * (count > len(tids)))] * short
        return Row([chip(name, style=style), *held, h.i[f"{count:,}{sign}"]], lit=name in lit)

    headers = ["item", "tids", "count"] if short else ["item", "length"]
    page = window(len(names), names.index(lit[-1]) if lit else 0, PAGE + 1)
    shown = [names[i] for i in page]
    if child and child.name not in shown:
        return table(headers, map(row, [*shown, child.name]), len(names), -1)
    return table(headers, map(row, shown), len(names), page.start)


def card(scene: Scene, call: Call) -> h.Node:
    """One database, and what the calls that it made have handed back so far."""
    handed = call.depth > 0 and scene.reached(call)[0] > call.start + len(call.items)
    free = scene.counted(call) and call.free_items
    leaving = scene.returned and call is scene.call and call.parent
    return h.div(class_=["tm-card", {"current": call is scene.call}])[
        h.h4["← " * bool(leaving), call.title],
        (vertical if call.run.layout == "vertical" else horizontal)(scene, call),
        h.p[f"free: {listing(free, most=3)}"] if free else "",
        handed and [h.h5["handed back"], finds(scene, call, own=False)],
    ]


def board(scene: Scene) -> list[Panel]:
    if scene.call.run.layout == "tree":
        return tree_board(scene)
    stack, db = scene.call.stack, scene.call.run.db
    hidden = f", without the outer {len(stack) - CARDS}" if len(stack) > CARDS else ""
    key = h.p(".tm-legend")[
        chip("its turn", style="lit"),
        chip("done and removed", style="done"),
        chip(f"infrequent {State.DROPPED.sign}", style="dropped"),
    ]
    cards = h.div(".tm-cards")[(card(scene, call) for call in stack[-CARDS:])]
    panels = [found_panel(scene), Panel(f"The recursion{hidden}", [cards, key], wide=True)]
    turning = scene.filling is not None and not scene.call.parent
    if scene.call.run.layout == "vertical" and (turning or scene.call.run.plain):
        panels.insert(0, database_panel(db, [scene.filling or 0] * turning, "Horizontal database"))
    return panels


@view.register
def view_started(step: steps.Started) -> list[Panel]:
    return [database_panel(step.run.db), Panel("Result so far: 0 itemsets", chips([]))]


@view.register
def view_counted(step: steps.Counted | steps.Projected | Turned | Intersected) -> list[Panel]:
    return board(Scene(step.call))


@view.register
def view_copied(step: steps.Copied) -> list[Panel]:
    return board(Scene(step.call, filling=step.row))


@view.register
def view_filed(step: Filed) -> list[Panel]:
    return board(Scene(step.call, filling=step.t))


@view.register
def view_met(step: Met) -> list[Panel]:
    return board(Scene(step.call, filling=step.index))


@view.register
def view_returned(step: steps.Returned) -> list[Panel]:
    return board(Scene(step.call, returned=step.mark))


@view.register
def view_finished(step: steps.Finished) -> list[Panel]:
    return board(Scene(step.call, returned=step.call.run.found.mark))
