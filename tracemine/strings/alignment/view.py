"""Views of the dynamic-programming table, and of alignments."""

from collections.abc import Sequence
from dataclasses import replace

import htpy as h

from tracemine.strings.letters import visible
from tracemine.strings.scoring import tidy
from tracemine.views import panels
from tracemine.views.paging import page_of
from tracemine.views.panels import Panel, Row, State, badge, paged, show, view
from tracemine.words import ordered

from . import steps
from .result import Alignment
from .table import Cell, ScoreTable
from .table_picture import Grid

ARROWS = {(1, 1): "↖ diagonal", (1, 0): "↑ above", (0, 1): "← left"}


def lined_up(alignment: Alignment, size: int) -> h.Node:
    """A page of an alignment's columns."""
    page = page_of(len(alignment.columns), size=size)
    part = replace(alignment, columns=alignment.columns[page.places.start : page.places.stop])
    return h.fragment[h.pre(".tm-letters.tm-lined")["\n".join(part.lines())], page.pager("columns")]


def rules(table: ScoreTable) -> Panel:
    """What the moves are worth."""
    scoring = table.scoring
    if scoring.matrix is None:
        worth = {
            "edit distance": [("same letter", 0), ("change", 1), ("insert or delete", 1)],
            "common subsequence": [("same letter", 1), ("skip a letter", 0)],
        }
        scores = [("match", scoring.match), ("mismatch", scoring.mismatch), ("gap", scoring.gap)]
        rows = (Row([name, tidy(n)]) for name, n in worth.get(table.kind, scores))
        return Panel("Scores", panels.table([], rows))
    xs, ys = (ordered(set(letters)) for letters in (table.a, table.b))

    def row(n: int) -> list[object]:
        return [visible(xs[n]), *(tidy(scoring.column(xs[n], y)) for y in ys)]

    matrix = paged(["", *map(visible, ys)], len(xs), row)
    return Panel(f"Matrix; a gap costs {tidy(-scoring.gap)}", matrix)


def board(
    table: ScoreTable,
    filled: Cell,
    focus: Cell,
    path: Sequence[Cell] = (),
    single: bool = False,
) -> list[Panel]:
    """The table, after what its moves are worth or, if it is large, a map of it."""
    grid = Grid(table, focus)
    beside = rules(table) if grid.whole else Panel("The whole table", grid.overview(path))
    picture = grid.picture(filled, path, single)
    return [beside, Panel("Table; green cells pair equal letters", picture, main=True)]


def offers_panel(step: steps.CellFilled) -> Panel:
    table, cell = step.table, (step.i, step.j)
    rows, sources = [], table.sources(*cell)
    for source, value in step.offers.items():
        move, before = ARROWS[cell[0] - source[0], cell[1] - source[1]], table.value(*source)
        change = f"{'−' if value < before else '+'} {abs(tidy(value - before))}"
        best = badge(State.KEPT, "best") if source in sources else ""
        rows.append(Row([move, f"{before} {change} = {value}", best], lit=source in sources))
    return Panel(f"Cell {cell}", panels.table([], rows))


@view.register
def view_border(step: steps.BorderFilled) -> list[Panel]:
    return board(step.table, (0, len(step.table.b)), (0, 0))


@view.register
def view_row(step: steps.RowFilled) -> list[Panel]:
    table = step.table
    diagonal = step.i * len(table.b) // len(table.a)
    return board(table, (step.i, len(table.b) + 1), (step.i, diagonal))


@view.register
def view_cell(step: steps.CellFilled) -> list[Panel]:
    cell = step.i, step.j
    return [*board(step.table, cell, cell, single=True), offers_panel(step)]


@view.register
def view_traceback(step: steps.MovedBack | steps.TracedBack) -> list[Panel]:
    table, path = step.table, step.cells
    focus = path[0]  # the cell with the answer
    if isinstance(step, steps.MovedBack):
        path, focus = path[: step.moves + 1], path[step.moves]
    so_far = Panel("Alignment, built from its end", lined_up(Alignment.along(table, path), 20))
    return [*board(table, (len(table.a) + 1, 0), focus, path), so_far]


@show.register(Alignment)
def show_alignment(alignment: Alignment) -> h.Node:
    return h.fragment[h.p[alignment.heading], lined_up(alignment, 80)]
