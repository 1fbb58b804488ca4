"""Slips of the pen, which are not wrong answers: what else the writer may have meant."""

import re
from contextlib import suppress
from typing import Any

from tracemine.vocabulary import ARROW

from .forms import NUMBER, Form, Unreadable
from .groups import SetOf
from .patterns import Word

BRACKETS = dict(zip("{⟨<([", "}⟩>)]", strict=True))
COUNT = re.compile(rf"\s*(?:[:=]\s*(?:{NUMBER})|\((?:count\s*)?(?:{NUMBER})\))(?![\w/%])")


def readings(form: Form, answer: Any) -> list[Any]:
    """An answer's value as it stands, then once mended. At least one, or else `Unreadable`."""
    if isinstance(answer, str):
        answer = answer.strip().removesuffix(".")
    values, texts = [], _mended(answer)
    try:
        values.append(form.read(answer))
    except Unreadable:
        if isinstance(form, SetOf | Word):  # no counts are asked for, so any given are spare
            texts.append(_without_counts(texts[-1] if texts else answer))
        if not (values := _readable(form, texts)):
            raise
        return values
    return values + _readable(form, texts)


def _readable(form: Form, answers: list[Any]) -> list[Any]:
    values = []
    for answer in answers:
        with suppress(Unreadable):
            values.append(form.read(answer))
    return values


def _mended(answer: Any) -> list[str]:
    """A text with its lost brackets back, or the one text in a list, as in ["AB, AC"]."""
    match list(answer) if isinstance(answer, set) else answer:
        case [str() as text]:
            return [text, *_mended(text)]
        case str() as text if (mended := balanced(text)) != ARROW.sub("→", text):
            return [mended]
    return []


def _without_counts(answer: Any) -> Any:
    if isinstance(answer, list | tuple | set):
        return list(map(_without_counts, answer))
    return COUNT.sub("", answer) if isinstance(answer, str) else answer


def balanced(text: str) -> str:
    """A text with a bracket put back wherever its partner has none.

    >>> balanced("{A, B}, {A, C, {B, C}"), balanced("A, B} -> {C}")
    ('{A, B}, {A, C}, {B, C}', '{A, B}→{C}')
    """
    text = ARROW.sub("→", text)
    for opening, closing in BRACKETS.items():
        if text.count(opening) != text.count(closing):
            a, z = re.escape(opening), re.escape(closing)
            text = re.sub(rf"([{a}{z}])\1+", r"\1", text)  # an outer pair says nothing
            name = rf"[^{a}{z}→:;]*[^{a}{z}→:;,\s]"
            text = re.sub(rf"{a}{name}(?=[\s,]*(?:[{a}→:;]|$))", rf"\g<0>{closing}", text)
            text = re.sub(rf"((?:^|(?<=[{z}→;]))[\s,]*+)({name}\s*{z})", rf"\1{opening}\2", text)
    return text
