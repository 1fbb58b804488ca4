"""Where nodes go."""

from collections.abc import Hashable, Mapping, Sequence
from typing import TypeVar

N = TypeVar("N", bound=Hashable)


def tree_layout(root: N, children: Mapping[N, Sequence[N]]) -> dict[N, tuple[float, int]]:
    """Each node's column and depth: a column to a leaf, and parents centred above their children.

    >>> tree_layout("r", {"r": "ab"})
    {'a': (0, 1), 'b': (1, 1), 'r': (0.5, 0)}
    """
    places: dict[N, tuple[float, int]] = {}
    stack, leaves = [(root, 0)], 0
    while stack:
        node, depth = stack[-1]
        below = children.get(node, ())
        if below and below[0] not in places:
            stack += [(child, depth + 1) for child in reversed(below)]
            continue
        column = (places[below[0]][0] + places[below[-1]][0]) / 2 if below else leaves
        places[stack.pop()[0]] = column, depth
        leaves += not below
    return places
