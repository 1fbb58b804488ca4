"""Views of the dynamic-programming table, and of alignments."""

from collections.abc import Sequence
from itertools import pairwise

import htpy as h

from tracemine.strings.scoring import GAP, Column, Scoring, Text, tidy
from tracemine.views import panels
from tracemine.views.drawing import WIDTH, arrow, clip, curve, drawing, text
from tracemine.views.panels import Panel, Row, State, badge, show, view
from tracemine.words import ordered

from . import steps
from .result import Alignment
from .table import Cell, ScoreTable

ARROWS = {(1, 1): "↖ diagonal", (1, 0): "↑ above", (0, 1): "← left"}
HEIGHT = 30  # of a cell
COLUMNS = 24  # of an alignment, on show


def page(total: int, focus: int, size: int) -> range:
    """Some rows or columns that hold the focus and the one before it."""
    start = max(0, min((focus - 1) // (size - 1) * (size - 1), total - size))
    return range(total)[start : start + size]


def table_panel(table: ScoreTable, filled: Cell, focus: Cell, path: Sequence[Cell] = ()) -> Panel:
    """The table up to the cell `filled`, with arrows from the focus or along a path."""
    rows, columns = page(len(table.a) + 1, focus[0], 13), page(len(table.b) + 1, focus[1], 17)
    names = [
        ["", *(clip(str(x), 6) for x in t[max(0, r.start - 1) : r.stop - 1])][-len(r) :]
        for t, r in [(table.a, rows), (table.b, columns)]
    ]
    width = min(56, (WIDTH - 60) // len(columns))

    def centre(cell: Cell) -> tuple[float, float]:
        i, j = cell[0] - rows.start, cell[1] - columns.start
        return 54 + width * (j + 0.5), 22 + HEIGHT * (i + 0.5)

    def pointer(cell: Cell, source: Cell) -> h.Node:
        (x, y), (u, v) = centre(cell), centre(source)
        ends = [(x + (u - x) * t, y + (v - y) * t) for t in (0.3, 0.72)]
        return (
            arrow(*ends, style="lit")
            if all(i in rows and j in columns for i, j in (cell, source))
            else ""
        )

    parts = [
        text(46, centre((i, 0))[1], name, "end strong")
        for i, name in zip(rows, names[0], strict=True)
    ]
    parts += [
        text(centre((0, j))[0], 10, name, "strong")
        for j, name in zip(columns, names[1], strict=True)
    ]
    single = not path and all(focus) and filled == focus
    on_path = set(path)
    cells = [(i, j) for i in rows for j in columns]
    lit = [cell for cell in cells if cell in on_path or (single and cell == focus)]
    for cell in lit:
        x, y = centre(cell)
        place = {
            "x": f"{x - width / 2:.0f}",
            "y": f"{y - HEIGHT / 2:.0f}",
            "width": str(width),
            "height": str(HEIGHT),
        }
        parts.append(h.Element("rect")(place, class_=["cell", "here" if cell == focus else "path"]))
    right, bottom = 54 + width * len(columns), 22 + HEIGHT * len(rows)
    across = ([(54, y), (right, y)] for y in range(22, bottom + 1, HEIGHT))
    down = ([(x, 22), (x, bottom)] for x in range(54, right + 1, width))
    parts.append(curve(*across, *down, style="faint"))
    parts += [
        text(*centre(cell), f"{table.value(*cell):g}")
        for cell in cells
        if cell <= filled or not all(cell)
    ]
    moves = [(focus, source) for source in table.sources(*focus)] if single else pairwise(path)
    parts += [pointer(*move) for move in moves if move[0][0] in rows]
    title = "Table"
    if len(cells) < (len(table.a) + 1) * (len(table.b) + 1):
        title += (
            f": rows {rows.start:,}–{rows[-1]:,} of {len(table.a):,}, "
            f"columns {columns.start:,}–{columns[-1]:,} of {len(table.b):,}"
        )
    return Panel(title, drawing(right + 4, bottom + 4, title, parts), wide=True)


def lined_up(columns: Sequence[Column], most: int = COLUMNS) -> h.Node:
    """The first columns of an alignment, with a bar between letters that are the same."""
    top, bottom = Alignment(tuple(columns[:most]), 0).rows
    widths = [max(len(str(GAP if x is None else x)) for x in column) for column in columns[:most]]
    signs = [("|" * (x == y)).ljust(width) for (x, y), width in zip(columns, widths, strict=False)]
    bars = (" " * (max(widths, default=1) > 1)).join(signs)
    rest = h.p(".tm-more")[f"{most} of {len(columns):,} columns"] if len(columns) > most else ""
    return h.fragment[h.pre(".tm-letters.tm-lined")[f"{top}\n{bars}\n{bottom}"], rest]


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
    return matrix_panel(scoring, table.a, table.b)


def matrix_panel(scoring: Scoring, a: Text, b: Text) -> Panel:
    xs, ys = (ordered(set(letters)) for letters in (a, b))
    rows = (Row([str(x), *(tidy(scoring.column(x, y)) for y in ys[:8])]) for x in xs[:8])
    part = ", in part" if max(len(xs), len(ys)) > 8 else ""
    title = f"Matrix{part}; a gap costs {tidy(-scoring.gap)}"
    return Panel(title, panels.table(["", *ys[:8]], rows))


def board(
    table: ScoreTable, filled: Cell, focus: Cell, middle: Panel, path: Sequence[Cell] = ()
) -> list[Panel]:
    return [rules(table), middle, table_panel(table, filled, focus, path)]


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
    return board(step.table, (0, len(step.table.b)), (0, 0), Panel("", ""))


@view.register
def view_row(step: steps.RowFilled) -> list[Panel]:
    table = step.table
    diagonal = step.i * len(table.b) // len(table.a)
    return board(table, (step.i, len(table.b) + 1), (step.i, diagonal), Panel("", ""))


@view.register
def view_cell(step: steps.CellFilled) -> list[Panel]:
    cell = step.i, step.j
    return board(step.table, cell, cell, offers_panel(step))


@view.register
def view_traceback(step: steps.MovedBack | steps.TracedBack) -> list[Panel]:
    table, path = step.table, step.cells[: getattr(step, "moves", len(step.cells)) + 1]
    so_far = Panel("Alignment, built from its end", lined_up(Alignment.along(table, path).columns))
    return board(table, (len(table.a) + 1, 0), path[-1], so_far, path)


@show.register(Alignment)
def show_alignment(alignment: Alignment) -> h.Node:
    return h.fragment[h.p[alignment.summary], lined_up(alignment.columns, most=80)]
