"""The questions that are answered by hand: about a run, a build, a slip, a choice, or in prose."""

from collections.abc import Hashable, Mapping, Sized
from dataclasses import replace
from functools import cached_property
from typing import Any

from tracemine.asking import Mark, Question
from tracemine.asking.options import Options
from tracemine.errors import InputError
from tracemine.tracing import Trace

from . import probe
from .problem import Problem, Setting

FOLLOWED = "It follows from your earlier answer, so that slip costs nothing more here."
NO_ID = "This question is drawn from your id. Enter it, then Restart Kernel and Run All Cells."
OTHER_ID = "Your id was entered after this data was drawn. Restart Kernel and Run All Cells."


class HandProblem(Problem):
    """A `Question` on a sheet. `drawn_for` is the id that it was drawn from, if it was."""

    trace: Trace[Any] | None = None  # the run that it is about, if any

    def __init__(
        self,
        setting: Setting,
        kind: str,
        question: Question,
        points: float,
        data: Mapping[str, Any],
        drawn_for: str | None = None,
    ) -> None:
        self.kind, self.question, self.personal = kind, question, drawn_for is not None
        self.obstacle = ""  # why it cannot be answered yet
        if self.personal and not setting.student_id:
            self.obstacle = NO_ID
        elif self.personal and drawn_for != setting.student_id:
            self.obstacle = OTHER_ID
        prompt = self.obstacle or question.prompt
        super().__init__(setting, prompt, points, {} if self.obstacle else data)

    @property
    def hint(self) -> str:
        if self.obstacle:
            return ""
        whose = f"Drawn for the id {self.setting.student_id}. " if self.personal else ""
        return f"{whose}Form: {self.question.form.example}"

    @property
    def substance(self) -> str:
        return "" if self.obstacle else f"{self.prompt} {solve(self)}"

    def reading(self, copy: Any) -> str:
        return self.question.form.echo(self.question.read(probe.unpack(copy)))

    def _mark(self, copy: Any) -> Mark:
        if self.obstacle:
            return Mark(0, "not answered", f"Not answered yet. {self.obstacle}")
        return self._mark_answer(probe.unpack(copy))

    def _mark_answer(self, answer: Any) -> Mark:
        mark = self.question.mark(answer)
        if mark.share == 1 and self.kind in ("slip", "choice"):
            return mark._replace(feedback=f"{mark.feedback} {self.question.why}".strip())
        return mark


class TraceProblem(HandProblem):
    """One of a trace's questions. A slip in an earlier one is followed through."""

    trace: Trace[Any]
    given: Mapping[str, Any]  # its data, with what earlier questions have shown already

    def __init__(
        self,
        setting: Setting,
        trace: Trace[Any],
        question: Question,
        points: float,
        data: Mapping[str, Any],
        drawn_for: str | None,
    ) -> None:
        self.trace = trace
        super().__init__(setting, "by hand", question, points, data, drawn_for)

    @property
    def substance(self) -> str:
        return "" if self.obstacle else f"{self.trace.summary} {self.question.name} {solve(self)}"

    def _mark_answer(self, answer: Any) -> Mark:
        question, own = self.question, self.setting.answers
        mark = question.mark(answer)
        if mark.share < 1:
            key = question.followed(self.trace.questions, lambda q: own.get(self._identity(q)))
            followed = (
                replace(question, key=key).mark(answer) if _is_work(key, question.key) else mark
            )
            if followed.share > mark.share:
                mark = followed._replace(feedback=f"{followed.feedback} {FOLLOWED}")
        own.pop(self._identity(question), None)
        if mark.share >= 0.5 or mark.mistake:  # a slip, and not a guess
            own[self._identity(question)] = question.read(answer)
        return mark

    @cached_property
    def _input(self) -> str:
        return repr(self.trace.arguments)

    def _identity(self, question: Question) -> Hashable:
        """Which question of which run this is, even if a cell has made the trace a second time."""
        asked = self.trace.questions[question.name]  # as it was before any rewording
        return self._input, asked.prompt, asked.form.write(asked.key)


def _is_work(followed: Any, key: Any) -> bool:
    """Whether a followed key still takes work, so that making the rest trivial gains nothing."""
    if isinstance(followed, Sized) and isinstance(key, Sized):
        return len(followed) >= max(1, len(key) / 3)
    return bool(followed)


class ChoiceProblem(HandProblem):
    @property
    def listed(self) -> list[str]:
        form = self.question.form
        assert isinstance(form, Options)
        return [] if form.is_truth else form.lettered(form.labels)

    @property
    def substance(self) -> str:
        """Without the key, which a sheet that shows no marks does not have."""
        return " ".join([self.prompt, *self.listed])


class WrittenProblem(Problem):
    """Answered in the Markdown cell below it, and marked by the instructor against a rubric."""

    kind = "written"

    def __init__(
        self, setting: Setting, prompt: str, rubric: Mapping[str, float], data: Mapping[str, Any]
    ) -> None:
        if not isinstance(rubric, Mapping) or not rubric:
            raise InputError('A rubric gives points to criteria, as in {"Names the cause": 1}.')
        self.rubric = rubric
        super().__init__(setting, prompt, sum(rubric.values()), data)

    @property
    def listed(self) -> list[str]:
        return [f"{criterion} [{points:g}]" for criterion, points in self.rubric.items()]

    @property
    def hint(self) -> str:
        return "Answer in the text cell below. Your instructor marks this."

    def check(self, answer: Any) -> None:
        raise InputError("A written question has no check. It is answered in a Markdown cell.")


def solve(problem: HandProblem) -> str:
    """A problem's key as text, for the solution in a master."""
    if not isinstance(problem, HandProblem):
        raise InputError("Only a question that is answered by hand has a key to give.")
    return problem.question.form.write(problem.question.key)
