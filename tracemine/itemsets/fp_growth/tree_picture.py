"""An FP-tree with its header table and node links."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import pairwise

import htpy as h
import numpy as np

from tracemine.data.arrays import Array
from tracemine.itemsets.conditional.calls import Call
from tracemine.views.drawing import CHAR, Box, arrow, clip, curve, drawing, node, text
from tracemine.views.layout import tree_layout
from tracemine.views.panels import State, window

from .tree import ROOT, Tree

WHOLE = 40  # nodes; of a larger tree, a few branches are shown
LEAVES = 9
DEPTH = 7
BRANCHES = 3
WIDTH = 425  # two fit abreast
LEVEL = 42
HEADER = 24
Path = list[int]


def branches(tree: Tree, rows: Sequence[int], focus: int | None, item: int | None) -> list[Path]:
    """The paths to draw: all; or else a few rows' as far as an item; or else the heaviest."""
    if len(tree) <= WHOLE and tree.height <= DEPTH + 1:
        paths = ending_at(tree, np.flatnonzero(tree.counts))
        if len(paths) <= LEAVES:
            return paths
    if focus is None:
        nodes = np.flatnonzero(tree.counts)
        heaviest = nodes[np.argsort(-tree.counts[nodes], kind="stable")[: 3 * BRANCHES]]
        paths = ending_at(tree, heaviest)[: BRANCHES + 1]
    else:
        paths = [tree.path(rows[i]) for i in window(len(rows), focus, BRANCHES)]
    if item is not None:
        paths = [[n for n in path if tree.rows.entries[n] <= item] for path in paths]
    return [path if len(path) <= DEPTH else path[:2] + path[2 - DEPTH :] for path in paths]


def ending_at(tree: Tree, nodes: Array) -> list[Path]:
    """The paths to those of some nodes that are not above another of them."""
    starts = tree.rows.starts[tree.rows.owners[nodes]]
    paths = [tree.node[start : n + 1].tolist() for start, n in zip(starts, nodes, strict=True)]
    above = {n for path in paths for n in path[:-1]}
    return [path for path in paths if path[-1] not in above]


def tree_picture(
    call: Call, inserted: int | None = None, item: int | None = None, link: int | None = None
) -> h.Node:
    """A call's tree, just after a row went in, or with an item's nodes or one of them lit.

    Places come from the finished tree, so nodes stay put as it grows.
    """
    tree, entries = call.tree, call.tree.rows.entries
    counts = tree.counts if inserted is None else tree.counts_after(inserted + 1)
    rows: Sequence[int] = range(len(tree.rows))
    lit, lit_rows = [], [] if inserted is None else [inserted]
    if item is not None:
        lit = tree.links(item).tolist()
        rows = lit_rows = tree.rows.owners[lit].tolist()
        if link is not None:
            lit, lit_rows = [lit[link]], [rows[link]]
    elif inserted is not None:
        lit = tree.path(inserted)
    paths = branches(tree, rows, inserted if item is None else link or 0, item)
    parents = {b: a for path in paths for a, b in pairwise([ROOT, *path])}
    route = {
        n for r in lit_rows[:WHOLE] for n in tree.path(r) if item is None or entries[n] <= item
    }

    items = sorted({int(entries[n]) for n in parents})
    labels = {i: clip(str(call.run.names[i]), 11) for i in items}
    room = CHAR * max((len(f"{labels[entries[n]]}:{tree.counts[n]}") for n in parents), default=4)
    totals = dict(zip(call.items, call.counts, strict=True))
    heads = {i: f"{labels[i]} {totals[i]:,}" for i in items}
    left = CHAR * max(map(len, heads.values()), default=0) + 14
    boxes = _boxes(parents, left + 22, max(room, 4 * CHAR) + 6)
    header = {i: Box(2 + left / 2, 34 + HEADER * n, left, HEADER - 3) for n, i in enumerate(items)}

    parts = [text(2 + left / 2, 12, "header", "faint") if items else ""]
    present = sorted(n for n in parents if counts[n])
    for i in items:
        chain = [header[i], *(boxes[n] for n in present if entries[n] == i)]
        parts += [
            _link(a, b, "lit dashed" if i == item else "faint dashed") for a, b in pairwise(chain)
        ]
        parts.append(node(header[i], [heads[i]], lit=i == item, tip=str(call.run.names[i])))
    parts += [_edge(tree, boxes, parents[n], n, route) for n in present]
    parts.append(node(boxes[ROOT], ["root"], State.IDLE))
    for n in present:
        state = State.IDLE if item is not None and entries[n] > item else State.PLAIN
        parts.append(node(boxes[n], [f"{labels[entries[n]]}:{counts[n]}"], state, n in lit))

    everything = [*boxes.values(), *header.values()]
    width = max(WIDTH, *(box.x + box.width / 2 + 4 for box in everything))
    height = max(box.y for box in everything) + 18
    there = int((counts > 0).sum())
    part = there > len(present) and h.p(".tm-more")[f"{len(present)} of {there:,} nodes"]
    return [drawing(width, height, f"{call.title}, an FP-tree", parts), part]


def _boxes(parents: dict[int, int], left: float, width: float) -> dict[int, Box]:
    children = defaultdict(list)
    for child in sorted(parents):
        children[parents[child]].append(child)
    places = tree_layout(ROOT, children)
    columns = 1 + max(column for column, _ in places.values())
    pitch = max(width + 10, min(width + 40, (WIDTH - left) / columns))
    return {
        n: Box(left + pitch * (column + 0.5), 14 + LEVEL * depth, width, 21)
        for n, (column, depth) in places.items()
    }


def _edge(tree: Tree, boxes: dict[int, Box], a: int, b: int, route: Collection[int]) -> h.Node:
    """A line from parent to child, with dots where nodes between them are left out."""
    start = tree.rows.starts[tree.rows.owners[b]]
    (x0, y0), (x1, y1) = boxes[a].bottom, boxes[b].top
    direct = a == (tree.node[b - 1] if b > start else ROOT)
    dots = "" if direct else text((x0 + x1) / 2 + 9, (y0 + y1) / 2, "⋮", "strong")
    return [curve([(x0, y0), (x1, y1)], style="lit" if b in route else ""), dots]


def _link(a: Box, b: Box, style: str) -> h.Node:
    """A node link, which sags so as to pass under the nodes in its way."""
    via = (a.x + b.x) / 2, max(a.y, b.y) + min(36, abs(a.x - b.x) / 4)
    return arrow(a.towards(*via), via, b.towards(*via), style=style)
