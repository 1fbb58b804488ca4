"""Views of rule generation: the candidate rules and the rule lattice."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from string import ascii_lowercase

import htpy as h

from tracemine.data.transactions import Itemset
from tracemine.rules.catalogue import Unseen
from tracemine.rules.result import AssociationRules
from tracemine.rules.rule import Sides, percent
from tracemine.views.chips import chip
from tracemine.views.drawing import MAIN, width_of
from tracemine.views.itemsets import glue_for, pick_of, row_pick
from tracemine.views.lattice import Cell, lattice
from tracemine.views.paging import fits
from tracemine.views.panels import Panel, Row, State, badge, legend, paged, view
from tracemine.views.picks import Pick
from tracemine.words import braces, ordered

from . import steps
from .splits import Run, Splits, all_splits

WHOLE_LATTICE = 5  # items: 30 rules, 10 of them abreast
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


def rule_pick(rule: Sides) -> Pick:
    return Pick(" → ".join(pick_of(side).text for side in rule))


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
    spell, key = _speller(whole, MAIN[0] / max(map(len, levels)))

    def cell(rule: Sides) -> Cell:
        if not rule[1]:
            return Cell(rule, [spell(whole)], State.PLAIN, "", False, None)
        lines = [spell(rule[0]), f"→ {spell(rule[1])}"]
        return Cell(rule, lines, *describe(rule), rule == lit, rule_pick(rule))

    cells = [list(map(cell, level)) for level in levels]
    failed = {c.key for level in cells for c in level if c.state in (State.DROPPED, State.PRUNED)}
    pruned = {c.key for level in cells for c in level if c.state == State.PRUNED}
    links = [((x | {item}, y - {item}), (x, y)) for x, y in rules for item in ordered(y)]
    edges = {
        "mesh": links if len(whole) < WHOLE_LATTICE else [],
        "doom": [(a, b) for a, b in links if a in failed and (b in pruned or a == lit)],
        "lit": [(a, b) for a, b in links if b == lit],
    }
    picture = lattice(cells, edges, title, remark="66.7%")
    return Panel(title, [picture, key and h.p(".tm-legend")[key], legend(MEANINGS)], main=True)


def _speller(whole: Itemset, room: float) -> tuple[Callable[[Itemset], str], str]:
    """How to write one side in a node and, if long names must give way to letters, their key."""
    names = {item: str(item) for item in ordered(whole)}
    glue, key = glue_for(list(names)), ""
    if glue and width_of(glue.join(names.values())) > room:
        letters = dict(zip(names, ascii_lowercase, strict=False))
        key = " · ".join(f"{letters[item]}: {name}" for item, name in names.items())
        names, glue = letters, ""
    return lambda side: glue.join(name for item, name in names.items() if item in side), key


def baskets_panel(run: Run, whole: Itemset, rule: Sides | None) -> list[Panel]:
    """The baskets behind a rule's two counts or, with no rule, behind its itemset's."""
    if isinstance(db := run.catalogue.db, Unseen):
        return []
    antecedent, consequent = rule or (whole, frozenset())
    holders = db.cover(antecedent).tolist()
    places = range(len(db)) if fits(len(db)) else holders  # a short database keeps still

    def row(index: int) -> Row:
        basket = db[t := places[index]]
        names = sorted(ordered(basket), key=lambda item: item not in whole and len(basket) > 8)
        holds, both = antecedent <= basket, whole <= basket
        cell = [chip(x, style="lit" * (holds and x in antecedent)) for x in names[:8]]
        sign = badge(State.KEPT if both else State.DROPPED, "") if holds and rule else ""
        cells = [str(db.tids[t]), sign, h.fragment[cell, "…" * (len(names) > 8)]]
        return Row(cells, State.PLAIN if holds else State.IDLE, pick=row_pick(db, t))

    title = f"Baskets: {run.catalogue.count(antecedent):,} with {braces(antecedent, most=5)}"
    if rule:
        title += f", {run.catalogue.count(whole):,} ✓ also with {braces(consequent, most=5)}"
    return [Panel(title, paged(["tid", "", "items"], len(places), row))]


def candidates_panel(candidates: Splits, describe: Describe, focus: int | None) -> Panel:
    def row(index: int) -> Row:
        state, confidence = describe(sides := candidates[index])
        rule = candidates.run.catalogue.rule(*sides)
        text = " → ".join(braces(side, most=4) for side in sides)
        working = f"{rule.both:,}/{rule.x:,} = {confidence}" if confidence else ""
        return Row([text, working, badge(state, MEANINGS[state])], state, pick=rule_pick(sides))

    return Panel(
        "Candidate rules", paged(["rule", "confidence", "state"], len(candidates), row, focus)
    )


def board(candidates: Splits, tested: int, focus: int | None = None) -> list[Panel]:
    describe = cache(Progress(candidates.run, candidates.size, candidates, tested).describe)
    lit = None if focus is None else candidates[focus]
    whole = lit[0] | lit[1] if lit else candidates.wholes.example
    baskets = baskets_panel(candidates.run, whole, lit)
    if not lit and len(whole) > WHOLE_LATTICE:
        items = ordered(whole)
        lit = frozenset(items[candidates.size :]), frozenset(items[: candidates.size])
    return [
        candidates_panel(candidates, describe, focus),
        *baskets,
        rule_lattice(whole, describe, lit),
    ]


def result_panel(rules: AssociationRules) -> Panel:
    """The strong rules: of many, those with the highest lift first."""
    short = fits(len(rules))
    shown, title = (rules, "Result") if short else (rules.top(None), "Result, highest lift first")

    def row(index: int) -> Row:
        rule = shown[index]
        return Row([str(rule), percent(rule.confidence), rule.lift], pick=rule_pick(rule.sides))

    return Panel(title, paged(["rule", "confidence", "lift"], len(rules), row))


@view.register
def view_started(step: steps.Started) -> list[Panel]:
    itemsets, first = step.run.catalogue.itemsets, next(step.run.wholes(), None)
    headers, rows = itemsets.preview
    columns = slice(2) if step.run.catalogue.counted else slice(0, 3, 2)  # counts, or supports
    largest = paged(headers[columns], len(rows), lambda i: rows[len(rows) - 1 - i][columns])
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
