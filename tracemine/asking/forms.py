"""Forms: how to read, write and compare one kind of answer."""

import math
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import copy
from decimal import ROUND_DOWN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from numbers import Real
from typing import Any

from tracemine.words import listing, ordered, spell

DECIMAL = r"[-+−]?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d{1,30})(?:\.\d{0,30})?|[-+−]?\.\d{1,30}"
NUMBER = rf"(?:{DECIMAL})(?:e[-+]?\d{{1,3}}|\s*/\s*\d{{1,30}}|\s*%)?|inf(?:inity)?|∞|nan|undefined"
FACTOR = rf"(?>{DECIMAL})(?:\s*%)?"
OPERATOR = r"\s*[*×/]\s*|\s*\+\s+|\+|(?:\s*[-−]\s+|[-−])(?![-−])"  # "1 +2" is two numbers
WORKING = rf"{FACTOR}(?:(?:{OPERATOR})(?!\+){FACTOR}){{1,8}}"
PLAIN = str.maketrans({",": "", "−": "-", "∞": "inf", "×": "*"})

ROUNDING = (
    "It looks as if only the rounding is off: keep three digits as you work, and give two or more."
)


class Unreadable(ValueError):
    """An answer that is not in any form we know; the message names the part at fault."""


class Form:
    """A kind of answer. Subclasses turn what a student writes into a value to compare."""

    example = ""
    kinds: tuple[str, ...] = ()  # of the things in a picture that stand for one: see views/picks.py
    likely: Sequence[Any] = ()  # parts for a quiz to offer, right or not, if it has no `options`

    def read(self, answer: Any) -> Any:
        raise NotImplementedError

    def read_clicked(self, text: str) -> Any:
        """The value that something in a picture stands for."""
        return self.read(text)

    def write(self, value: Any) -> str:
        """The value as text that `read` takes back."""
        return spell(value)

    def mention(self, value: Any) -> str:
        """A part of an answer as a sentence names it, so that it cannot pass for a count."""
        return self.write(value)

    def wrong(self, value: Any, key: Any) -> list[Any]:
        """Where an answer in parts departs from the key: members, keys of a map, or indexes."""
        return []

    def in_order(self, values: Iterable[Any]) -> list[Any]:
        """Several values, in the order in which feedback lists them."""
        return ordered(values)

    def as_data(self, value: Any) -> Any:
        """The value as a student's function would return it."""
        return value

    def echo(self, value: Any) -> str:
        """A value as feedback tells it, with every digit that it was given."""
        return str(value) if isinstance(value, Decimal | Fraction) else self.write(value)

    def options(self) -> Iterable[Any]:
        """Every answer of this form, if they can be listed."""
        return ()

    def rivals(self, key: Any) -> Iterable[Any]:
        """Wrong answers that look like the key, for a form whose answers are too many to list."""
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

    @property
    def strict(self) -> "Form":
        """This form, with every digit of a number taken at its word."""
        return self

    def but(self, **changes: Any) -> "Form":
        """A copy with other attributes."""
        vars(changed := copy(self)).update(changes)
        return changed


