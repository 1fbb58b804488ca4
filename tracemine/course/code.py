"""Code questions: a student's function against the reference trace, on many inputs."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from copy import deepcopy
from itertools import islice, zip_longest
from math import comb
from typing import Any, NamedTuple

from tracemine.asking import Mark, Question, is_blank

from . import probe
from .cases import Case, Cases, literal
from .problem import Problem, Setting

NOT_A_FUNCTION = "Hand in the function itself, as in check(join), without calling it."
PRINTED = "Your function prints, but returns nothing. Hand its answer back with {}."
RETURNED = "It looks as if you wrote return, which ends the function: yield each step instead."
DELEGATED = "Your function hands the work to tracemine, which earns nothing. Write the step itself."
FITTED = "It does far worse on new inputs than on those of the sheet, so the new ones count."
UNLIKELY = 1e-5  # a chance so small that we put it down to something other than luck


class Trial(NamedTuple):
    """A function's try at one case."""

    case: Case
    fault: str = ""  # the first divergence from the reference
    mistake: str = ""  # the misconception behind it, if known


class CodeProblem(Problem):
    """The mark comes from the practice inputs, which the student sees.

    With a `seed`, as in grading, unseen inputs are tried too. They serve only to catch a function
    that was fitted to the practice inputs, so no other mark depends on the seed.
    """

    kind = "code"

    def __init__(self, setting: Setting, prompt: str, points: float, source: Cases) -> None:
        super().__init__(setting, prompt, points)
        self.failed: tuple[Any, ...] = ()  # the arguments that the latest feedback was about
        self.source = source
        self.seed: object = None
        self._unseen: dict[object, list[Case]] = {None: []}

    @property
    def _example(self) -> int:
        """The place of a small input that takes some work, and on which a mistake would show."""
        cases = self.source.practice
        later = range(len(cases) // 8, len(cases))
        return max(later, key=lambda at: (cases[at].telling, bool(cases[at].exposes)))

    @property
    def _function(self) -> str:
        named = re.search(r"(\w+)\(", self.prompt)
        return named[1] if named else "f"

    def _call(self, case: Case) -> str:
        return f"{self._function}({', '.join(map(_brief, case.arguments))})"

    @property
    def listed(self) -> list[str]:
        case = self.source.practice[self._example]
        due = ", then ".join(map(_key, case.questions))
        return [
            f"For example, {self._call(case)}",
            f"should {'yield' if self.source.generator else 'return'} {due}",
        ]

    @property
    def hint(self) -> str:
        case = self.source.practice[self._example]
        shown = map(literal, [*case.arguments, *(q.form.as_data(q.key) for q in case.questions)])
        nested = any("frozenset" in text.removeprefix("frozenset") for text in shown)
        return "A set within a collection is a frozenset." if nested else ""

    def reading(self, copy: Any) -> str:
        outcome = copy[self._example]
        done = (
            f"raises {outcome['error']}"
            if "error" in outcome
            else f"gives {_brief(probe.unpack(outcome['value']))}"
        )
        errors = [outcome["error"] for outcome in copy if "error" in outcome]
        others = (
            f" On another input it raises {errors[0]}" if errors and "error" not in outcome else ""
        )
        return f"a function. On the example it {done}.{others}"

    @property
    def substance(self) -> str:
        first = islice(self.source.stream("practice"), 5)
        return literal([(c.arguments, [q.form.write(q.key) for q in c.questions]) for c in first])

    @property
    def unseen(self) -> list[Case]:
        if self.seed not in self._unseen:
            self._unseen[self.seed] = self.source.unseen(self.seed)
        return self._unseen[self.seed]

    @property
    def cases(self) -> list[Case]:
        return self.source.practice + self.unseen

    @property
    def request(self) -> dict[str, Any]:
        return self.request_for(self.cases)

    def request_for(self, cases: Sequence[Case]) -> dict[str, Any]:
        inputs = [probe.pack(case.arguments) for case in cases]
        most = max(len(case.questions) for case in self.cases) + 1
        return {"inputs": inputs, "steps": most if self.source.generator else 0}

    def _mark(self, copy: Sequence[Mapping[str, Any]] | None) -> Mark:
        if copy is None:
            return Mark(0, "unreadable", NOT_A_FUNCTION)
        shown = len(self.source.practice)
        if any(outcome.get("delegated") for outcome in copy):
            return Mark(0, "wrong", DELEGATED, DELEGATED)
        if all("error" not in o and is_blank(probe.unpack(o["value"])) for o in copy[:shown]):
            if any(outcome.get("printed") for outcome in copy):
                verb = "yield" if self.source.generator else "return"
                return Mark(0, "unreadable", PRINTED.format(verb))
            return Mark(0, "not answered", "Not answered yet.")
        cases = self.cases if len(copy) > shown else self.source.practice
        trials = [self._judge(*pair) for pair in zip(cases, copy, strict=True)]
        practice, unseen = trials[:shown], trials[shown:]
        if not _is_fitted(practice, unseen):
            return self._mark_of(practice)
        mark = self._mark_of(sorted(unseen, key=lambda trial: len(literal(trial.case.arguments))))
        return mark._replace(feedback=f"{FITTED} {mark.feedback}", mistake=FITTED)

    def _mark_of(self, trials: Sequence[Trial]) -> Mark:
        """Full marks if every case is right; otherwise up to half, by the cases that take work."""
        if not (failed := [trial for trial in trials if trial.fault]):
            return Mark(1, "right", f"Right on all {len(trials)} inputs.")
        telling = [not trial.fault for trial in trials if trial.case.telling]
        share = sum(telling) / max(1, len(telling)) / 2
        (case, fault, _), mistake = failed[0], _habit(trials)
        self.failed = deepcopy(case.arguments)
        lines = [
            f"Right on {len(trials) - len(failed)} of {len(trials)} inputs. "
            f"The smallest on which it differs is {self._call(case)}.",
            f"{fault} {mistake}".strip(),
            self.name and f"To try it yourself, run {self._function}(*{self.name}.failed).",
        ]
        status = "partly right" if share else "wrong"
        return Mark(share, status, "\n".join(filter(None, lines)), mistake)

    def _judge(self, case: Case, outcome: Mapping[str, Any]) -> Trial:
        if "error" in outcome:
            return Trial(case, f"It raised {outcome['error']}")
        value, end = probe.unpack(outcome["value"]), object()
        stepwise = self.source.generator
        values = value if stepwise and isinstance(value, list) else [value]
        steps = zip_longest(values, case.questions, fillvalue=end)
        for n, (given, question) in enumerate(steps, 1):
            it = f"At step {n} it" if stepwise else "It"
            if not isinstance(question, Question):
                if given:  # one more level that is empty says the same as stopping
                    return Trial(case, f"{it} gave {_brief(given)}, but it should have stopped.")
            elif given is end:
                if question.key:
                    slip = "" if values is value else RETURNED
                    return Trial(case, f"{it} had stopped, but {_due(question)}.", slip)
            elif (mark := question.strict.mark(given)).share < 1:
                return Trial(
                    case, f"{it} gave {_brief(given)}, but {_due(question)}.", mark.mistake
                )
        return Trial(case)


def _habit(trials: Sequence[Trial]) -> str:
    """The known mistake, if any, that a function makes on most inputs that could show it."""
    for mistake, made in Counter(trial.mistake for trial in trials if trial.mistake).most_common():
        others = [t.fault for t in trials if mistake in t.case.exposes and not t.mistake]
        if made >= max(len(others), 4 * others.count("")):  # a right answer tells most against it
            return mistake
    return ""


def _key(question: Question) -> str:
    return _brief(question.form.as_data(question.key))


def _brief(value: Any) -> str:
    return literal(value, brief=True)[:600]


def _due(question: Question) -> str:
    return f"{_key(question)} is due"


def _is_fitted(practice: Sequence[Trial], unseen: Sequence[Trial]) -> bool:
    """Whether more failures fall on unseen inputs than luck explains: Fisher's exact test.

    Unseen inputs are a little larger, so for a function that fails on both the gap must be wide.
    """
    on_practice, on_unseen = (sum(bool(t.fault) for t in trials) for trials in (practice, unseen))
    failures = on_practice + on_unseen
    ways = sum(
        comb(len(unseen), k) * comb(len(practice), failures - k)
        for k in range(on_unseen, failures + 1)
    )
    if ways / comb(len(practice) + len(unseen), failures) >= UNLIKELY:
        return False
    return not on_practice or on_unseen / len(unseen) - on_practice / len(practice) > 0.5
