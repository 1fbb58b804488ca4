"""The items of some data, and the one tokeniser that finds them in what a person writes.

It reads the argument of `why`, the key of a look-up and the answer to a question.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple, Self

from .errors import InputError

Item = Hashable

ARROW = re.compile(r"\s*(?:-+>|=+>|→|⇒)\s*")
MARK = re.compile(r"""->|[,;{}()\[\]<>⟨⟩"→›]""")  # punctuation, which always parts two names
FILLER = re.compile(r"frozenset|(and|then)\b|[\s'&∧^+-]", re.IGNORECASE)  # may be part of a name
WORD = re.compile(r"\w+|.", re.DOTALL)


class Token(NamedTuple):
    kind: str  # "item", "unknown" (a name that the data lacks), "mark" or "filler"
    text: str
    item: Item = None  # for the first two kinds; an unknown name stands for itself

    @property
    def is_name(self) -> bool:
        return self.kind in ("item", "unknown")


class Vocabulary(tuple[Item, ...]):
    """Distinct items in a fixed order. An item's place in it is its code.

    >>> shop = Vocabulary(["ice cream", "tea", 17])
    >>> shop.code["tea"], shop.read("{tea, ice cream, 17, green tea}")
    (1, ('tea', 'ice cream', 17, 'green tea'))
    """

    def __new__(cls, items: Iterable[Item] = ()) -> Self:
        return items if isinstance(items, cls) else super().__new__(cls, items)

    @cached_property
    def code(self) -> dict[Item, int]:
        return {item: code for code, item in enumerate(self)}

    @cached_property
    def names(self) -> dict[str, Item]:
        """Each item under the text that spells it."""
        return {str(item): item for item in self}

    def find(self, item: Any) -> Item:
        """An item as the data has it, if it does: 39 finds the "39" that a file gave."""
        if not isinstance(item, Hashable):
            raise InputError(f"{item!r} is not an item. A pattern is a flat collection of items.")
        return item if item in self.code else self.names.get(str(item), item)

    def read(self, pattern: Any, loosely: bool = False) -> tuple[Item, ...]:
        """The items of a pattern: one item, a collection of them, or a text. Unknown ones stay."""
        if isinstance(pattern, Hashable) and pattern in self.code:
            return (pattern,)
        if not isinstance(pattern, str):
            return tuple(map(self.find, pattern if isinstance(pattern, Iterable) else [pattern]))
        tokens = self.loose_tokens(pattern) if loosely else []
        if not tokens or any(token.kind == "unknown" for token in tokens):
            tokens = self.exact_tokens(pattern)
        return tuple(token.item for token in tokens if token.is_name)

    def loose_tokens(self, text: str) -> list[Token]:
        """A text as a student writes it: names in any letter case, and perhaps run together.

        >>> [token.item for token in Vocabulary(["I1", "I12"]).loose_tokens("i12I1")]
        ['I12', 'I1']
        """
        return list(self._scan(text, loosely=True))

    def exact_tokens(self, text: str) -> list[Token]:
        """A text in which each name is spelt as in the data. Only single letters run together.

        A look-up must not guess: "12" is not the items 1 and 2, nor "green tea" the item tea.
        """
        tokens = []
        for is_mark, group in groupby(self._scan(text, loosely=False), lambda t: t.kind == "mark"):
            run = list(group)
            if is_mark or self._letters or _known_and_apart(run):
                tokens += run
            else:
                name = "".join(token.text for token in run).strip()
                tokens.append(Token("unknown", name, name))
        return tokens

    def _scan(self, text: str, loosely: bool) -> Iterator[Token]:
        at = 0
        while at < len(text):
            yield (token := self._name_at(text, at, loosely) or self._other_at(text, at, loosely))
            at += len(token.text)

    def _name_at(self, text: str, at: int, loosely: bool) -> Token | None:
        """The longest name that starts here."""
        for length in self._lengths:
            name = text[at : at + length]
            if name in self.names:
                return Token("item", name, self.names[name])
            if loosely and name.lower() in self._lower_case:
                return Token("item", name, self._lower_case[name.lower()])
        return None

    def _other_at(self, text: str, at: int, loosely: bool) -> Token:
        for kind, form in ("mark", MARK), ("filler", FILLER):
            if found := form.match(text, at):
                return Token(kind, found[0])
        name = text[at] if self._letters and not loosely else next(WORD.finditer(text, at))[0]
        return Token("unknown", name, name)

    @cached_property
    def _lengths(self) -> list[int]:
        return sorted(set(map(len, self.names)) - {0}, reverse=True)

    @property
    def _letters(self) -> bool:
        return self._lengths in ([], [1])

    @cached_property
    def _lower_case(self) -> dict[str, Item]:
        """`names`, and each in lower case too unless that would fit several items."""
        alike = Counter(map(str.lower, self.names))
        return {n.lower(): x for n, x in self.names.items() if alike[n.lower()] == 1} | self.names


def _known_and_apart(run: list[Token]) -> bool:
    """Whether a run of tokens is only known items, perhaps in quotes, with spaces between them."""
    shape = "".join("x" if t.kind == "item" else "?" if t.is_name else t.text for t in run)
    return all(word in ("x", "'x'") for word in shape.split())


def elements(tokens: Iterable[Token]) -> list[list[Item]]:
    """A sequence's elements: the items in each innermost pair of brackets, and the rest singly.

    >>> elements(Vocabulary("abc").exact_tokens("⟨a(bc)⟩"))
    [['a'], ['b', 'c']]
    """
    found: list[list[Item]] = []
    opened = None
    for token in tokens:
        if token.is_name:
            found.append([token.item])
        elif token.text in "({":
            opened = len(found)
        elif token.text in ")}" and opened is not None:
            found[opened:], opened = [[item for (item,) in found[opened:]]], None
    return [element for element in found if element]


def two_sides(rule: Any, advice: str) -> tuple[Any, Any]:
    """The sides of a rule or edge, from a pair or a text with an arrow; else an error of advice."""
    sides = ARROW.split(rule) if isinstance(rule, str) else rule
    if not isinstance(sides, list | tuple) or len(sides) != 2:
        raise InputError(advice)
    return sides[0], sides[1]
