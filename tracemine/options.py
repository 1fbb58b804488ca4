"""Checks on the numbers that a user passes as options."""

import math
from decimal import Decimal
from numbers import Real
from typing import Any

from .errors import InputError


def whole_number(name: str, value: Any, least: int = 1) -> int:
    """An option that must be a whole number."""
    if not is_number(value) or not least <= value < math.inf or value != int(value):
        raise InputError(f"{name} must be a whole number, {least} or more, not {value!r}.")
    return int(value)


def fraction(name: str, value: Any, zero: bool = False) -> float:
    """An option that must lie in (0, 1], or in [0, 1] if `zero` is allowed."""
    if is_number(value) and (0 < value <= 1 or (zero and value == 0)):
        return float(str(value) if hasattr(value, "dtype") else value)  # a float32 as it prints
    advice = ""
    if is_number(value) and 1 < value <= 100:
        advice += f" For {value}%, write {name}={float(value) / 100:g}."
    if name == "min_support" and is_number(value) and value > 1 and value % 1 == 0:
        advice += f" For a count, write min_count={int(value)}."
    span = "[0, 1]" if zero else "(0, 1]"
    raise InputError(f"{name} must be a fraction in {span}, not {value!r}.{advice}")


def is_number(value: Any) -> bool:
    return isinstance(value, Real | Decimal) and not isinstance(value, bool)
