"""A database of sequences, such as each customer's purchases."""

import os
import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain, pairwise
from typing import Any, Self

import numpy as np

from tracemine import readers
from tracemine.errors import InputError
from tracemine.tracing import Lazy, Shown, Table
from tracemine.words import ordered, plural

from .arrays import Array, frozen, offsets
from .items import Item, are_records, as_known, by_id, commonest, encode

Pattern = tuple[frozenset[Item], ...]  # a sequence, or a pattern that sequences hold
SEVERAL = (set, frozenset, list, np.ndarray)  # what an element of several items is written as
WORD = r'"[^"]*"|[^\s,()⟨⟩<>{}]+'
LETTER = r"[^\s,()⟨⟩<>{}]"


class Sequences(Shown, Sequence[Pattern]):
    """Sequences of elements. An element is an item, or a set or list of items that come together.

    >>> db = Sequences([["PC", {"printer", "ink"}], ["ink", "PC"]])
    >>> db.name(db[0]), Sequences(["a(bc)"])[0] == (frozenset("a"), frozenset("bc"))
    ('⟨PC, (ink, printer)⟩', True)
    """

    items: tuple[Item, ...]  # in natural order; an item's code is its place here
    ids: Sequence[Hashable]
    codes: Array  # element e is codes[bounds[e]:bounds[e + 1]], in rising order
    bounds: Array
    starts: Array  # sequence s is the elements from starts[s] up to starts[s + 1]

    def __new__(cls, sequences: Any = ()) -> Self:
        if isinstance(sequences, cls):
            return sequences
        if hasattr(sequences, "columns"):
            return cls(readers.read_sequences(sequences))
        sequences = by_id(sequences)
        named = hasattr(sequences, "keys")
        rows = _rows([row for _, row in sequences.items()] if named else sequences)
        owners = np.repeat(np.arange(len(rows)), list(map(len, rows)) or 0)
        values, times = list(chain.from_iterable(rows)), np.arange(len(owners))
        if any(issubclass(kind, SEVERAL) for kind in set(map(type, values))):
            elements = [value if isinstance(value, SEVERAL) else (value,) for value in values]
            times = times.repeat(list(map(len, elements)))
            owners, values = owners[times], list(chain.from_iterable(elements))
        items, codes = encode(values)
        ids = tuple(sequences.keys()) if named else range(1, len(rows) + 1)
        return cls.from_codes(items, owners, times, codes, ids)

    @classmethod
    def from_codes(
        cls, items: Sequence[Item], owners: Array, times: Array, codes: Array, ids: Sequence[Any]
    ) -> Self:
        """Sequence owners[i] has items[codes[i]] at times[i]; a code of -1 is no item."""
        db, order = object.__new__(cls), np.flatnonzero(codes >= 0)
        if (owners[1:] < owners[:-1]).any() or (times[1:] <= times[:-1]).any():
            order = order[np.lexsort((codes[order], times[order], owners[order]))]
        owners, times, codes = owners[order], times[order], codes[order]
        opens = np.ones(len(codes), bool)
        opens[1:] = (owners[1:] != owners[:-1]) | (times[1:] != times[:-1])
        fresh = opens | (codes != np.roll(codes, 1))
        db.items, db.ids, db.codes = tuple(items), ids, frozen(codes[fresh])
        db.bounds = frozen(np.append(np.flatnonzero(opens[fresh]), len(db.codes)))
        db.starts = frozen(offsets(np.bincount(owners[opens], minlength=len(ids))))
        return db

    @classmethod
    def from_text(cls, text: str) -> Self:
        """A sequence a line, with parentheses around the items of one element."""
        return cls([line.strip() for line in text.splitlines() if line.strip()])

    def to_text(self) -> str:
        """The sequences as `from_text` reads them."""

        def word(item: Item) -> str:
            return str(item) if re.fullmatch(WORD, str(item)) else f'"{item}"'

        end = "" if self.letters else ","  # or a single word would be read as letters
        lines = (write(sequence, "" if self.letters else ", ", word) for sequence in self)
        return "\n".join(line if "," in line else line + end or "()" for line in lines)

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, index: Any) -> Any:
        return Lazy(len(self), self._sequence)[index]

    def _sequence(self, s: int) -> Pattern:
        bounds = self.bounds[self.starts[s] : self.starts[s + 1] + 1]
        items = [self.items[code] for code in self.codes[bounds[0] : bounds[-1]].tolist()]
        return tuple(frozenset(items[a:b]) for a, b in pairwise((bounds - bounds[0]).tolist()))

    @cached_property
    def code(self) -> dict[Item, int]:
        return {item: code for code, item in enumerate(self.items)}

    @cached_property
    def letters(self) -> bool:
        """Whether every item is one letter, so that patterns are written like a(bc)."""
        return all(len(str(item)) == 1 and str(item).isalpha() for item in self.items)

    @cached_property
    def owners(self) -> Array:
        """The place of the sequence that each entry of `codes` belongs to."""
        return frozen(np.repeat(np.arange(len(self)), np.diff(self.bounds[self.starts])))

    @cached_property
    def item_counts(self) -> Array:
        """How many sequences hold each item, by code."""
        keys = np.sort(self.owners * np.int64(len(self.items)) + self.codes)
        distinct = keys[np.flatnonzero(np.diff(keys, prepend=-1))]
        codes = (distinct % max(1, len(self.items))).astype(np.intp)
        return frozen(np.bincount(codes, minlength=len(self.items)))

    def pattern(self, pattern: Any) -> Pattern:
        """A pattern as a user writes it: elements in a list, one item, or a text like a(bc)."""
        if isinstance(pattern, Hashable) and pattern in self.code:
            return (frozenset([pattern]),)
        if isinstance(pattern, str):
            names = {str(item): item for item in self.items}
            words = parse(pattern, LETTER if all(len(name) == 1 for name in names) else WORD)
            return tuple(frozenset(names.get(word, word) for word in part) for part in words)
        whole = isinstance(pattern, set | frozenset) or not isinstance(pattern, Iterable)
        parts = [pattern] if whole else pattern
        elements = (part if isinstance(part, SEVERAL) else [part] for part in parts)
        return tuple(
            frozenset(as_known(x, self.code) for x in items) for items in elements if items
        )

    def name(self, pattern: Pattern, most: int = 24) -> str:
        gap = "" if self.letters else ", "
        return f"⟨{write(pattern[:most], gap)}{f'{gap}…' if len(pattern) > most else ''}⟩"

    @property
    def summary(self) -> str:
        size = f"{plural(len(self), 'sequence')}, {plural(len(self.items), 'item')}"
        if len(self) <= 20 or not self.items:
            return size
        top = commonest(self.items, self.item_counts)
        length = (len(self.bounds) - 1) / len(self)
        return f"{size}: {length:.1f} elements a sequence; commonest are {top}"

    @property
    def preview(self) -> Table:
        return Table(
            ["id", "sequence"], Lazy(len(self), lambda s: (self.ids[s], self.name(self[s])))
        )


