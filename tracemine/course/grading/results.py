"""The class's results: one for each student and exercise, with what deserves a second look."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ...words import listing
from ..master import Master
from .marking import Grade
from .submissions import Submission


class Result(NamedTuple):
    submission: Submission
    grade: Grade
    max_score: float | None
    flags: list[str]


def settle(
    graded: Iterable[tuple[Submission, Grade]], masters: Mapping[str, Master]
) -> list[Result]:
    """Of several copies of a sheet from one student, the best counts."""
    copies: dict[tuple[str, str], list[tuple[Submission, Grade]]] = defaultdict(list)
    users: dict[str, set[str]] = defaultdict(set)
    for submission, grade in graded:
        copies[submission.student, submission.exercise].append((submission, grade))
        users[grade.student_id].add(submission.student)
    results = []
    for (student, exercise), own in sorted(copies.items()):
        submission, grade = max(own, key=lambda c: (not c[1].fault, c[1].score or 0, c[0].file))
        flags = ["late"] * submission.late
        if len(own) > 1:
            flags.append(f"best of {len(own)} copies: {submission.file}")
        if not grade.student_id and not grade.fault:
            flags.append("no student id")
        if grade.student_id and (others := sorted(users[grade.student_id] - {student})):
            flags.append(f"same id as {listing(others)}")
        results.append(
            Result(submission, grade, masters[exercise].points if exercise else None, flags)
        )
    return results


def grade_rows(results: Sequence[Result]) -> Iterator[list[Any]]:
    """The rows of grades.csv. Where there is no grade the cell is empty, not zero."""
    questions = list(dict.fromkeys(m.question for result in results for m in result.grade.marks))
    yield ["student", "exercise", "score", "max_score", "status", "student_id", "flags", *questions]
    for submission, grade, max_score, flags in results:
        scores = {mark.question: mark.score for mark in grade.marks}
        who = [submission.student, submission.exercise, grade.score, max_score, grade.status]
        yield [*who, grade.student_id, "; ".join(flags), *map(scores.get, questions)]
