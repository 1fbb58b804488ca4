"""The player, asking before it shows."""

import re
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from tracemine.asking import Choice, Form, Question, SetOf, Unreadable, is_blank
from tracemine.asking.entries import entry_for
from tracemine.asking.question import LONGEST
from tracemine.asking.typos import readings
from tracemine.errors import InputError
from tracemine.player.frames import Frames, Message
from tracemine.player.widget import Player
from tracemine.tracing import Steps, Trace, Verdict

from .offer import offer

MOST_SEARCHED = 200  # substeps, for the one at which an answer went wrong


def quiz(trace: Trace[Any], *, topics: list[str] | None = None) -> Player:
    """A player that stops before each step that can be predicted.

    `topics` keeps to some kinds of question, such as ["join", "prune"].
    """
    if not isinstance(trace, Trace):
        raise InputError("quiz takes a trace, as in quiz(apriori(db, min_count=2)).")
    return Player(Quiz(trace, topics))


@dataclass
class Turn:
    """One question of a quiz, and the tries at it."""

    question: Question
    trace: Trace[Any]
    index: int  # of the step that shows its answer
    misses: list[Any] = field(default_factory=list)  # the wrong answers given, as read
    right: bool = False
    over: bool = False

    def answer(self, text: str) -> Message:
        """The feedback on a try. A first miss earns a hint, and a second one the key."""
        question, form, mark = self.question, self.question.form, self.question.mark(text)
        if mark.status in ("unreadable", "not answered"):
            return said("open", mark.feedback)
        if mark.share == 1:
            self.right = self.over = True
            return said("kept", "✓", mark.feedback, question.why)
        if (value := question.read(text)) in self.misses:
            return said("open", "That is the answer you gave before. Change it, or press Show me.")
        self.misses.append(value)
        if len(self.misses) == 1 and not (isinstance(form, Choice) and len(form.words) == 2):
            hint = "" if mark.mistake else form.hint(value, question.key)
            return said("dropped", "✗", mark.feedback, hint, "Try once more.")
        self.over = True
        diagnosis = mark.mistake or form.differences(value, question.key) or "Not right."
        return said("dropped", "✗", diagnosis, self.solution)

    def give_up(self) -> Message:
        self.over = True
        return said("open", self.solution)

    @property
    def missed(self) -> bool:
        return bool(self.misses) or not self.right

    @property
    def wrong_parts(self) -> list[str]:
        """Those of the latest wrong answer."""
        entry = entry_for(self.question.form)
        return entry.wrong(self.misses[-1], self.question.key) if self.misses else []

    def verdict(self, part: str) -> Verdict | None:
        """What became of a part of an answer, if the step that is asked about settles it."""
        with suppress(InputError):  # not every part is a pattern
            # A step's `why` takes it that no earlier step has settled the pattern.
            if not any(self.trace[i].why(part) for i in range(self.index)):
                return self.trace[self.index].why(part)
        return None

    def went_wrong(self) -> int | None:
        """The substep that deals with the first wrong part, if one does."""
        for part in self.wrong_parts:
            if (verdict := self.verdict(part)) and verdict.substep is not None:
                return verdict.substep
            named = re.compile(rf"(?<![^ ]){re.escape(part)}(?!\w)")
            for at, substep in enumerate(self.trace[self.index].substeps()[:MOST_SEARCHED]):
                if len(part) > 2 and named.search(substep.note):  # a shorter one may be a word
                    return at
        return None

    @property
    def solution(self) -> str:
        """The key, and why: about the first wrong part if that can be told, or else in general."""
        question = self.question
        why = question.why_not(self.misses[-1]) if self.misses else ""
        if not why and isinstance(question.form, SetOf):
            why = next((v.reason for v in map(self.verdict, self.wrong_parts) if v), "")
        return f"The answer is {question.form.echo(question.key)}. {why or question.why}".strip()


def said(tone: str, *sentences: str) -> Message:
    return {"feedback": " ".join(filter(None, map(str.strip, sentences))), "tone": tone}


class WithLeadIns(Trace[Any]):
    """A trace, with its lead-in before each step that will be asked about."""

    def __init__(self, trace: Trace[Any], asks: Callable[[Question], bool]) -> None:
        self.plain, self.asks = trace, asks
        super().__init__(trace.algorithm, trace.arguments)

    def _start(self) -> Steps[Any]:
        for index, step in enumerate(self.plain):
            if index and (lead_in := step.lead_in) and any(map(self.asks, step.questions())):
                yield lead_in
            yield step
        return self.plain.result


