"""Views of the directly-follows graph, with counts, waits and the bottleneck."""

from collections.abc import Collection, Mapping

import htpy as h

from tracemine.data.log import spell_case
from tracemine.data.short_names import abbreviator
from tracemine.process.footprint import Pair
from tracemine.views.panels import Panel, Row, paged, show, view
from tracemine.views.picks import Pick

from . import steps
from .picture import Progress, graph_picture
from .questions import EVENTS
from .result import DirectlyFollowsGraph


def board(
    graph: DirectlyFollowsGraph,
    counts: Mapping[Pair, int],
    timed: Collection[Pair] = (),
    lit: Collection[Pair] = (),
    case: int | None = None,
    marked: bool = False,
) -> list[Panel]:
    log, short = graph.log, abbreviator(graph.log.activities)
    room = 1000 if len(log.codes) <= EVENTS else 40  # a log that is asked about is shown whole
    taken = [arc for arc in graph if counts.get(arc)]

    def case_row(c: int) -> list[str]:
        return [str(log.ids[c]), spell_case(short(log[c]), room)]

    def arc_row(n: int) -> Row:
        wait = graph.wait(taken[n], graph.by) if taken[n] in timed else ""
        cells = [" → ".join(short(taken[n])), counts[taken[n]], *[wait] * graph.timed]
        return Row(cells, pick=Pick(" → ".join(map(str, taken[n]))))

    headers = ["arc", "count", *[f"{graph.by} wait"] * graph.timed]
    lit_rows = [n for n, arc in enumerate(taken) if arc in lit]
    cases = len(log) if case is None and counts else 0 if case is None else case + 1
    picture = graph_picture(graph, graph.detail, Progress(cases, counts, timed, lit, marked))
    return [
        Panel("Cases", paged(["case", "activities"], len(log), case_row, case)),
        Panel("Arcs", paged(headers, len(taken), arc_row, lit_rows)),
        Panel("Directly-follows graph", picture, main=True),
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
    return h.fragment[h.p[graph.summary], graph_picture(graph, graph.detail, Progress.whole(graph))]
