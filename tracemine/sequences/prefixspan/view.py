"""Views of PrefixSpan: projected databases, and where a pattern matches."""

from collections.abc import Callable, Collection, Sequence

import htpy as h

from tracemine.data.sequence_notation import Pattern
from tracemine.data.sequences import Sequences
from tracemine.sequences.matching import matches
from tracemine.sequences.result import moves_of
from tracemine.sequences.view import ELEMENTS, marked
from tracemine.views.drawing import CHAR, MAIN, Box, clip, curve, drawing, node, text
from tracemine.views.itemsets import MEANINGS
from tracemine.views.paging import SCROLLED_ROWS, fits, page_of
from tracemine.views.panels import Panel, Row, State, badge, paged, view
from tracemine.views.picks import Pick
from tracemine.views.results import result_panel

from . import steps
from .calls import Call
from .projection import Projection
from .suffixes import suffix

FEW = 8  # sequences, which keep their rows whether they hold the prefix or not
DEPTHS, PITCH = 3, 44  # the levels of the search tree on show, and the height of each


def projected_panel(call: Call, lit: int | None = None) -> Panel:
    """The sequences that hold the first prefix, with their suffixes; of a few, the others too."""
    run, db, prefix, projected = call.run, call.run.db, call.prefix, call.projected
    shown = list(range(len(db)) if len(db) <= FEW else projected)

    def row(number: int) -> Row:
        s = shown[number]  # only the ends are kept, so find the letters that lead to them
        name, ends, pick = str(db.ids[s]), projected.get(s), Pick(str(db.ids[s]), "row")
        if not prefix or not ends:
            cells = [name, marked(run.gap, s, (), [()]), "no match" * bool(prefix)]
            return Row(cells, State.IDLE if prefix else State.PLAIN, pick=pick)
        found = [match for match in matches(db[s], prefix, run.gap.reach(s)) if match[-1] in ends]
        ends = ends if run.gap else ends[:1]
        texts = (suffix(db, db[s], prefix, end, ELEMENTS) for end in ends)
        suffixes = (h.span(".tm-letters.tm-suffix")[text] for text in texts)
        match = marked(run.gap, s, prefix, found, ELEMENTS if db.letters else 5)
        return Row([name, match, h.fragment[suffixes]], pick=pick)

    title = f"DB|{db.name(prefix, most=6)}, the projected database" if prefix else "Database"
    headers = ["id", "sequence", "suffix" * bool(prefix)]
    focus = None if lit is None else shown.index(lit)
    return Panel(title, paged(headers, len(shown), row, focus), main=True)


def extensions_panel(
    call: Call,
    patterns: Sequence[Pattern],
    describe: Callable[[Pattern], tuple[State, int | str]],
    lit: Collection[Pattern] = (),
) -> Panel:
    db = call.run.db

    def row(n: int) -> Row:
        (state, count), pick = describe(patterns[n]), Pick(whole_name(db, patterns[n]))
        return Row(
            [db.name(patterns[n], most=8), count, badge(state, MEANINGS[state])], state, pick=pick
        )

    rows = [n for n, pattern in enumerate(patterns) if pattern in lit]
    return Panel("One item longer", paged(["pattern", "count", "state"], len(patterns), row, rows))


def whole_name(db: Sequences, pattern: Pattern) -> str:
    return db.name(pattern, most=len(pattern))


