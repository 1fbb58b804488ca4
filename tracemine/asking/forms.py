"""Forms: how to read, write and compare one kind of answer."""

import math
import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Any

from tracemine.words import listing, spell

DECIMAL = r"[-+−]?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d{1,30})(?:\.\d{0,30})?|[-+−]?\.\d{1,30}"
NUMBER = rf"(?:{DECIMAL})(?:e[-+]?\d{{1,3}}|\s*/\s*\d{{1,30}}|\s*%)?|inf(?:inity)?|∞|nan|undefined"


class Unreadable(ValueError):
    """An answer that is not in any form we know; the message names the part at fault."""


class Form:
    """A kind of answer. Subclasses turn what a student writes into a value to compare."""

    example = ""
    kinds: tuple[str, ...] = ()  # of the things in a picture that stand for one: see views/picks.py

    def read(self, answer: Any) -> Any:
        raise NotImplementedError

    def write(self, value: Any) -> str:
        """The value as text that `read` takes back."""
        return spell(value)

    def echo(self, value: Any) -> str:
        """A value that was just read, with every digit that it was given."""
        return str(value) if isinstance(value, Decimal | Fraction) else self.write(value)

    def options(self) -> Iterable[Any]:
        """Every answer of this form, if they can be listed."""
        return ()

    def fits(self, value: Any) -> bool:
        """Whether a value has the expected shape, which settles how to split a list of them."""
        return True

    def compare(self, value: Any, key: Any) -> tuple[float, str]:
        """The share of the marks, and a hint that does not give the key away."""
        return float(value == key), ""

    def hint(self, value: Any, key: Any) -> str:
        """More help for a quiz's second try. A sheet allows any number of tries, so gives none."""
        return ""

    def differences(self, value: Any, key: Any) -> str:
        """What a wrong answer lacks or has too much of, for when the key may be told."""
        return ""

    def same(self, value: Any, key: Any) -> bool:
        return self.compare(value, key)[0] == 1


class Number(Form):
    """A count, which must be exact, or a measure, which may be rounded to two digits or more.

    >>> form = Number()
    >>> [form.same(form.read(answer), 2 / 3) for answer in ("2/3", 0.67, "67%", 0.7, 0.66)]
    [True, True, True, False, False]
    """

    example = '4, 0.25, "1/4" or "25%"'

    def read(self, answer: Any) -> Decimal | Fraction:
        if isinstance(answer, Fraction):
            return answer
        if isinstance(answer, Real | Decimal) and not isinstance(answer, bool):
            return Decimal(str(answer))
        text = answer.strip().lower() if isinstance(answer, str) else ""
        text = re.sub(r"^(0|\d+(?=,\d\d?\b)),", r"\1.", text)  # a decimal comma
        if not re.fullmatch(NUMBER, text):
            raise Unreadable(f"{quote(answer)} is not a number")
        text = text.translate({ord(","): "", ord("−"): "-", ord("∞"): "inf"})
        top, _, bottom = text.replace("undefined", "nan").partition("/")
        if bottom:
            if not int(bottom):
                raise Unreadable(f"{quote(answer)} divides by zero")
            return Fraction(top.strip()) / int(bottom)
        return Decimal(top[:-1]).scaleb(-2) if top.endswith("%") else Decimal(top)

    def write(self, value: Any) -> str:
        return spell(float(value)).replace(",", "")  # or a list of them would be ambiguous

    def compare(self, value: Any, key: Any) -> tuple[float, str]:
        given, exact = float(value), float(key)
        if not (math.isfinite(given) and math.isfinite(exact)):
            return float(str(given) == str(exact)), ""
        slack = 0.0
        if isinstance(value, Decimal) and not exact.is_integer():
            # Python drops the zero of 0.60, so one digit counts as two.
            last_place = min(int(value.as_tuple().exponent), value.adjusted() - 1)
            slack = 10.0**last_place / 2 if value else 0.0
        return float(abs(given - exact) <= slack + 1e-12 * abs(exact)), ""

    def hint(self, value: Any, key: Any) -> str:
        given, exact = float(value), float(key)
        return "It is too high." if given > exact else "It is too low." if given < exact else ""


class Choice(Form):
    """One of a few words, in any letter case, or enough of its start to tell it from the rest.

    >>> [Choice(["yes", "no"]).read(answer) for answer in ("No", "y", True, "false")]
    ['no', 'yes', 'yes', 'no']
    """

    kinds = ("item",)

    def __init__(self, words: Iterable[str]) -> None:
        self.words = list(words)
        self.example = " or ".join(f'"{word}"' for word in self.words)

    def options(self) -> Iterable[str]:
        return self.words

    def read(self, answer: Any) -> str:
        text = ("no", "yes")[answer] if isinstance(answer, bool) else str(answer).strip()
        folded = text.casefold()
        start = {"true": "yes", "false": "no"}.get(folded, folded)
        alike = [word for word in self.words if word.casefold() == folded]
        alike = alike or [word for word in self.words if text and word.casefold().startswith(start)]
        if text in alike or len(alike) == 1:
            return text if text in alike else alike[0]
        raise Unreadable(f"{quote(answer)} is not among {listing(self.words)}")


def quote(answer: Any) -> str:
    """The start of an answer, for a message about it."""
    text = repr(answer)
    return text if len(text) <= 40 else text[:39] + "…"
