"""A database of sequences, such as each customer's purchases."""

import re
from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain, pairwise
from typing import Any, Self

import numpy as np

from tracemine import readers
from tracemine.errors import InputError
from tracemine.tracing import Lazy, Shown, Table
from tracemine.vocabulary import Item, Vocabulary
from tracemine.words import listing, plural

from .arrays import Array, frozen, offsets, sort_pairs
from .items import commonest, described, encode
from .lines import Notation, Reader, by_id, spelt
from .rows import RowKind, flatten, split_lines
from .sequence_notation import (
    LETTER,
    PATH,
    WORD,
    Pattern,
    paired_elements,
    parse,
    path_elements,
    write,
)
from .timed_sequences import coarsest, is_timed, timed_sequences

SEVERAL = (set, frozenset, list, np.ndarray)  # what an element of several items is written as
SPMF_END = re.compile(r"(^|\s)-[12]\s*$")

SEQUENCES = RowKind(
    "sequence",
    "[['PC', 'printer']]",
    "read_sequences",
    "a list of elements in order, such as ['PC', {'printer', 'ink'}]",
    refused=(set, frozenset),
    records="Pass a DataFrame with the columns id, time and item or, if each is a sequence, write "
    "them as lists.",
)


class Sequences(Shown, Sequence[Pattern]):
    """Sequences of elements. An element is an item, or a set or list of items that come together.

    >>> db = Sequences([["PC", {"printer", "ink"}], ["ink", "PC"]])
    >>> db.name(db[0]), Sequences(["a(bc)"])[0] == (frozenset("a"), frozenset("bc"))
    ('⟨PC, (ink, printer)⟩', True)
    """

    items: Vocabulary  # in natural order
    ids: Sequence[Hashable]
    codes: Array  # element e is codes[bounds[e]:bounds[e + 1]], in rising order
    bounds: Array
    starts: Array  # sequence s is the elements from starts[s] up to starts[s + 1]
    times: Array | None  # of each element, as timestamps or numbers, if a reader found any
    origin = ""  # how a reader took its file

    def __new__(cls, sequences: Any = ()) -> Self:
        if isinstance(sequences, cls):
            return sequences
        if hasattr(sequences, "columns"):
            return cls(readers.read_sequences(sequences))
        ids, rows = SEQUENCES.named(sequences)
        if rows and all(map(_is_spmf, rows)):
            return cls.from_spmf([" ".join(row.split()) for row in rows], ids, {})
        rows = SEQUENCES.checked(_parsed(rows))
        with suppress(InputError):  # which a set or a list among the values raises
            items, owners, codes = flatten(rows)
            if not _as_elements(list(items)):  # the usual case, told from the distinct values
                return cls.from_codes(items, owners, np.arange(len(codes)), codes, ids)
        owners = np.repeat(np.arange(len(rows)), list(map(len, rows)) or 0)
        values, times = list(chain.from_iterable(rows)), np.arange(len(owners))
        if groups := _as_elements(values):
            times = times.repeat(list(map(len, groups)))
            owners, values = owners[times], list(chain.from_iterable(groups))
        items, codes = encode(values)
        return cls.from_codes(items, owners, times, codes, ids)

    @classmethod
    def from_codes(
        cls,
        items: Sequence[Item],
        owners: Array,
        turns: Array,
        codes: Array,
        ids: Sequence[Any],
        times: Array | None = None,
    ) -> Self:
        """Sequence owners[i] has items[codes[i]] at turns[i]; a code of -1 is no item.

        The items of one turn make an element. If `times` says when each came, that is kept.
        """
        db, order = object.__new__(cls), np.flatnonzero(codes >= 0)
        steps, moments = np.diff(owners.take(order)), turns.take(order)
        if ((steps < 0) | ((steps == 0) & (moments[1:] <= moments[:-1]))).any():
            order = order[np.lexsort((codes[order], turns[order], owners[order]))]
        owners, turns, codes = owners.take(order), turns.take(order), codes.take(order)
        opens = np.ones(len(codes), bool)
        opens[1:] = (owners[1:] != owners[:-1]) | (turns[1:] != turns[:-1])
        fresh = opens | (codes != np.roll(codes, 1))
        db.items, db.ids, db.codes = Vocabulary(items), ids, frozen(codes[fresh])
        db.bounds = frozen(np.append(np.flatnonzero(opens[fresh]), len(db.codes)))
        db.starts = frozen(offsets(np.bincount(owners[opens], minlength=len(ids))))
        db.times = None if times is None else frozen(times[order[opens]])
        return db

    @classmethod
    def from_spmf(cls, lines: Sequence[str], ids: Sequence[Any], names: dict[str, str]) -> Self:
        """From "1 2 -1 3 -1 -2", where -1 ends an element. A time such as <10> is passed over."""
        untimed = [re.sub(r"<\d+>", "", line) if "<" in line else line for line in lines]
        words, owners, codes = split_lines(untimed, " ")
        owners, codes = owners[codes >= 0], codes[codes >= 0]
        names = names | {"-1": "", "-2": ""}
        items, places = encode(names.get(str(word), word) for word in words)
        codes = places.take(codes)
        return cls.from_codes(items, owners, np.cumsum(codes < 0), codes, ids)

    @classmethod
    def from_text(cls, text: str, like: "Sequences | None" = None) -> Self:
        """A sequence a line, with parentheses around the items of one element.

        Every element may carry a time, as in `(a, b)@1, c@4`. `like` has names to expect, and
        says whether there are times. Without it, the whole text shows both.
        """
        if is_timed(text) if like is None else like.times is not None:
            return cls.from_codes(*timed_sequences(text, like))
        if like is None:
            return cls([line.strip() for line in text.splitlines() if line.strip()])
        lines = Reader(like.items, Notation(arrows=True, groups=True)).lines(text)
        rows = [(line.id, [[word.item for word in e] for e in line.elements]) for line in lines]
        return cls(by_id(rows))

    def to_text(self) -> str:
        """The sequences as `from_text` reads them."""
        if self.times is not None:
            times = map(str, coarsest(self.times))
            timed = ([f"{write((e,), ', ', spelt)}@{next(times)}" for e in row] for row in self)
            return "\n".join(", ".join(row) or "()" for row in timed)
        end = "" if self.letters else ","  # or a single word would be read as letters
        lines = (write(sequence, "" if self.letters else ", ", spelt) for sequence in self)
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
        return self.items.code

    @property
    def dated(self) -> bool:
        """Whether the times are timestamps."""
        return self.times is not None and self.times.dtype.kind == "M"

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
        codes, owners = sort_pairs(self.codes, self.owners)
        first = np.ones(len(codes), bool)
        first[1:] = (codes[1:] != codes[:-1]) | (owners[1:] != owners[:-1])
        return frozen(np.bincount(codes.compress(first), minlength=len(self.items)))

    def pattern(self, pattern: Any) -> Pattern:
        """A pattern as a user writes it: elements in a list, one item, or a text like a(bc)."""
        if isinstance(pattern, Hashable) and pattern in self.code:
            return (frozenset([pattern]),)
        if isinstance(pattern, str):
            return tuple(map(frozenset, paired_elements(self.items.exact_tokens(pattern), pattern)))
        whole = isinstance(pattern, set | frozenset) or not isinstance(pattern, Iterable)
        parts = [pattern] if whole else pattern
        groups = (part if isinstance(part, SEVERAL) else [part] for part in parts)
        return tuple(frozenset(map(self.items.find, group)) for group in groups if len(group))

    def name(self, pattern: Pattern, most: int = 24) -> str:
        gap = "" if self.letters else ", "
        return f"⟨{write(pattern[:most], gap)}{f'{gap}…' if len(pattern) > most else ''}⟩"

    @property
    def summary(self) -> str:
        size = f"{plural(len(self), 'sequence')}, {plural(len(self.items), 'item')}"
        if len(self) <= 20 or not self.items:
            return described(size, [], self.origin)
        top = commonest(self.items, self.item_counts)
        length = (len(self.bounds) - 1) / len(self)
        return described(
            size, [f"{length:.1f} elements a sequence", f"commonest are {top}"], self.origin
        )

    @property
    def preview(self) -> Table:
        def row(s: int) -> list[Any]:
            cells = [self.ids[s], self.name(self[s])]
            if self.times is None:
                return cells
            times = self.times[self.starts[s] : self.starts[s + 1]]
            texts = np.datetime_as_string(times, "auto") if self.dated else times
            return [*cells, listing(list(map(str, texts.tolist())))]

        return Table(
            ["id", "sequence", *["times"] * (self.times is not None)], Lazy(len(self), row)
        )


