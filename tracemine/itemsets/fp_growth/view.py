"""The view of `fp_growth`: what goes into a tree, and the tree beside the one it came from."""

import htpy as h

from tracemine.itemsets.conditional.calls import Call
from tracemine.itemsets.conditional.view import BOARDS, Scene, chip, finds, found_panel
from tracemine.views.itemsets import database_panel
from tracemine.views.panels import Panel, paged, view
from tracemine.words import braces

from . import steps
from .tree_picture import tree_picture

PAGE = 6


def transactions_panel(call: Call, lit: int | None) -> Panel:
    paths, tids = call.database.paths, call.run.db.tids

    def row(t: int) -> list[str]:
        return [str(tids[t]), steps.spell_path(paths[t][0], most=5)]

    return Panel("Sorted transactions", paged(["tid", "path"], len(paths), row, lit, size=PAGE))


def base_panel(call: Call, lit: int | None, complete: bool) -> Panel:
    """The conditional pattern base; once it is complete, its infrequent items are struck out."""
    base = steps.pattern_base(call)

    def row(r: int) -> list[object]:
        path, count = base[r]
        items = [
            chip(item, style="dropped" if complete and item not in call.frequent else "")
            for item in path[-4:]
        ]
        return [h.fragment["… " * (len(path) > 4), items or h.i["empty"]], count]

    filled = None if complete else (lit or 0) + 1
    body = paged(["path", "count"], len(base), row, lit, size=PAGE, filled=filled)
    return Panel(f"Pattern base of {braces(call.prefix, most=3)}", body)


def board(scene: Scene, reading_base: bool = False) -> list[Panel]:
    call, row = scene.call, scene.filling
    if not call.parent:
        whole = Panel(call.title, tree_picture(call, inserted=row), wide=not call.run.as_lectured)
        spare = [] if whole.wide else [Panel("Conditional tree", "")]  # so the tree stays put
        return [transactions_panel(call, row), found_panel(scene), whole, *spare]
    outer = tree_picture(call.parent, child=call, link=row if reading_base else None)
    inner = "" if reading_base else tree_picture(call, inserted=row)
    own = scene.counted(call) and finds(scene, call)
    return [
        base_panel(call, row, complete=not reading_base),
        found_panel(scene),
        Panel(call.parent.title, [outer, call.depth > 1 and finds(scene, call.parent)], main=True),
        Panel("← " * bool(scene.returned) + call.title, [inner, own]),
    ]


BOARDS["tree"] = board


@view.register
def view_ordered(step: steps.Ordered) -> list[Panel]:
    run, order = step.run, step.run.order
    header = paged(["item", "count"], len(order), lambda i: [str(order[i]), run.counts[order[i]]])
    return [database_panel(run.db), Panel("Header table", header)]


@view.register
def view_path(step: steps.PrefixPathRead | steps.PathInserted) -> list[Panel]:
    return board(Scene(step.call, filling=step.row), isinstance(step, steps.PrefixPathRead))
