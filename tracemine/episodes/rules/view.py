"""Views of episode rules: each part of an episode against the whole."""

from tracemine.episodes.view import occurrences, plain
from tracemine.views.panels import Panel, paged, view
from tracemine.views.part_rules import rule_picture
from tracemine.views.results import result_panel

from .steps import EpisodeRuleRun, Finished, Started


@view.register
def view_started(step: Started) -> list[Panel]:
    headers, rows = step.run.measure.episodes.preview  # not picks: here `why` takes only rules
    episodes = Panel("Episodes", paged(headers, len(rows), rows.__getitem__))
    return [episodes, plain(step.run.timeline)]


@rule_picture.register
def brackets_of_both(run: EpisodeRuleRun, part: tuple, whole: tuple) -> Panel:
    return occurrences(run.search, [part, whole])


@view.register
def view_finished(step: Finished) -> list[Panel]:
    return [result_panel(step.result.preview), plain(step.result.run.timeline)]
