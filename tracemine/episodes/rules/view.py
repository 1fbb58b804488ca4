"""Views of episode rules: each part of an episode against the whole."""

from dataclasses import replace

from tracemine.episodes.view import plain, track, tracks_panel
from tracemine.views.panels import Panel, State, paged, view
from tracemine.views.part_rules import given_panels, rule_picture
from tracemine.views.results import result_panel

from .steps import EpisodeRuleRun, Finished, Started

TIMED = "A bar marks each minimal occurrence that fits; a dashed one does not lead to the whole"


@view.register
def view_started(step: Started) -> list[Panel]:
    return [*episodes_panel(step.run), plain(step.run.timeline)]


@given_panels.register
def episodes_panel(run: EpisodeRuleRun) -> list[Panel]:
    headers, rows = run.measure.episodes.preview  # not picks: here `why` takes only rules
    return [Panel("Episodes", paged(headers, len(rows), rows.__getitem__))]


@rule_picture.register
def tracks_of_both(run: EpisodeRuleRun, part: tuple | None, whole: tuple) -> Panel:
    if part is None:
        return plain(run.timeline)
    above = track(run.search, part, State.PLAIN, "part", lit=False)._replace(pick=None)
    below = track(run.search, whole, State.OPEN, "whole", lit=True)._replace(pick=None)
    if not run.search.minimal:
        return tracks_panel(run.search, [above, below], whole)
    timeline, times = run.timeline, run.timeline.events.times
    parts = replace(timeline, window=run.measure.part_window).occurrences(part)
    wholes = timeline.occurrences(whole)
    starts = times[parts.first]
    # A window holds the wholes that start late enough, less those that end too late.
    ended = times[wholes.last].searchsorted(starts + timeline.window)
    failed = ended <= times[wholes.first].searchsorted(starts)
    tracks = [above._replace(found=parts, failed=failed), below._replace(found=wholes)]
    return tracks_panel(run.search, tracks, whole)._replace(title=TIMED)


@view.register
def view_finished(step: Finished) -> list[Panel]:
    return [result_panel(step.result.preview), plain(step.result.run.timeline)]
