"""Code questions: a student's function against the reference trace, on random inputs."""

from collections.abc import Callable, Mapping, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from ..asking import Mark, Question, is_blank
from ..errors import InputError
from ..tracing import Trace
from ..words import ordered
from . import probe
from .dice import Dice
from .problem import Problem

Draw = Callable[[Dice], Mapping[str, Any]]  # the arguments of one call of the algorithm

CASES = 30
NOT_A_FUNCTION = "Hand in the function itself, as in check(join), without calling it."
DELEGATED = "Your function hands the work to tracemine, which earns nothing. Write the step itself."


class Case(NamedTuple):
    arguments: tuple[Any, ...]
    questions: list[Question]  # what the function should return, or yield in turn


class CodeProblem(Problem):
    def __init__(
        self,
        prompt: str,
        points: float,
        algorithm: Callable[..., Trace[Any]],
        draw: Draw,
        topic: str,
        generator: bool,
    ) -> None:
        super().__init__(prompt, points)
        self.algorithm, self.draw, self.topic, self.generator = algorithm, draw, topic, generator
        self.seed: object = "practice"  # a master's hidden test sets another, for unseen inputs
        self._cases: dict[object, list[Case]] = {}

    @property
    def hint(self) -> str:
        example = literal(self.cases[len(self.cases) // 4].arguments)
        return f"It is called with arguments like {example}."

    @property
    def cases(self) -> list[Case]:
        """The inputs to try, the smallest first."""
        if self.seed not in self._cases:
            self._cases[self.seed] = self._draw_cases(Dice(self.seed))
        return self._cases[self.seed]

    def _draw_cases(self, dice: Dice) -> list[Case]:
        cases: dict[str, Case] = {}
        for _ in range(10 * CASES):
            arguments = self.draw(dice)
            asked = [
                q for q in self.algorithm(**arguments).questions.values() if q.topic == self.topic
            ]
            whole = [Case(tuple(arguments.values()), asked)] if asked else []
            for case in whole if self.generator else [Case(q.given, [q]) for q in asked]:
                cases[literal(case.arguments)] = case
            if len(cases) >= CASES:
                break
        if not cases:
            raise InputError(f"No draw gave a question on the topic {self.topic!r}.")
        return [cases[text] for text in sorted(cases, key=len)]

    @property
    def request(self) -> dict[str, Any]:
        """What `probe.attempt` needs, as plain data."""
        inputs = [probe.pack(case.arguments) for case in self.cases]
        most = max(len(case.questions) for case in self.cases) + 1
        return {"inputs": inputs, "steps": most if self.generator else 0}

    def mark(self, answer: Any) -> Mark:
        return self.mark_outcomes(probe.attempt(answer, **self.request))

    def mark_outcomes(self, outcomes: Sequence[Mapping[str, Any]] | None) -> Mark:
        """Full marks if every case is right; otherwise up to half, by the cases that need work."""
        if outcomes is None:
            return Mark(0, "unreadable", NOT_A_FUNCTION)
        if any(outcome.get("delegated") for outcome in outcomes):
            return Mark(0, "wrong", DELEGATED, DELEGATED)
        if all("error" not in o and is_blank(probe.unpack(o["value"])) for o in outcomes):
            return Mark(0, "not answered", "Not answered yet.")
        faults = [self._fault(*pair) for pair in zip(self.cases, outcomes, strict=True)]
        if not any(faults):
            return Mark(1, "right", f"Right on all {len(faults)} inputs.")
        # Returning nothing at all is right on some inputs, and should not earn anything.
        telling = [
            f for f, c in zip(faults, self.cases, strict=True) if any(q.key for q in c.questions)
        ]
        share = telling.count(None) / max(1, len(telling)) / 2
        case, (fault, mistake) = next((c, f) for c, f in zip(self.cases, faults, strict=True) if f)
        feedback = (
            f"Right on {faults.count(None)} of {len(faults)} inputs. "
            f"The smallest on which it differs is {literal(case.arguments)}.\n{fault} {mistake}"
        )
        return Mark(share, "partly right" if share else "wrong", feedback.strip(), mistake)

    def _fault(self, case: Case, outcome: Mapping[str, Any]) -> tuple[str, str] | None:
        """The first divergence from the reference, and the misconception behind it if known."""
        if "error" in outcome:
            return f"It raised {outcome['error']}", ""
        value, end = probe.unpack(outcome["value"]), object()
        values = value if self.generator and isinstance(value, list) else [value]
        for n, (given, question) in enumerate(
            zip_longest(values, case.questions, fillvalue=end), 1
        ):
            opening = f"At step {n} it" if self.generator else "It"
            if not isinstance(question, Question):
                if given:  # one more level that is empty says the same as stopping
                    return f"{opening} gave {literal(given)[:300]}, but it should have stopped.", ""
            elif given is end:
                if question.key:
                    return (
                        f"{opening} had stopped, but {question.form.write(question.key)} is due.",
                        "",
                    )
            elif (mark := question.mark(given)).share < 1:
                due = question.form.write(question.key)
                return f"{opening} gave {literal(given)[:300]}, but {due} is due.", mark.mistake
        return None


def literal(value: Any) -> str:
    """Plain data as Python that can be pasted, the same under every hash seed.

    >>> literal(([{"b", "a"}], frozenset()))
    "([{'a', 'b'}], frozenset())"
    """
    if isinstance(value, dict):
        return "{" + ", ".join(f"{literal(k)}: {literal(v)}" for k, v in value.items()) + "}"
    if isinstance(value, set | frozenset) and value:
        members = "{" + ", ".join(map(literal, ordered(value))) + "}"
        return f"frozenset({members})" if isinstance(value, frozenset) else members
    if isinstance(value, list | tuple):
        members = ", ".join(map(literal, value))
        return (
            f"[{members}]" if isinstance(value, list) else f"({members}{',' * (len(value) == 1)})"
        )
    return repr(value)
