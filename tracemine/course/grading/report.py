"""A feedback page for each student, and a report on the class."""

import re
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import count, groupby
from pathlib import Path
from typing import Any
from urllib.parse import quote

import htpy as h
from markupsafe import Markup

from tracemine.course.problem import SIGNS
from tracemine.words import plural

from .results import Result

STAMP = Markup('<meta name="generator" content="tracemine grade">')
STYLE = Markup("""
body { max-width: 60em; margin: 2em auto; padding: 0 1em; font: 15px/1.45 system-ui, sans-serif; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 4px 8px; border-bottom: 1px solid #8884; text-align: left; vertical-align: top; }
td { white-space: pre-wrap; overflow-wrap: break-word; max-width: 32em; }
.bar { display: flex; gap: 6px; align-items: center; width: 17em; white-space: nowrap; }
.bar span { height: 0.9em; background: #2f7ed8; }
""")


def write_pages(
    results: Sequence[Result], confinement: str, notes: Sequence[str], out: Path
) -> None:
    (out / "feedback").mkdir(parents=True, exist_ok=True)
    pages: dict[str, str] = {}
    for student, own in groupby(results, key=lambda result: result.submission.student):
        pages[student] = f"feedback/{_file_name(student, pages.values())}.html"
        _write(out / pages[student], f"Feedback for {student}", map(_feedback, own))
    for page in (out / "feedback").glob("*.html"):
        if f"feedback/{page.name}" not in pages.values() and STAMP.encode() in page.read_bytes():
            page.unlink()  # we wrote it for a row that has gone
    graded = sorted((r for r in results if not r.grade.fault), key=lambda r: r.submission.exercise)
    exercises = groupby(graded, key=lambda result: result.submission.exercise)
    body: list[h.Node] = [
        h.p[f"{plural(len(graded), 'sheet')} graded, of {len(results):,}. {confinement}"],
        [h.h2["Notes on this run"], h.ul[(h.li[note] for note in notes)]] if notes else [],
        [_exercise(name, list(group)) for name, group in exercises],
        _students(results, pages),
    ]
    _write(out / "report.html", "Class report", body)


def _file_name(student: str, taken: Iterable[str]) -> str:
    """A name that is safe as a path, and differs from the others even where case is ignored."""
    stem, used = (
        re.sub(r"[^\w-]+", "_", student).strip("_")[:60] or "student",
        set(map(str.lower, taken)),
    )
    names = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
    return next(name for name in names if f"feedback/{name}.html".lower() not in used)


def _write(path: Path, title: str, body: Iterable[h.Node]) -> None:
    head = h.head[h.meta(charset="utf-8"), STAMP, h.title[title], h.style[STYLE]]
    page = h.html(lang="en")[head, h.body[h.h1[title], body]]
    path.write_text(str(page), encoding="utf-8", errors="replace")


def _table(headers: Sequence[str], rows: Iterable[Sequence[Any]]) -> h.Node:
    return h.table[h.tr[(h.th[x] for x in headers)], (h.tr[(h.td[x] for x in row)] for row in rows)]


def _bar(share: float, label: str) -> h.Node:
    return h.div(".bar")[h.span(style=f"width: {10 * share:.1f}em"), label]


def _score(result: Result) -> str:
    score, most = result.grade.score, result.max_score
    return "" if score is None else f"{score:g} / {most:g}" if most else f"{score:g}"


def _feedback(result: Result) -> h.Node:
    grade, title = result.grade, result.submission.exercise or result.submission.file
    if grade.fault:
        return [h.h2[title], h.p[f"This {grade.status}."]]
    rows = [
        [
            [h.b[mark.question], f" {mark.prompt}"],
            h.code[mark.answer],
            f"{SIGNS.get(mark.status, '✗')} {mark.feedback}",
            f"{mark.score:g}/{mark.points:g}",
        ]
        for mark in grade.marks
    ]
    return [
        h.h2[f"{title}: {_score(result)}"],
        h.p[f"Marked for the id {grade.student_id}." if grade.student_id else "You gave no id."],
        h.p["Your instructor set this score."] if grade.by_hand is not None else [],
        _table(["Question", "Your answer", "Feedback", "Points"], rows),
        [h.h3["Errors"], h.ul[(h.li[error] for error in grade.errors)]] if grade.errors else [],
    ]


def _exercise(name: str, results: Sequence[Result]) -> h.Node:
    by_question, questions = defaultdict(list), []
    for mark in (mark for result in results for mark in result.grade.marks):
        by_question[mark.question].append(mark)
    for marks in by_question.values():
        mean, first = statistics.fmean(mark.score for mark in marks), marks[0]
        prompt = max(marks, key=lambda mark: mark.status != "not answered").prompt
        blank = sum(mark.status == "not answered" for mark in marks)
        bar = _bar(mean / first.points, f"{mean:.2g} of {first.points:g}")
        questions.append([[h.b[first.question], f" {prompt}"], bar, blank])
    mistakes = Counter(
        mistake
        for result in results
        for mistake in dict.fromkeys(mark.mistake for mark in result.grade.marks if mark.mistake)
    )
    commonest = [
        [text, _bar(n / len(results), plural(n, "student"))] for text, n in mistakes.most_common(10)
    ]
    median = statistics.median(result.grade.score or 0 for result in results)
    return [
        h.h2[name],
        h.p[f"{plural(len(results), 'student')}; median {median:g} of {results[0].max_score:g}."],
        _table(["Question", "Mean points", "Blank"], questions),
        h.h3["Commonest misconceptions"],
        _table(["What they were told", "How many"], commonest) if commonest else h.p["None."],
    ]


def _students(results: Sequence[Result], pages: dict[str, str]) -> h.Node:
    rows = [
        [
            h.a(href=quote(pages[result.submission.student]))[result.submission.student],
            result.submission.exercise,
            _score(result),
            "; ".join([result.grade.status, *result.flags]),
        ]
        for result in sorted(results, key=lambda r: r.grade.status == "graded" and not r.flags)
    ]
    return [h.h2["Students"], _table(["Student", "Exercise", "Score", "Status"], rows)]