def _as_elements(values: list[Any]) -> list[Any] | None:
    """Each value as a collection of items, unless all are single items.

    A tuple is one item, such as (page, action); but tuples of several lengths are elements.
    """
    kinds = set(map(type, values))
    uneven = tuple in kinds and len({len(value) for value in values if type(value) is tuple}) > 1
    several = (*SEVERAL, tuple) if uneven else SEVERAL
    texts = dict.fromkeys(x for x in values if type(x) is str)
    braced = {
        text: [part.strip() for part in text[1:-1].split(",")]
        for text in texts
        if text.startswith("{") and text.endswith("}")
    }
    if not braced and not any(issubclass(kind, several) for kind in kinds):
        return None
    return [
        x if isinstance(x, several) else braced.get(x, [x]) if type(x) is str else [x]
        for x in values
    ]


def _is_spmf(row: Any) -> bool:
    return isinstance(row, str) and "," not in row and bool(SPMF_END.search(row))


def _parsed(rows: list[Any]) -> list[Any]:
    """The rows, with each text read as letters or, if any has words, as words."""
    if not any(issubclass(kind, str) for kind in set(map(type, rows))):
        return rows
    written = [row for row in rows if isinstance(row, str)]
    if all(map(_is_spmf, written)):
        return [Sequences([row])[0] if isinstance(row, str) else row for row in rows]
    if PATH.search(re.sub('"[^"]*"', "", "\n".join(written))):
        return [path_elements(row) if isinstance(row, str) else row for row in rows]
    texts = "|".join(row.strip(" <>⟨⟩\n") for row in written)
    spaced_letters = re.search(r"\(\w\w+\)", texts) and not re.search(
        r'[,"]|\w\w', re.sub(r"\(\w+\)", "|", texts)
    )
    item = WORD if re.search(r'[\s,"]', texts) and not spaced_letters else LETTER
    return [parse(row, item) if isinstance(row, str) else row for row in rows]
