"""Views of PrefixSpan: projected databases, and where a pattern matches."""

from collections.abc import Collection, Mapping

import htpy as h

from tracemine.data.sequences import Pattern
from tracemine.sequences.matching import matches
from tracemine.sequences.result import moves_of
from tracemine.sequences.view import ELEMENTS, marked
from tracemine.views.drawing import CHAR, WIDTH, Box, clip, curve, drawing, node, text
from tracemine.views.itemsets import MEANINGS
from tracemine.views.paging import ROWS, fits
from tracemine.views.panels import Panel, Row, State, badge, paged, table, view
from tracemine.views.results import result_panel

from . import steps
from .calls import Call
from .projection import Projection

DEPTHS = 4  # of the search tree


def projected_panel(call: Call, lit: int | None = None) -> Panel:
    """The sequences that hold the first prefix, each with its match."""
    run, db, prefix, projected = call.run, call.run.db, call.prefix, list(call.projected.items())

    def row(number: int) -> list[object]:
        s, ends = projected[number]  # only the ends are kept, so find the letters that lead to them
        found = [m for m in matches(db[s], prefix, run.max_gap) if not prefix or m[-1] in ends]
        most = ELEMENTS if db.letters or run.small else 5
        return [str(db.ids[s]), marked(db, db[s], prefix, found, most)]

    title = f"DB|{db.name(prefix, most=6)}" if prefix else "Database"
    headers = ["id", "match, then suffix" if prefix else "sequence"]
    return Panel(title, paged(headers, len(projected), row, lit, size=ROWS if run.small else 5))


def extensions_panel(
    step: steps.Grown, counts: Mapping[Pattern, int], lit: Collection[Pattern] | None = None
) -> Panel:
    """The longer patterns with their counts, judged unless some are lit as being counted."""
    db, patterns, rows = step.call.run.db, list(counts), []
    if not fits(len(patterns)):
        first = set(lit or ())
        patterns = sorted(patterns, key=lambda p: (p not in first, -counts[p]))[:ROWS]
    kept = step.frequent.children_of(step.call.projection.prefixes[0]).prefixes[:, -1]
    for pattern in patterns:
        judged = State.KEPT if moves_of(db, pattern)[-1] in kept else State.DROPPED
        state, words = (judged, MEANINGS[judged]) if lit is None else (State.OPEN, "counting")
        cells = [db.name(pattern, most=8), counts[pattern], badge(state, words)]
        rows.append(Row(cells, state, pattern in (lit or ())))
    return Panel("One item longer", table(["pattern", "count", "state"], rows, len(counts), -1))


def siblings(
    level: Projection, chosen: int | None, y: float, parent: Box | None
) -> tuple[list[h.Node], Box | None]:
    """A row of the tree: the page of these prefixes that has the chosen one, and that one's box."""
    here = chosen or 0
    near = range(len(level))[max(0, here - 20) : here + 20]
    names = {row: clip(level.run.db.name(level.pattern(row)), 24) for row in near}
    width = CHAR * max(map(len, names.values()), default=0) + 22
    room = (WIDTH - 80) // max(width, 42)
    page = range(len(level))[here // room * room :][:room]
    boxes = {row: Box(width * (row - page.start + 0.5), y, width - 6, 34) for row in page}
    parts = [curve(*([parent.bottom, box.top] for box in boxes.values())) if parent else ""]
    for row, box in boxes.items():
        state = State.OPEN if chosen is None or row > chosen else State.KEPT
        parts.append(node(box, [names[row], f"{level.counts[row]:,}"], state, row == chosen))
    if len(level) > len(page):
        parts.append(
            text(width * len(page) + 4, y, f"+ {len(level) - len(page):,} more", "start faint")
        )
    return parts, boxes.get(here)


def branch_panel(call: Call, frequent: Projection | None = None) -> Panel:
    """The search tree along the way to the first prefix: the frequent patterns at each depth."""
    moves, parts, parent = call.projection.prefixes[0], [], None
    levels = [outer.siblings for outer in call.stack[1:]] + ([] if frequent is None else [frequent])
    levels = [level.children_of(moves[: level.size - 1]) for level in levels[-DEPTHS:]]
    for depth, level in enumerate(levels):
        on_the_way = level.size <= len(moves)
        chosen = level.prefixes[:, -1].tolist().index(moves[level.size - 1]) if on_the_way else None
        row, parent = siblings(level, chosen, 22 + 52 * depth, parent)
        parts.append(row)
    parts = parts or [[text(0, 22, "no pattern has been found yet", "start faint")]]
    picture = drawing(WIDTH, 52 * max(2, len(levels)), "The search tree", parts)
    return Panel("This branch of the search; dashed patterns wait on the stack", picture, wide=True)


@view.register
def view_projected(step: steps.Projected) -> list[Panel]:
    waiting = Panel("One item longer", h.p(".tm-more")["not counted yet"])
    return [projected_panel(step.call), waiting, branch_panel(step.call)]


@view.register
def view_suffix_read(step: steps.SuffixRead) -> list[Panel]:
    counts = extensions_panel(step.grown, step.so_far, step.here)
    return [projected_panel(step.call, step.row), counts, branch_panel(step.call)]


@view.register
def view_grown(step: steps.Grown) -> list[Panel]:
    counts = extensions_panel(step, {p: len(sequences) for p, sequences in step.holders.items()})
    return [projected_panel(step.call), counts, branch_panel(step.call, step.frequent)]


@view.register
def view_finished(step: steps.Finished) -> list[Panel]:
    result = result_panel(step.result.preview)
    return [projected_panel(step.first), result] if step.first.run.small else [result]
