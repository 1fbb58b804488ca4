"""Views of episode rules: each part of an episode against the whole."""

from dataclasses import replace

from tracemine.episodes.view import plain, track, tracks_panel
from tracemine.views.panels import Panel, State, paged, view
from tracemine.views.part_rules import given_panels, rule_picture
from tracemine.views.results import result_panel

from .steps import EpisodeRuleRun, Finished, Started


@view.register
def view_started(step: Started) -> list[Panel]:
    return [*episodes_panel(step.run), plain(step.run.timeline)]


@given_panels.register
def episodes_panel(run: EpisodeRuleRun) -> list[Panel]:
    headers, rows = run.measure.episodes.preview  # not picks: here `why` takes only rules
    return [Panel("Episodes", paged(headers, len(rows), rows.__getitem__))]


@rule_picture.register
def tracks_of_both(run: EpisodeRuleRun, part: tuple, whole: tuple) -> Panel:
    tracks = [
        track(run.search, part, State.PLAIN, "part", lit=False),
        track(run.search, whole, State.OPEN, "whole", lit=True),
    ]
    if run.search.minimal:  # a part has a window of its own
        tracks[0] = tracks[0]._replace(
            found=replace(run.timeline, window=run.measure.part_window).occurrences(part)
        )
    return tracks_panel(run.search, [one._replace(pick=None) for one in tracks], whole)


@view.register
def view_finished(step: Finished) -> list[Panel]:
    return [result_panel(step.result.preview), plain(step.result.run.timeline)]
