"""The view of GSP: the sequences with a pattern's match in each, and the candidates."""

from tracemine.mining.level_wise import Judged, OnRound
from tracemine.sequences.matching import matches
from tracemine.sequences.view import ELEMENTS, marked
from tracemine.views.level_wise import board, candidates_panel, frequent_panel
from tracemine.views.panels import Panel, paged

from .steps import GspRun, Scanned


@board.register
def gsp_board(run: GspRun, step: OnRound) -> list[Panel]:
    db, pattern = run.db, step.pattern if isinstance(step, Judged) else ()
    lit = run.counter.holders(pattern).tolist() if pattern else []

    def row(s: int) -> list[object]:
        found = matches(db[s], pattern, run.max_gap)
        cell = marked(db, db[s], pattern if found else (), found or [()], ELEMENTS)
        return [str(db.ids[s]), cell]

    rows = paged(["id", "sequence"], len(db), row, step.s if isinstance(step, Scanned) else lit)
    source = frequent_panel(step) if step.related else Panel("Database", rows)
    return [source, candidates_panel(step)]
