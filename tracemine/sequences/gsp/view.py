"""The view of GSP: the sequences with a pattern's match in each, and the candidates."""

import htpy as h

from tracemine.mining.level_wise import Joined, Judged, OnRound
from tracemine.sequences.matching import matches
from tracemine.sequences.view import marked
from tracemine.views.level_wise import board, candidates_panel, frequent_panel
from tracemine.views.panels import Panel, Row, State, badge, paged
from tracemine.views.picks import Pick
from tracemine.words import listing

from .steps import GspRun, Scanned


@board.register
def gsp_board(run: GspRun, step: OnRound) -> list[Panel]:
    below = (
        [frequent_panel(step)] if step.related or isinstance(step, Joined) else []
    )  # to prune by
    return [*below, candidates_panel(step), database_panel(run, step)]


def database_panel(run: GspRun, step: OnRound) -> Panel:
    """The sequences, with the judged pattern's matches, or what the one being read holds."""
    db, pattern = run.db, step.pattern if isinstance(step, Judged) else ()
    lit = [step.s] if isinstance(step, Scanned) else []
    if pattern:
        lit = run.counter.holders(pattern).tolist()

    def row(s: int) -> Row:
        found = matches(db[s], pattern, run.gap.reach(s))
        cell = marked(run.gap, s, pattern if found else (), found or [()])
        remark: h.Node = ""
        if pattern:
            remark = badge(State.KEPT, "yes") if found else badge(State.DROPPED, "no")
        elif isinstance(step, Scanned) and s == step.s:
            remark = h.span[
                listing([db.name(held) for held in step.lit], len(step.held), most=4)
                if step.lit
                else "none"
            ]
        return Row([str(db.ids[s]), cell, remark], pick=Pick(str(db.ids[s]), "row"))

    holds = f"holds {db.name(pattern, 6)}" if pattern else "holds" * bool(lit)
    return Panel("Database", paged(["id", "sequence", holds], len(db), row, lit), main=True)
