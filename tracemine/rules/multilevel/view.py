"""Views of multilevel mining, on the hierarchy."""

from collections.abc import Callable, Collection, Sequence

import htpy as h

from tracemine.data.hierarchy import Hierarchy, Path
from tracemine.data.items import Item
from tracemine.data.transactions import Itemset
from tracemine.rules.association.questions import ON_SHOW
from tracemine.rules.association.view import PAGE
from tracemine.views.drawing import CHAR, WIDTH, Box, clip, curve, drawing, node, text
from tracemine.views.itemsets import database_panel
from tracemine.views.layout import tree_layout
from tracemine.views.panels import Panel, Row, State, legend, show, table, view, window
from tracemine.words import braces, natural

from . import steps
from .concept_levels import Plan

BRANCHES = 12  # to a page
PITCH = 27
MEANINGS = {
    State.IDLE: "not counted",
    State.OPEN: "counted",
    State.PRUNED: "skipped by the parent filter",
    State.DROPPED: "infrequent",
    State.KEPT: "frequent",
}
Describe = Callable[[Item], tuple[State, str]]


def tree(
    branches: Sequence[Path],
    headings: Sequence[str],
    describe: Describe,
    lit: Collection[Item] = (),
) -> h.Node:
    """The page of branches that holds the first lit node, with the top level on the left."""
    page = window(
        len(branches), next((i for i, b in enumerate(branches) if b[-1] in lit), 0), BRANCHES
    )
    children: dict[Path, list[Path]] = {}
    for way in dict.fromkeys(
        b[: n + 1] for b in branches[page.start : page.stop] for n in range(len(b))
    ):
        children.setdefault(way[:-1], []).append(way)
    pitch = min(WIDTH / max(1, len(headings)), 290)
    places = tree_layout((), children)
    boxes = {
        way: Box((depth - 0.5) * pitch, 32 + row * PITCH, pitch * 0.84, PITCH - 5)
        for way, (row, depth) in places.items()
        if way
    }
    parts = [text((n + 0.5) * pitch, 8, heading, "faint") for n, heading in enumerate(headings)]
    for way, box in boxes.items():
        state, remark = describe(way[-1])
        remark = f"{state.sign} {remark}".strip()
        label = f"{clip(str(way[-1]), int(box.width / CHAR) - len(remark))}  {remark}".strip()
        parts.append(node(box, [label], state, way[-1] in lit, str(way[-1])))
        if parent := boxes.get(way[:-1]):
            start, end = parent.x + parent.width / 2, box.x - box.width / 2
            middle = (start + end) / 2
            parts.append(
                curve([(start, parent.y), (middle, parent.y), (middle, box.y), (end, box.y)])
            )
    picture = drawing(pitch * len(headings), 22 + len(page) * PITCH, "The concept hierarchy", parts)
    left_out = f"Branches {page.start + 1:,}–{page.stop:,} of {len(branches):,}"
    return h.fragment[picture, h.p(".tm-more")[left_out] if len(page) < len(branches) else ""]


def tree_panel(
    plan: Plan, depth: int, judged: Collection[int] | None, lit: Itemset = frozenset()
) -> Panel:
    """The hierarchy once `depth` is counted, and these of its nodes, or all, are judged."""
    db = plan.extended

    def describe(name: Item) -> tuple[State, str]:
        code = db.code[name]
        if plan.depths[code] > depth:
            return State.IDLE, ""
        if plan.skipped[code]:
            return State.PRUNED, ""
        count = f"{db.item_counts[code]:,}"
        if plan.minimum[code] != plan.minimums.levels[plan.depths[code] - 1]:
            count += f" (min. {plan.minimum[code]:,})"
        if plan.depths[code] == depth and judged is not None and code not in judged:
            return State.OPEN, count
        return State.KEPT if plan.frequent[code] else State.DROPPED, count

    # A large hierarchy is drawn only as far down as the search has come.
    reach = plan.depth if plan.childless.sum() <= BRANCHES * 3 // 2 else max(1, depth)
    ends = (plan.depths == reach) | (plan.childless & (plan.depths < reach))
    branches = [plan.paths[code] for code in plan.in_tree_order if ends[code]]
    minimums = enumerate(plan.minimums.levels[: plan.depth], 1)
    headings = [f"level {n}: minimum count {minimum:,}" for n, minimum in minimums]
    meanings = {
        s: words for s, words in MEANINGS.items() if plan.parent_filter or s != State.PRUNED
    }
    return Panel(
        "Hierarchy", [tree(branches, headings, describe, lit), legend(meanings)], wide=True
    )


