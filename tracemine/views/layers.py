"""A directed graph laid out from left to right, in layers, after Sugiyama."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from itertools import pairwise
from statistics import fmean
from typing import Any, NamedTuple

import htpy as h
import numpy as np

from .drawing import WIDTH, Box, Point, arrow, curve

Edge = tuple[Any, Any]
Size = tuple[float, float]
GAP, LANE, SWEEPS = 8, 5, 8  # between nodes; the room for an edge that passes through a layer


class Bend(NamedTuple):
    """Where an edge passes through a layer."""

    edge: Edge
    layer: int


class Layout(NamedTuple):
    width: float
    height: float
    boxes: dict[Any, Box]
    routes: dict[Edge, list[Point]]  # from tail to head; pairs of points are level

    def arrow(self, edge: Edge, style: str = "", head: bool = True) -> h.Node:
        """An edge. One that runs backward is dashed."""
        points = self.routes[edge]
        style += " dashed" * (points[-1][0] < points[0][0])
        pieces = [
            [a, ((a[0] + b[0]) / 2, a[1]), ((a[0] + b[0]) / 2, b[1]), b] if a[1] != b[1] else [a, b]
            for a, b in pairwise(points[:-1] if head else points)
        ]
        return [curve(*pieces, style=style), arrow(*points[-2:], style=style) if head else ""]


def layered(sizes: Mapping[Any, Size], edges: Sequence[Edge], gap: float = 22) -> Layout:
    """Boxes for nodes of these sizes, and routes for the edges. The first node is the source."""
    depth = _depths(list(sizes), edges)
    chains = {}
    for edge in edges:
        left, right = sorted(edge, key=depth.__getitem__)
        chains[edge] = [left, *(Bend(edge, d) for d in range(depth[left] + 1, depth[right])), right]
    depth |= {bend: bend.layer for chain in chains.values() for bend in chain[1:-1]}
    layers = [
        [v for v in depth if depth[v] == d] for d in range(max(depth.values(), default=-1) + 1)
    ]
    heights = {v: sizes[v][1] + GAP if v in sizes else LANE for v in depth}
    ys = _arrange(layers, heights, [link for chain in chains.values() for link in pairwise(chain)])

    top = min((ys[v] - heights[v] / 2 for v in ys), default=0)
    widths = [max(sizes.get(v, (0, 0))[0] for v in layer) for layer in layers]
    lefts = np.cumsum([4, *(width + gap for width in widths)]).tolist()
    boxes = {
        v: Box(lefts[d] + widths[d] / 2, ys[v] - top, *sizes.get(v, (0, 0)))
        for v, d in depth.items()
    }
    routes = {
        edge: _route(edge, chain, boxes, [widths[depth[v]] for v in chain])
        for edge, chain in chains.items()
    }
    width = lefts[-1] - gap + 4 if layers else 0
    height = max((boxes[v].y + heights[v] / 2 for v in boxes), default=0)

    loose = [v for v in sizes if v not in boxes]  # with no edges: in rows underneath
    pitch = max((sizes[v][1] for v in loose), default=0) + GAP
    limit = max(width, WIDTH / 2)
    x = limit
    for v in loose:
        if x + sizes[v][0] + GAP > limit:
            x, height = 4, height + pitch
        boxes[v] = Box(x + sizes[v][0] / 2, height - pitch / 2, *sizes[v])
        x += sizes[v][0] + GAP
        width = max(width, x)
    return Layout(max(1, width), max(1, height), {v: boxes[v] for v in sizes}, routes)


def _depths(nodes: Sequence[Hashable], edges: Sequence[Edge]) -> dict[Any, int]:
    """Each linked node's layer. A search from the source decides which edges run backward."""
    import networkx as nx

    graph, linked = nx.DiGraph(), {v for edge in edges for v in edge}
    graph.add_nodes_from(v for v in nodes if v in linked)
    graph.add_edges_from(edges)
    order = list(nx.dfs_postorder_nodes(graph))[::-1]  # only back edges go against it
    depth: dict[Any, int] = {}
    for v in order:
        depth[v] = 1 + max((depth[u] for u in nx.all_neighbors(graph, v) if u in depth), default=-1)
    for v in reversed(order):  # a node that nothing leads to stands just before what it leads to
        if not graph.in_degree(v) and v != nodes[0]:
            depth[v] = min(depth[w] for w in graph[v]) - 1
    used = {d: layer for layer, d in enumerate(sorted(set(depth.values())))}
    return {v: used[depth[v]] for v in graph}


def _arrange(
    layers: list[list[Any]], heights: Mapping[Any, float], links: Sequence[Edge]
) -> dict[Any, float]:
    """Each node's y. Sweeps move it toward its neighbours, which undoes most crossings."""
    before, after = defaultdict(list), defaultdict(list)
    for left, right in links:
        after[left].append(right)
        before[right].append(left)
    ys: dict[Any, float] = dict.fromkeys(heights, 0.0)
    for sweep in range(SWEEPS + 2):
        sides = [before, after] if sweep >= SWEEPS else [after] if sweep % 2 else [before]
        for layer in layers[:: -1 if sweep % 2 else 1]:
            wish = {v: fmean([ys[w] for side in sides for w in side[v]] or [ys[v]]) for v in layer}
            layer.sort(key=wish.__getitem__)
            sizes = np.array([heights[v] for v in layer])
            packed = sizes.cumsum() - sizes / 2
            slack = np.array([wish[v] for v in layer]) - packed
            # Half way between pushing the crowded down and pushing them up.
            fair = (np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]) / 2
            ys.update(zip(layer, (packed + fair).tolist(), strict=True))
    return ys


def _route(
    edge: Edge, chain: list[Any], boxes: Mapping[Any, Box], widths: Sequence[float]
) -> list[Point]:
    backward = chain[0] != edge[0]
    ys = [boxes[v].y for v in chain]
    for end, neighbour in ((0, 1), (-1, -2)):  # edges fan out along the side of a node
        reach = min(boxes[chain[end]].width, boxes[chain[end]].height) / 3
        pull = (boxes[chain[neighbour]].y - ys[end]) / 8 + 6 * backward
        ys[end] += float(np.clip(pull, -reach, reach))
    points = [
        (boxes[v].x + side * w / 2, y)
        for v, w, y in zip(chain, widths, ys, strict=True)
        for side in (-1, 1)
    ]
    first, last = boxes[chain[0]], boxes[chain[-1]]
    points[0], points[-1] = (first.x + first.width / 2, ys[0]), (last.x - last.width / 2, ys[-1])
    if backward:
        points.reverse()
    (x, y), (tip, _) = points[-2:]
    points[-2] = (max(x, tip + 7) if backward else min(x, tip - 7), y)  # a level run for the head
    return points
