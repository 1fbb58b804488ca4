"""Views of WinEpi and MinEpi."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import htpy as h
import numpy as np

from tracemine.data.arrays import Array
from tracemine.data.events import Events
from tracemine.views.itemsets import MEANINGS
from tracemine.views.panels import ROWS, Panel, Row, State, badge, fits, show, table, view, window
from tracemine.views.results import result_panel

from . import steps
from .level import Level, Search, parents, shorter
from .partial_order import algorithm as orders
from .partial_order.dag import PartialOrder
from .result import Episodes
from .timeline import Episode, Occurrences, Timeline
from .timeline_picture import COLUMNS, Brackets, timeline_drawing

Describe = Callable[[int, Episode], tuple[State, int | str]]  # a row's state and count


def candidates(
    level: Level, describe: Describe, lit: Sequence[int] = (), rows: Sequence[int] | None = None
) -> Panel:
    """The page around the first lit row, or else the given rows."""
    page = window(len(level), next(iter(lit), 0))
    lines = []
    for row, episode in zip(rows or page, level.episodes(rows or page), strict=True):
        state, count = describe(row, episode)
        cells = [level.search.name(episode), count, badge(state, MEANINGS[state])]
        lines.append(Row(cells, state, row in lit))
    start = page.start if not rows else rows.start if isinstance(rows, range) else -1
    return Panel(
        f"Candidates C{level.size}", table(["episode", "count", "state"], lines, len(level), start)
    )


def known(level: Level, lit: Sequence[Episode] = ()) -> Panel:
    """The frequent episodes that this level is built from."""
    if not level.lower:
        timeline = level.search.timeline
        facts = [
            ("events", f"{len(timeline.events):,}"),
            ("window", timeline.events.clock.length(timeline.window)),
            ("minimum count", f"{level.search.limits.min_count:,}"),
        ]
        return Panel("Settings", table([], map(Row, facts)))
    below = level.lower[-1]
    page = window(len(below), (below.row(lit[0]) or 0) if lit else 0)
    rows = (
        Row([level.search.name(episode), int(below.count[row])], lit=episode in lit)
        for row, episode in zip(page, below.episodes(page), strict=True)
    )
    return Panel(
        f"Frequent F{below.size}", table(["episode", "count"], rows, len(below), page.start)
    )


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


def waiting(row: int, episode: Episode) -> tuple[State, int | str]:
    return State.OPEN, ""


def judged(level: Level, upto: int) -> Describe:
    def describe(row: int, episode: Episode) -> tuple[State, int | str]:
        count = int(level.count[row])
        verdict = State.KEPT if count >= level.search.limits.min_count else State.DROPPED
        return verdict if row < upto else State.OPEN, count

    return describe


def checked(level: Level, upto: int) -> Describe:
    return lambda row, e: (State.PRUNED if row < upto and level.missing(e) else State.OPEN, "")


def board(level: Level, describe: Describe, rows: Sequence[int] | None = None) -> list[Panel]:
    return [known(level), candidates(level, describe, rows=rows), plain(level.search.timeline)]


def those(level: Level, rows: Array) -> list[int] | None:
    """Just these rows, if the level is too long to show whole."""
    return rows[:ROWS].tolist() if not fits(len(level)) else None


@view.register
def view_listed(step: steps.Listed | steps.Joined) -> list[Panel]:
    return board(step.level, waiting)


@view.register
def view_counted(step: steps.Counted) -> list[Panel]:
    return board(step.level, judged(step.level, 0))


@view.register
def view_filtered(step: steps.Filtered) -> list[Panel]:
    level = step.level
    frequent = np.flatnonzero(level.count >= level.search.limits.min_count)
    return board(level, judged(level, len(level)), those(level, frequent))


@view.register
def view_pruned(step: steps.Pruned) -> list[Panel]:
    return board(step.level, checked(step.level, len(step.level)))


@view.register
def view_slid(step: steps.Slid) -> list[Panel]:
    level, timeline, held = step.level, step.level.search.timeline, step.held[:30].tolist()

    def so_far(row: int, episode: Episode) -> tuple[State, int | str]:
        return State.OPEN, timeline.windows_up_to(timeline.occurrences(episode), step.starts[-1])

    lit: set[int] = set()
    for episode in level.episodes(held[:ROWS]):
        order = PartialOrder(
            episode, () if timeline.parallel else tuple(pairwise(range(level.size)))
        )
        lit.update(orders.Tried(orders.Matcher(timeline, order), step.starts).matches.values())
    picture = timeline_drawing(timeline, starts=step.starts, lit=lit)
    return [
        known(level),
        candidates(level, so_far, held, those(level, step.held)),
        Panel("The window, and the events that match", picture, wide=True),
    ]


@view.register
def view_bracketed(step: steps.Bracketed) -> list[Panel]:
    level, episode = step.level, step.level.episode(step.row)
    sources = parents(episode, False) if level.lower else ()

    def describe(row: int, episode: Episode) -> tuple[State, int | str]:
        return State.OPEN, int(level.count[row]) if row <= step.row else ""

    return [
        known(level, sources),
        candidates(level, describe, [step.row]),
        occurrences(level.search, [*sources, episode]),
    ]


@view.register
def view_judged(step: steps.Judged) -> list[Panel]:
    level = step.level
    return [
        known(level),
        candidates(level, judged(level, step.row + 1), [step.row]),
        occurrences(level.search, [level.episode(step.row)]),
    ]


@view.register
def view_paired(step: steps.Paired) -> list[Panel]:
    level, timeline = step.level, step.level.search.timeline
    made = range(window(len(level), step.row).start, step.row + 1)
    pair = parents(level.episode(step.row), timeline.parallel)
    return [known(level, pair), candidates(level, waiting, [step.row], made), plain(timeline)]


@view.register
def view_checked(step: steps.Checked) -> list[Panel]:
    level = step.level
    return [
        known(level, shorter(level.episode(step.row))),
        candidates(level, checked(level, step.row + 1), [step.row]),
        plain(level.search.timeline),
    ]


@view.register
def view_finished(step: steps.Finished) -> list[Panel]:
    result = Episodes(step.level)
    return [result_panel(result.preview), plain(result.search.timeline)]


@show.register(Events)
def show_events(events: Events) -> h.Node:
    if len(events) and events.end - events.start < COLUMNS:
        return h.fragment[h.p[events.summary], timeline_drawing(Timeline(events, 1))]
    return h.fragment[h.p[events.summary], show(events.preview)]
