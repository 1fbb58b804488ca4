"""Views of the directly-follows graph, with counts, waits and the bottleneck."""

from collections.abc import Collection
from functools import lru_cache
from typing import Any, NamedTuple

import htpy as h
import numpy as np

from tracemine.data.arrays import Array
from tracemine.data.log import Activity, spell_case
from tracemine.process.alpha.view import PAGE
from tracemine.process.net_view import Labels, brief, canvas, fitting, key, label_size
from tracemine.views.drawing import node, text
from tracemine.views.layers import Layout, layered
from tracemine.views.panels import Panel, Row, State, show, table, view, window

from . import steps
from .result import Flow

MOST_ARCS = 18


class Tag(NamedTuple):
    """An arc's label, laid out as a node of its own so that nothing runs over it."""

    arc: int


@lru_cache(maxsize=8)
def plan(flow: Flow) -> tuple[list[int], Layout, Labels, dict[Activity, str]]:
    """The commonest arcs and the bottleneck, and where they go."""
    arcs = sorted({*range(len(flow))[:MOST_ARCS], *_slowest(flow)})
    ends = {activity for arc in arcs for activity in flow.pairs[arc]}
    log = flow.log
    order = [*(a for variant in log.variants[:1] for a in variant.activities), *log.activities]
    shown = [a for a in dict.fromkeys(order) if a in ends or len(arcs) == len(flow)]
    edges = [e for n in arcs for e in [(flow.pairs[n][0], Tag(n)), (Tag(n), flow.pairs[n][1])]]

    def lay_out(labels: Labels) -> Layout:
        sizes: dict[Any, Any] = {a: label_size(labels[a]) for a in shown}
        return layered(
            sizes | {Tag(arc): (46, 30 + 20 * (arc in _slowest(flow))) for arc in arcs}, edges
        )

    return arcs, *fitting(shown, lay_out)


def flow_picture(
    flow: Flow, counts: Array, timed: int = 0, lit: Collection[int] = (), marked: bool = False
) -> h.Node:
    """The arcs taken so far with these counts, the first `timed` of them with their waits."""
    arcs, layout, labels, names = plan(flow)
    lines, tags = [], []
    for arc in (arc for arc in arcs if counts[arc]):
        (a, b), box = flow.pairs[arc], layout.boxes[Tag(arc)]._replace(height=30)
        style = "lit" if arc in lit else "heavy" * bool(2 * counts[arc] > flow.counts[0])
        lines += [
            layout.arrow((a, Tag(arc)), style, head=False),
            layout.arrow((Tag(arc), b), style),
        ]
        words = [f"{counts[arc]:,}×", *([flow.wait(arc, "mean")] if arc < timed else [])]
        if marked and (a, b) == flow.bottleneck:
            tags += [
                node(box, words, State.DROPPED, lit=True),
                text(box.x, box.top[1] - 8, "bottleneck", "small missing halo"),
            ]
        else:
            tags.append(h.Element("g")(".bare")[node(box, words, lit=arc in lit)])
    boxes = [node(layout.boxes[a], labels[a], tip=str(a)) for a in labels]
    part = f" Only {len(arcs)} of {len(flow):,} arcs are drawn." * (len(arcs) < len(flow))
    remark = f"Each arc has its count{' and its mean wait' * bool(timed)}.{part}"
    picture = canvas(layout, "The directly-follows graph", lines, tags, boxes)
    return [picture, key(names), h.p(".tm-legend.tm-key")[remark]]


def board(
    flow: Flow,
    counts: Array,
    timed: int = 0,
    lit: Collection[int] = (),
    case: int | None = None,
    marked: bool = False,
) -> list[Panel]:
    log, short = flow.log, brief(flow.log.activities)
    cases = window(len(log), case or 0, PAGE)
    case_rows = (
        Row([str(log.ids[c]), spell_case(short(log[c]), 56)], lit=c == case) for c in cases
    )
    page, rows = window(len(flow), min(lit, default=0), PAGE), []
    for arc in (arc for arc in page if counts[arc]):
        name = " → ".join(short(flow.pairs[arc]))
        wait = [flow.wait(arc, flow.by) if arc < timed else ""] * flow.timed
        rows.append(Row([name, int(counts[arc]), *wait], lit=arc in lit))
    headers = ["arc", "count", *[f"{flow.by} wait"] * flow.timed]
    start = page.start if len(rows) == len(page) else -1
    return [
        Panel("Cases", table(["case", "activities"], case_rows, len(log), cases.start)),
        Panel("Arcs", table(headers, rows, int(np.count_nonzero(counts)), start)),
        Panel("Directly-follows graph", flow_picture(flow, counts, timed, lit, marked), wide=True),
    ]


@view.register
def view_started(step: steps.Started) -> list[Panel]:
    return board(step.flow, 0 * step.flow.counts)


@view.register
def view_walked(step: steps.Walked) -> list[Panel]:
    flow = step.flow
    counts = np.bincount(flow.arcs[: step.hops.stop], minlength=len(flow))
    return board(flow, counts, lit=set(flow.arcs[step.hops].tolist()), case=step.case)


@view.register
def view_counted(step: steps.Counted) -> list[Panel]:
    return board(step.flow, step.flow.counts)


@view.register
def view_measured(step: steps.Measured) -> list[Panel]:
    return board(step.flow, step.flow.counts, step.arc + 1, [step.arc])


@view.register
def view_timed(step: steps.Timed) -> list[Panel]:
    return board(step.flow, step.flow.counts, len(step.flow))


@view.register
def view_marked(step: steps.Marked) -> list[Panel]:
    return board(step.flow, step.flow.counts, len(step.flow), _slowest(step.flow), marked=True)


@show.register(Flow)
def show_flow(flow: Flow) -> h.Node:
    picture = flow_picture(flow, flow.counts, len(flow) * flow.timed, _slowest(flow), marked=True)
    return h.fragment[h.p[flow.summary], picture]


def _slowest(flow: Flow) -> list[int]:
    return [flow.places[flow.bottleneck]] if flow.bottleneck else []
