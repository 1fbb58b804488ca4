"""The class's results: one for each student and exercise, with what deserves a second look."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ...words import listing
from ..master import Master
from .marking import Grade
from .submissions import Submission

KEY = re.compile(r"\bcourse\b.*\bsolve\b|\.questions?\b")


class Result(NamedTuple):
    submission: Submission
    grade: Grade
    max_score: float | None
    flags: list[str]


def settle(
    graded: Iterable[tuple[Submission, Grade]], masters: Mapping[str, Master]
) -> list[Result]:
    """Of several copies of a sheet with one name and id, the best counts."""
    graded = list(graded)
    users, ids = defaultdict(set), defaultdict(set)
    for submission, grade in graded:
        if grade.student_id:
            users[grade.student_id].add(submission.student)
            ids[submission.student, submission.exercise].add(grade.student_id)
    copies = defaultdict(list)
    for submission, grade in graded:  # copies with different ids may be different people's
        own_id = grade.student_id or min(ids[submission.student, submission.exercise], default="")
        copies[submission.student, submission.exercise, own_id].append((submission, grade))
    results = []
    for (student, exercise, _), own in sorted(copies.items()):
        submission, grade = max(own, key=lambda c: (not c[1].fault, c[1].score or 0, c[0].file))
        flags = ["late"] * submission.late
        if len(own) > 1:
            flags.append(f"best of {len(own)} copies: {submission.file}")
        if len(ids[student, exercise]) > 1:
            flags.append(f"one of several ids under this name: {submission.file}")
        if exercise and _reads_a_key(submission, masters[exercise]):
            flags.append("its code asks tracemine for a key")
        if not grade.student_id and not grade.fault:
            flags.append("no student id")
        if grade.student_id and (others := sorted(users[grade.student_id] - {student})):
            flags.append(f"same id as {listing(others)}")
        results.append(
            Result(submission, grade, masters[exercise].points if exercise else None, flags)
        )
    return results


def _reads_a_key(submission: Submission, master: Master) -> bool:
    given = {cell.source.strip() for cell in master.cells if not master.is_answer(cell)}
    return any(KEY.search(c.source) for c in submission.cells if c.source.strip() not in given)


def grade_rows(results: Sequence[Result]) -> Iterator[list[Any]]:
    """The rows of grades.csv. Where there is no grade the cell is empty, not zero."""
    questions = list(dict.fromkeys(m.question for result in results for m in result.grade.marks))
    yield ["student", "exercise", "score", "max_score", "status", "student_id", "flags", *questions]
    for submission, grade, max_score, flags in results:
        scores = {mark.question: mark.score for mark in grade.marks}
        who = [submission.student, submission.exercise, grade.score, max_score, grade.status]
        yield [*who, grade.student_id, "; ".join(flags), *map(scores.get, questions)]
