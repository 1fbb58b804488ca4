"""How students write pairs of activities, and alpha's pairs of sets."""

import re
from collections.abc import Sequence
from typing import Any

from ..asking import Arrow, Itemset, SetOf, Unreadable, Word
from ..asking.forms import quote
from ..data.log import Activity
from ..words import ordered

PARALLEL_SIGN = re.compile(r"\s*(\|\||∥|‖|//)\s*")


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


def pairs_form(activities: Sequence[Activity], sign: str) -> SetOf:
    form = PairForm(activities, sign)
    one = form.example.split('"')[1]
    return SetOf(form, f'"{one}, {one.replace("Y", "Z")}" or ["XY", "XZ"]')


class PlacesForm(SetOf):
    """Pairs of sets, with arrows or as the textbook writes them: ({X}, {Y, Z})."""

    def __init__(self, activities: Sequence[Activity]) -> None:
        side = Itemset(activities)
        super().__init__(Arrow(side, side), '"X -> YZ; YZ -> W" or "({X}, {Y, Z}), ({Y, Z}, {W})"')

    def read(self, answer: Any) -> frozenset[Any]:
        written = r"\(\s*(\{[^{}]*\}|\w+)\s*,\s*(\{[^{}]*\}|\w+)\s*\)"
        if isinstance(answer, str) and not Arrow.SIGN.search(answer):
            leftover = re.sub(written, "", answer).strip("{}[],; \n")
            answer = answer if leftover else re.findall(written, answer)
        return super().read(answer)
