"""Views of episode rules: each part of an episode against the whole."""

from collections.abc import Sequence
from dataclasses import replace

from tracemine.episodes.timeline_picture import Track
from tracemine.episodes.view import plain, track, tracks_panel
from tracemine.views.panels import Panel, State, paged, view
from tracemine.views.part_rules import given_panels, rule_picture
from tracemine.views.results import result_panel

from .steps import EpisodeRuleRun, Finished, Started

PARTS = 3  # that are drawn together; of more, only the first
TIMED = "A bar marks each minimal occurrence that fits; a dashed one does not lead to the whole"


@view.register
def view_started(step: Started) -> list[Panel]:
    return [*episodes_panel(step.run), plain(step.run.timeline)]


@given_panels.register
def episodes_panel(run: EpisodeRuleRun) -> list[Panel]:
    headers, rows = run.measure.episodes.preview  # not picks: here `why` takes only rules
    return [Panel("Episodes", paged(headers, len(rows), rows.__getitem__))]


@rule_picture.register
def tracks_of_both(run: EpisodeRuleRun, parts: Sequence[tuple], whole: tuple) -> Panel:
    if not parts:
        return plain(run.timeline)
    above = [part_track(run, part, whole) for part in (parts[:1] if parts[PARTS:] else parts)]
    below = track(run.search, whole, State.OPEN, "whole", lit=True)._replace(pick=None)
    if not run.search.minimal:
        return tracks_panel(run.search, [*above, below], whole)
    below = below._replace(found=run.timeline.occurrences(whole))
    return tracks_panel(run.search, [*above, below], whole)._replace(title=TIMED)


def part_track(run: EpisodeRuleRun, part: tuple, whole: tuple) -> Track:
    """After MinEpi, it has the occurrences that fit, and knows which do not lead to the whole."""
    bare = track(run.search, part, State.PLAIN, "part", lit=False)._replace(pick=None)
    if not run.search.minimal:
        return bare
    timeline, times = run.timeline, run.timeline.events.times
    parts = replace(timeline, window=run.measure.part_window).occurrences(part)
    wholes = timeline.occurrences(whole)
    starts = times[parts.first]
    # A window holds the wholes that start late enough, less those that end too late.
    ended = times[wholes.last].searchsorted(starts + timeline.window)
    return bare._replace(found=parts, failed=ended <= times[wholes.first].searchsorted(starts))


@view.register
def view_finished(step: Finished) -> list[Panel]:
    return [result_panel(step.result.preview), plain(step.result.run.timeline)]
