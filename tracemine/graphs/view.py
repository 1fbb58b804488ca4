"""Pictures of labelled graphs, with embeddings lit."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import htpy as h
import numpy as np

from tracemine.data.arrays import Array
from tracemine.data.graph_notation import BONDS, Drawn, Labelled, labelled
from tracemine.data.graphs import Graphs
from tracemine.views.drawing import CHAR, WIDTH, Box, clip, curve, drawing, node, rect, text
from tracemine.views.paging import in_frame, page_of
from tracemine.views.panels import show
from tracemine.views.picks import Pick, clickable
from tracemine.words import plural

from .result import Subgraphs

MOST_VERTICES = 45  # of a larger graph, only the part around what is lit
BOND = 52  # the longest that an edge is drawn
Ends = frozenset[int]


class Tile(NamedTuple):
    graph: Labelled
    caption: str = ""
    lit: Collection[Ends] = ()
    also: Collection[Ends] = ()  # lit more softly
    numbers: Mapping[int, int] = {}  # the pattern's vertex that each of these stands for
    ringed: Collection[int] = ()  # the vertices that are lit
    marked: Mapping[Ends, str] = {}  # edges in a style of their own
    absent: bool = False  # whether the pattern is not in it
    pick: Pick | None = None  # what the whole graph stands for
    edge_picks: Mapping[Ends, Pick] = {}
    vertex_picks: Mapping[int, Pick] = {}


@lru_cache(maxsize=256)
def positions(size: int, edges: tuple[tuple[int, int], ...]) -> Array:
    """Points whose distances match those in the graph, lying wide: by stress majorization."""
    far = np.full((size, size), np.inf)
    for u, v in edges:
        far[u, v] = far[v, u] = 1
    np.fill_diagonal(far, 0)
    for via in range(size):
        far = np.minimum(far, far[:, [via]] + far[[via]])
    far[np.isinf(far)] = far[np.isfinite(far)].max() / 2 + 1.5  # between components
    squares = far**2 - (far**2).mean(axis=0)
    values, vectors = np.linalg.eigh((squares.mean(axis=1, keepdims=True) - squares) / 2)
    turn = np.arange(size) * 2.4  # a nudge parts the vertices that symmetry puts on one spot
    points = 0.1 * np.c_[np.cos(turn), np.sin(turn)]
    points[:, :size] += (vectors * np.sqrt(values.clip(0)))[:, ::-1][:, :2]
    weights = np.divide(1, far**2, out=np.zeros_like(far), where=far > 0)
    solve = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, hermitian=True)
    for _ in range(60):
        gaps = np.linalg.norm(points[:, None] - points, axis=2)
        pulls = weights * far / gaps.clip(1e-9)
        points = solve @ (np.diag(pulls.sum(axis=1)) - pulls) @ points
    points = points @ np.linalg.eigh(points.T @ points)[1][:, ::-1]
    return points * np.where(points[0] > 0, -1, 1)


def _near(graph: Labelled, seeds: Sequence[int]) -> list[int]:
    """The vertices to draw: all of a small graph, or else those nearest the seeds."""
    if len(graph.labels) <= MOST_VERTICES:
        return list(range(len(graph.labels)))
    chosen, near = list(seeds) or [0], graph.neighbours()
    for v in chosen:
        chosen += [w for w in near[v] if w not in chosen][: max(0, MOST_VERTICES - len(chosen))]
    return sorted(chosen)


def picture(tile: Tile, frame: Box) -> h.Node:
    """A graph that fits the frame, under its caption."""
    graph, shown = tile.graph, _near(tile.graph, list(tile.numbers))
    place = {v: n for n, v in enumerate(shown)}
    edges = [(u, v, label) for u, v, label in graph.edges if u in place and v in place]
    part = f" ({len(shown)} of {len(graph.labels):,} vertices)" * (len(shown) < len(graph.labels))
    caption = clip(tile.caption + part, int(frame.width / 6.2))
    card = frame._replace(width=frame.width - 6, height=frame.height - 4)
    parts = [rect(card, "card"), text(frame.x, frame.top[1] + 12, caption, "small faint")]
    if not shown:
        return parts
    names = {v: clip(str(graph.labels[v]), 10) for v in shown}
    longest = CHAR * max(map(len, names.values()))
    points = positions(len(shown), tuple((place[u], place[v]) for u, v, _ in edges))
    low, high = points.min(axis=0), points.max(axis=0)
    room = np.array([frame.width - longest - 36, frame.height - 54])
    scale = np.minimum(room / (high - low).clip(0.01), BOND - 14 + max(14, longest))
    scale = np.minimum(scale, 1.5 * scale.min())  # a little stretch uses the frame better
    at = dict(zip(shown, (points - (low + high) / 2) * scale + [frame.x, frame.y + 8], strict=True))
    strokes: dict[str, list[Any]] = {"": [], "also": [], "lit": []}
    words: list[h.Node] = []
    for u, v, label in edges:
        ends = frozenset((u, v))
        style = "lit" if ends in tile.lit else "also" if ends in tile.also else ""
        strokes.setdefault(tile.marked.get(ends, style), []).extend(_strokes(at[u], at[v], label))
        if pick := tile.edge_picks.get(ends):
            words.append(h.Element("g")(clickable(pick))[curve([at[u], at[v]], style="hit")])
        if label not in BONDS and scale.min() >= 22:  # or else there is no room for it
            x, y = (at[u] + at[v]) / 2
            words.append(text(x, y, clip(str(label), 8), "small faint halo edge-label"))
    parts += [[curve(*lines, style=style) for style, lines in strokes.items() if lines], words]
    size, near = float(np.clip(0.62 * scale.min(), 12, 20)), graph.neighbours()
    for v, (x, y) in at.items():
        box = Box(x, y, max(size, CHAR * len(names[v]) + size / 4), size)
        tip = str(graph.labels[v]) * names[v].endswith("…")
        parts.append(
            node(box, [names[v]], lit=v in tile.ringed, tip=tip, pick=tile.vertex_picks.get(v))
        )
        if v in tile.numbers and size > 17 and frame.height > 120:
            dx, dy = _free_corner([at[w] - at[v] for w in near[v] if w in at])
            spot = x + dx * (box.width / 2 + 7), min(y + dy * 16, frame.bottom[1] - 7)
            parts.append(text(*spot, str(tile.numbers[v]), "small halo number"))
    return h.Element("g")(clickable(tile.pick), class_={"tight": size < 17, "absent": tile.absent})[
        parts
    ]


def _free_corner(edges: Sequence[Array]) -> tuple[int, int]:
    """The first corner of a vertex that no edge passes near, or else the top right."""
    corners = [(1, -1), (-1, -1), (1, 1), (-1, 1)]
    free = (c for c in corners if all(edge @ c <= 1.15 * np.hypot(*edge) for edge in edges))
    return next(free, corners[0])


def _strokes(a: Array, b: Array, label: object) -> list[Any]:
    """Two or three lines for a double or triple bond, and one for any other edge."""
    lines = BONDS.index(label) + 1 if label in BONDS else 1
    aside = np.array([a[1] - b[1], b[0] - a[0]]) * 4.4 / max(1e-9, float(np.hypot(*(b - a))))
    shifts = [aside * (n - (lines - 1) / 2) for n in range(lines)]
    return [[(a + shift).tolist(), (b + shift).tolist()] for shift in shifts]


def grid(count: int, width: float, columns: int, height: float) -> list[Box]:
    """Frames of this height, in rows that fill a width."""
    pitch = width / columns
    places = (divmod(n, columns) for n in range(count))
    return [Box((j + 0.5) * pitch, (i + 0.5) * height, pitch, height) for i, j in places]


def gallery(tiles: Sequence[Tile], width: float, columns: int, height: float, label: str) -> h.Node:
    frames, rows = grid(len(tiles), width, columns, height), -(-len(tiles) // columns)
    return drawing(width, max(1, rows * height), label, list(map(picture, tiles, frames)))


def sheet(total: int, tile: Callable[[int], Tile], largest: int) -> h.Node:
    """A page of graphs across the frame. The `largest` has so many vertices."""
    columns, height = (6, 108) if largest <= 7 else (4, 130) if largest <= 14 else (3, 220)
    rows = 3 if not in_frame() else 2 if largest <= 14 else 1
    page = page_of(total, size=columns * rows)
    tiles = list(map(tile, page.places))
    return [gallery(tiles, WIDTH, columns, height, "Graphs") if tiles else "", page.pager("graphs")]


def captioned(caption: str, graph: Labelled) -> str:
    """A caption, then the graph's text if that is short enough to read."""
    return f"{caption}: {graph}" if len(str(graph)) <= 24 else caption


