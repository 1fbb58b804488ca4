"""Views of the inductive miner: a sublog's graph and its cut, the split, and the growing tree."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import htpy as h

from tracemine.data.log import Activity, spell_case
from tracemine.data.short_names import table_names
from tracemine.process.flow_view import Flow, flow
from tracemine.process.footprint import END, START, Pair
from tracemine.process.footprint_view import sign_matrix
from tracemine.process.net_view import Marks, net_picture
from tracemine.process.tree_view import OPERATORS_KEY, tree_picture
from tracemine.views.drawing import drawing, node, width_of
from tracemine.views.panels import Panel, State, paged, view
from tracemine.views.picks import Pick
from tracemine.words import braces, ordered

from . import steps
from .graph import Graph, Part, Sublog

MOST_DRAWN = 8  # activities; a larger graph is a matrix, in which a cut shows as blocks
TINTS = [State.KEPT, State.OPEN, State.PLAIN]  # of the parts, which are numbered too
Names = dict[Activity, str]


def _arc(pair: Pair) -> Pair:
    return START if pair[0] is None else pair[0], END if pair[1] is None else pair[1]


@lru_cache(maxsize=8)
def _layout(graph: Graph, names: tuple[tuple[Activity, str], ...]) -> Flow:
    sizes = {a: (width_of(name) + 34, 22) for a, name in names if a in graph.activities}
    return flow(sizes, [_arc(pair) for pair in graph.counts], {}, room=340)


def graph_picture(graph: Graph, kept: Graph, parts: Sequence[Part], names: Names) -> h.Node:
    """The arcs that are `kept`, with those between two parts lit."""
    number = {a: n for n, part in enumerate(parts, 1) for a in part}
    crossing = [(a, b) for a, b in kept.arcs if number.get(a) != number.get(b)]
    if len(graph.activities) > MOST_DRAWN:

        def sign(a: Activity, b: Activity) -> str:
            return ">" if (a, b) in kept.counts else "✗" if (a, b) in graph.counts else "·"

        order = sorted(ordered(graph.activities), key=lambda a: number.get(a, 0))
        labels = {a: f"{names[a]} ({number[a]})" if parts else names[a] for a in order}
        matrix = sign_matrix(order, sign, crossing, size=30, keyed=False, names=labels)
        starts, ends = (braces(map(names.get, some), 6) for some in (kept.starts, kept.ends))
        key = f"> the column follows the row · ✗ rare · starts {starts} · ends {ends}"
        return [matrix, h.p(".tm-legend.tm-key")[key]]
    layout = _layout(graph, tuple(names.items()))
    arcs = [layout.arrow(_arc(pair), "lit" * (pair in crossing)) for pair in kept.counts]
    nodes = [
        node(
            layout.boxes[a],
            [f"{names[a]} ({number[a]})" if parts else names[a]],
            TINTS[(number.get(a, 0) - 1) % len(TINTS)],
            tip=str(a),
            pick=Pick(str(a), "item"),
        )
        for a in ordered(graph.activities)
    ]
    label = "The directly-follows graph"
    return drawing(max(layout.width, 1), layout.height, label, arcs, nodes, layout.terminals())


def log_panel(title: str, logs: Sequence[Sublog], names: Names) -> Panel:
    """The variants of one sublog, or of several by number."""
    rows = [(n, *variant) for n, log in enumerate(logs, 1) for variant in log.most_common()]
    several = len(logs) > 1

    def row(r: int) -> list[Any]:
        n, case, cases = rows[r]
        return [*[n] * several, cases, spell_case([names[a] for a in case], 40)]

    return Panel(title, paged([*["part"] * several, "cases", "variant"], len(rows), row))


@view.register
def view_mining(step: steps.Mining) -> list[Panel]:
    call, names = step.call, table_names(tuple(ordered(step.call.activities)))
    parts = step.cut.parts if isinstance(step, steps.CutFound | steps.LogSplit) else ()
    sublogs = step.split.sublogs if isinstance(step, steps.Divided) else ()
    graph = graph_picture(step.graph, getattr(step, "kept", step.graph), parts, names)
    tree = tree_picture(call.around(step.tree), names, call.address)
    small = len(call.activities) <= MOST_DRAWN  # or else the graph needs the room
    return [
        log_panel("Split log" if sublogs else "Log", sublogs or [call.log], names),
        Panel("Directly-follows graph", graph, main=True),
        Panel("Process tree", [tree, OPERATORS_KEY], main=small),
    ]


@view.register
def view_net_built(step: steps.NetBuilt) -> list[Panel]:
    net, names = step.net, table_names(step.log.activities)
    return [
        Panel("Process tree", tree_picture(net.tree, names)),
        Panel("Petri net", net_picture(net, Marks({0: 1})), wide=True),
    ]
