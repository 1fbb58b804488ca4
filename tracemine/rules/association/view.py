"""Views of rule generation: the candidate rules and the rule lattice."""

from collections.abc import Callable
from dataclasses import dataclass
from string import ascii_lowercase

import htpy as h

from tracemine.data.transactions import Itemset
from tracemine.rules.result import AssociationRules
from tracemine.rules.rule import Sides, percent
from tracemine.views.drawing import CHAR, LINE, WIDTH, Box, curve, drawing, node
from tracemine.views.paging import window
from tracemine.views.panels import Panel, Row, State, badge, legend, table, view
from tracemine.words import braces, ordered

from . import steps
from .splits import Run, Splits, all_splits

WHOLE_LATTICE = 5  # items: 30 rules, 10 of them abreast
GAP = 22
PAGE = 6  # rules
MEANINGS = {
    State.IDLE: "not generated",
    State.OPEN: "candidate",
    State.PRUNED: "pruned",
    State.DROPPED: "weak",
    State.KEPT: "strong",
}
Describe = Callable[[Sides], tuple[State, str]]  # a rule's state, and its confidence if known


@dataclass(frozen=True)
class Progress:
    """How far the search has come with the itemsets of one size."""

    run: Run
    size: int  # of the consequents now at hand
    candidates: Splits | None = None
    tested: int = 0  # how many of the candidates

    def describe(self, rule: Sides) -> tuple[State, str]:
        size = len(rule[1])
        if self.run.blocker(*rule, up_to=self.size - 1):
            return State.PRUNED, ""
        if size > self.size or self.run.constraints.broken(*rule, yet=False):
            return State.IDLE, ""
        place = self.candidates.index(rule) if self.candidates else None
        if place is not None and place >= self.tested:
            return State.OPEN, ""
        confidence = percent(self.run.catalogue.rule(*rule).confidence)
        return State.KEPT if self.run.is_strong(*rule) else State.DROPPED, confidence


def rule_lattice(whole: Itemset, describe: Describe, lit: Sides | None) -> Panel:
    """Every rule from an itemset or, if they are too many, one rule and those just above it."""
    title, rules = f"Rules from {braces(whole, most=6)}", [(whole, frozenset[object]())]
    if len(whole) <= WHOLE_LATTICE:
        rules += all_splits(whole)
    elif lit:
        title += f": a few of {2 ** len(whole) - 2:,}"
        rules = [(lit[0] | {item}, lit[1] - {item}) for item in ordered(lit[1])[:6]] + [lit]
    levels = [
        [r for r in rules if len(r[1]) == size] for size in sorted({len(y) for _, y in rules})
    ]
    pitch = min((WIDTH - 4) / max(map(len, levels)), 210)
    spell, key = _speller(whole, int((pitch - 10) / CHAR))

    boxes, nodes, height = {}, [], 3 * LINE + 6
    for depth, level in enumerate(levels):
        lines = {(x, y): [spell(x), f"→ {spell(y) or '∅'}"] for x, y in level}
        width = min(
            pitch - 4, max(64, 12 + CHAR * max(len(s) for two in lines.values() for s in two))
        )
        for i, rule in enumerate(level):
            x = WIDTH / 2 + (i - (len(level) - 1) / 2) * min(pitch, width + 50)
            boxes[rule] = box = Box(x, 3 + height / 2 + depth * (height + GAP), width, height)
            state, remark = describe(rule) if rule[1] else (State.PLAIN, "")
            label = [*lines[rule], f"{state.sign} {remark}".strip()] if rule[1] else [spell(whole)]
            nodes.append(node(box, label, state, rule == lit, " → ".join(map(braces, rule))))
    links = [(a, b) for a in boxes for b in boxes if a[1] < b[1] and len(b[1] - a[1]) == 1]
    edges = [
        curve(*([boxes[a].bottom, boxes[b].top] for a, b in chosen), style=style)
        for style, chosen in [("faint", links), ("lit", [ab for ab in links if ab[1] == lit])]
    ]
    picture = drawing(WIDTH, len(levels) * (height + GAP) - GAP + 6, title, edges, nodes)
    return Panel(title, [picture, key and h.p(".tm-legend")[key], legend(MEANINGS)], wide=True)


