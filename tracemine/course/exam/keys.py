"""The key to a paper: how to mark each question, and the run worked out."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

import htpy as h
from markupsafe import Markup

from tracemine.asking import Form, ListOf, MapOf, Question, SetOf
from tracemine.asking.options import Options
from tracemine.bank.builds import Built
from tracemine.bank.slips import FOR_THE_LINE, Correction, original
from tracemine.course.hand import HandProblem, TraceProblem, WrittenProblem
from tracemine.course.problem import worth
from tracemine.rules.arcs.steps import CellsForm
from tracemine.strings.alignment.questions import Rows
from tracemine.views.worked import Length, worked
from tracemine.words import listing

from .givens import givens
from .papers import Run
from .tasks import Task

OPENING = re.compile("^It looks as if (you )?")  # of feedback, which a marker can do without
ROUNDED = "Right to two significant digits, or left as a fraction."


def guides(run: Run, tasks: Mapping[str, Task]) -> list[h.Node]:
    """For each question: its answer, the points for its parts, and the named mistakes."""
    return [
        h.div(".guide")[
            h.div[h.b[f"{number}."], h.p[worth(task.problem.points)]], h.div[_guide(task, tasks)]
        ]
        for number, task in run.items()
    ]


def solution(run: Run, length: Length) -> h.Node:
    """The worked run, if the questions are about one."""
    first = next(iter(run.values()))
    if not (isinstance(first.problem, HandProblem) and first.problem.trace is not None):
        return None
    asked = {
        original(task.problem.question).name: h.p(".whose")[f"Question {number}"]
        for number, task in run.items()
        if isinstance(task.problem, HandProblem)
    }
    trace, settings = first.problem.trace, givens(first)[1]
    title = h.h3[" · ".join(["Worked solution", *settings])]
    return [title, Markup(worked(trace, asked, given={}, length=length))]


def _guide(task: Task, tasks: Mapping[str, Task]) -> h.Node:
    problem = task.problem
    if isinstance(problem, WrittenProblem):
        rubric = _table(["criterion", "points"], [[x, f"{n:g}"] for x, n in problem.rubric.items()])
        return [h.p[task.prompt], h.div(".answer")[task.model], rubric]
    assert isinstance(problem, HandProblem)
    question, form = problem.question, problem.question.form
    in_solution = isinstance(problem, TraceProblem)  # which has the prompt and the reason
    mistakes = list(_mistakes(question, problem.points))
    return [
        not in_solution and h.p[task.prompt],
        h.p(".answer")[h.b[_written(form, question.key)]],
        not in_solution and h.p[question.why],
        h.p[_parts(form, question.key, problem.points), _follow_through(task, tasks)],
        mistakes and _table(["mistake", "gives", "points"], mistakes),
    ]


def _written(form: Form, value: Any) -> str:
    if isinstance(form, Options) and not form.is_truth:
        return " ".join(form.lettered(value))
    return f"{'Line ' * isinstance(form, Correction)}{form.write(value)}"


def _parts(form: Form, key: Any, points: float) -> str:
    """How the form shares out the points, in words."""
    if isinstance(form, Correction):
        line = FOR_THE_LINE * points
        return f"{line:.2g} for the line, and {points - line:.3g} more for putting it right."
    if isinstance(form, Built):
        return "Full marks for any answer that meets every condition, and otherwise none."
    if isinstance(form, Options) and form.several:
        right, wrong = points / len(key), points / (len(form.labels) - len(key))
        return f"{right:.2g} for each right tick, less {wrong:.2g} for each wrong one, down to 0."
    if isinstance(form, Rows):
        return "Any other that is as good earns the same."
    several = isinstance(form, SetOf | ListOf | MapOf | CellsForm) and len(key) > 0
    parts = (key.values() if isinstance(key, Mapping) else key) if several else [key]
    boxed = getattr(form, "labels", None)  # so there is no room for extras
    said = [
        len(parts) > 1 and f"{points / len(parts):.2g} for each of the {len(parts)}.",
        several
        and not boxed
        and f"With extra entries: {points:g} × right / ({len(key)} + extras).",
        any(isinstance(x, float | Fraction) and x % 1 for x in parts) and ROUNDED,
    ]
    return " ".join(x for x in said if x) or "All or nothing."


def _follow_through(task: Task, tasks: Mapping[str, Task]) -> str:
    earlier = [
        number
        for number, other in tasks.items()
        if isinstance(other.problem, TraceProblem) and other.problem.question in task.earlier
    ]
    return f" Accept what follows from their answer to {listing(earlier)}." if earlier else ""


def _mistakes(question: Question, points: float) -> Iterator[list[str]]:
    """Each that gives another answer than the key, with that answer and what it earns."""
    form = question.form.strict
    for feedback, wrong in question.strict.exposed.items():
        name, share = OPENING.sub("", feedback), form.compare(wrong, question.key)[0]
        yield [name[0].upper() + name[1:], form.write(wrong), f"{round(share * points, 2):g}"]


def _table(headers: list[str], rows: list[list[str]]) -> h.Node:
    head = h.tr[[h.th[header] for header in headers]]
    return h.table[head, [h.tr[[h.td[cell] for cell in row]] for row in rows]]
