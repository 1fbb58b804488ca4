"""The player, asking before it shows."""

from collections import deque
from typing import Any

from tracemine.asking import Question
from tracemine.errors import InputError
from tracemine.player.film import Film, Message
from tracemine.player.widget import Player
from tracemine.tracing import Trace


def quiz(trace: Trace[Any], *, topics: list[str] | None = None) -> Player:
    """A player that stops before each step that can be predicted.

    `topics` keeps to some kinds of question, such as ["join", "prune"].
    """
    if not isinstance(trace, Trace):
        raise InputError("quiz takes a trace, as in quiz(apriori(db, min_count=2)).")
    return Player(Quiz(trace, topics))


class Quiz(Film):
    """A film that finds no step until the questions about it are answered."""

    def __init__(self, trace: Trace[Any], topics: list[str] | None) -> None:
        super().__init__(trace)
        self.topics = [topics] if isinstance(topics, str) else topics
        self.pending: deque[Question] = deque()
        self.asked_about = 0  # the step that the pending questions are about
        self.answered = self.right = 0

    def asks(self, question: Question) -> bool:
        return not self.topics or question.topic in self.topics

    def extend(self) -> bool:
        index = len(self.ends)
        if index > self.asked_about and (step := self.trace.get(index)):
            self.asked_about = index
            self.pending.extend(filter(self.asks, step.questions()))
        return not self.pending and super().extend()

    def opening(self, at: int = 0) -> Message:
        return super().opening(at) | {"detail": "coarse"}

    def reply(self, request: Message) -> Message:
        answer, outcome = request.get("answer"), {}
        if answer and self.pending and answer["number"] == self.answered:
            outcome = self.answer(answer["text"])
        elif answer:
            outcome = {"feedback": "That question was answered in another view of this quiz."}
        reply = super().reply(request) | outcome
        if self.pending:
            question = self.pending[0]
            reply["gate"] = {
                "at": self.ends[-1],
                "number": self.answered,
                "prompt": question.prompt,
                "example": "such as " + question.form.example.split('" or ')[0].replace('"', ""),
            }
        return reply

    def answer(self, text: str | None) -> Message:
        """Mark an answer, or None for "show me", and go on from the true state."""
        question = self.pending[0]
        mark = question.mark(text)
        if text is not None and mark.status in ("unreadable", "not answered"):
            return {"feedback": mark.feedback}
        self.pending.popleft()
        self.answered += 1
        self.right += mark.share == 1
        index = self.asked_about
        self.explore()
        parts = [
            "" if text is None else f"{'✓' if mark.share == 1 else '✗'} {mark.feedback}",
            "" if mark.share == 1 else f"The answer is {question.form.write(question.key)}.",
            question.why,
            f"({self.right} of {self.answered} right{'' if self.done else ' so far'})",
        ]
        return {"feedback": " ".join(filter(None, parts)), "goto": self.ends[: index + 1][-1]}