def itemsets_panel(
    plan: Plan, title: str, itemsets: Sequence[Itemset], focus: int | None = None
) -> Panel:
    page = window(len(itemsets), focus or 0, PAGE)
    rows = (Row([itemsets[i], plan.extended.count(itemsets[i])], lit=i == focus) for i in page)
    return Panel(title, table(["itemset", "count"], rows, len(itemsets), page.start))


def board(plan: Plan, second: Panel, hierarchy: Panel, lit: Itemset = frozenset()) -> list[Panel]:
    """The database takes a panel only if all of it fits."""
    if len(plan.db) > ON_SHOW:
        return [second, hierarchy]
    cover = plan.extended.cover(lit).tolist() if lit else []
    return [database_panel(plan.db, cover), second, hierarchy]


def nothing_yet(step: steps.OnTier) -> Panel:
    return Panel(f"Larger itemsets at level {step.tier.depth}", h.p(".tm-more")["not yet mined"])


@view.register
def view_extended(step: steps.Extended | steps.ExtendedOne) -> list[Panel]:
    plan, t = step.plan, getattr(step, "t", None)
    db, page = plan.db, range(len(plan.db) if len(plan.db) <= ON_SHOW else PAGE // 2)

    def row(i: int) -> Row:
        added = braces(plan.extended[i] - db[i], most=4) if t is None or i <= t else ""
        return Row([str(db.tids[i]), braces(db[i], most=4), added], lit=i == t)

    return [
        Panel("Database", table(["tid", "items", "categories added"], map(row, page), len(db))),
        tree_panel(plan, 0, None, frozenset() if t is None else plan.extended[t]),
    ]


@view.register
def view_counted(step: steps.Counted) -> list[Panel]:
    return board(step.tier.plan, nothing_yet(step), tree_panel(step.tier.plan, step.tier.depth, ()))


@view.register
def view_judged(step: steps.Judged) -> list[Panel]:
    plan, judged = step.tier.plan, step.tier.nodes[: step.index + 1]
    lit = plan.extended.decode(judged[-1:])
    return board(plan, nothing_yet(step), tree_panel(plan, step.tier.depth, judged, lit), lit)


@view.register
def view_filtered(step: steps.Filtered) -> list[Panel]:
    plan = step.tier.plan
    return board(plan, nothing_yet(step), tree_panel(plan, step.tier.depth, None))


@view.register
def view_combined(step: steps.Combined) -> list[Panel]:
    plan, depth, focus = step.tier.plan, step.tier.depth, getattr(step, "index", None)
    lit = frozenset() if focus is None else step.larger[focus]
    found = itemsets_panel(plan, f"Larger itemsets at level {depth}", step.larger, focus)
    return board(plan, found, tree_panel(plan, depth, None, lit), lit)


@view.register
def view_finished(step: steps.Finished) -> list[Panel]:
    preview = step.found.preview
    rows = (Row(preview.rows[i][:3]) for i in window(len(step.found), size=PAGE))
    result = Panel("Result", table(preview.headers[:3], rows, len(step.found)))
    return board(step.plan, result, tree_panel(step.plan, step.plan.depth, None))


@show.register(Hierarchy)
def show_hierarchy(hierarchy: Hierarchy) -> h.Node:
    branches = sorted((hierarchy.paths[leaf] for leaf in hierarchy.leaves), key=natural)
    headings = [f"level {n + 1}" for n in range(hierarchy.depth)]
    picture = tree(branches, headings, lambda _: (State.PLAIN, "")) if branches else ""
    return h.fragment[h.p[hierarchy.summary], picture]
