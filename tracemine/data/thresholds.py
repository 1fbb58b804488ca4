"""Thresholds and limits, checked and converted in one place."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any, TypeVar

from ..errors import InputError, TooManyPatterns
from ..tracing import Verdict

P = TypeVar("P")

MAX_PATTERNS = 5_000_000

# The misconception that every family shares.
REACHES_NOT_EXCEEDS = "It looks as if you used > for ≥: a value exactly on the threshold is kept."


def reaches(part: Any, whole: Any, fraction: float) -> Any:
    """Whether part / whole ≥ fraction, for numbers or arrays.

    Dividing rounds a ratio to the same float as writing it does, so ties are kept. Multiplying
    would lose them.

    >>> reaches(7, 100, 0.07), 7 >= 100 * 0.07
    (True, False)
    """
    return part / whole >= fraction


def whole_number(name: str, value: Any, least: int = 1) -> int:
    """An option that must be a whole number."""
    if not _is_number(value) or not least <= value < math.inf or value != int(value):
        raise InputError(f"{name} must be a whole number, {least} or more, not {value!r}.")
    return int(value)


def fraction(name: str, value: Any, zero: bool = False) -> float:
    """An option that must lie in (0, 1], or in [0, 1] if `zero` is allowed."""
    if _is_number(value) and (0 < value <= 1 or (zero and value == 0)):
        return float(str(value) if hasattr(value, "dtype") else value)  # a float32 as it prints
    advice = ""
    if _is_number(value) and 1 < value <= 100:
        advice += f" For {value}%, write {name}={float(value) / 100:g}."
    if name == "min_support" and _is_number(value) and value > 1 and value % 1 == 0:
        advice += f" For a count, write min_count={int(value)}."
    span = "[0, 1]" if zero else "(0, 1]"
    raise InputError(f"{name} must be a fraction in {span}, not {value!r}.{advice}")


def least_count(total: int, min_count: Any, min_support: Any) -> int:
    """The smallest frequent count, from whichever threshold was given.

    >>> least_count(100, None, 0.07), least_count(6, None, 5 / 6), least_count(5, None, 0.5)
    (7, 5, 3)
    """
    if (min_count is None) == (min_support is None):
        raise InputError("Give exactly one of min_count (such as 2) and min_support (such as 0.4).")
    if min_support is None:
        if _is_number(min_count) and 0 < min_count < 1:
            raise InputError(f"min_count is a whole number. Did you mean min_support={min_count}?")
        return whole_number("min_count", min_count)
    support = fraction("min_support", min_support)
    count = max(1, math.ceil(support * total) - 1)
    while count < total and not reaches(count, total, support):
        count += 1
    return count


def reaching(minimum: int, counts: Mapping[P, int]) -> frozenset[P]:
    """The patterns that are frequent."""
    return frozenset(pattern for pattern, count in counts.items() if count >= minimum)


def judge(fact: str, count: int, minimum: int) -> Verdict:
    """The verdict on a counted pattern, in the words that every family uses.

    >>> judge("ab is in 2 windows", 2, 3).reason
    'ab is in 2 windows, 1 short of the minimum of 3, so it is dropped.'
    """
    if count < minimum:
        short = f"{minimum - count:,} short of the minimum of {minimum:,}"
        return Verdict("infrequent", f"{fact}, {short}, so it is dropped.")
    enough = "exactly the minimum" if count == minimum else f"above the minimum of {minimum:,}"
    return Verdict("kept", f"{fact}, {enough}, so it is frequent.")


def _is_number(value: Any) -> bool:
    return isinstance(value, Real | Decimal) and not isinstance(value, bool)


@dataclass(frozen=True)
class Limits:
    """Where a search stops."""

    min_count: int
    max_size: int | None = None
    max_patterns: int = MAX_PATTERNS

    @classmethod
    def of(
        cls, total: int, min_count: Any, min_support: Any, max_size: Any, max_patterns: Any
    ) -> "Limits":
        """A miner's options, checked; `total` is what a support is a fraction of."""
        return cls(
            least_count(total, min_count, min_support),
            None if max_size is None else whole_number("max_size", max_size),
            whole_number("max_patterns", max_patterns),
        )

    def allows(self, size: int) -> bool:
        return self.max_size is None or size <= self.max_size

    def check(self, found: int, what: str = "frequent patterns") -> None:
        """Refuse to go past `max_patterns`."""
        if found > self.max_patterns:
            raise TooManyPatterns(
                f"There are more than {self.max_patterns:,} {what} at a minimum count of "
                f"{self.min_count:,}. Raise the threshold, keep to short patterns with max_size=, "
                "or allow more with max_patterns=."
            )
