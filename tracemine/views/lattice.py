"""A lattice: nodes in levels, with only those edges that a step is about.

Levels go down the page as in the textbook or, if one is too wide for that, from left to right.
"""

from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import Any, NamedTuple

import htpy as h

from .drawing import LINE, MAIN, Box, Point, curve, drawing, node, text, width_of
from .panels import State
from .picks import Pick

SQUEEZE = 1.15  # how much wider than its room a lattice can be, and be read once it is scaled
ROW = 18  # from node to node in a column
Boxes = dict[Any, Box]
Edge = tuple[Any, Any]  # the keys of a node, and of one in the next level


class Cell(NamedTuple):
    """A node. Its place depends on the `lines` alone, so it stays put as its state changes."""

    key: Hashable
    lines: Sequence[str]
    state: State
    remark: str  # such as a count
    lit: bool
    pick: Pick | None


Levels = Sequence[Sequence[Cell]]


def lattice(
    levels: Levels,
    edges: Mapping[str, Collection[Edge]],
    label: str,
    remark: str,
    room: Point = MAIN,
    growing: bool = False,
    trails: Mapping[Any, Collection[Edge]] | None = None,
) -> h.Node:
    """Levels of cells, with `edges` by style, where `remark` is the widest that a cell can have.

    A lattice that is still `growing` goes from left to right, and has room for more levels.
    A node's `trails` are edges that show while the pointer is on it.
    """
    least = width_of(f"✓ {remark}")
    widths = [max(least, *(width_of(x) for c in level for x in c.lines)) + 12 for level in levels]
    across = max(len(level) * width for level, width in zip(levels, widths, strict=True))
    if down := not growing and across <= SQUEEZE * room[0]:
        boxes = _in_rows(levels, widths, max(across, 0.8 * room[0]), room[1] / room[0])
    else:
        boxes = _in_columns(levels, least, 0 if growing else room[0])

    def lines(some: Collection[Edge], style: str) -> h.Node:
        drawn = [_edge(boxes[a], boxes[b], down) for a, b in some if a in boxes and b in boxes]
        return curve(*drawn, style=style) if drawn else ""

    parts = [lines(some, style) for style, some in edges.items()]
    for cell in (cell for level in levels for cell in level):
        parts += [
            _node(cell, boxes[cell.key], down),
            lines((trails or {}).get(cell.key, ()), "trail"),
        ]
    right = max(box.x + box.width / 2 for box in boxes.values()) + 3
    bottom = max(box.bottom[1] for box in boxes.values()) + 3
    width, height = (0.8 * room[0], 0.65 * room[1]) if growing else (0, 0)
    return drawing(max(right, width), max(bottom, height), label, parts)


def _in_rows(levels: Levels, widths: Sequence[float], across: float, aspect: float) -> Boxes:
    height = LINE * (1 + max(len(cell.lines) for level in levels for cell in level)) + 5
    gap = (0.76 * aspect * across - height * len(levels)) / max(1, len(levels) - 1)
    boxes = {}
    for depth, (level, width) in enumerate(zip(levels, widths, strict=True)):
        pitch = min(across / len(level), width + 70)
        for i, cell in enumerate(level):
            x = 2 + across / 2 + (i - (len(level) - 1) / 2) * pitch
            y = 3 + height / 2 + depth * (height + min(70, max(16, gap)))
            boxes[cell.key] = Box(x, y, min(pitch - 3, max(46, width + 4)), height)
    return boxes


def _in_columns(levels: Levels, remark: float, across: float) -> Boxes:
    """Columns that spread to fill a width or, with none given, hang from the top left."""
    widths = [max(24, *(width_of(" ".join(c.lines)) for c in row)) + remark + 13 for row in levels]
    gap = min(90, max(30, (across - sum(widths)) / max(1, len(levels) - 1)))
    tall, left, boxes = ROW * max(map(len, levels)), 3.0, {}
    for level, width in zip(levels, widths, strict=True):
        pitch = min(tall / len(level), 2 * ROW) if across else ROW
        top = (tall - pitch * len(level)) / 2 if across else 0
        for i, cell in enumerate(level):
            boxes[cell.key] = Box(left + width / 2, 2 + top + (i + 0.5) * pitch, width, ROW - 2)
        left += width + (gap if across else max(30, 125 - width))
    return boxes


def _edge(a: Box, b: Box, down: bool) -> list[Point]:
    if down:
        return [a.bottom, b.top]
    start, end = a.x + a.width / 2, b.x - b.width / 2
    return [(start, a.y), ((start + end) / 2, a.y), ((start + end) / 2, b.y), (end, b.y)]


def _node(cell: Cell, box: Box, down: bool) -> h.Node:
    remark, tip = f"{cell.state.sign} {cell.remark}".strip(), cell.pick.text if cell.pick else ""
    if down:
        lines = [*cell.lines, remark] if remark else cell.lines
        return node(box, lines, cell.state, cell.lit, tip, cell.pick)
    name = text(box.x - box.width / 2 + 5, box.y, " ".join(cell.lines), "start")
    words = [name, text(box.x + box.width / 2 - 4, box.y, remark, "end")]
    return node(box, [], cell.state, cell.lit, tip, cell.pick, words)
