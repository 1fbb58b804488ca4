"""An exercise sheet, and the kinds of question that it can set."""

import sys
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

from tracemine import bank
from tracemine.asking import Question
from tracemine.asking.options import Options
from tracemine.bank import Dice, Draw
from tracemine.errors import InputError
from tracemine.tracing import Shown, Trace
from tracemine.words import listing

from .cases import Arguments, Cases
from .code import CodeProblem
from .hand import ChoiceProblem, HandProblem, TraceProblem, WrittenProblem
from .problem import Setting
from .total import Total

Data = Mapping[str, Any] | None  # things to show above a prompt; plain values appear by name

# The id that each personal trace was drawn from. A trace outlives its Sheet if cells are rerun.
DRAWN_FOR: WeakKeyDictionary[Trace[Any], str] = WeakKeyDictionary()


def normal_id(student_id: Any) -> str:
    """An id as typed, less the differences nobody means: case, spaces around it, number or text."""
    text = "" if student_id in (None, ...) else str(student_id)
    return unicodedata.normalize("NFKC", text).strip().casefold()


class Sheet:
    """The questions of one notebook, for one student.

    Each `term` has its own draws. With `checks="form"`, a check says only how it read the answer.
    """

    def __init__(self, student_id: Any = "", *, term: str = "", checks: str = "marks") -> None:
        if checks not in ("marks", "form"):
            raise InputError(f'checks is "marks" or "form", not {checks!r}.')
        self.student_id, self.term = normal_id(student_id), normal_id(term)
        notebook = sys._getframe(1).f_globals
        self.setting = Setting(self.student_id, self.term, checks, notebook, {}, {})
        self.drawn: list[tuple[Any, ...]] = []  # from the bank, so that a master can find repeats
        self.own_data: list[str] = []  # and by `personal`
        self._latest: Trace[Any] | None = None  # the one whose data is the nearest above
        self._news: dict[tuple[str, str], list[str]] = {}  # the arguments that each question shows

    def _dice(self, *entry: Any) -> Dice:
        """Dice for this student and term. Rerunning a cell draws the same again."""
        self.drawn += [entry] if entry else []
        return Dice("/".join(map(str, [*filter(None, [self.term]), self.student_id, *entry])))

    def draw(self, topic: str, number: int = 1) -> Draw:
        """The student's own problem on a topic of the bank. Another `number` gives another."""
        found = bank.topic(topic)
        draw = found.draw(self._dice("draw", found.name, number))
        DRAWN_FOR[draw.trace] = self.student_id
        return draw

    def personal(
        self,
        draw: Callable[[Dice], Trace[Any]],
        where: Callable[[Trace[Any]], Any] = bool,
        number: int = 1,
    ) -> Trace[Any]:
        """A trace on data drawn from the student's id: the first draw that meets `where`."""
        dice = self._dice() if number == 1 else Dice(f"{self._dice().random()}/{number}")
        trace = dice.first(lambda d: run if where(run := draw(d)) else None, "Loosen `where`.")
        DRAWN_FOR[trace] = self.student_id
        self.own_data.append(f"{trace.summary} {trace.arguments!r}")
        return trace

    def ask(
        self,
        trace: Trace[Any] | Draw,
        name: str,
        *,
        points: float = 1,
        prompt: str = "",
        mistakes: Mapping[str, Any] | None = None,
        data: Data = None,
    ) -> TraceProblem:
        """One of a trace's questions or a draw's parts, to be answered by hand.

        `prompt` rewords it. `mistakes` adds feedback, each with the answer that earns it.
        """
        questions, given = (
            trace.questions,
            trace.shown if isinstance(trace, Draw) else trace.arguments,
        )
        trace = trace.trace if isinstance(trace, Draw) else trace
        if name not in questions:
            known = listing([repr(name) for name in questions], most=40)
            raise InputError(f"{trace.summary} has no question {name!r}. It has {known}.")
        asked = questions[name]
        given = {**asked.needs, **given}
        extra = {feedback: asked.form.read(answer) for feedback, answer in (mistakes or {}).items()}
        asked = replace(asked, prompt=prompt or asked.prompt, mistakes={**extra, **asked.mistakes})
        shown = {**self._not_yet_shown(trace, given, name), **(data or {})}
        problem = TraceProblem(self.setting, trace, asked, points, shown, DRAWN_FOR.get(trace))
        problem.given = {**given, **(data or {})}
        return problem

    def _not_yet_shown(
        self, trace: Trace[Any], given: Mapping[str, Any], question: str
    ) -> dict[str, Any]:
        """What is given that the question before did not show, when this one was first asked."""
        before = self._latest.arguments.values() if self._latest else ()
        news = [
            name
            for name, value in given.items()
            if trace is not self._latest
            and not (isinstance(value, Shown) and any(value is other for other in before))
        ]
        self._latest = trace
        news = self._news.setdefault((repr(trace.arguments), question), news)
        return {name: given[name] for name in news if name in given}

    def build(self, name: str, number: int = 1, *, points: float = 2) -> HandProblem:
        """Data to make up, under conditions that are drawn from the student's id."""
        question = bank.build_question(name, self._dice("build", name, number))
        return HandProblem(self.setting, "build", question, points, {}, self.student_id)

    def slip(self, topic: str, number: int = 1, *, points: float = 2) -> HandProblem:
        """A worked run on the student's own data, with one misconception planted in it."""
        found = bank.topic(topic)
        draw, working, question = bank.slip_question(found, self._dice("slip", found.name, number))
        data, self._latest = {**draw.shown, "working": working}, None
        problem = HandProblem(self.setting, "slip", question, points, data, self.student_id)
        problem.trace = draw.trace
        return problem

    def choice(
        self,
        prompt: str,
        *,
        right: Mapping[Any, str],
        wrong: Mapping[Any, str],
        several: bool = False,
        points: float = 1,
        data: Data = None,
    ) -> ChoiceProblem:
        """Options, each with its feedback, in an order that tells nothing.

        With the options True and False, the prompt is a statement to judge.
        """
        right, wrong = ({_option(x): told for x, told in some.items()} for some in (right, wrong))
        if (
            not wrong
            or right.keys() & wrong.keys()
            or (not right and self.setting.checks != "form")
        ):
            raise InputError("A choice needs right and wrong options, and none can be both.")
        order = Dice(f"{self.term}/{prompt}").shuffled(sorted(right | wrong))
        form = Options({text: (right | wrong)[text] for text in order}, several or len(right) > 1)
        prompt = f"True or false? {prompt}" if form.is_truth else prompt
        slips = {told: frozenset([text]) for text, told in wrong.items() if told}
        question = Question("choice", prompt, frozenset(right), form, form.told(right), slips)
        self._latest = None if data else self._latest
        return ChoiceProblem(self.setting, "choice", question, points, data or {})

    def written(
        self, prompt: str, rubric: Mapping[str, float], *, data: Data = None
    ) -> WrittenProblem:
        """A question for the Markdown answer cell below it. The rubric's points are its points."""
        self._latest = None if data else self._latest
        return WrittenProblem(self.setting, prompt, rubric, data or {})

    def code(
        self,
        prompt: str,
        algorithm: Callable[..., Trace[Any]],
        draw: Arguments,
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
        cases = Cases(algorithm, draw, returns or yields, bool(yields))
        return CodeProblem(self.setting, prompt, points, cases)

    def total(self, hand_in: str = "") -> Total:
        """For the last cell: the points so far, what is blank, and how to hand in."""
        return Total(self.setting, hand_in)

    def __repr__(self) -> str:
        return f"Sheet for {self.student_id}" if self.student_id else "Sheet with no student id yet"


def _option(option: Any) -> str:
    return str(option).lower() if isinstance(option, bool) else str(option)
