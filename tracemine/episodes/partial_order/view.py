"""Views of a partial-order episode and the windows that hold it."""

from collections.abc import Callable
from typing import Any

import htpy as h

from tracemine.episodes.timeline import Timeline
from tracemine.episodes.timeline_picture import Track, timeline_drawing
from tracemine.episodes.view import DOTS, codes, plain
from tracemine.views.drawing import Box, arrow, clip, drawing, node
from tracemine.views.panels import Panel, Row, State, show, table, view

from . import steps
from .dag import PartialOrder
from .matching import Matcher


def graph(
    order: PartialOrder, describe: Callable[[int], tuple[State, str]] | None = None
) -> h.Node:
    """The episode from left to right, each node with its state and a caption."""
    stages, names = order.stages, [clip(str(label), 12) for label in order.labels]
    width, height = max(64, 7 * max(map(len, names)) + 14), 48 * max(map(len, stages))
    boxes = {
        n: Box((width + 36) * k + width / 2 + 2, height * (j + 0.5) / len(stage), width, 36)
        for k, stage in enumerate(stages)
        for j, n in enumerate(stage)
    }
    parts = [
        arrow(boxes[a].towards(*boxes[b][:2]), boxes[b].towards(*boxes[a][:2]))
        for a, b in order.edges
    ]
    for n, box in boxes.items():
        state, caption = describe(n) if describe else (State.PLAIN, "")
        parts.append(node(box, [names[n], *filter(None, [caption])], state))
    return drawing((width + 36) * len(stages) - 32, height, order.summary, parts)


def tally(timeline: Timeline, count: int | str, seen: int) -> Panel:
    rows = [
        ["windows so far", f"{seen:,} of {timeline.windows:,}"],
        ["with the episode", str(count)],
    ]
    return Panel("Count", table([], map(Row, rows)))


@view.register
def view_posed(step: steps.Posed) -> list[Panel]:
    timeline = step.matcher.timeline
    return [Panel("Episode", graph(step.matcher.order)), tally(timeline, 0, 0), plain(timeline)]


@view.register
def view_tried(step: steps.Tried) -> list[Panel]:
    matcher, timeline, last = step.matcher, step.matcher.timeline, step.starts[-1]
    events = timeline.events

    def describe(n: int) -> tuple[State, str]:
        if n not in step.matches:
            return State.DROPPED, "✗ none"
        return State.KEPT, "✓ " + events.clock.time(events.times[step.matches[n]])[-8:]

    count = timeline.windows_up_to(matcher.occurrences, last)
    return [
        Panel("Episode", graph(matcher.order, describe)),
        tally(timeline, f"{count:,}", last - events.start + timeline.window),
        windows_panel(matcher, count, starts=step.starts, lit=step.matches.values()),
    ]


@view.register
def view_swept(step: steps.Swept) -> list[Panel]:
    matcher, timeline = step.matcher, step.matcher.timeline
    return [
        Panel("Episode", graph(matcher.order)),
        tally(timeline, f"{matcher.count:,}", timeline.windows),
        windows_panel(matcher, matcher.count, focus=matcher.occurrences.first),
    ]


def windows_panel(matcher: Matcher, count: int, **where: Any) -> Panel:
    timeline, found = matcher.timeline, matcher.occurrences
    tracks = [
        Track("occurrences", found),
        Track("windows", found, bars=False, tally=f"{count:,}", state=State.KEPT),
    ]
    wanted = codes(timeline, [matcher.order.labels])
    return Panel(DOTS, timeline_drawing(timeline, tracks=tracks, wanted=wanted, **where), wide=True)


@show.register(PartialOrder)
def show_partial_order(order: PartialOrder) -> h.Node:
    return graph(order)
