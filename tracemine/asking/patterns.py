"""Forms for patterns made of known items: words, itemsets and rules."""

import re
from collections.abc import Hashable, Iterable
from difflib import get_close_matches
from functools import cached_property
from itertools import combinations, product
from typing import Any

from tracemine.vocabulary import ARROW, Token, Vocabulary
from tracemine.words import braces, ordered

from .forms import Form, Unreadable, quote


class Word(Form):
    """Items in order, such as an episode, read as a tuple.

    >>> Word("abc").read("<b, a, B>"), Word(["I1", "I2", "I12"]).read("I12I1")
    (('b', 'a', 'b'), ('I12', 'I1'))
    """

    example = '"xyz", "x y z" or ("x", "y", "z")'
    kinds: tuple[str, ...] = ("pattern",)

    def __init__(self, items: Iterable[Hashable], size: int | None = None) -> None:
        self.items, self.size = items, size

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.items)

    def read(self, answer: Any) -> Any:
        if isinstance(answer, Hashable) and str(answer) in self.vocabulary.names:
            return (self.vocabulary.names[str(answer)],)
        if isinstance(answer, list | tuple | set | frozenset):
            return tuple(item for part in answer for item in Word.read(self, part))
        if not isinstance(answer, str):
            raise Unreadable(f"{quote(str(answer))} is not in the data")
        return tuple(token.item for token in self.tokens(answer) if token.is_name)

    def tokens(self, text: str) -> list[Token]:
        tokens = self.vocabulary.loose_tokens(text)
        if unknown := [token.text for token in tokens if token.kind == "unknown"]:
            raise Unreadable(f"{quote(unknown[0])} is not in the data{self._meant(text)}")
        return tokens

    def _meant(self, text: str) -> str:
        """A guess at the name behind a misspelt word."""
        names = {name.lower(): name for name in self.vocabulary.names}
        words = [word for word in re.findall(r"\w{3,}", text.lower()) if word not in names]
        guesses = (get_close_matches(word, names, n=1, cutoff=0.75) for word in words[:8])
        return next((f" (did you mean {names[close[0]]}?)" for close in guesses if close), "")

    def options(self) -> Iterable[Any]:
        return product(ordered(self.items), repeat=self.size) if self.size else ()

    def fits(self, value: Any) -> bool:
        return len(value) == self.size if self.size else len(value) > 0


class One(Word):
    """A single item, or with the kind "row" a single tid."""

    def __init__(self, items: Iterable[Hashable], kind: str = "item") -> None:
        super().__init__(items, size=1)
        self.kinds = (kind,)

    def read(self, answer: Any) -> Hashable:
        if len(items := super().read(answer)) != 1:
            raise Unreadable(f"{quote(answer)} should be a single name")
        return items[0]

    def write(self, value: Any) -> str:
        return str(value)

    def mention(self, value: Any) -> str:
        noun = "tid" if self.kinds == ("row",) else self.kinds[0]
        return f"{noun} {value}" if str(value).isdigit() else str(value)

    def options(self) -> Iterable[Any]:
        return self.items

    def fits(self, value: Any) -> bool:
        return True


class Itemset(Word):
    """Items in any order, read as a frozenset.

    >>> form = Itemset("ABC")
    >>> form.read("AB") == form.read("{a, b}") == form.read(("B", "A")) == {"A", "B"}
    True
    """

    example = '"{X, Y}", "XY" or ("X", "Y")'

    def read(self, answer: Any) -> frozenset[Hashable]:
        return frozenset(super().read(answer))

    def write(self, value: Any) -> str:
        return braces(value, most=len(value))

    def options(self) -> Iterable[Any]:
        items = ordered(self.items)
        sizes = [self.size] if self.size else range(1, len(items) + 1)
        return (frozenset(subset) for size in sizes for subset in combinations(items, size))


class Arrow(Form):
    """A rule or an edge, read as a pair.

    >>> form = Arrow(Word("abc"), Word("abc"))
    >>> form.read("ab => c")
    (('a', 'b'), ('c',))
    """

    example = '"XY -> Z" or ("XY", "Z")'
    kinds = ("pattern",)

    def __init__(self, left: Form, right: Form) -> None:
        self.left, self.right = left, right

    def read(self, answer: Any) -> tuple[Any, Any]:
        sides = ARROW.split(answer) if isinstance(answer, str) else answer
        if not isinstance(sides, list | tuple) or len(sides) != 2:
            raise Unreadable(f"{quote(answer)} does not have two sides")
        return self.left.read(sides[0]), self.right.read(sides[1])

    def write(self, value: Any) -> str:
        return f"{self.left.write(value[0])} → {self.right.write(value[1])}"

    def fits(self, value: Any) -> bool:
        return self.left.fits(value[0]) and self.right.fits(value[1])
