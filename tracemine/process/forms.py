"""How students write cases, pairs of activities and alpha's pairs of sets."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from tracemine.asking import Arrow, Itemset, MapOf, SetOf, Unreadable, Word
from tracemine.asking.forms import quote
from tracemine.data.log import Activity, Log
from tracemine.vocabulary import ARROW, Vocabulary, two_sides
from tracemine.words import ordered

PARALLEL_SIGN = re.compile(r"\s*(\|\||∥|‖|//)\s*")
RELATION = re.compile(r"\s(?:>|#|←|<-|\|\||∥)\s|[∥←]")  # any sign of a footprint but the arrow
TEXTBOOK_PAIR = re.compile(r"\(\s*(\{[^{}]*\}|\w+)\s*,\s*(\{[^{}]*\}|\w+)\s*\)")


def read_pair(activities: Vocabulary, pattern: Any) -> list[tuple[Activity, ...]]:
    """The activities on either side of a pair, for `why` and look-ups.

    >>> [read_pair(Vocabulary("ABC"), text) for text in ("A -> B, C", "({A}, {B, C})", "A ∥ B")]
    [[('A',), ('B', 'C')], [('A',), ('B', 'C')], [('A',), ('B',)]]
    """
    advice = f"Ask about a pair, such as ('A', 'B') or 'A -> B', not {pattern!r:.60}."
    if isinstance(pattern, str) and not ARROW.search(pattern):
        written = TEXTBOOK_PAIR.fullmatch(pattern.strip())
        pattern = written.groups() if written else RELATION.split(pattern)
    return [activities.read(side, loosely=True) for side in two_sides(pattern, advice)]


def pair_key(activities: Sequence[Activity], pair: Any) -> Any:
    """The key of a look-up by two activities, which may be a text with any sign between them."""
    if isinstance(pair, str) and (ARROW.search(pair) or RELATION.search(pair)):
        return tuple(chain(*read_pair(Vocabulary(activities), pair)))
    return tuple(pair)


class PairForm(Word):
    """Two activities with a sign between them. For ∥, their order does not matter."""

    def __init__(self, activities: Sequence[Activity], sign: str) -> None:
        super().__init__(activities, size=2)
        self.sign, typed = sign, {"→": "->", "∥": "||"}.get(sign, sign)
        self.example = f'"X {typed} Y" or ("X", "Y")'

    def read(self, answer: Any) -> tuple[Activity, ...]:
        pair = super().read(PARALLEL_SIGN.sub(" ", answer) if isinstance(answer, str) else answer)
        if len(pair) != 2:
            raise Unreadable(f"{quote(answer)} is not a pair of activities")
        return tuple(ordered(pair)) if self.sign == "∥" else pair

    def write(self, value: Any) -> str:
        return f"{value[0]} {self.sign} {value[1]}"

    def options(self) -> Iterable[Any]:
        return (pair for pair in super().options() if self.read(pair) == pair)


def pairs_form(activities: Sequence[Activity], sign: str) -> SetOf:
    form = PairForm(activities, sign)
    one = form.example.split('"')[1]
    return SetOf(form, f'"{one}, {one.replace("Y", "Z")}" or ["XY", "XZ"]')


class PlacesForm(SetOf):
    """Pairs of sets, with arrows or as the textbook writes them: ({X}, {Y, Z})."""

    def __init__(self, activities: Sequence[Activity]) -> None:
        side = Itemset(activities)
        super().__init__(Arrow(side, side), '"X -> YZ; YZ -> W" or "({X}, {Y, Z}), ({Y, Z}, {W})"')
        self.member.kinds = ()  # a cell of the footprint is one arrow, and no whole place

    def read(self, answer: Any) -> frozenset[Any]:
        if isinstance(answer, str) and not ARROW.search(answer):
            leftover = TEXTBOOK_PAIR.sub("", answer).strip("{}[],; \n")
            answer = answer if leftover else TEXTBOOK_PAIR.findall(answer)
        return super().read(answer)


class CasesForm(MapOf):
    """Each case with its activities; a comma will do between cases."""

    def __init__(self, log: Log) -> None:
        example = '"1: XYZ; 2: XZ" or {1: "XYZ", 2: "XZ"}'
        super().__init__(Word(log.ids), Word(log.activities), example)
        self.keys.kinds = ("row",)

    def read(self, answer: Any) -> dict[Any, Any]:
        if isinstance(answer, str):
            answer = re.sub(r",(?=[^,;:]*:)", ";", answer.strip().strip("{}"))
        return super().read(answer)
