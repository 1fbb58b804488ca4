"""The view of `fp_growth`: what goes into a tree, and the tree beside the one it came from."""

import htpy as h

from tracemine.itemsets.conditional.calls import Call
from tracemine.itemsets.conditional.view import BOARDS, Scene, finds, found_panel
from tracemine.views.chips import chip
from tracemine.views.itemsets import database_panel, item_pick, row_pick
from tracemine.views.panels import Panel, Row, paged, view
from tracemine.words import braces

from . import steps
from .tree_picture import tree_picture


def half(title: str, body: h.Node, found: h.Node = None) -> Panel:
    """One of the two pictures across the top, above a line for what has been found in it."""
    return Panel(title, [body, h.div(".tm-legend.tm-found")[found]], wide=True, main=True)


def transactions_panel(call: Call, lit: int | None) -> Panel:
    paths, db = call.database.paths, call.run.db

    def row(t: int) -> Row:
        return Row([str(db.tids[t]), steps.spell_path(paths[t][0], most=10)], pick=row_pick(db, t))

    return Panel("Sorted transactions", paged(["tid", "path"], len(paths), row, lit))


def base_panel(call: Call, lit: int | None, complete: bool) -> Panel:
    """The conditional pattern base; once it is complete, its infrequent items are struck out."""
    base = steps.pattern_base(call)

    def row(r: int) -> list[object]:
        path, count = base[r]
        items = [
            chip(item, style="dropped" if complete and item not in call.frequent else "")
            for item in path[-8:]
        ]
        return [h.fragment["… " * (len(path) > 8), items or h.i["empty"]], count]

    filled = None if complete else (lit or 0) + 1
    body = paged(["path", "count"], len(base), row, lit, filled=filled)
    return Panel(f"Pattern base of {braces(call.prefix, most=3)}", body)


def board(scene: Scene, reading_base: bool = False) -> list[Panel]:
    call, row = scene.call, scene.filling
    if turn := scene.upcoming:
        source = base_panel(call, None, True) if call.parent else transactions_panel(call, None)
        tree = half(call.title, tree_picture(call, child=turn, unread=True))
        return [source, found_panel(scene), tree, half(turn.title, "")]
    if not call.parent:
        whole = half(call.title, tree_picture(call, inserted=row))
        spare = [half("Conditional tree", "")] * call.run.as_lectured  # so the tree stays put
        return [transactions_panel(call, row), found_panel(scene), whole, *spare]
    outer = tree_picture(call.parent, child=call, link=row if reading_base else None)
    inner = "" if reading_base else tree_picture(call, inserted=row)
    small = call.run.as_lectured
    own = small and scene.counted(call) and finds(scene, call)
    return [
        base_panel(call, row, complete=not reading_base),
        found_panel(scene),
        half(call.parent.title, outer, call.depth > 1 and small and finds(scene, call.parent)),
        half("← " * bool(scene.returned) + call.title, inner, own),
    ]


BOARDS["tree"] = board


@view.register
def view_ordered(step: steps.Ordered) -> list[Panel]:
    run, order = step.run, step.run.order

    def row(i: int) -> Row:
        return Row([str(order[i]), run.counts[order[i]]], pick=item_pick(order[i]))

    header = Panel("Header table", paged(["item", "count"], len(order), row), main=True)
    return [database_panel(run.db)._replace(main=True), header]


@view.register
def view_path(step: steps.PrefixPathRead | steps.PathInserted) -> list[Panel]:
    return board(Scene(step.call, filling=step.row), isinstance(step, steps.PrefixPathRead))
