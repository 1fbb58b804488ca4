"""The view of `frequent_substrings`: one length's substrings, and where they are in the text."""

from collections.abc import Container, Iterator

from tracemine.mining.level_wise import OnRound
from tracemine.strings.view import Span, text_panel
from tracemine.views.level_wise import board, candidates_panel, describe
from tracemine.views.panels import Panel, table, view
from tracemine.views.picks import Pick
from tracemine.views.results import result_panel

from .result import places
from .steps import Finished, Started, SubstringRun

SHORT = 5_000  # letters in a text in which the places of all the frequent substrings are marked


def spans(text: str, size: int, words: Container[str]) -> Iterator[Span]:
    starts = range(len(text) - size + 1 if len(text) <= SHORT else 0)
    return ((at, at + size) for at in starts if text[at : at + size] in words)


@view.register
def view_started(step: Started) -> list[Panel]:
    return [Panel("Substrings", table(["substring", "count", "state"], [])), text_panel(step.text)]


@board.register
def substring_board(run: SubstringRun, step: OnRound) -> list[Panel]:
    text, size = run.text, step.round.size

    def pick(at: int) -> Pick | None:
        return Pick(repr(text[at : at + size])) if at + size <= len(text) else None

    if step.lit:
        word = step.lit[0]
        every = ((at, at + size) for at in places(text, word))
        first = text.find(word)
        picture = text_panel(text, every, [(first, first + size)], describe(step, word)[0], pick)
        title = f"Where {run.name(word)} is in the text"
    else:
        words = set(step.round.frequent) if len(text) <= SHORT else ()
        picture = text_panel(text, spans(text, size, words), pick=pick)
        title = f"Where the frequent substrings of length {size:,} are" if words else "Text"
    return [candidates_panel(step), picture._replace(title=title)]


@view.register
def view_finished(step: Finished) -> list[Panel]:
    result = step.result
    size = max(map(len, result), default=0) if len(result.text) <= SHORT else 0
    picture = text_panel(result.text, spans(result.text, size, result) if size else ())
    title = "Where the longest frequent substrings are" if size else "Text"
    return [result_panel(result.preview), picture._replace(title=title)]
