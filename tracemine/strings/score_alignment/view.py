"""Views of a given alignment being scored."""

from collections.abc import Sequence
from itertools import accumulate, islice

import htpy as h

from tracemine.strings.scoring import GAP, Column, tidy
from tracemine.views.paging import ROWS, window
from tracemine.views.panels import Panel, Row, table, view

from . import steps


def column_table(
    columns: Sequence[Column], scores: Sequence[float], lit: int | None = None
) -> Panel:
    places = window(len(columns), lit or 0, 16)

    def line(name: str, values: Sequence[object]) -> Row:
        cells = [
            h.mark[str(values[k])] if k == lit else str(values[k]) if k < len(values) else ""
            for k in places
        ]
        return Row([h.span(".tm-passed")[name], *cells])

    top, bottom = (
        [GAP if letter is None else letter for letter in row]
        for row in ([c[k] for c in columns] for k in (0, 1))
    )
    totals = list(map(tidy, accumulate(scores)))
    rows = [line("top", top), line("bottom", bottom), line("score", scores), line("total", totals)]
    title = "Columns" if len(places) == len(columns) else f"Some of the {len(columns):,} columns"
    return Panel(title, h.div(".tm-columns")[table(["", *places], rows)], wide=True)


def scoring_board(
    step: steps.Started | steps.Summed, scores: Sequence[float], lit: int | None = None
) -> list[Panel]:
    scoring, pairs = step.scoring, dict.fromkeys(c for c in step.columns if None not in c)
    rows = [Row([f"{x}, {y}", tidy(scoring.column(x, y))]) for x, y in islice(pairs, ROWS)]
    rows.append(Row(["a gap", tidy(scoring.gap)]))
    return [
        Panel("Scores", table([], rows, len(pairs) + 1, -1)),
        column_table(step.columns, scores, lit),
    ]


@view.register
def view_laid(step: steps.Started | steps.Summed) -> list[Panel]:
    return scoring_board(step, getattr(step, "scores", ()))


@view.register
def view_added(step: steps.ColumnAdded) -> list[Panel]:
    return scoring_board(step.summed, step.summed.scores[: step.k + 1], step.k)
