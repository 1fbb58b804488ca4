"""Marking each check that a student's process sends, in turn, against the master's questions."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from tracemine.asking import Mark
from tracemine.course.cases import literal
from tracemine.course.code import CodeProblem
from tracemine.course.master import Master
from tracemine.course.probe import unpack
from tracemine.course.problem import Problem
from tracemine.course.sheet import normal_id

from .grade import Marked
from .runner import Message

UNANSWERED = Mark(0, "not answered", "Not answered.")


class SheetKey(NamedTuple):
    """One of the `Sheet`s that a student's cells made. Each has its own follow-through."""

    number: int | None  # in the order of first use
    student_id: str | int  # as typed; empty if its personal data is not yet the student's


class OpenCheck(NamedTuple):
    question: str
    problem: Problem
    practice: Any = None  # a function's outcomes so far, while it is tried on unseen inputs


class Examiner:
    """Marks each check as the notebook did, follow-through included, and keeps the best."""

    def __init__(self, master: Master) -> None:
        self.master = master
        self.best: dict[str, Marked] = {}
        self.checked: set[str] = set()  # even if no answer came of it
        self.changed: set[str] = set()  # the student's question was not the master's
        self.untried: set[str] = set()  # functions that did not get through the unseen inputs
        self.sheet_ids: dict[str, None] = {}  # the ids that questions were set for, in order,
        self.typed_ids: dict[str, None] = {}  # and those that `student_id` held
        self.sheets: dict[SheetKey, dict[str, Problem]] = {}
        self.open: OpenCheck | None = None

    @property
    def ids(self) -> list[str]:
        return [one[:200] for one in self.sheet_ids | self.typed_ids if one]

    def listen(self, message: Message) -> Message:
        """The reply to one message from the student's process."""
        check, self.open = self.open, None
        match message:
            case {"check": str() | None as name}:
                return self._begin(name, message.get("signature"), message.get("sheet"))
            case {"answer": copy} if check:
                return self._answer(check, copy)
            case {"student_id": str() | int() as typed}:
                self.typed_ids[normal_id(typed)] = None
        return {"score": None}

    def restart(self) -> bool:
        """Forget a process that was stopped. Say whether our unseen inputs stopped it."""
        check, self.open, self.sheets = self.open, None, {}
        if not check or check.practice is None:
            return False
        self.untried.add(check.question)
        return True

    def _begin(self, name: str | None, signature: Any, sheet: Any) -> Message:
        """A check is known by its question's variable or, under another name, by what it asks."""
        problems = self._problems(sheet)
        if name is None and signature:
            name = next((q for q, p in problems.items() if p.signature[0] == signature[0]), None)
        elif name in problems and signature not in (None, problems[name].signature):
            self.changed.add(name)
        if name not in problems:
            return {"score": None}
        self.checked.add(name)
        self.open = OpenCheck(name, problem := problems[name])
        if isinstance(problem, CodeProblem):
            return {"request": problem.request_for(problem.source.practice)}
        return {"request": None}

    def _answer(self, check: OpenCheck, copy: Any) -> Message:
        name, problem, practice = check
        if practice is not None and isinstance(copy, list):
            copy = practice + copy
        mark = problem.mark_copy(copy)
        first_round = practice is None and name not in self.untried
        if isinstance(problem, CodeProblem) and mark.share and first_round:
            self.open = check._replace(practice=copy)
            return {"request": problem.request_for(problem.unseen)}
        marked = _marked(name, problem, mark, _spelt(problem, copy))
        self.best[name] = max(marked, self.best.get(name, marked), key=_merit)  # a tie: the later
        return {"score": marked.score}

    def _problems(self, sheet: Any = None) -> dict[str, Problem]:
        """The master's questions, on the Sheet that a check names or else on the latest."""
        match sheet:
            case [int(number), str() | int() as typed]:
                key = SheetKey(number, typed)
                self.sheet_ids[normal_id(typed)] = None
            case _:
                own = next(iter(self.ids), "")
                known = (key for key in reversed(self.sheets) if normal_id(key.student_id) == own)
                key = next(known, SheetKey(None, own))
        if key not in self.sheets:  # code questions have the same inputs for everyone
            code = {q: p for q, p in self.master.anonymous.items() if isinstance(p, CodeProblem)}
            self.sheets[key] = self.master.problems(key.student_id) | code
        return self.sheets[key]

    def marks(self, errors: Mapping[str, str]) -> Iterator[Marked]:
        """Each question's best. Where no answer came, an error on the way to it is the reason."""
        for name, problem in self._problems().items():
            best = self.best.get(name) or _marked(name, problem, UNANSWERED)
            if best.status == "not answered" and name in errors:
                reason = f"No answer came from your code: {errors[name]}"
                best = best._replace(status="error", feedback=reason)
            yield best


def _marked(name: str, problem: Problem, mark: Mark, answer: str = "") -> Marked:
    fields = name, problem.prompt, answer, problem.score(mark), problem.points
    return Marked(*fields, mark.status, mark.feedback, mark.mistake)


def _merit(marked: Marked) -> tuple[float, bool]:
    return marked.score, marked.status != "not answered"


def _spelt(problem: Problem, copy: Any) -> str:
    """A by-hand answer as text."""
    with suppress(Exception):  # it came from the student's process, and may be anything
        if copy is not None and not isinstance(problem, CodeProblem):
            return literal(unpack(copy))[:500]
    return ""