def subgraph_tile(result: Subgraphs, place: int) -> Tile:
    graph = result.search.pattern(result.codes[place])
    return Tile(graph, captioned(f"in {plural(int(result.counts[place]), 'graph')}", graph))


def subgraph_sheet(result: Subgraphs, order: Sequence[int], picks: bool = False) -> h.Node:
    def tile(n: int) -> Tile:
        one = subgraph_tile(result, order[n])
        return one._replace(pick=Pick(str(one.graph))) if picks else one

    return sheet(len(order), tile, 1 + max((len(result.codes[i]) for i in order[:15]), default=0))


def largest_graph(db: Graphs) -> int:
    return int(np.diff(db.starts).max(initial=0))


@show.register(Graphs)
def show_graphs(db: Graphs) -> h.Node:
    def tile(g: int) -> Tile:
        return Tile(db.plain[g], captioned(f"graph {db.ids[g]}", db.plain[g]))

    return h.fragment[h.p[db.summary], sheet(len(db), tile, largest_graph(db))]


@show.register(Subgraphs)
def show_subgraphs(result: Subgraphs) -> h.Node:
    return h.fragment[h.p[result.summary], subgraph_sheet(result, range(len(result)))]


@show.register(Drawn)
def show_drawn(subgraph: Drawn) -> h.Node:
    graph = labelled(subgraph)
    return gallery(
        [Tile(graph, str(graph))], WIDTH / 2, 1, 115 if len(graph.labels) <= 7 else 210, str(graph)
    )
