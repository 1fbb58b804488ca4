"""The class's results: one for each student and exercise, with what deserves a second look."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from tracemine.course.master import Master
from tracemine.words import listing

from .grade import Grade
from .submissions import Submission

INTERRUPTED = Grade(fault="grading was interrupted")

Copy = tuple[Submission, Grade]


class Result(NamedTuple):
    submission: Submission
    grade: Grade
    max_score: float | None
    flags: list[str]

    @property
    def key(self) -> tuple[str, str]:
        return self.submission.student, self.submission.exercise


def settle(
    graded: Iterable[Copy], masters: Mapping[str, Master], earlier: Sequence[Result]
) -> list[Result]:
    """Each student's results, from all the files that they handed in."""
    handed_in, users = defaultdict(list), defaultdict(set)  # who has each id and built answer
    for submission, grade in graded:
        handed_in[submission.student].append((replace(submission, cells=(), page=()), grade))
        for own in [*grade.ids, *_built(submission, grade)]:
            users[own].add(submission.student)
    for submission, grade, *_ in earlier:
        for own in [*grade.ids, *_built(submission, grade)]:
            users[own] |= {submission.student} - handed_in.keys()
    results = []
    for student, copies in sorted(handed_in.items()):
        for submission, grade, flags in _counted(copies):
            flags = ["late"] * submission.late + flags + list(grade.flags)
            if not grade.ids and not grade.fault:
                flags.append("no student id")
            if others := sorted({user for one in grade.ids for user in users[one]} - {student}):
                flags.append(f"same id as {listing(others)}")
            for built in _built(submission, grade):
                if others := sorted(users[built] - {student}):
                    flags.append(f"same built answer to {built[1]} as {listing(others)}")
            points = masters[submission.exercise].points if submission.exercise else None
            results.append(Result(submission, grade, points, flags))
    return results


def _built(submission: Submission, grade: Grade) -> Iterator[tuple[str, ...]]:
    """The exercise, the question and the rows of each built answer, however it was spelt."""
    for mark in grade.marks:
        if mark.kind == "build" and not mark.blank and (rows := mark.reading or mark.answer):
            yield submission.exercise, mark.question, *sorted(rows.split("; "))


def _counted(copies: Sequence[Copy]) -> Iterator[tuple[Submission, Grade, list[str]]]:
    """For each exercise of one student, the copy that counts, and flags about the other files."""
    for exercise in sorted({submission.exercise for submission, _ in copies} - {""}) or [""]:
        own = [copy for copy in copies if copy[0].exercise == exercise]
        unread = [c for c in copies if c[1].fault and c[0].exercise in (exercise, "")]
        marked = [copy for copy in own if not copy[1].fault]
        if waiting := [copy for copy in own if copy[1] == INTERRUPTED]:
            yield *waiting[0], []
        elif not marked:
            yield *own[0], [f"also handed in {_fault(copy)}" for copy in unread if copy != own[0]]
        elif unread and all(grade.blank for _, grade in marked):
            yield marked[0][0], Grade(fault=f"the sheet is blank, beside {_fault(unread[0])}"), []
        else:
            for submission, grade, flags in _best_of(marked):
                yield submission, grade, flags + [f"also handed in {_fault(c)}" for c in unread]


def _fault(copy: Copy) -> str:
    submission, grade = copy
    return submission.fault or f"{submission.file}: {grade.fault}"


def _promise(grade: Grade) -> float:
    """What a copy may earn. Where checks show no marks, a copy for each guess must gain nothing."""
    if grade.last_counts:
        return sum(mark.points for mark in grade.marks if mark.answer and not mark.blank)
    return (grade.score or 0) + sum(mark.points for mark in grade.unmarked)


def _best_of(copies: Sequence[Copy]) -> Iterator[tuple[Submission, Grade, list[str]]]:
    """The best copy with each id. Copies with different ids may be different people's."""
    ids = sorted({grade.student_id for _, grade in copies} - {""}) or [""]
    for student_id in ids:
        own = [copy for copy in copies if (copy[1].student_id or ids[0]) == student_id]
        submission, grade = max(own, key=lambda copy: (_promise(copy[1]), copy[0].file))
        which = "fullest" if grade.last_counts else "best"
        flags = [f"{which} of {len(own)} copies: {submission.file}"] * (len(own) > 1)
        flags += [f"one of several ids under this name: {submission.file}"] * (len(ids) > 1)
        yield submission, grade, flags
