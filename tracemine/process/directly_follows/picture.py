"""The picture of a directly-follows graph, in more or less detail."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

import htpy as h

from tracemine.process.flow_view import Flow, Label, flow
from tracemine.process.footprint import Pair
from tracemine.process.net_view import MOST_ARCS, Labels, canvas, full_labels, label_size
from tracemine.views.drawing import Box, drawing, node, width_of
from tracemine.views.paging import in_frame
from tracemine.views.panels import State
from tracemine.views.picks import Pick

from .result import Detail, DirectlyFollowsGraph
from .simplify import Map, simplify, terminal_arcs

LOW = 320  # the height that a quiz can show on a laptop
SCREEN = 500  # and the height beside the sliders

Place = Literal["player", "sliders", "page"]  # where a map is shown


class Progress(NamedTuple):
    """How much of the graph is known."""

    cases: int  # read so far
    counts: Mapping[Pair, int]
    timed: Collection[Pair] = ()  # the arcs whose waits are summed up
    lit: Collection[Pair] = ()
    marked: bool = False  # whether the bottleneck is

    @classmethod
    def whole(cls, graph: DirectlyFollowsGraph) -> "Progress":
        lit = [graph.bottleneck] if graph.bottleneck else []
        return cls(len(graph.log), graph, graph.waits, lit, True)


def _words(
    graph: DirectlyFollowsGraph, arc: Pair, count: int, timed: bool, marked: bool
) -> list[str]:
    unit = " units" * (not graph.dated)
    wait = f" · {graph.by} {graph.wait(arc, graph.by)}{unit}" if timed else ""
    return [f"{count:,}×{wait}", *["bottleneck"] * (marked and arc == graph.bottleneck)]


def _size(words: list[str]) -> tuple[float, float]:
    return max(map(width_of, words)) + 6 + 10 * len(words[1:]), 16 * len(words)


@lru_cache(maxsize=8)
def _layout(
    graph: DirectlyFollowsGraph, detail: Detail, place: Place
) -> tuple[Map, Labels, Flow | None]:
    """To keep low in a player, the arcs of the start and the end go without labels."""
    shown = simplify(graph, detail)
    names = full_labels(shown.activities, across=26)
    if len(shown.arcs) > MOST_ARCS:
        return shown, names, None
    counts = {**terminal_arcs(graph.log, len(graph.log)), **dict(graph)}
    labels = {
        arc: _size(_words(graph, arc, counts[arc], arc in graph.waits, True))
        for arc in shown.arcs
        if arc in graph.events or place != "player"
    }
    sizes = {a: (label_size(lines)[0] + 8, 14 * len(lines) + 8) for a, lines in names.items()}
    room = {"player": LOW, "sliders": SCREEN, "page": 54 * len(shown.arcs)}[place]
    return shown, names, flow(sizes, shown.arcs, labels, room, tight=place == "sliders")


def graph_picture(graph: DirectlyFollowsGraph, detail: Detail, known: Progress) -> h.Node:
    return map_and_key(graph, detail, known, "player" if in_frame() else "page")


def map_and_key(
    graph: DirectlyFollowsGraph, detail: Detail, known: Progress, place: Place
) -> tuple[h.Node, h.Node]:
    shown, names, layout = _layout(graph, detail, place)
    if not layout:
        return h.p[f"{len(shown.arcs):,} arcs are too many to draw. Lower activities or paths."], ""
    counts = {**terminal_arcs(graph.log, known.cases), **dict(known.counts)}
    busiest, arcs = max(graph.values(), default=0), []
    for arc in sorted(filter(counts.get, shown.arcs), key=known.lit.__contains__):
        lit, real = arc in known.lit, arc in graph.events  # or else it has the start or the end
        style = "lit" if lit else "heavy" * (2 * counts[arc] > busiest) if real else "faint"
        words = _words(graph, arc, counts[arc], arc in known.timed, known.marked)
        state = State.DROPPED if words[1:] else State.PLAIN
        name = f"{arc[0]} → {arc[1]}" if real else ""
        # The room kept for a label would tell which arc is going to be the bottleneck.
        box = (at := layout.boxes.get(Label(arc))) and Box(at.x, at.y, *_size(words))
        tag = box and node(box, words, state, lit, name, Pick(name) if real else None)
        arcs.append(h.Element("g")(".arc.bare")[layout.arrow(arc, style), tag])
    nodes = {a: node(layout.boxes[a], lines, tip=str(a)) for a, lines in names.items()}
    ends = {a for arc in known.lit for a in arc}  # which the player scrolls to, with their arcs
    boxes = [h.Element("g")(".followed")[box] if a in ends else box for a, box in nodes.items()]
    boxes.append(layout.terminals())
    draw = drawing if place == "sliders" else canvas
    picture = draw(layout.width, layout.height, "The directly-follows graph", arcs, boxes)
    wait = f" and its {graph.by} wait" * bool(known.timed)
    key = f"Each arc has its count{wait}. Dashed arcs go back up."
    return picture, h.p(".tm-legend.tm-key")[key, place != "sliders" and _left_out(graph, shown)]


def drawn(graph: DirectlyFollowsGraph, shown: Map) -> tuple[str, str]:
    """How many of the activities, and of the arcs between them, a map has."""
    arcs, nodes = sum(arc in graph.events for arc in shown.arcs), len(graph.log.activities)
    return f"{len(shown.activities):,} of {nodes:,}", f"{arcs:,} of {len(graph):,}"


def _left_out(graph: DirectlyFollowsGraph, shown: Map) -> str:
    if {*shown.arcs} >= {*graph} and len(shown.activities) == len(graph.log.activities):
        return ""
    nodes, arcs = drawn(graph, shown)
    return f" Drawn: {nodes} activities and {arcs} arcs; set activities= and paths= for more."
