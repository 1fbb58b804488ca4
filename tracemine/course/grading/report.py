"""Writing the pages, and the report on the class."""

import re
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import count, groupby
from pathlib import Path
from urllib.parse import quote

import htpy as h

from tracemine.words import plural

from .feedback import feedback, to_mark
from .grade import UNMARKED, Marked
from .pages import STAMP, score_of, table, write_page
from .results import Result
from .written import written_answers

FAILING = 0.5  # of the points that have been marked
OUTCOMES = ["Right", "Partly right", "Wrong", "Unreadable", "Error", "Blank"]

Pages = Mapping[str, str]  # each student's feedback page


def write_pages(
    results: Sequence[Result], confinement: str, notes: Sequence[str], out: Path
) -> None:
    (out / "feedback").mkdir(parents=True, exist_ok=True)
    pages: dict[str, str] = {}
    for student, own in groupby(results, key=lambda result: result.submission.student):
        pages[student] = f"feedback/{_file_name(student, pages.values())}.html"
        write_page(out / pages[student], f"Feedback for {student}", (feedback(r, out) for r in own))
    for page in (out / "feedback").glob("*.html"):
        if f"feedback/{page.name}" not in pages.values() and STAMP.encode() in page.read_bytes():
            page.unlink()  # we wrote it for a row that has gone
    if (answers := written_answers(results)) or (out / "written.html").exists():
        write_page(out / "written.html", "Written answers", to_mark(answers))
    graded = sorted((r for r in results if not r.grade.fault), key=lambda r: r.submission.exercise)
    exercises = groupby(graded, key=lambda result: result.submission.exercise)
    ranked = sorted(results, key=_share)
    failing = [result for result in ranked if _share(result) < FAILING]
    rest = sorted(ranked[len(failing) :], key=lambda r: r.grade.status == "graded" and not r.flags)
    body: list[h.Node] = [
        h.p[f"{plural(len(graded), 'sheet')} graded, of {len(results):,}. {confinement}"],
        h.p[h.a(href="written.html")["The written answers"]] if answers else [],
        _students("Not graded, or under half marks", failing, pages),
        [h.h2["Notes on this run"], h.ul[(h.li[note] for note in notes)]] if notes else [],
        [_exercise(name, list(group), pages) for name, group in exercises],
        _students("Other students" if failing else "Students", rest, pages),
    ]
    write_page(out / "report.html", "Class report", body)


def _file_name(student: str, taken: Iterable[str]) -> str:
    """A name that is safe as a path, and differs from the others even where case is ignored."""
    stem, used = (
        re.sub(r"[^\w-]+", "_", student).strip("_")[:60] or "student",
        set(map(str.lower, taken)),
    )
    names = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
    return next(name for name in names if f"feedback/{name}.html".lower() not in used)


def _share(result: Result) -> float:
    """Of the points that have been marked; less than 0 if there is no score."""
    if result.grade.score is None:
        return -1
    most = (result.max_score or 0) - sum(mark.points for mark in result.grade.unmarked)
    return result.grade.score / most if most > 0 else 1


def _link(student: str, pages: Pages) -> h.Node:
    return h.a(href=quote(pages[student]))[student]


def _exercise(name: str, results: Sequence[Result], pages: Pages) -> h.Node:
    by_question, makers = defaultdict(list), defaultdict(list)
    for result in results:
        for mark in result.grade.marks:
            by_question[mark.question].append(mark)
            if mark.mistake:
                makers[mark.question, mark.mistake].append(result.submission.student)
    mistakes = [
        [
            h.b[question],
            told,
            len(who),
            [[", " * (n > 0), _link(x, pages)] for n, x in enumerate(who)],
        ]
        for (question, told), who in sorted(makers.items(), key=lambda pair: -len(pair[1]))
    ]
    median = statistics.median(result.grade.score or 0 for result in results)
    return [
        h.h2[name],
        h.p[f"{plural(len(results), 'student')}; median {median:g} of {results[0].max_score:g}."],
        table(["Question", "Mean points", *OUTCOMES], map(_question, by_question.values())),
        h.h3["Misconceptions"],
        table(["Question", "What they were told", "How many", "Who"], mistakes)
        if mistakes
        else h.p["None."],
    ]


def _question(marks: Sequence[Marked]) -> list[h.Node]:
    """A question's row. Written answers are left out of it until they are marked."""
    shown = min(marks, key=lambda mark: mark.blank)  # a sheet with no id has no personal prompt
    differs = len({mark.prompt for mark in marks if not mark.blank}) > 1
    marked = [mark for mark in marks if mark.status != UNMARKED]
    mean = statistics.fmean([mark.score for mark in marked] or [0])
    waiting = len(marks) - len(marked)
    bar = h.div(".bar")[
        h.span(style=f"width: {5 * mean / shown.points:.1f}em"), f"{mean:.2g} of {shown.points:g}"
    ]
    outcomes = Counter(map(_outcome, marked))
    return [
        [h.b[shown.question], f" {'For one student: ' * differs}{shown.prompt}"],
        [bar if marked else [], f"{waiting} {UNMARKED}" * bool(waiting)],
        *(outcomes[outcome] or "" for outcome in OUTCOMES),
    ]


def _outcome(mark: Marked) -> str:
    if mark.score:
        return "Right" if mark.score == mark.points else "Partly right"
    if mark.status in ("unreadable", "error"):
        return mark.status.capitalize()
    return "Blank" if mark.blank else "Wrong"


def _students(title: str, results: Sequence[Result], pages: Pages) -> h.Node:
    rows = [
        [
            _link(result.submission.student, pages),
            result.submission.exercise,
            h.span(".points")[score_of(result)],
            "; ".join([result.grade.status, *result.flags]),
        ]
        for result in results
    ]
    return [h.h2[title], table(["Student", "Exercise", "Score", "Status"], rows)] if rows else []
