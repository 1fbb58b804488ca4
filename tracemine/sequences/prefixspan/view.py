"""Views of PrefixSpan: projected databases, and where a pattern matches."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import htpy as h
import numpy as np

from tracemine.data.sequences import Pattern, Sequences
from tracemine.sequences.places import Matches, matches
from tracemine.tracing.shown import PREVIEW_ROWS
from tracemine.views.drawing import CHAR, WIDTH, Box, clip, curve, drawing, node, text
from tracemine.views.itemsets import MEANINGS
from tracemine.views.panels import ROWS, Panel, Row, State, badge, fits, show, table, view, window
from tracemine.views.results import result_panel
from tracemine.words import ordered

from . import steps
from .projection import Projection, Search

ELEMENTS = 16  # of a sequence, on show
DEPTHS = 4  # of the search tree


def marked(
    db: Sequences, sequence: Pattern, pattern: Pattern, found: Sequence[tuple[int, ...]], most: int
) -> h.Node:
    """A sequence with its first match marked and the ends of the others underlined.

    Of a long one, the matched elements and those just after the first match are shown.
    """
    first = dict(zip(found[0], pattern, strict=True))
    others = {match[-1] for match in found[1:]}
    end = found[0][-1] if pattern else -1
    shown = {*first, *range(max(0, min(end + 1, len(sequence) - most)), len(sequence))[:most]}
    gap = "" if db.letters else ", " if any(" " in str(x) for e in sequence for x in e) else " "

    def element(at: int) -> h.Node:
        items = [
            h.mark[str(item)]
            if item in first.get(at, ())
            else h.mark(".tm-other")[str(item)]
            if at in others and item in pattern[-1]
            else str(item)
            for item in ordered(sequence[at])[:ELEMENTS]
        ] + ["…"] * (len(sequence[at]) > ELEMENTS)
        parts = items if len(items) == 1 else ["(", *between(items, gap), ")"]
        return h.span(class_={"tm-passed": at < end})[parts]

    places = [at for at in range(len(sequence)) if at in shown or not at or at - 1 in shown]
    return h.span(".tm-letters")[
        between([element(at) if at in shown else "…" for at in places], gap)
    ]


def between(parts: Sequence[h.Node], gap: str) -> list[h.Node]:
    return [piece for part in parts for piece in (gap, part)][1:]


def projected(projection: Projection, lit: int | None = None) -> Panel:
    """The sequences that hold the first prefix, each with its match."""
    one, search = projection.part(0, 1), projection.search
    db, prefix = search.db, one.pattern(0)
    page = window(len(one.holders), lit or 0, ROWS if search.small else 5)
    rows = []
    for number in page:
        sequence = db[s := int(one.holders[number])]
        found = matches(sequence, prefix, search.max_gap)[: 1 if search.first_suffices else None]
        cell = marked(db, sequence, prefix, found, ELEMENTS if db.letters or search.small else 5)
        rows.append(Row([str(db.ids[s]), cell], lit=number == lit))
    title = f"DB|{db.name(prefix, most=6)}" if prefix else "Database"
    heading = "match, then suffix" if prefix else "sequence"
    return Panel(title, table(["id", heading], rows, len(one.holders), page.start))


def extensions(
    projection: Projection,
    counts: Mapping[Pattern, int],
    lit: Collection[Pattern] | None = None,
) -> Panel:
    """The longer patterns with their counts, judged unless some are lit as being counted."""
    search, patterns = projection.search, list(counts)
    if not fits(len(patterns)):
        patterns = sorted(patterns, key=lambda p: (p not in (lit or ()), -counts[p]))[:ROWS]
    rows = []
    for pattern in patterns:
        frequent = counts[pattern] >= search.limits.min_count
        state = State.OPEN if lit is not None else State.KEPT if frequent else State.DROPPED
        words = "counting" if state is State.OPEN else MEANINGS[state]
        cells = [search.db.name(pattern, most=8), counts[pattern], badge(state, words)]
        rows.append(Row(cells, state, pattern in (lit or ())))
    return Panel("One item longer", table(["pattern", "count", "state"], rows, len(counts), -1))


def siblings(
    search: Search, level: Projection, chosen: int | None, y: float, parent: Box | None
) -> tuple[list[h.Node], Box | None]:
    """A row of the tree: the page of these prefixes that has the chosen one, and that one's box."""
    here = chosen or 0
    near = range(len(level))[max(0, here - 20) : here + 20]
    names = {row: clip(search.db.name(level.pattern(row)), 24) for row in near}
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


def branch(projection: Projection, longer: Projection | None = None) -> Panel:
    """The search tree along the way to the first prefix: the frequent patterns at each depth."""
    path, parts, parent = projection.prefixes[0], [], None
    levels = [*projection.lineage, *([] if longer is None else [longer])][-DEPTHS:]
    for depth, level in enumerate(levels):
        rows = np.flatnonzero((level.prefixes[:, :-1] == path[: level.size - 1]).all(axis=1))
        level = replace(level, prefixes=level.prefixes[rows], counts=level.counts[rows])
        chosen = (
            None
            if level.size > len(path)
            else level.prefixes[:, -1].tolist().index(path[level.size - 1])
        )
        row, parent = siblings(projection.search, level, chosen, 22 + 52 * depth, parent)
        parts.append(row)
    parts = parts or [[text(0, 22, "no pattern has been found yet", "start faint")]]
    picture = drawing(WIDTH, 52 * max(2, len(levels)), "The search tree", parts)
    return Panel("This branch of the search; dashed patterns wait on the stack", picture, wide=True)


@view.register
def view_projected(step: steps.Projected) -> list[Panel]:
    projection = step.projection
    waiting = Panel("One item longer", h.p(".tm-more")["not counted yet"])
    return [projected(projection), waiting, branch(projection)]


@view.register
def view_read(step: steps.Read) -> list[Panel]:
    projection = step.projection
    counts = extensions(projection, step.so_far, step.here)
    return [projected(projection, step.number), counts, branch(projection)]


@view.register
def view_grown(step: steps.Grown) -> list[Panel]:
    one = step.projection.part(0, 1)
    return [projected(one), extensions(one, one.extensions), branch(one, step.longer)]


@view.register
def view_finished(step: steps.Finished) -> list[Panel]:
    search, result = step.result.search, result_panel(step.result.preview)
    return [projected(Projection.root(search)), result] if search.small else [result]


@show.register(Matches)
def show_matches(found: Matches) -> h.Node:
    db = found.db
    rows = (
        Row([str(db.ids[s]), marked(db, db[s], found.pattern, [match], ELEMENTS)])
        for s, match in found.found[:PREVIEW_ROWS]
    )
    return h.fragment[h.p[found.summary], table(["id", "first match"], rows, len(found))]
