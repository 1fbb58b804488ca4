"""Random data that is the same on every machine and every Python."""

import random
from collections.abc import Callable, Sequence
from typing import TypeVar

from tracemine.errors import InputError

T = TypeVar("T")

ATTEMPTS = 20_000
ALWAYS = 1000  # tries that all end in a KeyError, after which we suspect a typo
LETTERS = "ABCDEFGHJMNPQRSTVWXYZ"  # I, L and O pass for 1 and 0; with K and U, draws spell words


class Dice:
    """Draws from a seed. Built on `random()`, the one method whose stream Python keeps fixed.

    >>> Dice("ada").baskets("ABCD", 3) == Dice("ada").baskets("ABCD", 3)
    True
    """

    def __init__(self, seed: object) -> None:
        self.random = random.Random(str(seed)).random

    def integer(self, low: int, high: int) -> int:
        """A whole number from low to high, both included."""
        return low + int(self.random() * (high - low + 1))

    def choice(self, options: Sequence[T]) -> T:
        return options[self.integer(0, len(options) - 1)]

    def shuffled(self, things: Sequence[T]) -> list[T]:
        return sorted(things, key=lambda _: self.random())

    def word(self, letters: Sequence[T], length: int) -> list[T]:
        """Letters drawn with replacement."""
        return [self.choice(letters) for _ in range(length)]

    def baskets(
        self, items: Sequence[T], count: int, least: int = 1, most: int = 4
    ) -> list[set[T]]:
        return [set(self.shuffled(items)[: self.integer(least, most)]) for _ in range(count)]

    def sample(self, things: Sequence[T], count: int) -> list[T]:
        """Some of the things, none twice, in any order."""
        return self.shuffled(things)[:count]

    def letters(self, count: int) -> str:
        """Different capitals, in order, as names for items.

        >>> len(letters := Dice("ada").letters(5)), letters == "".join(sorted(letters))
        (5, True)
        """
        return "".join(sorted(self.sample(LETTERS, count)))

    def first(self, attempt: "Callable[[Dice], T | None]", advice: str) -> T:
        """What the first attempt to succeed gives. One that fails gives None, or a KeyError."""
        failures = 0
        for tries in range(1, ATTEMPTS + 1):
            try:
                if (drawn := attempt(self)) is not None:
                    return drawn
            except KeyError as error:  # the run did not get as far as a question that is looked at
                if (failures := failures + 1) == tries == ALWAYS:
                    raise InputError(f"No draw has had {error}. Is it spelt rightly?") from error
        raise InputError(f"None of {ATTEMPTS:,} draws met the conditions. {advice}")
