"""Answer forms for measures, which can be tiny, and for a few of them in a row."""

import re
from typing import Any

from ..asking import ListOf, Number
from ..data.bins import digits

THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")


class Figure(Number):
    """A number that is written without an exponent, however small it is."""

    def write(self, value: Any) -> str:
        return digits(float(f"{value:.3g}")) if 0 < value < 1e-3 else super().write(value)


class Numbers(ListOf):
    """Numbers in order. Where spaces part them, a comma inside one marks its thousands.

    >>> [len(Numbers("").read(text)) for text in ("4,500, 1,500", "4,500 1,500", "450,150")]
    [2, 2, 2]
    """

    def __init__(self, example: str) -> None:
        super().__init__(Figure(), example)

    def read(self, answer: Any) -> tuple[Any, ...]:
        spaced = isinstance(answer, str) and re.search(r"[\s;]", answer.strip())
        return super().read(THOUSANDS.sub("", answer) if spaced else answer)
