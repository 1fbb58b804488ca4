"""Thresholds and limits, checked and converted in one place."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

from tracemine.errors import InputError, TooManyPatterns
from tracemine.options import fraction, is_number, whole_number

P = TypeVar("P")

MAX_PATTERNS = 5_000_000


def reaches(part: Any, whole: Any, fraction: float) -> Any:
    """Whether part / whole ≥ fraction, for numbers or arrays.

    Dividing rounds a ratio to the same float as writing it does, so ties are kept. Multiplying
    would lose them.

    >>> reaches(7, 100, 0.07), 7 >= 100 * 0.07
    (True, False)
    """
    return part / whole >= fraction


def least_count(total: int, min_count: Any, min_support: Any) -> int:
    """The smallest frequent count, from whichever threshold was given.

    >>> least_count(100, None, 0.07), least_count(6, None, 5 / 6), least_count(5, None, 0.5)
    (7, 5, 3)
    """
    if (min_count is None) == (min_support is None):
        raise InputError("Give exactly one of min_count (such as 2) and min_support (such as 0.4).")
    if min_support is None:
        if is_number(min_count) and 0 < min_count < 1:
            raise InputError(f"min_count is a whole number. Did you mean min_support={min_count}?")
        return whole_number("min_count", min_count)
    support = fraction("min_support", min_support)
    count = max(1, math.ceil(support * total) - 1)
    while count < total and not reaches(count, total, support):
        count += 1
    return count


@lru_cache(maxsize=4096)
def choices(items: int, most: int) -> int:
    """How many ways there are to take up to `most` of some items, or none.

    >>> choices(3, 3), choices(3, 1)
    (8, 4)
    """
    return 2**items if most >= items else sum(math.comb(items, size) for size in range(most + 1))


def count_subsequences(items: Iterable[Hashable]) -> int:
    """How many distinct subsequences there are: all are frequent, if the whole is.

    >>> count_subsequences("aba")  # a, b, ab, aa, ba, aba
    6
    """
    total, ending = 0, Counter[Hashable]()  # the subsequences so far, and those that end in an item
    for item in items:
        total, ending[item] = 2 * total + 1 - ending[item], total + 1
    return total


def reaching(minimum: int, counts: Mapping[P, int]) -> frozenset[P]:
    """The patterns that are frequent."""
    return frozenset(pattern for pattern, count in counts.items() if count >= minimum)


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

    def check(self, found: int, what: str = "frequent patterns", remark: str = "") -> None:
        """Refuse to go past `max_patterns`."""
        if found > self.max_patterns:
            raise TooManyPatterns(
                f"There are more than {self.max_patterns:,} {what} at a minimum count of "
                f"{self.min_count:,}. {remark}Raise the threshold, keep to short patterns with "
                "max_size=, or allow more with max_patterns=."
            )
