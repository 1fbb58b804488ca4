"""The view of `closed_itemsets` and `maximal_itemsets`: the tree of closures, as it grows."""

import htpy as h

from tracemine.views.drawing import CHAR, Box, clip, curve, drawing, node, text
from tracemine.views.itemsets import database_panel, glue_for, pick_of
from tracemine.views.panels import Panel, Row, State, badge, legend, paged, show, view
from tracemine.words import braces, ordered

from .run import Run, Try
from .steps import Extended, Finished, Paused, Started, Tried

ROW = 32
LABEL = 24  # characters


def fate(run: Run, one: Try, kind: str) -> tuple[State, str]:
    """How an extension ended, if the itemsets of this `kind` are the ones to tick."""
    if not one.new:
        return State.PRUNED, "repeat"
    if not run.limits.allows(len(one.closure)):
        return State.DROPPED, "too large"
    wanted = one.maximal or kind == "closed"
    return State.KEPT if wanted else State.PLAIN, "maximal" if one.maximal else "closed"


def tree_panel(
    run: Run, tried: int, lit: bool = False, finished: bool = False, asked: bool = False
) -> Panel:
    """A first child stands level with its parent, so no node moves when another comes.

    The newest closure may be `lit`, and it is left blank while it is `asked` for.
    """
    root, tries = run.root[0], run.tries[:tried]
    kind = run.kind if finished else "closed"  # a quiz ends by asking which of those are maximal
    items = ordered(root | run.search.itemset(run.root.partners.ranks))
    glue = glue_for(items)
    longest = glue.join(sorted(map(str, items), key=len, reverse=True)[: run.longest])
    width = CHAR * (min(LABEL, max(2, len(longest))) + len(f": {len(run.db)} ✓")) + 10
    gap = CHAR * min(10, max((len(str(item)) for item in items), default=1)) + 26

    def drawn(box: Box, itemset: frozenset, count: int, state: State, lit: bool) -> h.Node:
        name = clip(glue.join(map(str, ordered(itemset))), LABEL) or "{}"
        label, pick = f"{name}: {count} {state.sign}".strip(), pick_of(itemset) if itemset else None
        return node(box, [label], state, lit, braces(itemset), pick)

    boxes = {root: Box(width / 2 + 2, ROW / 2 + 4, width, 22)}
    ticked = run.wanted(run.root)[0] if finished else root and run.limits.allows(len(root))
    state = State.KEPT if ticked else State.PLAIN
    box = boxes[root]
    parts, right = [drawn(box, root, len(run.db), state, False)], float(width)
    for n, one in enumerate(tries, 1):
        parent, here = boxes[one.parent], lit and n == tried
        box = Box(parent.x + width + gap, box.y + ROW * (box is not parent), width, 22)
        if one.new:
            boxes[one.closure] = box
        start, end = (parent.x + width / 2, box.y), (box.x - width / 2, box.y)
        corner = parent.x, box.y
        way = [(start, end)] if box.y == parent.y else [(parent.bottom, corner), (corner, end)]
        parts += [
            curve(*way, style="lit" * here),
            text(end[0] - gap / 2, box.y - 8, f"+{clip(str(one.item), 10)}"),
            node(box, [State.OPEN.sign], State.OPEN, here)
            if here and asked
            else drawn(box, one.closure, one.support, fate(run, one, kind)[0], here),
        ]
        right = max(right, box.x + width / 2)
    picture = drawing(max(right + 4, 440), max(box.y + ROW / 2, 290), "The closures", parts)
    key = legend({State.KEPT: kind, State.PRUNED: "found on an earlier branch"})
    return Panel("Closures, with their counts", [picture, key], main=True)


def batch_panel(step: Tried, lit: int | None) -> Panel:
    def row(i: int) -> Row:
        one = Try.of(step.closures, i)
        cells = [one.name, one.closure, one.support, badge(*fate(step.run, one, step.run.kind))]
        return Row(cells, pick=pick_of(one.closure))

    table = paged(["extension", "closure", "count", ""], len(step.closures), row, lit)
    return Panel(f"Closures: {step.kept:,} {step.run.kind} so far", table, main=True)


@view.register
def view_started(step: Started) -> list[Panel]:
    return [database_panel(step.run.db), tree_panel(step.run, 0)]


@view.register
def view_paused(step: Paused) -> list[Panel]:
    tree = tree_panel(step.run, step.tried, lit=bool(step.upcoming), asked=True)
    return [database_panel(step.run.db), tree]


@view.register
def view_tried(step: Tried) -> list[Panel]:
    run = step.run
    picture = tree_panel(run, step.tried, True) if run.small else batch_panel(step, step.index)
    return [database_panel(run.db, run.db.cover(step.one.closure).tolist()), picture]


@view.register
def view_extended(step: Extended) -> list[Panel]:
    if len(step.closures) == 1:
        return view_tried(step.each(0))
    return [database_panel(step.run.db), batch_panel(step.each(0), None)]


@view.register
def view_finished(step: Finished) -> list[Panel]:
    run, result = step.run, Panel("Result", show(step.result.preview))
    if run.small:
        return [result, tree_panel(run, run.tried, finished=True)]
    return [database_panel(run.db), result]