def write(pattern: Pattern, gap: str, word: Any = str) -> str:
    """Elements in a row, with parentheses around those of several items."""
    parts = (gap.join(map(word, ordered(element))) for element in pattern)
    return gap.join(p if len(e) == 1 else f"({p})" for p, e in zip(parts, pattern, strict=True))


def parse(text: str, item: str) -> list[list[str]]:
    """The elements of a sequence in the textbook's notation; `item` is the form of an item.

    >>> parse("<a(bc)>", LETTER), parse("PC (ink, paper)", WORD)
    ([['a'], ['b', 'c']], [['PC'], ['ink', 'paper']])
    """
    elements: list[list[str]] = []
    inside = False
    for token in re.findall(rf"[(){{}}]|{item}", text):
        if token in "(){}":
            if inside == (token in "({"):
                raise InputError(f"The parentheses in {text[:40]!r} do not pair up.")
            inside = not inside
            elements += [[]] * inside
        else:
            elements += [[]] * (not inside)
            elements[-1].append(token if len(token) == 1 else token.strip('"'))
    if inside:
        raise InputError(f"The parentheses in {text[:40]!r} do not pair up.")
    return [element for element in elements if element]


def _rows(sequences: Any) -> list[Any]:
    """The sequences as a list of lists, or an error that says what they are instead."""
    if isinstance(sequences, str | bytes | os.PathLike):
        raise InputError("That is a text or a path, not sequences. For a file, use read_sequences.")
    if not isinstance(sequences, Iterable):
        raise InputError(f"Expected sequences, such as [['PC', 'printer']], not {sequences!r}.")
    rows = list(sequences)
    for kind in set(map(type, rows)) - {list, tuple}:
        if issubclass(kind, set | frozenset | Mapping | bytes) or not issubclass(kind, Iterable):
            raise InputError(
                "Each sequence must be a list of elements in order, such as "
                "['PC', {'printer', 'ink'}]."
            )
    if are_records(rows):
        raise InputError(
            "These look like rows of a table. Pass a DataFrame with the columns id, time and item "
            "or, if each is a sequence, write them as lists."
        )
    texts = "|".join(row.strip(" <>⟨⟩\n") for row in rows if isinstance(row, str))
    spaced_letters = re.search(r"\(\w\w+\)", texts) and not re.search(
        r'[,"]|\w\w', re.sub(r"\(\w+\)", "|", texts)
    )
    item = WORD if re.search(r'[\s,"]', texts) and not spaced_letters else LETTER
    return [
        row if type(row) is list else parse(row, item) if isinstance(row, str) else list(row)
        for row in rows
    ]
