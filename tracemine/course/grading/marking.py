"""Marking a run's answers against the master, outside the student's process."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

from ...asking import Mark
from ..code import CodeProblem, literal
from ..master import Master
from ..probe import unpack
from ..problem import Problem
from ..sheet import normal_id
from .runner import Run, run_script
from .sandbox import Sandbox
from .script import STUDENT_ID, Action, script
from .submissions import Submission


class Marked(NamedTuple):
    question: str
    prompt: str
    answer: str
    score: float
    points: float
    status: str
    feedback: str
    mistake: str


class Grade(NamedTuple):
    """One submission's outcome: its marks, or the reason it has none."""

    student_id: str = ""
    marks: Sequence[Marked] = ()
    errors: Sequence[str] = ()
    fault: str = ""

    @classmethod
    def from_json(cls, fields: list[Any]) -> Self:
        student_id, marks, errors, fault = fields
        return cls(student_id, [Marked(*mark) for mark in marks], errors, fault)

    @property
    def score(self) -> float | None:
        return None if self.fault else round(sum(mark.score for mark in self.marks), 2)

    @property
    def status(self) -> str:
        if self.fault:
            return f"could not be graded: {self.fault}"
        return f"graded, with errors: {self.errors[0]}" if self.errors else "graded"


def grade_one(submission: Submission, master: Master, sandbox: Sandbox, scratch: Path) -> Grade:
    actions = script(master, submission.cells)
    run = run_script(actions, sandbox, scratch, master.data)
    entered = [x for x in run.answers.get(STUDENT_ID, []) if isinstance(x, str | int)]
    student_id = next(filter(None, map(normal_id, entered)), "")[:200]
    code = {name: p for name, p in master.anonymous.items() if isinstance(p, CodeProblem)}
    marks = [  # code is marked on the inputs that the script sent, which are the same for everyone
        _marked(name, problem, run, _error_before(name, actions, run))
        for name, problem in (master.problems(student_id) | code).items()
    ]
    errors = [
        f"{action.question or _title(action)}: {error}"
        for place, error in sorted(run.errors.items())
        if (action := actions[place]).own or action.question
    ]
    return Grade(student_id, marks, list(dict.fromkeys(errors)))


def _title(action: Action) -> str:
    return f"the cell that starts `{action.source.strip().splitlines()[0][:50]}`"


def _error_before(question: str, actions: Sequence[Action], run: Run) -> str:
    """What went wrong in the student's cells between the question before and this one."""
    error = ""
    for place, action in enumerate(actions):
        if action.own or action.question == question:
            error = error or run.errors.get(place, "")
        if action.question == question:
            break
        if action.question not in ("", STUDENT_ID):
            error = ""
    return error


def _marked(name: str, problem: Problem, run: Run, error: str) -> Marked:
    def merit(packed: Any) -> tuple[float, bool]:
        mark, _ = _mark(problem, packed)
        return mark.share, mark.status != "not answered"

    answers = run.answers.get(name, [])
    if len(answers) > 1:
        answers = [max(answers, key=merit)]
    # Marked last, the best is also the one that later questions follow.
    mark, shown = _mark(problem, answers[0]) if answers else (problem.mark(None), "")
    if error and mark.status == "not answered":
        mark = Mark(0, "error", f"No answer came from your code: {error}")
    fields = name, problem.prompt, shown[:500], problem.score(mark), problem.points
    return Marked(*fields, mark.status, mark.feedback, mark.mistake)


def _mark(problem: Problem, packed: Any) -> tuple[Mark, str]:
    """The mark for a packed answer, and the answer as text."""
    try:
        if isinstance(problem, CodeProblem):
            return problem.mark_outcomes(packed), ""
        return problem.mark(answer := unpack(packed)), literal(answer)
    except Exception:  # the data came from the student's process, and may be anything
        return Mark(0, "unreadable", "Could not read that answer."), ""
