"""Random data that is the same on every machine and every Python."""

import random
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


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
