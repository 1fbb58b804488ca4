"""Views of a given alignment being scored."""

from collections.abc import Sequence
from itertools import accumulate

import htpy as h

from tracemine.strings.alignment.result import Alignment
from tracemine.strings.letters import visible
from tracemine.strings.scoring import Column, tidy
from tracemine.strings.view import tile_width
from tracemine.views.drawing import MAIN, Box, clip, curve, drawing, node, text
from tracemine.views.paging import page_of
from tracemine.views.panels import Panel, State, paged, view

from . import steps

LEFT, ZERO, TALLEST = 48, 150, 44  # where the columns start, where the bars do, and the tallest bar


def columns_panel(
    columns: Sequence[Column], scores: Sequence[float], done: int, lit: int | None
) -> Panel:
    """The two rows, and under the first `done` columns a bar for the score and the total so far."""
    width = max(36, tile_width(x for column in columns[:500] for x in column if x is not None))
    page = page_of(len(columns), lit or 0, (MAIN[0] - LEFT) * 3 // 4 // width)
    gap, totals = Alignment(tuple(columns), 0).gap_sign, list(accumulate(scores))
    unit, right = TALLEST / (max(map(abs, scores), default=0) or 1), LEFT + width * len(page.places)
    names = {"top": 18, "bottom": 54, "score": ZERO, "total": ZERO + TALLEST + 36}
    parts: list[h.Node] = [text(LEFT - 4, y, name, "end small faint") for name, y in names.items()]
    for n, k in enumerate(page.places):
        x, score = LEFT + width * (n + 0.5), scores[k] if k < done else 0
        state = State.KEPT if score > 0 else State.DROPPED if score < 0 else State.PLAIN
        for letter, y in zip(columns[k], (names["top"], names["bottom"]), strict=True):
            shown = gap if letter is None else clip(visible(letter), 12)
            tile = Box(x, y, width - 6, 30)
            parts.append(node(tile, [shown], State.IDLE if letter is None else state, k == lit))
        if k < done:
            parts += [
                node(Box(x, ZERO - unit * score / 2, 20, unit * abs(score)), [], state),
                text(x, ZERO - unit * score + (10 if score < 0 else -10), f"{score:+g}"),
                text(x, names["total"], f"{tidy(totals[k])}", "strong" * (k == done - 1)),
            ]
    line = curve([(LEFT, ZERO), (right, ZERO)], style="faint")
    picture = drawing(right + 4, names["total"] + 12, "The columns and their scores", line, parts)
    return Panel("Columns", [picture, page.pager("columns")], main=True)


def scoring_board(
    step: steps.Started | steps.Summed, done: int, lit: int | None = None
) -> list[Panel]:
    scoring, pairs = step.scoring, list(dict.fromkeys(c for c in step.columns if None not in c))
    rows = [["a gap", tidy(scoring.gap)]]
    rows += [[f"{visible(x)}, {visible(y)}", tidy(scoring.column(x, y))] for x, y in pairs]
    used = [] if lit is None else [0 if None in (c := step.columns[lit]) else 1 + pairs.index(c)]
    return [
        Panel("Scores", paged(["column", "score"], len(rows), rows.__getitem__, used)),
        columns_panel(step.columns, getattr(step, "scores", ()), done, lit),
    ]


@view.register
def view_laid(step: steps.Started | steps.Summed) -> list[Panel]:
    return scoring_board(step, len(getattr(step, "scores", ())))


@view.register
def view_added(step: steps.ColumnAdded) -> list[Panel]:
    return scoring_board(step.summed, step.k + 1, step.k)
