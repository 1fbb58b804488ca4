"""The view of WinEpi and MinEpi: the episodes below, the candidates and the timeline."""

from collections.abc import Sequence

import htpy as h

from tracemine.data.events import Events
from tracemine.mining.level_wise import Finished, Judged, OnRound
from tracemine.views.level_wise import board, candidates_panel, frequent_panel
from tracemine.views.paging import ROWS
from tracemine.views.panels import Panel, Row, show, table

from .level import Search
from .minepi.steps import Bracketed
from .run import EpisodeRun
from .timeline import Episode, Occurrences, Timeline
from .timeline_picture import COLUMNS, Brackets, timeline_drawing
from .winepi.steps import Slid


@board.register
def episode_board(run: EpisodeRun, step: OnRound) -> list[Panel]:
    match step:
        case Finished():
            return [candidates_panel(step), plain(run.timeline)]
        case Slid():
            drawn = timeline_drawing(run.timeline, starts=step.starts, lit=step.matched(ROWS))
            picture = Panel("The window, and the events that match", drawn, wide=True)
        case Judged() | Bracketed():
            picture = occurrences(run.search, [*step.related, step.pattern])
        case _:
            picture = plain(run.timeline)
    below = frequent_panel(step) if step.round.below else settings(run)
    return [below, candidates_panel(step), picture]


def settings(run: EpisodeRun) -> Panel:
    facts = [
        ("events", f"{len(run.timeline.events):,}"),
        ("window", run.length),
        ("minimum count", f"{run.limits.min_count:,}"),
    ]
    return Panel("Settings", table([], map(Row, facts)))


def brackets(timeline: Timeline, label: str, found: Occurrences, lit: bool = False) -> Brackets:
    return Brackets(
        label, timeline.events.times[found.first], timeline.events.times[found.last], lit
    )


def occurrences(search: Search, episodes: Sequence[Episode]) -> Panel:
    """The timeline with the minimal occurrences of some episodes, the last of which is lit."""
    timeline, whole = search.timeline, episodes[-1]
    rows = [
        brackets(timeline, search.name(episode), timeline.occurrences(episode))
        for episode in dict.fromkeys(episodes[:-1])
    ]
    every = (timeline.unbounded if search.minimal else timeline).occurrences(whole)
    rows.append(brackets(timeline, search.name(whole), every, lit=True))
    picture = timeline_drawing(
        timeline,
        rows=rows,
        wanted=[timeline.events.code[kind] for kind in whole],
        focus=timeline.occurrences(whole).first,
    )
    title = "A window counts if it covers a bracket"
    if search.minimal:
        title = "Minimal occurrences; those that are dashed are too wide for the window"
    return Panel(title, picture, wide=True)


def plain(timeline: Timeline) -> Panel:
    """The events from their start or, in a long log, where they lie thickest."""
    if len(timeline.events) <= 2 * COLUMNS:
        return Panel("Events", timeline_drawing(timeline), wide=True)
    picture = timeline_drawing(timeline, focus=timeline.loads.argmax(0, keepdims=True))
    return Panel("Events, around the fullest window", picture, wide=True)


@show.register(Events)
def show_events(events: Events) -> h.Node:
    if len(events) and events.end - events.start < COLUMNS:
        return h.fragment[h.p[events.summary], timeline_drawing(Timeline(events, 1))]
    return h.fragment[h.p[events.summary], show(events.preview)]