def siblings(
    level: Projection, chosen: int | None, y: float, parent: Box | None
) -> tuple[list[h.Node], Box | None, h.Node]:
    """A row of the tree: the page of these prefixes that has the chosen one, its box, a pager."""
    db, here = level.run.db, chosen or 0
    near = range(len(level))[max(0, here - 20) : here + 20]
    longest = min(24, max((len(db.name(level.pattern(row))) for row in near), default=0))
    width = max(44, CHAR * longest + 16)
    room = (MAIN[0] - 30) // width * 2 // 3  # half as many again are shown whole
    page = page_of(len(level), here, max(2, room))
    places = page.places
    left = (MAIN[0] - width * len(places)) / 2
    boxes = {row: Box(left + width * (n + 0.5), y, width - 6, 32) for n, row in enumerate(places)}
    parts = [
        curve([parent.bottom, box.top], style="lit" if row == chosen else "faint")
        for row, box in boxes.items()
        if parent
    ]
    for row, box in boxes.items():
        state, pattern = (
            State.OPEN if chosen is None or row > chosen else State.KEPT,
            level.pattern(row),
        )
        lines = [clip(db.name(pattern), longest), f"{level.counts[row]:,}"]
        parts.append(node(box, lines, state, row == chosen, pick=Pick(whole_name(db, pattern))))
    if places.start:
        parts.append(text(left - 2, y, f"+{places.start:,}", "end faint"))
    if more := len(level) - places.stop:
        parts.append(text(MAIN[0] - left + 2, y, f"+{more:,}", "start faint"))
    return parts, boxes.get(here), page.pager(f"size {level.size}:")


def branch_panel(call: Call, frequent: Projection | None = None) -> Panel:
    """The search tree along the way to the first prefix: the frequent patterns at each depth."""
    moves, parts, parent, pagers = call.projection.prefixes[0], list[h.Node](), None, []
    levels = [outer.siblings for outer in call.stack[1:]] + ([frequent] if frequent else [])
    levels = [level.children_of(moves[: level.size - 1]) for level in levels[-DEPTHS:]]
    for depth, level in enumerate(levels, 1):
        on_the_way = level.size <= len(moves)
        chosen = level.prefixes[:, -1].tolist().index(moves[level.size - 1]) if on_the_way else None
        row, parent, pager = siblings(level, chosen, PITCH * depth - 25, parent)
        pagers.append(pager)
        parts.append(row)
    parts = parts or [text(MAIN[0] / 2, 20, "no pattern has been found yet", "faint")]
    picture = drawing(MAIN[0], PITCH * DEPTHS - 6, "The search tree", parts)
    title = "This branch of the search; dashed patterns wait on the stack"
    return Panel(
        title, [picture, h.div(".tm-legend.tm-pagers")[pagers] if any(pagers) else ""], main=True
    )


@view.register
def view_chosen(step: steps.Chosen) -> list[Panel]:
    call = step.call
    return [Panel("One item longer", ""), branch_panel(call), projected_panel(call.stack[0])]


@view.register
def view_projected(step: steps.Projected) -> list[Panel]:
    call = step.call
    candidates = call.in_order(call.extensions) if call.run.small else []
    waiting = extensions_panel(call, candidates, lambda _: (State.OPEN, ""))
    return [waiting, branch_panel(call), projected_panel(call)]


@view.register
def view_suffix_read(step: steps.SuffixRead) -> list[Panel]:
    call, patterns = step.call, list(step.grown.holders if step.call.run.small else step.here)
    counts = extensions_panel(
        call, patterns, lambda p: (State.OPEN, step.so_far.get(p, 0)), set(step.here)
    )
    return [counts, branch_panel(call), projected_panel(call, step.sequence)]


@view.register
def view_grown(step: steps.Grown) -> list[Panel]:
    call, holders, patterns = step.call, step.holders, list(step.holders)
    kept = step.frequent.children_of(call.projection.prefixes[0]).prefixes[:, -1]
    if not fits(len(patterns), SCROLLED_ROWS):
        patterns.sort(key=lambda pattern: -len(holders[pattern]))

    def judged(pattern: Pattern) -> tuple[State, int]:
        frequent = moves_of(call.run.db, pattern)[-1] in kept
        return State.KEPT if frequent else State.DROPPED, len(holders[pattern])

    counts = extensions_panel(call, patterns, judged)
    return [counts, branch_panel(call, step.frequent), projected_panel(call)]


@view.register
def view_finished(step: steps.Finished) -> list[Panel]:
    return [result_panel(step.result.preview), projected_panel(step.first)]
