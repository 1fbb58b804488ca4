"""Marking a submission: each check that it makes, in turn, against the master's questions."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple, Self

from tracemine.asking import Mark
from tracemine.course.cases import literal
from tracemine.course.code import CodeProblem
from tracemine.course.master import Master
from tracemine.course.probe import unpack
from tracemine.course.problem import Problem
from tracemine.course.sheet import normal_id
from tracemine.words import listing

from .runner import Message, Runner, Stopped, running
from .sandbox import Sandbox
from .script import Action, reads_a_key, script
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

    ids: Sequence[str] = ()  # the student ids in it, of which there should be one
    marks: Sequence[Marked] = ()
    errors: Sequence[str] = ()
    flags: Sequence[str] = ()
    fault: str = ""

    @classmethod
    def from_json(cls, fields: list[Any]) -> Self:
        ids, marks, *rest = fields
        return cls(ids, [Marked(*mark) for mark in marks], *rest)

    @property
    def student_id(self) -> str:
        return self.ids[0] if self.ids else ""

    @property
    def score(self) -> float | None:
        return None if self.fault else round(sum(mark.score for mark in self.marks), 2)

    @property
    def blank(self) -> bool:
        return all(mark.status == "not answered" for mark in self.marks)

    @property
    def status(self) -> str:
        if self.fault:
            return f"could not be graded: {self.fault}"
        return f"graded, with errors: {self.errors[0]}" if self.errors else "graded"


class Examiner:
    """Marks each check as the notebook did, follow-through included, and keeps the best."""

    def __init__(self, master: Master) -> None:
        self.master = master
        self.best: dict[str, Marked] = {}
        self.checked: set[str] = set()  # even if no answer came of it
        self.changed: set[str] = set()  # the student's question was not the master's
        self.sheet_ids: dict[str, None] = {}  # the ids that questions were set for, in order,
        self.typed_ids: dict[str, None] = {}  # and those that `student_id` held
        self.restart()

    def restart(self) -> None:
        """Forget the answers that later questions follow, as a restarted kernel does."""
        self.sheets: dict[tuple[Any, Any], dict[str, Problem]] = {}
        self.open: tuple[str, Problem] | None = None  # the check whose answer is awaited

    @property
    def ids(self) -> list[str]:
        return [one[:200] for one in self.sheet_ids | self.typed_ids if one]

    def listen(self, message: Message) -> Any:
        """The reply to one message from the student's process."""
        match message:
            case {"check": str(name)} if name in self.master.anonymous:
                problem = self._problem(name, message.get("sheet"))
                self.checked.add(name)
                if message.get("signature", problem.signature) != problem.signature:
                    self.changed.add(name)
                self.open = name, problem
                return problem.request
            case {"answer": copy} if self.open:
                return self.mark(*self.open, copy)
            case {"student_id": str() | int() as typed}:
                self.typed_ids[normal_id(typed)] = None
        return None

    def _problem(self, name: str, sheet: Any = None) -> Problem:
        """The master's question, on the Sheet that a check names or else on the latest."""
        if isinstance(problem := self.master.anonymous[name], CodeProblem):
            return problem  # its inputs are the same for everyone
        match sheet:
            case [int(number), str() | int() as typed]:
                self.sheet_ids[normal_id(typed)] = None
            case _:
                own = next(iter(self.ids), "")
                known = (key for key in reversed(self.sheets) if normal_id(key[1]) == own)
                number, typed = next(known, (-1, own))
        if (number, typed) not in self.sheets:
            self.sheets[number, typed] = self.master.problems(typed)
        return self.sheets[number, typed][name]

    def mark(self, name: str, problem: Problem, copy: Any) -> float:
        marked = _marked(name, problem, problem.mark_copy(copy), _spelt(problem, copy))
        self.best[name] = max(
            marked, self.best.get(name, marked), key=_merit
        )  # of equals, the later
        return marked.score

    def marks(self, errors: dict[Action, str]) -> Iterator[Marked]:
        """Each question's best. Where no answer came, an error on the way to it is the reason."""
        for name in self.master.anonymous:
            best = self.best.get(name)
            error = next((text for action, text in errors.items() if action.question == name), "")
            if best and (best.status != "not answered" or not error):
                yield best
            elif error:
                reason = f"No answer came from your code: {error}"
                yield _marked(name, self._problem(name), Mark(0, "error", reason))
            else:
                yield _marked(name, self._problem(name), Mark(0, "not answered", "Not answered."))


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


def grade_one(submission: Submission, master: Master, sandbox: Sandbox, scratch: Path) -> Grade:
    """Run the cells. One that brings the process down is left out, and we start again."""
    examiner, actions = Examiner(master), script(master, submission.cells)
    errors: dict[Action, str] = {}
    fatal: set[Action] = set()
    deadline = monotonic() + sandbox.total_seconds
    finished = False
    while not finished:
        examiner.restart()
        with running(sandbox, scratch, master.data, examiner.listen) as runner:
            runner.greet(list(master.anonymous))
            for action in _in_turn(actions, master, examiner):
                if monotonic() > deadline:
                    raise TimeoutError(f"it ran for more than {sandbox.total_seconds} s")
                try:
                    _run(runner, action, action in fatal, errors)
                except Stopped as cause:
                    errors[action] = str(cause)
                    fatal.add(action)
                    break
            else:
                finished = True
    notes = [f"{action.title}: {error}" for action, error in errors.items() if action in actions]
    flags = list(_flags(submission, master, examiner, actions))
    return Grade(examiner.ids, list(examiner.marks(errors)), notes, flags)


def _in_turn(actions: Sequence[Action], master: Master, examiner: Examiner) -> Iterator[Action]:
    """The cells, and then a check of each question that they did not get to check."""
    yield from actions
    for check in master.checks.values():
        if check.question not in examiner.checked:
            yield Action(f"_hand_in({check.question!r}, {check.answer})", check.question)


def _run(runner: Runner, action: Action, fatal: bool, errors: dict[Action, str]) -> None:
    if not fatal and (error := runner.run(action.source)):
        errors.setdefault(action, error)
    if action.repair and action in errors:
        runner.run(action.repair)


def _flags(
    submission: Submission, master: Master, examiner: Examiner, actions: Sequence[Action]
) -> Iterator[str]:
    """What an instructor should look at in this notebook."""
    stamped = (cell.grade_id for cell in submission.cells if ".check(" in cell.source)
    dropped = [q for q in stamped if q.isidentifier() and q not in master.anonymous]
    if changed := [q for q in master.anonymous if q in examiner.changed] + dropped:
        yield f"not as in the master: {listing(changed, most=20)}"
    if restored := [action.title for action in actions if action.restored]:
        yield f"put back from the master: {listing(restored, most=2)}"
    if len(examiner.ids) > 1:
        yield f"several ids in one sheet: {listing(examiner.ids)}"
    if reads_a_key(master, submission.cells):
        yield "its code asks tracemine for a key"
