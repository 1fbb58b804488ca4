"""The view of `hash_tree`: the tree as it grows, and the leaves that the transaction reaches."""

from collections.abc import Mapping

import htpy as h

from tracemine.views.chips import chip, chips
from tracemine.views.drawing import CHAR, LINE, Box, clip, curve, drawing, node, text
from tracemine.views.itemsets import glue_for, pick_of
from tracemine.views.layout import tree_layout
from tracemine.views.panels import Panel, Row, State, legend, paged, view

from .steps import Compared, Hashed, Inserted, Started, Walking, ordinal
from .tree import Items, Node, Path, Run, nodes

MOST = 60  # candidates in a tree that is drawn whole; of more, only the way to the lit node is
STACKED = 6  # of a leaf's candidates
LEVEL, HIGH = 62, LINE + 4
MEANINGS = {State.KEPT: "held", State.DROPPED: "not held", State.IDLE: "not compared"}


def tree_panel(
    run: Run, tree: Node, lit: Path | None, states: Mapping[Items, State], new: Items = ()
) -> Panel:
    whole, way = len(run.candidates) <= MOST, lit or ()

    def shown(root: Node) -> dict[Path, Node]:
        return {p: one for p, one in nodes(root) if whole or p[:-1] == way[: len(p[:-1])]}

    present = shown(tree)
    children: dict[Path, list[Path]] = {}
    for path in filter(None, shown(run.shape) if whole else present):
        children.setdefault(path[:-1], []).append(path)
    places, glue = tree_layout((), children), glue_for(run.items)

    def label(candidate: Items) -> str:
        return clip(glue.join(map(str, candidate)), 22)

    width = CHAR * (max(len(label(x)) for x in run.candidates[:MOST]) + 2) + 8
    boxes = {
        path: Box((width + 8) * (column + 0.5), 14 + LEVEL * depth, width, HIGH)
        for path, (column, depth) in places.items()
    }
    parts = []
    for path, one in present.items():
        box, on_way = boxes[path], lit is not None and path == way[: len(path)]
        if path:
            (x0, y0), (x, y) = boxes[path[:-1]].bottom, box.top
            bend = x, y - 20
            parts += [
                curve([(x0, y0), bend], [bend, (x, y)], style="lit" * on_way),
                text(x + 5, y - 10, str(path[-1] + 1), "start"),
            ]
        if isinstance(one, dict) or not one:
            words = f"{ordinal(len(path) + 1)} item" if one else "empty"
            parts.append(node(box._replace(width=62), [words], lit=path == lit))
            continue
        for n, candidate in enumerate(one[:STACKED]):
            state, here = (
                states.get(candidate, State.PLAIN),
                candidate == new or (path == lit and not new),
            )
            place, pick = box._replace(y=box.y + HIGH * n), pick_of(frozenset(candidate))
            line = f"{label(candidate)} {state.sign}".strip()
            parts.append(node(place, [line], state, here, pick.text, pick))
        if len(one) > STACKED:
            parts.append(text(box.x, box.y + HIGH * STACKED, f"{len(one) - STACKED:,} more"))
    right = max(box.x for box in boxes.values()) + width / 2 + 4
    tallest = max(run.leaf_size, *(len(x) for x in present.values() if isinstance(x, tuple)), 1)
    bottom = max(box.y for box in boxes.values()) + HIGH * min(STACKED + 1, tallest)
    picture = drawing(max(right, 440), max(bottom, 240), "The hash tree", parts)
    title = "Hash tree" if whole else "Hash tree, along one way down"
    return Panel(title, [picture, legend(MEANINGS) if states else ""], main=True)


def hash_panel(run: Run, lit: Items = ()) -> Panel:
    used = sorted({run.hash(item) for item in run.items})

    def row(i: int) -> Row:
        items = run.on_branch(used[i])
        some = [[chip(x, style="lit" * (x in lit)), " "] for x in items[:9]]
        return Row([h.span[some, "…" * (len(items) > 9)], used[i] + 1])

    return Panel("Hash function", paged(["items", "branch"], len(used), row))


def candidates_panel(run: Run, lit: int | None) -> Panel:
    def row(i: int) -> Row:
        return Row([i + 1, itemset := frozenset(run.candidates[i])], pick=pick_of(itemset))

    return Panel("Candidates", paged(["", "items"], len(run.candidates), row, lit))


@view.register
def view_started(step: Started) -> list[Panel]:
    run = step.run
    return [hash_panel(run), candidates_panel(run, None), tree_panel(run, (), None, {})]


@view.register
def view_inserted(step: Inserted) -> list[Panel]:
    run, (_, leaf) = step.run, step.ends
    picture = tree_panel(run, step.tree, leaf, {}, step.candidate)
    return [hash_panel(run, step.candidate), candidates_panel(run, step.index), picture]


@view.register
def view_walking(step: Walking) -> list[Panel]:
    run, way = step.run, step.way if isinstance(step, Hashed | Compared) else ()
    states = dict.fromkeys(run.candidates, State.IDLE) if way or step.visited else {}
    for _, compared, held in run.visits[: step.visited]:
        states |= dict.fromkeys(compared, State.DROPPED) | dict.fromkeys(held, State.KEPT)
    items = chips(
        (chip(x, style="lit" * (x in way)) for x in run.transaction[:MOST]), len(run.transaction)
    )
    picture = tree_panel(run, run.tree, run.path(way) if way else None, states)
    return [hash_panel(run, way[-1:]), Panel("Transaction", items), picture]
