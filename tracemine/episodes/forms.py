"""Forms for answers that are episodes or stretches of time."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import combinations_with_replacement
from typing import Any

from tracemine.asking import Form, MapOf, SetOf, Unreadable, Word
from tracemine.asking.forms import quote
from tracemine.words import braces, ordered

from .timeline import Timeline


class Multiset(Word):
    """Events in any order, repeats allowed, read as a sorted tuple."""

    def read(self, answer: Any) -> tuple[Any, ...]:
        return tuple(ordered(super().read(answer)))

    def write(self, value: Any) -> str:
        return braces(value, most=len(value))

    def options(self) -> Iterable[Any]:
        return combinations_with_replacement(ordered(self.items), self.size) if self.size else ()


def episode_form(timeline: Timeline, size: int | None = None) -> Word:
    return (Multiset if timeline.parallel else Word)(timeline.events.items, size)


class Confidences(MapOf):
    """A number for each part of one episode. A part may be written as its whole rule.

    >>> form = Confidences(Word("ab"))
    >>> form.read("a => ab: 1/2, ⟨b⟩[2] ⇒ ⟨a, b⟩[5]: 1") == form.read("a: 1/2, b: 1")
    True
    >>> Confidences(Word("ab"), [("a",)]).read("1/2") == form.read("a: 1/2")
    True
    """

    def __init__(self, keys: Form, parts: Sequence[Any] = ()) -> None:
        """If `parts` has just one, its number will do as the answer."""
        self.only = parts[0] if len(parts) == 1 else None
        self.labels = ["answer"] if self.only else list(map(keys.write, ordered(parts)))
        example = '"1/2" or 0.75' if self.only else '"x: 1/2, xy: 0.75" or {"x": 0.5}'
        super().__init__(keys, example=example)

    def read(self, answer: Any) -> dict[Any, Any]:
        if self.only:
            with suppress(Unreadable):
                return {self.only: self.values.read(answer)}
        return super().read(_left_sides(answer))

    def echo(self, value: Any) -> str:
        alone = list(value) == [self.only]
        return self.values.write(value[self.only]) if alone else super().echo(value)

    def differences(self, value: Any, key: Any) -> str:
        return "" if self.only else super().differences(value, key)

    def compare(self, value: Any, key: Any) -> tuple[float, str]:
        if list(value) == list(key) == [self.only]:
            return self.values.compare(value[self.only], key[self.only])
        return super().compare(value, key)


class Parts(SetOf):
    """Some parts of one episode, each perhaps written as its whole rule."""

    def read(self, answer: Any) -> frozenset[Any]:
        return super().read(_left_sides(answer))


def _left_sides(answer: Any) -> Any:
    """A text without the right sides of its rules, and without their windows.

    >>> _left_sides("{a, b} => {a, b, c}, b[2]")
    '{a, b}, b'
    """
    rest = r"\s?(=>|⇒)\s*([{⟨<(][^}⟩>)]*.|\w+)|(?<=[\w}⟩>)])\[\d+\]"
    return re.sub(rest, "", answer) if isinstance(answer, str) else answer


class Interval(Form):
    """A first and a last time, read as a pair.

    >>> [Interval().read(answer) for answer in ("[-1, 4]", "1-4", "1 to 4", (1, 4))]
    [(-1, 4), (1, 4), (1, 4), (1, 4)]
    """

    example = '"[2, 5], [7, 9]" or [(2, 5), (7, 9)]'
    kinds = ("window",)

    def read(self, answer: Any) -> tuple[int, int]:
        text = str(answer).replace("−", "-")
        numbers = re.findall(r"(?<![\d])-?\d{1,20}", re.sub(r"np\.int\d+", "", text))
        if len(numbers) != 2:
            raise Unreadable(f"{quote(answer)} is not a first and a last time")
        return int(numbers[0]), int(numbers[1])

    def write(self, value: Any) -> str:
        return f"[{value[0]}, {value[1]}]"
