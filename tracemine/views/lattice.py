"""The lattice of a few items' subsets."""

import textwrap
from collections.abc import Callable, Collection, Sequence
from itertools import combinations
from typing import Any

import htpy as h

from tracemine.words import braces

from .drawing import CHAR, LINE, WIDTH, Box, clip, curve, drawing, node
from .panels import State

MOST_ITEMS = 6  # 63 nodes, 20 of them abreast
GAP = 24  # between levels
Subset = frozenset[Any]


def lattice(
    items: Sequence[Any],
    describe: Callable[[Subset], tuple[State, str]],
    lit: Collection[Subset] = (),
    sizes: Sequence[int] = (),
) -> h.Node:
    """Subsets by size, each with the state and remark that `describe` gives it.

    Places depend on the items alone, so nodes stay put from step to step.
    """
    boxes: dict[Subset, Box] = {}
    nodes, top = [], 3.0
    for size in sizes or range(1, len(items) + 1):
        level = list(combinations(items, size))
        pitch = min((WIDTH - 4) / len(level), 190)
        labels = [_label(subset, max(6, int((pitch - 8) / CHAR))) for subset in level]
        width = min(pitch - 2, max(46, 10 + CHAR * max(len(x) for label in labels for x in label)))
        pitch = min(pitch, width + 44)
        height = LINE * (1 + max(map(len, labels))) + 4
        for i, (subset, label) in enumerate(zip(map(frozenset, level), labels, strict=True)):
            x = WIDTH / 2 + (i - (len(level) - 1) / 2) * pitch
            boxes[subset] = box = Box(x, top + height / 2, width, height)
            state, remark = describe(subset)
            lines = [*label, f"{state.sign} {remark}".strip()]
            nodes.append(node(box, lines, state, subset in lit, braces(subset)))
        top += height + GAP
    links = [(s - {item}, s) for s in boxes for item in items if item in s and s - {item} in boxes]
    edges = [
        curve(*([boxes[a].bottom, boxes[b].top] for a, b in chosen), style=style)
        for style, chosen in [("faint", links), ("lit", [ab for ab in links if {*ab} <= {*lit}])]
    ]
    return drawing(WIDTH, top - GAP + 3, "The lattice of itemsets", edges, nodes)


def _label(subset: Sequence[Any], room: int) -> list[str]:
    """The items' names, run together if they are letters, on as few lines as fit."""
    names = [clip(str(item), room).replace(" ", "\N{NO-BREAK SPACE}") for item in subset]
    if all(len(name) == 1 and not name.isdigit() for name in names):
        return ["".join(names)]
    if any("\N{NO-BREAK SPACE}" in name for name in names):
        return names
    return textwrap.wrap(" ".join(names), room, break_on_hyphens=False) or [""]
