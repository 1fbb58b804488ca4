"""A directed graph laid out from left to right, in layers, after Sugiyama."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from statistics import fmean
from typing import Any, NamedTuple

import htpy as h
import numpy as np

from .drawing import WIDTH, Box, Point, arrow, curve

Edge = tuple[Any, Any]
Size = tuple[float, float]
GAP, LANE, MARGIN = 10, 7, 14  # between nodes; for an edge passing through a layer; at the sides
LEAST_GAP = 16  # between layers
TIGHT_GAPS = 5, 11.5  # in a tight layout: what each gap starts from, and their least average
SWEEPS, MOST_LAYERS, MOST_LOOPS = 8, 20, 8


class Bend(NamedTuple):
    """Where edges pass through a layer. Those into one node, or out of one, run as a bundle."""

    tail: Any
    head: Any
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


def layered(
    sizes: Mapping[Any, Size],
    edges: Sequence[Edge],
    joins: Collection[Any] = (),
    room: float = WIDTH,
    bundled: bool = True,
    tight: bool = False,
) -> Layout:
    """Boxes for nodes of these sizes, and routes for the edges.

    The first node is the source. `joins` are the nodes that need all of their inputs to go on.
    Layers spread out to fill the `room`. Unless `bundled`, each edge has a lane to itself.
    A `tight` layout that needs more than its room has layers closer together.
    """
    depth = _depths(list(sizes), edges, set(joins))
    chains = _chains(edges, depth, bundled)
    depth |= {bend: bend.layer for chain in chains.values() for bend in chain[1:-1]}
    layers = [[v for v in depth if depth[v] == d] for d in sorted(set(depth.values()))]
    heights = {v: sizes[v][1] + GAP if v in sizes else LANE for v in depth}
    links = [link for chain in chains.values() for link in pairwise(chain)]
    ys = _arrange(layers, heights, links)

    top = min((ys[v] - heights[v] / 2 for v in ys), default=0)
    widths = [max(sizes.get(v, (0, 0))[0] for v in layer) for layer in layers]
    crowding = len(edges) / max(3, len(layers) / 6)  # many edges need more room to cross in
    base, least = TIGHT_GAPS if tight else (LEAST_GAP, LEAST_GAP)
    least = np.clip(crowding, least, 42)
    gap = float(np.clip((room - 2 * MARGIN - sum(widths)) / max(1, len(widths) - 1), least, 56))
    climbs = [(depth[a], abs(ys[a] - ys[b])) for a, b in links]
    gaps = [base + (gap - base) * share for share in _shares(climbs, len(layers) - 1)]
    lefts = np.cumsum([MARGIN, *np.add(widths, [*gaps, 0][: len(widths)])]).tolist()
    boxes = {
        v: Box(lefts[d] + widths[d] / 2, ys[v] - top, *sizes.get(v, (0, 0)))
        for v, d in depth.items()
    }
    routes = {
        edge: _route(edge, chain, boxes, [widths[depth[v]] for v in chain])
        for edge, chain in chains.items()
    }
    width = max(1, lefts[-1] + MARGIN)
    height = max((boxes[v].y + heights[v] / 2 for v in boxes), default=1)
    linked = Layout(width, height, {v: boxes[v] for v in sizes if v in boxes}, routes)
    return _with_loose(linked, {v: size for v, size in sizes.items() if v not in boxes})


def _shares(climbs: Sequence[tuple[int, float]], count: int) -> list[float]:
    """Each gap's share of the spare room: 1 on average, and more where edges have far to climb."""
    need = [400 + sum(climb for at, climb in set(climbs) if at == d) for d in range(count)]
    return [count * one / sum(need) for one in need]


def _with_loose(layout: Layout, sizes: Mapping[Any, Size]) -> Layout:
    """The layout with nodes that have no edges, in rows underneath."""
    width, height, boxes, routes = layout
    pitch = max((size[1] for size in sizes.values()), default=0) + GAP
    x = limit = max(width, WIDTH / 2)
    for v, size in sizes.items():
        if x + size[0] + GAP > limit:
            x, height = MARGIN, height + pitch
        boxes = boxes | {v: Box(x + size[0] / 2, height - pitch / 2, *size)}
        x += size[0] + GAP
        width = max(width, x)
    return Layout(width, height, boxes, routes)


def _depths(nodes: Sequence[Any], edges: Sequence[Edge], joins: Collection[Any]) -> dict[Any, int]:
    """Each linked node's layer."""
    import networkx as nx

    graph, linked = nx.DiGraph(), {v for edge in edges for v in edge}
    graph.add_nodes_from(v for v in nodes if v in linked)
    graph.add_edges_from(edges)
    depth = _layers(graph, _flow_order(graph, joins), nodes[:1])
    loops = sum(depth[a] > depth[b] for a, b in edges)
    tangled = loops > max(MOST_LOOPS, len(edges) / 8)
    if tangled and max(depth.values()) >= MOST_LAYERS:  # a long tangle: go by distance
        near = nx.shortest_path_length(graph, next(iter(graph)))
        order = sorted(graph, key=lambda v: near.get(v, -1) if graph.out_degree(v) else len(graph))
        depth = _layers(graph, order, nodes[:1])
    return depth


def _flow_order(graph: Any, joins: Collection[Any]) -> list[Any]:
    """The nodes in an order that only the edges which close a loop go against.

    Take a node whose inputs have all been taken. If there is none, enter the earliest loop, at a
    node that has been reached and can go on without its other inputs.
    """
    import networkx as nx

    loops = nx.condensation(graph)
    rank = {loop: n for n, loop in enumerate(nx.topological_sort(loops))}
    waiting = dict(graph.in_degree)

    def urgency(v: Any) -> tuple[Any, ...]:
        unreached = waiting[v] == graph.in_degree(v)
        return (rank[loops.graph["mapping"][v]], unreached, v in joins)

    order = []
    while waiting:
        ready = [v for v, inputs in waiting.items() if not inputs] or [min(waiting, key=urgency)]
        for v in ready:
            order.append(v)
            del waiting[v]
            waiting.update({w: waiting[w] - 1 for w in graph[v] if w in waiting})
    return order


def _layers(graph: Any, order: Sequence[Any], source: Sequence[Any]) -> dict[Any, int]:
    """Each node one layer after its neighbours that come earlier in the order."""
    near = {v: [*graph.pred[v], *graph.succ[v]] for v in graph}
    depth: dict[Any, int] = {}
    for v in order:
        depth[v] = 1 + max((depth[u] for u in near[v] if u in depth), default=-1)
    for v in reversed(order):  # a node with nothing before it moves up to what it leads to
        if v not in source and all(depth[w] > depth[v] for w in near[v]):
            depth[v] = min(depth[w] for w in near[v]) - 1
    used = {d: layer for layer, d in enumerate(sorted(set(depth.values())))}
    return {v: used[depth[v]] for v in graph}


def _chains(
    edges: Sequence[Edge], depth: Mapping[Any, int], bundled: bool
) -> dict[Edge, list[Any]]:
    """Each edge from its left end to its right, with a bend in every layer between."""
    tails, heads = Counter(a for a, _ in edges), Counter(b for _, b in edges)
    chains = {}
    for a, b in edges:
        left, right = sorted((a, b), key=depth.__getitem__)
        tail, head = (a, b) if not bundled else (None, b) if heads[b] >= tails[a] else (a, None)
        bends = (Bend(tail, head, layer) for layer in range(depth[left] + 1, depth[right]))
        chains[a, b] = [left, *bends, right]
    return chains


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
