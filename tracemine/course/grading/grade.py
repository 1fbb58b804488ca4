"""What grading makes of one submission."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from tracemine.words import listing

# The statuses of a written answer that is not blank.
UNMARKED, MARKED, CHANGED = "to be marked", "marked", "changed since it was marked"


class Marked(NamedTuple):
    """One question's outcome. It is stored by position: a new field goes last, with a default."""

    question: str
    prompt: str
    answer: str
    score: float
    points: float
    status: str
    feedback: str  # on a written answer, the instructor's comment
    mistake: str
    kind: str = ""  # as `Problem.kind`
    reading: str = ""  # how the answer was understood
    body: str = ""  # the question and its data as markup, made from the master alone
    images: Sequence[str] = ()  # those pasted into a written answer, as paths in the grades' folder

    @property
    def blank(self) -> bool:
        return not self.answer if self.kind == "written" else self.status == "not answered"


class Grade(NamedTuple):
    """One submission's outcome: its marks, or the reason it has none."""

    ids: Sequence[str] = ()  # the student ids in it, of which there should be one
    marks: Sequence[Marked] = ()
    errors: Sequence[str] = ()
    flags: Sequence[str] = ()
    fault: str = ""
    by_hand: float | None = None  # a score that the instructor put in grades.csv
    last_counts: bool = False  # its checks showed no marks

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
        return all(mark.blank for mark in self.marks)

    @property
    def unmarked(self) -> list[Marked]:
        """The written answers that the score still waits for."""
        waiting = [mark for mark in self.marks if mark.status == UNMARKED]
        return waiting if self.by_hand is None else []

    @property
    def status(self) -> str:
        if self.fault:
            return f"could not be graded: {self.fault}"
        if self.unmarked:
            names = listing([mark.question for mark in self.unmarked])
            return f"not finished: mark {names} in written.csv"
        return f"graded, with errors: {self.errors[0]}" if self.errors else "graded"
