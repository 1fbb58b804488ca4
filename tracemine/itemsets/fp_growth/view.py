"""Views of FP-growth: what goes into a tree, and the tree beside the one it came from."""

import htpy as h

from tracemine.itemsets.conditional.calls import Call
from tracemine.itemsets.conditional.panels import Scene, chip, finds, found_panel
from tracemine.views.itemsets import database_panel
from tracemine.views.panels import Panel, Row, table, view, window
from tracemine.words import braces

from . import steps
from .tree_picture import tree_picture

PAGE = 6


def transactions_panel(call: Call, lit: int | None) -> Panel:
    run, page = call.run, window(call.shape.paths, lit or 0, PAGE)
    rows = [
        Row([str(run.db.tids[t]), steps.along(run, run.rows.row(t), most=5)], lit=t == lit)
        for t in page
    ]
    return Panel("Sorted transactions", table(["tid", "path"], rows, call.shape.paths, page.start))


def base_panel(call: Call, lit: int | None, complete: bool) -> Panel:
    """The conditional pattern base; once it is complete, its infrequent items are struck out."""
    run, base, frequent = call.run, call.rows, set(call.items)

    def row(r: int) -> Row:
        items = base.row(r)
        path = [
            chip(run.names[i], style="dropped" if complete and i not in frequent else "")
            for i in items[-4:]
        ]
        cell = h.fragment["… " * (len(items) > 4), path or h.i["empty"]]
        return Row([cell, int(base.weights[r])], lit=r == lit)

    total, page = len(base) if complete else (lit or 0) + 1, window(len(base), lit or 0, PAGE)
    body = table(["path", "count"], (row(r) for r in page if r < total), total, page.start)
    return Panel(f"Pattern base of {braces(call.prefix, most=3)}", body)


def tree_board(scene: Scene, climbing: bool = False) -> list[Panel]:
    call, row = scene.call, scene.filling
    if not call.parent:
        whole = Panel(call.title, tree_picture(call, inserted=row), wide=not call.run.plain)
        spare = [] if whole.wide else [Panel("Conditional tree", "")]  # so the tree stays put
        return [transactions_panel(call, row), found_panel(scene), whole, *spare]
    outer = tree_picture(call.parent, item=call.item, link=row if climbing else None)
    inner = "" if climbing else tree_picture(call, inserted=row)
    own = scene.counted(call) and finds(scene, call)
    return [
        base_panel(call, row, complete=not climbing),
        found_panel(scene),
        Panel(call.parent.title, [outer, call.depth > 1 and finds(scene, call.parent)]),
        Panel("← " * bool(scene.returned) + call.title, [inner, own]),
    ]


@view.register
def view_ordered(step: steps.Ordered) -> list[Panel]:
    run = step.run
    rows = (Row([str(run.names[i]), run.counts[i]]) for i in window(len(run.names)))
    header = table(["item", "count"], rows, len(run.names))
    return [database_panel(run.db), Panel("Header table", header)]


@view.register
def view_built(step: steps.Built) -> list[Panel]:
    return tree_board(Scene(step.call))


@view.register
def view_climbed(step: steps.Climbed | steps.Inserted) -> list[Panel]:
    return tree_board(Scene(step.call, filling=step.row), isinstance(step, steps.Climbed))
