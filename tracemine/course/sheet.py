"""An exercise sheet: questions with points, checked in the notebook."""

import unicodedata
from collections.abc import Callable, Hashable, Mapping, Sized
from dataclasses import replace
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

from tracemine.asking import Mark, Question
from tracemine.errors import InputError
from tracemine.tracing import Shown, Trace
from tracemine.words import listing

from . import probe
from .cases import Cases, Draw
from .code import CodeProblem
from .dice import Dice
from .problem import Problem

DRAWS = 20_000  # tries at personal data that meets its conditions
FOLLOWED = "It follows from your earlier answer, so that slip costs nothing more here."
NO_ID = "This question is drawn from your id. Enter it, then Restart Kernel and Run All Cells."
OTHER_ID = "Your id was entered after this data was drawn. Restart Kernel and Run All Cells."

# The id that each personal trace was drawn from. A trace outlives its Sheet if cells are rerun.
DRAWN_FOR: WeakKeyDictionary[Trace[Any], str] = WeakKeyDictionary()


def normal_id(student_id: Any) -> str:
    """An id as typed, less the differences nobody means: case, spaces around it, number or text."""
    text = "" if student_id in (None, ...) else str(student_id)
    return unicodedata.normalize("NFKC", text).strip().casefold()


class Sheet:
    """The questions of one notebook, for one student."""

    def __init__(self, student_id: Any = "") -> None:
        self.student_id = normal_id(student_id)
        self.latest: Trace[Any] | None = None  # the one last asked about
        self.answers: dict[Hashable, Any] = {}  # the latest that later questions may follow

    def ask(
        self,
        trace: Trace[Any],
        name: str,
        *,
        points: float = 1,
        prompt: str = "",
        mistakes: Mapping[str, Any] | None = None,
    ) -> "HandProblem":
        """One of `trace.questions`, to be answered by hand.

        `prompt` rewords it. `mistakes` adds feedback, each with the answer that earns it.
        """
        if name not in trace.questions:
            known = listing([repr(name) for name in trace.questions], most=40)
            raise InputError(f"{trace.summary} has no question {name!r}. It has {known}.")
        data = {  # what the question before has not shown already
            key: value
            for key, value in trace.arguments.items()
            if trace is not self.latest and not _shown_by(self.latest, value)
        }
        self.latest = trace
        return HandProblem(self, trace, name, points, prompt, mistakes or {}, data)

    def personal(
        self, draw: Callable[[Dice], Trace[Any]], where: Callable[[Trace[Any]], Any] = bool
    ) -> Trace[Any]:
        """A trace on data drawn from the student's id: the first draw that meets `where`."""
        dice = Dice(self.student_id)
        for _ in range(DRAWS):
            trace = draw(dice)
            try:
                if where(trace):
                    DRAWN_FOR[trace] = self.student_id
                    return trace
            except KeyError:  # this draw does not get as far as a question that `where` looks at
                continue
        raise InputError(f"None of {DRAWS:,} draws met the conditions. Loosen `where`.")

    def code(
        self,
        prompt: str,
        algorithm: Callable[..., Trace[Any]],
        draw: Draw,
        *,
        returns: str = "",
        yields: str = "",
        points: float = 1,
    ) -> CodeProblem:
        """A function to write, tried against `algorithm(**draw(dice))` on many draws.

        With `returns`, it takes what a question of that topic is given and returns its key. With
        `yields`, it takes the drawn arguments and yields the key of each such question in turn.
        """
        if bool(returns) == bool(yields):
            raise InputError("Give exactly one of returns= and yields=, each a question's topic.")
        return CodeProblem(prompt, points, Cases(algorithm, draw, returns or yields, bool(yields)))

    def __repr__(self) -> str:
        return f"Sheet for {self.student_id}" if self.student_id else "Sheet with no student id yet"


def _shown_by(trace: Trace[Any] | None, value: Any) -> bool:
    others = trace.arguments.values() if trace else ()
    return isinstance(value, Shown) and any(value is other for other in others)


class HandProblem(Problem):
    """A trace's question on a sheet."""

    def __init__(
        self,
        sheet: Sheet,
        trace: Trace[Any],
        name: str,
        points: float,
        prompt: str,
        mistakes: Mapping[str, Any],
        data: Mapping[str, Any],
    ) -> None:
        self.sheet, self.trace, original = sheet, trace, trace.questions[name]
        extra = {feedback: original.form.read(answer) for feedback, answer in mistakes.items()}
        self.question = replace(original, mistakes={**extra, **original.mistakes})
        self.personal = trace in DRAWN_FOR
        self.obstacle = ""  # why it cannot be answered yet
        if self.personal and not sheet.student_id:
            self.obstacle = NO_ID
        elif self.personal and DRAWN_FOR[trace] != sheet.student_id:
            self.obstacle = OTHER_ID
        prompt = self.obstacle or prompt or self.question.prompt
        super().__init__(prompt, points, {} if self.obstacle else data)

    @property
    def hint(self) -> str:
        if self.obstacle:
            return ""
        whose = f"Drawn for the id {self.sheet.student_id}. " if self.personal else ""
        return f"{whose}Form: {self.question.form.example}"

    @property
    def substance(self) -> str:
        asked = f"{self.trace.summary} {self.question.name} {solve(self)}"
        return "" if self.obstacle else asked

    def _mark(self, copy: Any) -> Mark:
        if self.obstacle:
            return Mark(0, "not answered", f"Not answered yet. {self.obstacle}")
        answer = probe.unpack(copy)
        mark = self.question.mark(answer)
        if mark.share < 1 and _is_work(key := self._followed_key(self.question), self.question.key):
            followed = replace(self.question, key=key).mark(answer)
            if followed.share > mark.share:
                mark = followed._replace(feedback=f"{followed.feedback} {FOLLOWED}")
        self.sheet.answers.pop(self._identity(self.question), None)
        if mark.share >= 0.5 or mark.mistake:  # a slip, and not a guess
            self.sheet.answers[self._identity(self.question)] = self.question.read(answer)
        return mark

    @cached_property
    def _input(self) -> str:
        return repr(self.trace.arguments)

    def _identity(self, question: Question) -> Hashable:
        """Which question of which run this is, even if a cell has made the trace a second time."""
        return self._input, question.prompt, question.form.write(question.key)

    def _followed_key(self, question: Question) -> Any:
        """The key that follows from the student's own latest answers up the chain."""
        names = [question.after] if isinstance(question.after, str) else question.after
        earlier = [self.trace.questions.get(name) for name in names]
        if question.follow is None or not earlier or None in earlier:
            return question.key
        own = self.sheet.answers
        return question.follow(
            *(own.get(self._identity(q), self._followed_key(q)) for q in earlier if q)
        )


def _is_work(followed: Any, key: Any) -> bool:
    """Whether a followed key still takes work, so that making the rest trivial gains nothing."""
    if isinstance(followed, Sized) and isinstance(key, Sized):
        return len(followed) >= max(1, len(key) / 3)
    return bool(followed)


def solve(problem: HandProblem) -> str:
    """A problem's key as text, for the solution in a master."""
    return problem.question.form.write(problem.question.key)
