"""Views of correlation: the observed and expected tables, two bars, and the measures."""

from collections.abc import Collection, Sequence
from typing import Any

import htpy as h

from tracemine.rules.measures import MEASURES
from tracemine.rules.rule import Rule, percent
from tracemine.views.drawing import clip, curve, drawing, text
from tracemine.views.itemsets import database_panel
from tracemine.views.panels import Panel, Row, State, show, table, view
from tracemine.words import spell

from . import steps

SYMBOLS = {"both": "both", "x": "X", "y": "Y", "n": "N"}
ON_CELLS = {  # these are easier to read on the four cells than on the totals
    "chi_square": "Σ (observed − expected)² / expected",
    "odds_ratio": "both × neither / (X only × Y only)",
}


def two_by_two(
    rule: Rule, cells: Sequence[Any], lit: Collection[int] = (), totals: bool = True
) -> h.Node:
    """Four cells, X down the side and Y along the top, with the totals around them."""
    x, y = rule.names

    def number(value: Any, known: bool = True, glow: bool = False) -> h.Node:
        words = "?" if value is None or not known else spell(float(value))
        return h.td(class_=["number", {"lit": glow}])[words]

    a, b, c, d = (number(value, glow=i in lit) for i, value in enumerate(cells))
    margins = (rule.x, rule.n - rule.x, rule.y, rule.n - rule.y, rule.n)
    first, second, *foot = (number(total, totals) for total in margins)
    rows = [(x, [a, b, first]), (f"not {x}", [c, d, second]), ("total", foot)]
    return h.table(".tm-cells")[
        h.tr[(h.th(scope="col")[name] for name in ("", y, f"not {y}", "total"))],
        (h.tr[h.th(scope="row")[name], row] for name, row in rows),
    ]


def bars(rule: Rule, width: int = 600, level: bool = True, figures: bool = True) -> h.Node:
    """Y's share with X and without it, beside the level that independence would give both."""
    (x, y), (both, _, y_only, _) = rule.names, rule.observed
    parts: list[h.Node] = []
    for top, name, hits, total in [
        (20, x, both, rule.x),
        (78, f"not {x}", y_only, rule.n - rule.x),
    ]:
        share = hits / total if total else 0
        words = f"{percent(share)} of {total:,}" if total else "none"
        parts += [
            text(2, top - 10, clip(name, 22), "start"),
            text(width, top - 10, words, "end") if figures else "",
            h.Element("rect")(".track", x=1, y=top, width=width, height=30),
            h.Element("rect")(".bar", x=1, y=top, width=f"{width * share:.1f}", height=30),
        ]
    if level:
        at, words = 1 + width * rule.y / rule.n, f"if independent: {percent(rule.y / rule.n)}"
        parts += [
            curve([(at, 18), (at, 54)], [(at, 76), (at, 118)], style="dashed mark"),
            text(min(max(at, 75), width - 75), 127, words),
        ]
    label = f"The share with {y}, among transactions with {x} and without"
    return drawing(width + 2, 136, label, parts)


def measures_table(rule: Rule, known: int, lit: str = "") -> h.Node:
    """The measures, of which the first `known` are worked out."""
    rows = []
    for place, (name, measure) in enumerate(MEASURES.items()):
        value = steps.value_in_words(getattr(rule, name)) if place < known else "?"
        if name == "chi_square" and place < known:
            value += f" (p = {spell(rule.p_value)})" if rule.p_value >= 0.001 else ""
            value += " (p < 0.001)" if rule.p_value < 0.001 else ""
        formula = ON_CELLS.get(name, measure.formula)
        cells = [
            measure.title,
            formula.format(**SYMBOLS),
            "yes" if measure.null_invariant else "no",
        ]
        rows.append(Row([*cells, value], State.PLAIN if place < known else State.IDLE, name == lit))
    return table(["measure", "formula, on the counts", "ignores nulls", "value"], rows)


def across(rule: Rule, observed: h.Node, expected: h.Node, shares: h.Node = "") -> list[Panel]:
    """The three pictures at the top of every frame."""
    titles = "Observed", "Expected if independent", f"Share with {rule.names[1]}"
    pictures = zip(titles, (observed, expected, shares), strict=True)
    return [Panel(title, body, wide=True, main=True) for title, body in pictures]


def board(rule: Rule, expected: int, known: int = 0, name: str = "", cell: int = -1) -> list[Panel]:
    """With this many of the expected cells, and of the measures, worked out."""
    due = [value if i < expected else None for i, value in enumerate(rule.expected)]
    observed = two_by_two(rule, rule.observed, [cell] if name else [])
    shares = bars(rule, 250, expected == 4, figures=known > list(MEASURES).index("confidence"))
    measures = Panel("Measures", measures_table(rule, known, name))
    return [*across(rule, observed, two_by_two(rule, due, [cell]), shares), measures]


def scanning(step: steps.Posed | steps.Sorted, cells: h.Node, lit: Collection[int]) -> list[Panel]:
    """The transactions need the frame's whole height, to be counted without scrolling."""
    rule, measures = step.rule, Panel("Measures", measures_table(step.rule, 0))
    if not step.db:
        return [*across(rule, cells, two_by_two(rule, [None] * 4, totals=False)), measures]
    return [database_panel(step.db, lit)._replace(main=True), Panel("Observed", cells, main=True)]


@view.register
def view_posed(step: steps.Posed) -> list[Panel]:
    return scanning(step, two_by_two(step.rule, [None] * 4, totals=False), [])


@view.register
def view_sorted(step: steps.Sorted) -> list[Panel]:
    return scanning(step, two_by_two(step.so_far, step.so_far.observed, [step.cell]), [step.t])


@view.register
def view_observed(step: steps.Observed) -> list[Panel]:
    return board(step.rule, expected=0)


@view.register
def view_expected_cell(step: steps.ExpectedCell) -> list[Panel]:
    return board(step.rule, step.cell + 1, cell=step.cell)


@view.register
def view_expected(step: steps.Expected) -> list[Panel]:
    return board(step.rule, expected=4)


@view.register
def view_term(step: steps.Term) -> list[Panel]:
    return board(step.rule, 4, list(MEASURES).index("chi_square"), "chi_square", step.cell)


@view.register
def view_measured(step: steps.Measured) -> list[Panel]:
    return board(step.rule, 4, list(MEASURES).index(step.name) + 1, step.name)


@view.register
def view_concluded(step: steps.Concluded) -> list[Panel]:
    return board(step.rule, 4, len(MEASURES))


@show.register(Rule)
def show_rule(rule: Rule) -> h.Node:
    cells = two_by_two(rule, rule.observed) if rule.counted else ""
    return h.fragment[h.p[rule.summary], cells, show(rule.preview)]
