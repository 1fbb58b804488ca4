"""An exam as items, which say all that either host needs to know."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import htpy as h
from markupsafe import Markup

from tracemine.asking.options import Options
from tracemine.bank import Dice
from tracemine.bank.slips import Correction, original
from tracemine.course.exam.givens import givens, whole
from tracemine.course.exam.tasks import Task
from tracemine.course.exam.variants import Exam, Variant
from tracemine.course.hand import HandProblem, WrittenProblem
from tracemine.views.worked import worked

from .choices import choice, correction
from .controls import Controls, Inexpressible, controls
from .plain import Text, plain

UNSET = {"code": "its answer is code", "build": "its answer is data, which only a run can check"}


class Item(NamedTuple):
    """One variant of one question."""

    name: str
    points: float
    text: Text
    controls: Controls | None  # an essay has none
    key: Text  # the general feedback
    slips: str  # markup for whoever misses: each named mistake, with the answer that it gives


Bank = dict[str, list[Item]]  # each question's variants


def bank(
    exam: Exam, even: bool = False, check: Callable[[Item], None] | None = None
) -> tuple[Bank, dict[str, str]]:
    """The items, and why each other question is left out. `check` may raise `Inexpressible`."""
    left_out = {s.name: UNSET[s.problem.kind] for s in exam.sources if s.problem.kind in UNSET}
    sources = [source for source in exam.sources if source.name not in left_out]
    variants = replace(exam, sources=sources, apart=True).each(partial(_items, even, check))
    groups: Bank = {}
    for source, made in zip(sources, zip(*variants, strict=True), strict=True):
        if reasons := [one for one in made if isinstance(one, str)]:
            left_out[source.name] = reasons[0]
        else:
            groups[source.name] = list(made)
    return groups, left_out


def _items(even: bool, check: Callable[[Item], None] | None, variant: Variant) -> list[Item | str]:
    made: list[Item | str] = []
    for task in variant.tasks:
        try:
            one = item(task, variant.mark, even)
            if check:
                check(one)
            made.append(one)
        except Inexpressible as error:
            made.append(str(error))
    return made


def item(task: Task, mark: str, even: bool) -> Item:
    problem, name = task.problem, f"{task.name} {mark}"
    if isinstance(problem, WrittenProblem):
        rubric = h.ul[[h.li[line] for line in problem.listed]]
        text, key = plain(_statement(task), rubric), plain(task.model, rubric)
        return Item(name, problem.points, text, None, key, "")
    assert isinstance(problem, HandProblem)
    answer, question = _controls(problem, even), problem.question
    text = plain(_statement(task), answer.advice and h.p[h.em[answer.advice]])
    named = {} if problem.kind == "choice" else question.strict.exposed
    slips = [h.p["If you gave ", h.b[question.form.write(x)], f": {t}"] for t, x in named.items()]
    key = plain(_key(task, problem))
    return Item(name, problem.points, text, answer, key, plain(slips).html if slips else "")


def _controls(problem: HandProblem, even: bool) -> Controls:
    question, dice = problem.question, Dice(f"options/{problem.setting.student_id}")
    if isinstance(question.form, Options):
        return choice(question, question.form, even)
    if isinstance(question.form, Correction):
        return correction(question, question.form, problem.data["working"].rows, dice)
    return controls(question, problem.trace.questions.values() if problem.trace else [], dice, even)


def _statement(task: Task) -> h.Node:
    things, settings = givens(task)
    known = [h.li[f"{q.prompt} ", h.b[q.form.write(q.key)]] for q in task.earlier]
    return [
        task.context,
        [whole(thing) for thing in things],
        settings and h.p["; ".join(settings)],
        known and [h.p["This much has been worked out for you:"], h.ul[known]],
        h.p[h.b[task.prompt]],
    ]


def _key(task: Task, problem: HandProblem) -> h.Node:
    question, form = problem.question, problem.question.form
    if isinstance(form, Options):
        return [
            h.p[h.b[text], f" {told}"]
            for text, told in form.feedback.items()
            if text in question.key
        ]
    answer = "line " * isinstance(form, Correction) + form.write(question.key)
    asked = original(question)
    run = "" if problem.trace is None else Markup(worked(problem.trace, {asked.name: None}, {}))
    return [h.p["The answer is ", h.b[answer], f". {question.why}"], run]
