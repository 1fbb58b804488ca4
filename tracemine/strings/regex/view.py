"""The view of `regex_matches`: the matches so far, in a table and in the text."""

from tracemine.strings.view import text_panel
from tracemine.views.drawing import clip
from tracemine.views.panels import Panel, paged, view

from .steps import Compiled, MatchFound, Searched


@view.register
def view_matches(step: Compiled | Searched | MatchFound) -> list[Panel]:
    matches, index = step.matches, step.index if isinstance(step, MatchFound) else None
    made = len(matches) if index is None else index + 1

    def row(k: int) -> list[object]:
        start, end, match = matches.row(k)
        return [start, end, clip(match, 40)]

    headers = ["start", "end", "match"]
    lit = [] if index is None else [matches.spans[index]]
    return [
        Panel("Matches so far", paged(headers, len(matches), row, index, filled=made)),
        text_panel(matches.text, matches.spans[:made], lit),
    ]
