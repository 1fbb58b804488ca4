"""Moodle XML: a category for each question, which holds its variants."""

import base64
import re
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import htpy as h
from lxml import etree
from lxml.builder import E
from markupsafe import Markup, escape

from tracemine.course.exam.variants import Exam

from .controls import MOST_RIGHT, NONE, Box, Menu, Ticks
from .items import Item, bank
from .plain import Text, legal


def write(exam: Exam, out: Path, options: Namespace) -> dict[str, str]:
    groups, left_out = bank(exam)
    quiz = E.quiz()
    for place, (name, items) in enumerate(groups.items(), 1):
        # A random question is worth 1 until the teacher says otherwise, so the name has its points.
        own = f"{place:02} {name} (worth {items[0].points:g})"
        path = "/".join(part.replace("/", "-") for part in ("$course$", "top", exam.title, own))
        quiz.append(E.question(E.category(E.text(legal(path))), type="category"))
        quiz.extend(map(question, items))
    etree.ElementTree(quiz).write(
        out / "moodle.xml", encoding="UTF-8", xml_declaration=True, pretty_print=True
    )
    return left_out


def question(item: Item) -> Any:
    text = item.text._replace(html=_inert(item.text.html))
    parts = item.controls and item.controls.parts
    if parts is None:
        kind, fields = "essay", [_field("graderinfo", item.key)]
    elif isinstance(parts, Ticks):
        kind, fields = "multichoice", list(_multichoice(parts, item.slips))
    elif isinstance(box := parts[0], Box) and not box.label:
        kind, fields = "numerical", list(_numerical(box))
    else:
        rows = (h.tr[h.td[Markup(_inert(escape(x.label)))], h.td[_gap(x)]] for x in parts)
        kind, fields = "cloze", []
        text = text._replace(html=f"{text.html}{h.table(cellpadding='4')[rows]}")
    return E.question(
        E.name(E.text(legal(item.name))),
        _field("questiontext", text),
        _field("generalfeedback", item.key),
        E.defaultgrade(f"{item.points:g}"),
        *fields,
        type=kind,
    )


def _field(tag: str, text: Text | str, **attributes: str) -> Any:
    """Some markup, with the images that it shows."""
    text = text if isinstance(text, Text) else Text(legal(text), {})
    files = [
        E.file(base64.b64encode(data).decode(), name=name, path="/", encoding="base64")
        for name, data in text.files.items()
    ]
    return E(tag, E.text(text.at("@@PLUGINFILE@@/")), *files, format="html", **attributes)


def _multichoice(ticks: Ticks, slips: str) -> Iterator[Any]:
    """The wrong ticks together take away all that the right ones earn."""
    right = sum(option.right for option in ticks.options)
    wrong = sum(not option.right and option.text != NONE for option in ticks.options)
    cost = 100 / min(max(1, wrong), MOST_RIGHT) if ticks.several else 0
    yield E.single(str(not ticks.several).lower())
    yield E.shuffleanswers("false")
    yield E.answernumbering("none")
    yield from (_field(tag, slips) for tag in ("partiallycorrectfeedback", "incorrectfeedback"))
    for option in ticks.options:
        share = 100 / right if option.right else 0 - cost
        answer = _field("answer", escape(option.text), fraction=f"{share:.7g}")
        answer.append(_field("feedback", escape(option.feedback)))
        yield answer


def _numerical(box: Box) -> Iterator[Any]:
    for figure in box.key, *box.slips:
        yield E.answer(
            E.text(f"{figure.value:.12g}"),
            E.tolerance(f"{figure.tolerance:g}"),
            _field("feedback", escape(figure.feedback)),
            fraction="100" if figure is box.key else "0",
        )


def _gap(part: Box | Menu) -> Markup:
    """A box or a menu in the notation of a Cloze question."""
    if isinstance(part, Menu):
        kind, answers = (
            "MULTICHOICE",
            [(x.right, _quoted(x.text), x.feedback) for x in part.options],
        )
    else:
        kind, figures = "NUMERICAL", [part.key, *part.slips]
        answers = [(x is part.key, f"{x.value:.12g}:{x.tolerance:g}", x.feedback) for x in figures]
    said = ("=" * right + text + (told and f"#{_quoted(told)}") for right, text, told in answers)
    return Markup(f"{{1:{kind}:{'~'.join(said)}}}")


def _quoted(text: str) -> str:
    """Text inside a gap. Moodle decodes it once as it parses, and then shows it as HTML.

    >>> _quoted("a}b")
    'a&amp;#125;b'
    """
    return re.sub(r"""[{}~#\\=%&<>"']""", lambda sign: f"&amp;#{ord(sign[0])};", legal(text))


def _inert(markup: str) -> str:
    """With no brace to start a gap, and no run of underscores to become a number box."""
    return legal(markup).replace("{", "&#123;").replace("__", "_&#95;")
