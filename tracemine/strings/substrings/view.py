"""The view of `frequent_substrings`: one length's substrings, and where one is in the text."""

from tracemine.mining.level_wise import OnRound
from tracemine.strings.view import covered, marked
from tracemine.views.level_wise import board, candidates_panel
from tracemine.views.panels import Panel, table, view
from tracemine.views.results import result_panel

from .result import places
from .steps import Finished, Started, SubstringRun


@view.register
def view_started(step: Started) -> list[Panel]:
    nothing_yet = table(["substring", "count", "state"], [])
    return [Panel("Substrings", nothing_yet), marked("Text", step.text)]


@board.register
def substring_board(run: SubstringRun, step: OnRound) -> list[Panel]:
    first, lit = 0, set[int]()
    for word in step.lit:
        first = run.text.find(word)
        lit = covered(((at, at + len(word)) for at in places(run.text, word)), first)
    return [candidates_panel(step), marked("Text", run.text, lit, focus=first)]


@view.register
def view_finished(step: Finished) -> list[Panel]:
    return [result_panel(step.result.preview), marked("Text", step.result.text)]
