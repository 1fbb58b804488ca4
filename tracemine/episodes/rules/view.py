"""Views of episode rules: each part of an episode against the whole."""

from tracemine.episodes.view import occurrences, plain
from tracemine.views.panels import Panel, view
from tracemine.views.part_rules import rule_picture
from tracemine.views.results import result_panel

from .steps import EpisodeRuleRun, Finished, Started


@view.register
def view_started(step: Started) -> list[Panel]:
    return [result_panel(step.run.measure.episodes.preview, "Episodes"), plain(step.run.timeline)]


@rule_picture.register
def brackets_of_both(run: EpisodeRuleRun, part: tuple, whole: tuple) -> Panel:
    return occurrences(run.search, [part, whole])


@view.register
def view_finished(step: Finished) -> list[Panel]:
    return [result_panel(step.result.preview), plain(step.result.run.timeline)]
