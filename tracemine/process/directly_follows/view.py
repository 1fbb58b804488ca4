"""Views of the directly-follows graph, with counts, waits and the bottleneck."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import htpy as h

from tracemine.data.log import spell_case
from tracemine.process.footprint import Pair
from tracemine.process.log_view import abbreviator, names_key
from tracemine.process.net_view import LabelledLayout, Labels, canvas, fit_labels, label_size
from tracemine.views.drawing import node, text
from tracemine.views.layers import Layout, layered
from tracemine.views.panels import Panel, Row, State, paged, show, view
from tracemine.views.picks import Pick

from . import steps
from .result import DirectlyFollowsGraph

MOST_ARCS = 18


class ArcLabel(NamedTuple):
    """An arc's label, laid out as a node of its own so that nothing runs over it."""

    arc: Pair


@lru_cache(maxsize=8)
def graph_layout(graph: DirectlyFollowsGraph) -> tuple[list[Pair], LabelledLayout]:
    """The commonest arcs and the bottleneck, and where they go."""
    arcs = [arc for n, arc in enumerate(graph) if n < MOST_ARCS or arc == graph.bottleneck]
    ends, log = {activity for arc in arcs for activity in arc}, graph.log
    order = [*(a for variant in log.variants[:1] for a in variant.activities), *log.activities]
    shown = [a for a in dict.fromkeys(order) if a in ends or len(arcs) == len(graph)]
    edges = [edge for a, b in arcs for edge in [(a, ArcLabel((a, b))), (ArcLabel((a, b)), b)]]

    def lay_out(labels: Labels) -> Layout:
        sizes: dict[Any, Any] = {a: label_size(labels[a]) for a in shown}
        sizes |= {ArcLabel(arc): (46, 50 if arc == graph.bottleneck else 30) for arc in arcs}
        return layered(sizes, edges)

    return arcs, fit_labels(shown, lay_out)


def graph_picture(
    graph: DirectlyFollowsGraph,
    counts: Mapping[Pair, int],
    timed: Collection[Pair] = (),
    lit: Collection[Pair] = (),
    marked: bool = False,
) -> h.Node:
    """The arcs taken so far with these counts, and those that are `timed` with their waits."""
    arcs, (layout, labels, names) = graph_layout(graph)
    lines, tags = [], []
    for arc in (arc for arc in arcs if counts.get(arc)):
        (a, b), label = arc, ArcLabel(arc)
        box = layout.boxes[label]._replace(height=30)
        style = "lit" if arc in lit else "heavy" * (2 * counts[arc] > graph[graph.pairs[0]])
        lines += [layout.arrow((a, label), style, head=False), layout.arrow((label, b), style)]
        pick = Pick(f"{a} → {b}")
        words = [f"{counts[arc]:,}×", *([graph.wait(arc, "mean")] if arc in timed else [])]
        if marked and arc == graph.bottleneck:
            tags += [
                node(box, words, State.DROPPED, lit=True, pick=pick),
                text(box.x, box.top[1] - 8, "bottleneck", "small missing halo"),
            ]
        else:
            tags.append(h.Element("g")(".bare")[node(box, words, lit=arc in lit, pick=pick)])
    boxes = [node(layout.boxes[a], labels[a], tip=str(a)) for a in labels]
    part = f" Only {len(arcs)} of {len(graph):,} arcs are drawn." * (len(arcs) < len(graph))
    remark = f"Each arc has its count{' and its mean wait' * bool(timed)}.{part}"
    picture = canvas(layout, "The directly-follows graph", lines, tags, boxes)
    return [picture, names_key(names), h.p(".tm-legend.tm-key")[remark]]


def board(
    graph: DirectlyFollowsGraph,
    counts: Mapping[Pair, int],
    timed: Collection[Pair] = (),
    lit: Collection[Pair] = (),
    case: int | None = None,
    marked: bool = False,
) -> list[Panel]:
    log, short = graph.log, abbreviator(graph.log.activities)
    taken = [arc for arc in graph if counts.get(arc)]

    def case_row(c: int) -> list[str]:
        return [str(log.ids[c]), spell_case(short(log[c]), 56)]

    def arc_row(n: int) -> Row:
        wait = graph.wait(taken[n], graph.by) if taken[n] in timed else ""
        cells = [" → ".join(short(taken[n])), counts[taken[n]], *[wait] * graph.timed]
        return Row(cells, pick=Pick(" → ".join(map(str, taken[n]))))

    headers = ["arc", "count", *[f"{graph.by} wait"] * graph.timed]
    lit_rows = [n for n, arc in enumerate(taken) if arc in lit]
    picture = graph_picture(graph, counts, timed, lit, marked)
    return [
        Panel("Cases", paged(["case", "activities"], len(log), case_row, case)),
        Panel("Arcs", paged(headers, len(taken), arc_row, lit_rows)),
        Panel("Directly-follows graph", picture, wide=True),
    ]


@view.register
def view_nodes_added(step: steps.NodesAdded) -> list[Panel]:
    return board(step.graph, {})


@view.register
def view_case_read(step: steps.CaseRead) -> list[Panel]:
    graph, stop = step.graph, step.graph.log.starts[step.case + 1]
    counts = {arc: int(events.searchsorted(stop)) for arc, events in graph.events.items()}
    return board(graph, counts, lit={arc for arc, _ in step.taken}, case=step.case)


@view.register
def view_arcs_counted(step: steps.ArcsCounted) -> list[Panel]:
    return board(step.graph, step.graph)


@view.register
def view_arc_timed(step: steps.ArcTimed) -> list[Panel]:
    timed = step.graph.pairs[: step.index + 1]
    return board(step.graph, step.graph, timed, timed[-1:])


@view.register
def view_waits_summarised(step: steps.WaitsSummarised) -> list[Panel]:
    return board(step.graph, step.graph, step.graph.waits)


@view.register
def view_bottleneck_found(step: steps.BottleneckFound) -> list[Panel]:
    return board(step.graph, step.graph, step.graph.waits, [step.arc], marked=True)


@show.register(DirectlyFollowsGraph)
def show_graph(graph: DirectlyFollowsGraph) -> h.Node:
    lit = [graph.bottleneck] if graph.bottleneck else []
    return h.fragment[h.p[graph.summary], graph_picture(graph, graph, graph.waits, lit, True)]
