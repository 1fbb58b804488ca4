"""Views of episode rules: each part of an episode against the whole."""

from tracemine.episodes.view import occurrences, plain
from tracemine.views.panels import Panel, Row, State, badge, table, view, window
from tracemine.views.results import result_panel
from tracemine.words import spell

from . import steps


@view.register
def view_opened(step: steps.Opened) -> list[Panel]:
    episodes = step.measure.episodes
    return [result_panel(episodes.preview, "Episodes"), plain(episodes.search.timeline)]


def split_board(split: steps.Split, focus: int | None) -> list[Panel]:
    search, page, rows = split.measure.episodes.search, window(len(split.parts), focus or 0), []
    for row in page:
        both, alone = int(split.both[row]), int(split.alone[row])
        state = State.KEPT if split.strong[row] else State.DROPPED
        ratio = f"{both:,} / {alone:,} = {spell(both / alone)}" if alone else "0 / 0"
        cells = [ratio, badge(state, "strong" if split.strong[row] else "weak")]
        if focus is not None and row > focus:
            state, cells = State.IDLE, ["", ""]
        rows.append(
            Row([split.measure.name(split.parts[row], split.whole), *cells], state, row == focus)
        )
    return [
        Panel("Rules", table(["rule", "confidence", "state"], rows, len(split.parts), page.start)),
        occurrences(search, [split.parts[focus or 0], split.whole]),
    ]


@view.register
def view_split(step: steps.Split) -> list[Panel]:
    return split_board(step, None)


@view.register
def view_weighed(step: steps.Weighed) -> list[Panel]:
    return split_board(step.split, step.row)


@view.register
def view_closed(step: steps.Closed) -> list[Panel]:
    timeline = step.rules.measure.episodes.search.timeline
    return [result_panel(step.rules.preview), plain(timeline)]
