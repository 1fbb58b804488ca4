"""The view of WinEpi and MinEpi: a track under the timeline for each episode in play."""

from collections.abc import Sequence

import htpy as h

from tracemine.data.events import Events
from tracemine.mining.level_wise import Counted, Filtered, Finished, Joined, Judged, OnRound, OnRow
from tracemine.views.level_wise import board, candidates_panel, describe, frequent_panel
from tracemine.views.paging import ROWS, fits, window
from tracemine.views.panels import Panel, Row, State, show, table
from tracemine.views.picks import Pick

from .axis import COLUMNS, axis_of
from .level import Search
from .minepi.steps import Bracketed, asks_occurrences, which_occurrences
from .run import EpisodeRun
from .timeline import Episode, Timeline
from .timeline_picture import Track, timeline_drawing
from .winepi.steps import Slid

DOTS = "A dot marks the start of each window that holds the episode"
BARS = "A bar marks each minimal occurrence; a dashed one is too wide for the window"


@board.register
def episode_board(run: EpisodeRun, step: OnRound) -> list[Panel]:
    below = frequent_panel(step) if step.round.below else settings(run)
    if isinstance(step, Finished):
        below = settings(run)
    return [below, candidates_panel(step), picture(run, step)]


def picture(run: EpisodeRun, step: OnRound) -> Panel:
    """The candidates' tracks once they are being counted, and until then their parents'."""
    search, size = run.search, step.round.size
    if isinstance(step, Joined) and search.minimal and asks_occurrences(step.round):
        question = which_occurrences(step.round)
        title = f"Stretches that hold {run.name(question.given[1])}, minimal or not"
        return Panel(title, timeline_drawing(run.timeline, stretches=question.among), wide=True)
    if isinstance(step, Finished):
        rows = step.result.preview.rows
        longest = [rows[n] for n in range(len(rows))[::-1][: most_tracks(run)]]
        tracks = [(run.read(name), State.KEPT, f"{count:,}") for name, count, *_ in longest]
    elif isinstance(step, Bracketed) and size > 1:
        tracks = [*parents(step, step.related), (step.pattern, *describe(step, step.pattern))]
    elif isinstance(step, Counted | Slid | Bracketed | Filtered | Judged):
        tracks = [(episode, *describe(step, episode)) for episode in in_play(run, step)]
    elif below := step.round.below:
        tracks = parents(
            step, step.related or [below.frequent[n] for n in window(len(below.frequent), 0, 3)]
        )
    else:
        tracks = []
    if not tracks:
        return plain(run.timeline)
    shown = [
        track(search, episode, state, count, episode in (*step.lit, *step.related))
        for episode, state, count in tracks
    ]
    episodes = [episode for episode, *_ in tracks]
    if isinstance(step, Slid):
        wanted = codes(run.timeline, step.lit or episodes)
        drawn = timeline_drawing(
            run.timeline, starts=step.starts, lit=step.matched(ROWS), tracks=shown, wanted=wanted
        )
        return Panel(DOTS, drawn, wide=True)
    return tracks_panel(search, shown, next((e for e in step.lit if e in episodes), episodes[0]))


def most_tracks(run: EpisodeRun) -> int:
    return 6 if axis_of(run.timeline).one_lane else 4


def parents(step: OnRound, episodes: Sequence[Episode]) -> list[tuple[Episode, State, str]]:
    """Episodes of the round before, with the counts of those that were frequent."""
    frequent = step.round.below.frequent
    rows = {episode: frequent.row(episode) for episode in episodes}
    return [
        (episode, State.IDLE, "")
        if row is None
        else (episode, State.KEPT, f"{frequent.count[row]:,}")
        for episode, row in rows.items()
    ]


def in_play(run: EpisodeRun, step: OnRound) -> Sequence[Episode]:
    """All of a few candidates. Of many, those in the window, near the lit one, or frequent."""
    patterns, most = step.patterns, most_tracks(run)
    if not fits(len(patterns), most):
        if isinstance(step, Slid) and step.lit:
            return step.lit[:most]
        if isinstance(step, Filtered) and step.round.frequent:
            patterns = step.round.frequent
    focus = step.row if isinstance(step, OnRow) else 0
    return [patterns[n] for n in window(len(patterns), focus, most)]


def settings(run: EpisodeRun) -> Panel:
    facts = [
        ("events", f"{len(run.timeline.events):,}"),
        ("window", run.length),
        ("minimum count", f"{run.limits.min_count:,}"),
    ]
    return Panel("Settings", table([], map(Row, facts)))


def codes(timeline: Timeline, episodes: Sequence[Episode]) -> list[int]:
    return [timeline.events.code[kind] for episode in episodes for kind in episode]


def track(search: Search, episode: Episode, state: State, count: str, lit: bool) -> Track:
    """MinEpi's shows the occurrences that are too wide as well."""
    name, timeline = search.name(episode), search.timeline
    found = (timeline.unbounded if search.minimal else timeline).occurrences(episode)
    tally = f"{count} {state.sign * (state != State.OPEN)}".strip()
    return Track(name, found, search.minimal, tally, state, lit, Pick(name))


def tracks_panel(search: Search, tracks: Sequence[Track], chief: Episode) -> Panel:
    """Tracks, under the part of the timeline where one episode first occurs."""
    timeline = search.timeline
    wanted, focus = codes(timeline, [chief]), timeline.occurrences(chief).first
    drawn = timeline_drawing(timeline, tracks=tracks, wanted=wanted, focus=focus)
    return Panel(BARS if search.minimal else DOTS, drawn, wide=True)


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