class Quiz(Frames):
    """Frames that find no step until the questions about it are answered.

    Besides what `Frames` takes, a request may hold `again`, or an `answer` or a `draft`: the
    question's `number`, with the `text` typed or the `parts` clicked.
    """

    def __init__(self, trace: Trace[Any], topics: list[str] | None) -> None:
        super().__init__(WithLeadIns(trace, self.asks))
        self.topics = [topics] if isinstance(topics, str) else topics
        self.pending: deque[Turn] = deque()
        self.taken: list[Turn] = []  # in this round
        self.asked_about = 0  # the last step whose questions were found
        self.number = 0  # of the question being asked, through all rounds
        self._gate: Message = {}

    def asks(self, question: Question) -> bool:
        return question.topic in self.topics if self.topics else not question.on_show

    def extend(self) -> bool:
        index = len(self.ends)
        if index > self.asked_about and (step := self.trace.get(index)):
            self.asked_about = index
            asked = filter(self.asks, step.questions())
            self.pending.extend(Turn(question, self.trace, index) for question in asked)
        return not self.pending and super().extend()

    def opening(self, at: int = 0) -> Message:
        self.explore()
        at = self.ends[-1] if self.pending else at
        return super().opening(at) | {"detail": "coarse", "quiz": True}

    def why(self, pattern: str) -> Message:
        if self.pending or not self.done:
            return {"verdict": "Finish the quiz first: that could give an answer away."}
        return super().why(pattern)

    def reply(self, request: Message) -> Message:
        outcome = self._act(request)
        if "goto" in outcome:  # send its frame along, to save the browser asking
            request = request | {"want": [outcome["goto"]]}
        reply = super().reply(request) | outcome
        if self.pending:
            return reply | {"gate": self._asking(reply["frames"])}
        return reply | {"score": self._score()} if self.done else reply

    def _act(self, request: Message) -> Message:
        if request.get("again") and not self.pending:
            self.pending.extend(Turn(t.question, t.trace, t.index) for t in self._missed())
            self.taken = []
            return said("open") | {"goto": self.ends[self.pending[0].index - 1]}
        if not (given := request.get("answer") or request.get("draft")):
            return {}
        if not self.pending or given["number"] != self.number:
            return said("open", "That question was answered in another view of this quiz.")
        question = self.pending[0].question
        return self._answer(given) if request.get("answer") else {"draft": draft(question, given)}

    def _answer(self, given: Message) -> Message:
        """Mark an answer, or show the key if there is none, and go on from the true state."""
        turn = self.pending[0]
        tried = given.keys() & {"text", "parts"}
        outcome = turn.answer(text_of(turn.question, given)) if tried else turn.give_up()
        if not turn.over:
            return outcome | {"draft": draft(turn.question, given)}
        self.taken.append(self.pending.popleft())
        self.number += 1
        self.explore()
        same_step = self.pending and self.pending[0].index == turn.index
        if same_step or turn.right:
            return outcome | {"goto": self.ends[: turn.index + (not same_step)][-1]}
        return outcome | {"goto": self._place(turn)}

    def _place(self, turn: Turn) -> int:
        """The position that shows best what an answer got wrong."""
        if turn.index >= len(self.ends):  # an error has cut the run short
            return self.ends[-1]
        return self.position(turn.index, turn.went_wrong())

    def _asking(self, frames: Message) -> Message:
        """The question, at the step before its answer, with what can be clicked there."""
        question, at = self.pending[0].question, self.ends[self.pending[0].index - 1]
        if str(at) in frames or self._gate.get("number") != self.number:
            self._gate = offer(question, (frames.get(str(at)) or self.frame(at))["html"]) | {
                "at": at,
                "number": self.number,
                "title": f"Question {len(self.taken) + 1}",
                "prompt": question.prompt,
                "example": example_for(question.form),
            }
        return self._gate

    def _missed(self) -> list[Turn]:
        return [turn for turn in self.taken if turn.missed]

    def _score(self) -> Message:
        missed, total = self._missed(), len(self.taken)
        second = sum(turn.right for turn in missed)
        text = f"{total - len(missed)} of {total} right at the first try"
        text += f", and {second} more at the second." if second else "."
        revisit = [
            [f"Question {n}", self._place(turn), f"{turn.question.prompt} {turn.solution}"]
            for n, turn in enumerate(self.taken, 1)
            if turn.missed
        ]
        nothing = "This run has no questions" + " on those topics" * bool(self.topics) + "."
        return {"text": text if total else nothing, "revisit": revisit}


def example_for(form: Form) -> str:
    """What an empty box says: the form's first example, unless that could be the answer."""
    first = re.split('"(?: or |[;,] )', form.example)[0].replace('"', "")
    return "click one, or type it" if isinstance(form, Choice) else f"such as {first}"


def text_of(question: Question, given: Message) -> str:
    """What was typed, or what the parts that were clicked spell."""
    if "parts" not in given:
        return given["text"]
    return entry_for(question.form).join(dict(given["parts"])) if given["parts"] else ""


def draft(question: Question, given: Message) -> Message:
    """The text of some clicks, or the clicks of some text, to keep the two in step."""
    if "parts" in given:
        return {"text": text_of(question, given)}
    if is_blank(given["text"]) or len(given["text"]) > LONGEST:
        return {"parts": []}
    try:
        value = readings(question.form, given["text"])[-1]  # not the best, which would be a hint
    except Unreadable:
        return {}
    return {"parts": list(entry_for(question.form).split(value).items())}
