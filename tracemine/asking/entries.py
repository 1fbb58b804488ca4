"""How an answer is put together by clicking, and taken apart again when it is typed.

An entry turns the parts that were clicked into text that its form reads, so a clicked answer is
marked exactly as a typed one is.
"""

from collections.abc import Iterable
from functools import singledispatch
from typing import Any

from tracemine.words import ordered

from .forms import Form, Unreadable
from .groups import ListOf, MapOf, SetOf
from .patterns import Itemset, One, Word

Parts = dict[str, str]  # each part's name, with what is in its box if it has one


class Entry:
    """An answer that is one click. `part` is the form of the things to click."""

    how = "one"  # what the browser does with a click
    advice = "Click it in the picture, or type it."

    def __init__(self, form: Form, part: Form) -> None:
        self.form, self.part = form, part

    def options(self) -> Iterable[Any]:
        """Every part that an answer could have."""
        return self.part.options()

    def named(self, kind: str, text: str) -> str | None:
        """The name of the part that something in a picture stands for, if it stands for one."""
        try:
            if kind in self.part.kinds and self.part.fits(value := self.part.read_clicked(text)):
                return self.part.write(value)
        except Unreadable:
            pass
        return None

    def split(self, value: Any) -> Parts:
        return {self.part.write(value): ""}

    def wrong(self, value: Any, key: Any) -> list[str]:
        """The names of the parts that an answer has wrong, then of those that it lacks."""
        given, due = self.split(value), self.split(key)
        return [name for name in given | due if (name in given) != (name in due)]

    def join(self, parts: Parts) -> str:
        return "".join(parts)


class Toggles(Entry):
    """A click puts a part in, and another takes it out.

    >>> entry = entry_for(SetOf(Itemset("ABC", size=2)))
    >>> entry.named("pattern", "CA"), entry.named("pattern", "ABC")
    ('{A, C}', None)
    >>> entry.join({"{B, C}": "", "{A, C}": ""})
    '{A, C}; {B, C}'
    """

    how = "set"
    advice = "Click each one in the picture, or type them."

    def split(self, value: Any) -> Parts:
        return dict.fromkeys(map(self.part.write, ordered(value)), "")

    def join(self, parts: Parts) -> str:
        return self.form.write(tuple(map(self.part.read, parts)))


class InOrder(Toggles):
    """Each click adds the next part of a path."""

    how = "path"
    advice = "Click them in order in the picture, or type them."

    def split(self, value: Any) -> Parts:
        return dict.fromkeys(map(self.part.write, value), "")


class Boxes(Entry):
    """A box beside each part, for its value."""

    how = "boxes"
    advice = "Click each one in the picture, to give it a box."
    form: MapOf

    def split(self, value: Any) -> Parts:
        return {self.part.write(key): self.form.values.echo(value[key]) for key in ordered(value)}

    def wrong(self, value: Any, key: Any) -> list[str]:
        extra = ordered(value.keys() - key.keys())
        return list(map(self.part.write, self.form.wrong(value, key) + extra))

    def join(self, parts: Parts) -> str:
        return "; ".join(f"{name}: {text}" for name, text in parts.items() if text.strip())


class Slots(Entry):
    """A box for each place in a list, under its label."""

    how = "boxes"
    form: ListOf

    def options(self) -> Iterable[Any]:
        return self.form.labels

    def named(self, kind: str, text: str) -> str | None:
        return text if kind in self.form.kinds and text in self.form.labels else None

    def split(self, value: Any) -> Parts:
        return dict(zip(self.form.labels, map(self.form.member.echo, value), strict=False))

    def wrong(self, value: Any, key: Any) -> list[str]:
        return [self.form.labels[at] for at in self.form.wrong(value, key)]

    def join(self, parts: Parts) -> str:
        return "; ".join(parts.get(label, "").strip() or "?" for label in self.form.labels)


@singledispatch
def entry_for(form: Form) -> Entry:
    """How a form is filled in. A form that is none of these registers its own."""
    return Entry(form, form)


@entry_for.register
def _of_set(form: SetOf) -> Entry:
    return Toggles(form, form.member)


@entry_for.register
def _of_list(form: ListOf) -> Entry:
    return Slots(form, Form()) if form.labels else InOrder(form, form.member)


@entry_for.register
def _of_map(form: MapOf) -> Entry:
    return Boxes(form, form.keys)


@entry_for.register
def _of_word(form: Word) -> Entry:
    if form.size:
        return Entry(form, form)
    return (Toggles if isinstance(form, Itemset) else InOrder)(form, One(form.items))
