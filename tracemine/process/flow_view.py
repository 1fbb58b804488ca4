"""A directly-follows graph laid out from the top down, with a lane of its own for every arc."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import htpy as h

from tracemine.views.drawing import Box, Point, arrow, curve, text
from tracemine.views.layers import Size, layered

from .footprint import END, START, Pair, Terminal

LOOP = 22  # how far an arc from a node to itself stands out
ENDS = {START: (48, 18), END: (48, 18)}  # their sizes


class Label(NamedTuple):
    """An arc's label, laid out as a node of its own so that nothing runs over it."""

    arc: Pair


class Flow(NamedTuple):
    width: float
    height: float
    boxes: dict[Any, Box]  # of the nodes, and of each `Label`
    routes: dict[Pair, list[Point]]  # from tail to head

    def arrow(self, arc: Pair, style: str = "") -> h.Node:
        """An arc. One that returns upward is dashed, and has a colour of its own."""
        if arc[0] == arc[1]:
            x, y = self.boxes[arc[0]].x + self.boxes[arc[0]].width / 2, self.boxes[arc[0]].y
            bend = (x + LOOP, y - 16), (x + LOOP, y + 16)
            return arrow((x, y - 5), *bend, (x, y + 5), style=style)
        points = self.routes[arc]
        if points[-1][1] < points[0][1]:
            style += " dashed" + " back" * (style != "lit")
        pieces = [
            [a, (a[0], (a[1] + b[1]) / 2), (b[0], (a[1] + b[1]) / 2), b] if a[0] != b[0] else [a, b]
            for a, b in pairwise(points[:-1])
        ]
        return [curve(*pieces, style=style), arrow(*points[-2:], style=style)]

    def terminals(self) -> h.Node:
        ends = ((self.boxes[end], end.value) for end in Terminal if end in self.boxes)
        return [text(box.x, box.y, f"{'▶■'[name == 'end']} {name}", "strong") for box, name in ends]


def flow(
    sizes: Mapping[Any, Size],
    arcs: Sequence[Pair],
    labels: Mapping[Pair, Size],
    room: float,
    tight: bool = False,
) -> Flow:
    """Arcs point down, except one that would close a circle with those before it."""
    import networkx as nx

    down, chains = nx.DiGraph(), dict[Pair, list[Any]]()
    down.add_nodes_from(node for arc in arcs for node in arc)
    for a, b in (arc for arc in arcs if arc[0] != arc[1]):
        top, bottom = (b, a) if nx.has_path(down, b, a) else (a, b)
        down.add_edge(top, bottom)
        chains[a, b] = [top, *[Label((a, b))] * ((a, b) in labels), bottom]

    # A node with an arc to itself keeps room on both sides, so that it stays in the middle.
    beside = {a: LOOP + labels.get((a, b), (0, 0))[0] for a, b in arcs if a == b}
    sizes = {**ENDS, **sizes} if arcs else sizes
    taken = {v: (width + 2 * beside.get(v, 0), height) for v, (width, height) in sizes.items()}
    taken |= {Label(arc): labels[arc] for arc in chains if arc in labels}
    edges = [edge for chain in chains.values() for edge in pairwise(chain)]
    last = [v for v in down if v is not END and not down.succ[v]]
    edges += [(v, END) for v in last]  # never drawn: they keep the end at the bottom
    turned = {v: size[::-1] for v, size in taken.items()}
    sideways = layered(turned, edges, room=room, bundled=False, tight=tight)

    boxes = {v: Box(at.y, at.x, *sizes.get(v, taken[v])) for v, at in sideways.boxes.items()}
    for a, width in beside.items():
        x = boxes[a].x + (boxes[a].width + LOOP + width) / 2 - 3
        boxes[Label((a, a))] = Box(x, boxes[a].y, *labels.get((a, a), (0, 0)))
    routes = {}
    for arc, chain in chains.items():
        points = [(x, y) for edge in pairwise(chain) for y, x in sideways.routes[edge]]
        routes[arc] = points if chain[0] == arc[0] else points[::-1]
    _fan_out(routes, boxes)
    return Flow(sideways.height, sideways.width, boxes, routes)


def _fan_out(routes: dict[Pair, list[Point]], boxes: Mapping[Any, Box]) -> None:
    """Give each arc its own point on the top or the bottom of a node, in the order of the lanes."""
    sides: dict[tuple[Any, bool], list[tuple[float, list[Point], int]]] = {}
    for arc, points in routes.items():
        for node, end, lane in (arc[0], 0, 2), (arc[1], -1, -3):
            below = points[end][1] > boxes[node].y
            sides.setdefault((node, below), []).append((points[lane][0], points, end))
    for (node, below), ends in sides.items():
        box, pitch = boxes[node], min(14, boxes[node].width / len(ends))
        for n, (_, points, end) in enumerate(sorted(ends, key=lambda one: one[0])):
            x, inner = box.x + pitch * (n - (len(ends) - 1) / 2), -2 if end else 1
            run = max(7 * bool(end), abs(points[inner][1] - points[end][1]))  # room for the head
            points[end] = x, points[end][1]
            points[inner] = x, points[end][1] + (run if below else -run)
