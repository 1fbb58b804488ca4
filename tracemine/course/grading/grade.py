"""What grading makes of one submission."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self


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
    by_hand: float | None = None  # a score that the instructor put in grades.csv

    @classmethod
    def from_json(cls, fields: list[Any]) -> Self:
        ids, marks, *rest = fields
        return cls(ids, [Marked(*mark) for mark in marks], *rest)

    @property
    def student_id(self) -> str:
        return self.ids[0] if self.ids else ""

    @property
    def score(self) -> float | None:
        return self.earned if self.by_hand is None else self.by_hand

    @property
    def earned(self) -> float | None:
        return None if self.fault else round(sum(mark.score for mark in self.marks), 2)

    @property
    def blank(self) -> bool:
        return all(mark.status == "not answered" for mark in self.marks)

    @property
    def status(self) -> str:
        if self.fault:
            return f"could not be graded: {self.fault}"
        return f"graded, with errors: {self.errors[0]}" if self.errors else "graded"
