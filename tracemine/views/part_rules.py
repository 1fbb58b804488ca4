"""The view of the rules that one whole's parts give."""

from collections.abc import Sequence
from functools import singledispatch
from typing import Any

from tracemine.mining.part_rules import OnTrial, PartRun, RuleJudged, Taken
from tracemine.words import spell

from .panels import Panel, Row, State, badge, paged, view
from .picks import Pick


@singledispatch
def rule_picture(run: PartRun, parts: Sequence[Any], whole: Any) -> Panel:
    """The rules of some parts, or of the first, as a family draws them. There may be none yet."""
    raise NotImplementedError


@singledispatch
def given_panels(run: PartRun) -> list[Panel]:
    """The counts that the next whole's rules will need, if a family's questions leave them out."""
    return []


@view.register
def view_taken(step: Taken) -> list[Panel]:
    def row(i: int) -> Row:
        return Row([rule := step.run.rule(step.parts[i], step.whole), "?"], pick=Pick(rule))

    rules = Panel("Rules", paged(["rule", "confidence"], len(step.parts), row))
    return [*given_panels(step.run), rules, rule_picture(step.run, [], step.whole)]


@view.register
def view_trial(step: OnTrial) -> list[Panel]:
    trial, focus = step.trial, step.row if isinstance(step, RuleJudged) else None

    def row(i: int) -> Row:
        rule = step.run.rule(trial.parts[i], trial.whole)
        both, alone = trial.both[i], trial.alone[i]
        if focus is not None and i > focus:
            return Row([rule, "", ""], State.IDLE, pick=Pick(rule))
        state, word = (State.KEPT, "strong") if i in trial.strong else (State.DROPPED, "weak")
        ratio = f"{both:,} / {alone:,} = {spell(both / alone)}" if alone else "0 / 0"
        return Row([rule, ratio, badge(state, word)], state, pick=Pick(rule))

    rules = paged(["rule", "confidence", "state"], len(trial.parts), row, focus)
    parts = trial.parts if focus is None else [trial.parts[focus]]
    picture = rule_picture(step.run, parts, trial.whole)
    return [*given_panels(step.run), Panel("Rules", rules), picture]