class Number(Form):
    """A count, which must be exact, or a measure, which must be right to two significant digits.

    >>> form = Number()
    >>> [form.same(form.read(x), 2 / 3) for x in ("2/3", "67%", 0.666, "(1 + 1)/3", 0.7, 0.66)]
    [True, True, True, True, False, False]
    >>> form.read("3/sqrt(4 * 9)"), form.read("3/√36")
    (Fraction(1, 2), Fraction(1, 2))
    """

    example = '4 or 0.25 or "1/4" or "25%"'
    forgiving = True  # of digits after the second

    @property
    def strict(self) -> Form:
        return self.but(forgiving=False)

    def read(self, answer: Any) -> Decimal | Fraction:
        if isinstance(answer, Fraction):
            return answer
        if isinstance(answer, Real | Decimal) and not isinstance(answer, bool):
            return Decimal(str(answer))
        text = answer.strip().lower() if isinstance(answer, str) else ""
        text = re.sub(r"(?<![\d.,])(0|\d+(?=,\d\d?\b)),", r"\1.", text)  # a decimal comma
        text = re.sub(r"(?<=[\d)])\s*\(", "*(", re.sub(r"(?<![\d.])½", "0.5", text))  # ½(1 − 1/6)
        if inner := re.search(
            r"(sqrt|√)?\(([^()]*)\)|(√)([\d.]+)", text
        ):  # brackets and roots first
            with suppress(ValueError):  # if not, the whole answer is quoted below
                value = float(self.read(inner[2] or inner[4]))
                value = math.sqrt(value) if inner[1] or inner[3] else value
                return self.read(text.replace(inner[0], f"{value:.12g}", 1))
        if not re.fullmatch(NUMBER, text) and not re.fullmatch(WORKING, text):
            raise Unreadable(f"{quote(answer)} is not a number")
        text = text.translate(PLAIN).replace("undefined", "nan")
        try:
            return _worked_out(text) if re.search(r"[*/]|[^e][-+]", text) else _decimal(text)
        except ZeroDivisionError:
            raise Unreadable(f"{quote(answer)} divides by zero") from None

    def write(self, value: Any) -> str:
        return spell(float(value)).replace(",", "")  # or a list of them would be ambiguous

    def compare(self, value: Any, key: Any) -> tuple[float, str]:
        given, exact = float(value), float(key)
        if not (math.isfinite(given) and math.isfinite(exact)):
            return float(str(given) == str(exact)), ""
        error = abs(given - exact) - 1e-12 * abs(exact)
        if error <= 0 or not isinstance(value, Decimal) or not value:
            return float(error <= 0), ""
        if not exact.is_integer():
            # Python drops the zero of 0.60, so one digit counts as two.
            last_place = min(int(value.as_tuple().exponent), value.adjusted() - 1)
            # Working that keeps three digits may drift by half a percent.
            agrees = _rounded(value, 2) == _rounded(exact, 2) or error <= 0.005 * abs(exact)
            if error <= 10.0**last_place / 2 or (agrees and self.forgiving):
                return 1, ""
        crude = value in (_rounded(exact, 1), _rounded(exact, 2, ROUND_DOWN))
        miscounted = given.is_integer() and exact.is_integer()
        close = (crude or error <= 0.02 * abs(exact)) and not miscounted
        return 0, ROUNDING if close and self.forgiving else ""

    def hint(self, value: Any, key: Any) -> str:
        given, exact = float(value), float(key)
        return "It is too high." if given > exact else "It is too low." if given < exact else ""


def _decimal(text: str) -> Decimal:
    text = text.strip()
    return Decimal(text[:-1]).scaleb(-2) if text.endswith("%") else Decimal(text)


def _worked_out(text: str) -> Decimal | Fraction:
    """A sum of products and quotients. It is exact unless it has a decimal, which may be rounded.

    >>> _worked_out("1/2 + 3 * 1/4"), _worked_out("8% * 1/4"), _worked_out("1 - 3/21")
    (Fraction(5, 4), Decimal('0.02'), Fraction(6, 7))
    """
    total = Fraction(0)
    for term in re.sub(r"(?<=[\d.%])\s*-\s*", "+-", text).removeprefix("+").split("+"):
        factors = re.findall(r"(/?)([^*/]+)", term)
        total += math.prod(Fraction(_decimal(x)) ** (-1 if under else 1) for under, x in factors)
    return Decimal(total.numerator) / total.denominator if re.search("[.%]", text) else total


def _rounded(number: Decimal | float, digits: int, rounding: str = ROUND_HALF_UP) -> Decimal:
    """To so many significant digits."""
    return Context(digits, rounding).create_decimal(str(number))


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

    def read_clicked(self, text: str) -> str:
        """Only a whole word: a click on an item called N does not mean "no"."""
        if (word := self.read(text)).casefold() != text.casefold():
            raise Unreadable(f"{quote(text)} is only the start of a word")
        return word


def quote(answer: Any) -> str:
    """The start of an answer, for a message about it."""
    text = repr(answer)
    return text if len(text) <= 40 else text[:39] + "…"
