"""Pictures of process trees."""

from collections.abc import Iterator
from typing import Any

import htpy as h

from tracemine.data.log import Activity
from tracemine.data.short_names import table_names
from tracemine.views.drawing import Box, curve, node, width_of
from tracemine.views.panels import State, show
from tracemine.views.picks import Pick
from tracemine.words import braces, ordered

from .log_view import names_key
from .net_view import canvas
from .tree import OPERATORS, ProcessTree

Address = tuple[int, ...]  # which child to take at each level
LEVEL, GAP, HEIGHT = 38, 6, 22


def _walk(tree: ProcessTree, address: Address = ()) -> Iterator[tuple[Address, ProcessTree]]:
    """Every node, after its children."""
    for n, child in enumerate(tree.children):
        yield from _walk(child, (*address, n))
    yield address, tree


def _unmined(activities: Any, names: dict[Activity, str]) -> str:
    some = [names[a] for a in activities]
    fits = len(some) < 2 or len("".join(some)) <= 12
    return braces(some) if fits else f"{len(some):,} activities"


def tree_picture(
    tree: ProcessTree, names: dict[Activity, str], lit: Address | None = None
) -> h.Node:
    """The leaves from left to right, and each operator above its children."""
    boxes, lines, nodes, right = dict[Address, Box](), [], [], GAP / 2
    for address, one in _walk(tree):
        label, state, pick = names.get(one.activity, one.label), State.PLAIN, None
        if one.operator and not one.children:  # a sublog that is still to be mined
            label, state = _unmined(one.activity, names), State.OPEN
        elif one.activity is not None:
            state, pick = State.KEPT, Pick(str(one.activity), "item")
        width = max(HEIGHT, width_of(label) + 10)
        below = [boxes[(*address, n)] for n in range(len(one.children))]
        x = (below[0].x + below[-1].x) / 2 if below else right + width / 2
        right += 0 if below else width + GAP
        box = boxes[address] = Box(x, LEVEL * len(address) + HEIGHT / 2 + 3, width, HEIGHT)
        lines += [(box.bottom, child.top) for child in below]
        tip = str(one.activity) if pick else OPERATORS.get(one.operator, "")
        nodes.append(node(box, [label], state, address == lit, tip, pick))
    height = LEVEL * max(map(len, boxes)) + HEIGHT + 6
    return canvas(right, height, "The process tree", curve(*lines), nodes)


OPERATORS_KEY = h.p(".tm-legend.tm-key")[
    " · ".join(f"{sign} {name}" for sign, name in OPERATORS.items())
]


@show.register(ProcessTree)
def show_tree(tree: ProcessTree) -> h.Node:
    names = table_names(tuple(ordered({one.activity for _, one in _walk(tree)} - {None})))
    return h.fragment[tree_picture(tree, names), OPERATORS_KEY, names_key(names)]