def _speller(whole: Itemset, room: int) -> tuple[Callable[[Itemset], str], str]:
    """How to write one side in a node and, if long names must give way to letters, their key."""
    names = {item: str(item) for item in ordered(whole)}
    glue, key = "" if all(len(n) == 1 and n.isalpha() for n in names.values()) else ", ", ""
    if len(glue.join(names.values())) > room:
        letters = dict(zip(names, ascii_lowercase, strict=False))
        key = " · ".join(f"{letters[item]}: {name}" for item, name in names.items())
        names, glue = letters, ""
    return lambda side: glue.join(name for item, name in names.items() if item in side), key


def candidates_panel(candidates: Splits, describe: Describe, focus: int | None) -> Panel:
    def row(index: int) -> Row:
        state, confidence = describe(sides := candidates[index])
        rule = candidates.run.catalogue.rule(*sides)
        text = " → ".join(braces(side, most=4) for side in sides)
        working = f"{rule.both:,}/{rule.x:,} = {confidence}" if confidence else ""
        return Row([text, working, badge(state, MEANINGS[state])], state, index == focus)

    page = window(len(candidates), focus or 0, PAGE)
    rows = table(["rule", "confidence", "state"], map(row, page), len(candidates), page.start)
    return Panel("Candidate rules", rows)


def board(candidates: Splits, tested: int, focus: int | None = None) -> list[Panel]:
    describe = Progress(candidates.run, candidates.size, candidates, tested).describe
    lit = None if focus is None else candidates[focus]
    whole = lit[0] | lit[1] if lit else candidates.wholes.example
    if not lit and len(whole) > WHOLE_LATTICE:
        items = ordered(whole)
        lit = frozenset(items[candidates.size :]), frozenset(items[: candidates.size])
    return [candidates_panel(candidates, describe, focus), rule_lattice(whole, describe, lit)]


def result_panel(rules: AssociationRules) -> Panel:
    """The strong rules: of many, those with the highest lift."""
    page = window(len(rules), size=PAGE)
    whole = len(page) == len(rules)
    shown, title = (rules, "Result") if whole else (rules.top(PAGE), "Result, highest lift first")
    rows = (Row([str(rule), percent(rule.confidence), rule.lift]) for rule in shown)
    return Panel(title, table(["rule", "confidence", "lift"], rows, len(rules)))


@view.register
def view_started(step: steps.Started) -> list[Panel]:
    itemsets, first = step.run.catalogue.itemsets, next(step.run.wholes(), None)
    preview = itemsets.preview
    columns = slice(2) if step.run.catalogue.counted else slice(0, 3, 2)  # counts, or supports
    rows = (Row(preview.rows[-1 - i][columns]) for i in window(len(itemsets), size=PAGE))
    largest = table(preview.headers[columns], rows, len(itemsets))
    panels = [Panel("Itemsets, largest first", largest)]
    if first and first.level.size <= WHOLE_LATTICE:
        panels.append(rule_lattice(first.example, lambda _: (State.IDLE, ""), None))
    return panels


@view.register
def view_grown(step: steps.Grown) -> list[Panel]:
    return board(step.candidates, tested=0)


@view.register
def view_judged(step: steps.Judged) -> list[Panel]:
    return board(step.candidates, step.index + 1, step.index)


@view.register
def view_tested(step: steps.Tested) -> list[Panel]:
    return board(step.candidates, len(step.candidates))


@view.register
def view_finished(step: steps.Finished) -> list[Panel]:
    panels = [result_panel(step.rules)]
    drawable = [wholes for wholes in step.run.wholes() if wholes.level.size <= WHOLE_LATTICE]
    for wholes in drawable[-1:]:
        describe = Progress(step.run, wholes.level.size).describe
        panels.append(rule_lattice(wholes.example, describe, None))
    return panels
