"""The answers as pages show them: one student's with their feedback, or a class's to be marked."""

import base64
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

import htpy as h
from markupsafe import Markup

from tracemine.course.problem import SIGNS, number

from .grade import CHANGED, UNMARKED, Marked
from .pages import score_of
from .results import Result
from .written import Answer


def feedback(result: Result, out: Path) -> h.Node:
    grade, title = result.grade, result.submission.exercise or result.submission.file
    if grade.fault:
        return [h.h2[title], h.p[f"This {grade.status}."]]
    remarks = [
        f"Marked for the id {grade.student_id}." if grade.student_id else "You gave no id.",
        "The last answer that you checked counts." * grade.last_counts,
        "Your instructor set this score." * (grade.by_hand is not None),
    ]
    return [
        h.h2[f"{title}: {score_of(result)}"],
        h.p[" ".join(filter(None, remarks))],
        (_question(mark, out) for mark in grade.marks),
        [h.h3["Errors"], h.ul[(h.li[error] for error in grade.errors)]] if grade.errors else [],
    ]


def _question(mark: Marked, out: Path) -> h.Node:
    waiting = mark.status == UNMARKED
    if mark.kind != "written":
        told = f"{SIGNS.get(mark.status, '✗')} {mark.feedback}"
    elif mark.feedback:
        told = f"Your instructor writes: {mark.feedback}"
    else:
        told = "Not marked yet." if waiting else "Not answered." * mark.blank
    tone = {"full": mark.score == mark.points, "open": waiting or mark.blank}
    label = "Your code" if mark.kind == "code" else "Your answer"
    images = [_embedded(out / name) for name in mark.images if (out / name).exists()]
    return h.section[
        h.h3[f"Question {number(mark.question)}", _points(mark)],
        _asked(mark),
        mark.answer and [h.div(".label")[label], _answer(mark, images)],
        mark.reading and h.p[h.span(".label")["Read as: "], mark.reading],
        told and h.p(class_=["told", "text", tone])[told],
    ]


def _embedded(image: Path) -> str:
    """An image as an address, so that a page can be sent to its student by itself."""
    return f"data:image/{image.suffix[1:]};base64,{base64.b64encode(image.read_bytes()).decode()}"


def _points(mark: Marked) -> h.Node:
    score = "?" if mark.status == UNMARKED else f"{mark.score:g}"
    return h.span(".points")[f"{score} / {mark.points:g}"]


def _asked(mark: Marked) -> h.Node:
    return Markup(mark.body) if mark.body else h.p[h.b[mark.prompt]]  # older grades have no body


def _answer(mark: Marked, images: Sequence[str]) -> h.Node:
    if mark.kind != "written":
        return h.pre(class_=["answer", {"text": mark.kind != "code"}])[mark.answer]
    pasted = (h.img(".pasted", src=image, alt="A pasted image") for image in images)
    return [h.div(".answer.text")[mark.answer], pasted]


def to_mark(answers: Sequence[Answer]) -> Iterator[h.Node]:
    """Each written question with its rubric, and under it all the answers."""
    yield h.p[
        "Put marks and comments in written.csv, whose rows are in this order. Then grade again."
    ]
    questions = groupby(answers, lambda one: (one.result.submission.exercise, one.mark.question))
    for (exercise, question), group in questions:
        own = list(group)
        same = len({one.mark.body for one in own}) == 1  # or each student has their own data
        yield [h.h2[f"{exercise}, {question}"], _asked(own[0].mark) if same else []]
        for _, result, mark in own:
            yield h.section[
                h.h3[result.submission.student, _points(mark)],
                [] if same else _asked(mark),
                _answer(mark, mark.images) if mark.answer else h.p(".label")["Blank."],
                h.p(".told")[f"It has {CHANGED}."] if mark.status == CHANGED else [],
                mark.feedback and h.p(".told.text.open")[mark.feedback],
            ]
