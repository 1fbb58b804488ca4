"""Items, and the small integers that stand for them in arrays."""

import struct
import unicodedata
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count, filterfalse, islice
from operator import itemgetter
from typing import Any

import numpy as np

from tracemine.errors import InputError
from tracemine.vocabulary import Item, Vocabulary
from tracemine.words import listing, ordered

from .arrays import Array

BATCH = 500  # rows, few enough to stay in cache


def is_missing(value: Any) -> bool:
    """Whether a value is None, NaN, pandas' NA or NaT, or an empty string."""
    return value is None or type(value).__name__ == "NAType" or value != value or value == ""


def commonest(items: Sequence[Item], counts: Array) -> str:
    """The three items with the highest counts, for a summary."""
    top = np.argsort(-counts, kind="stable")[:3]
    return listing([f"{items[code]} ({counts[code]:,})" for code in top])


def described(size: str, facts: Sequence[str], origin: str) -> str:
    """A container's summary: its size, what is notable, and how it was read."""
    facts = [*facts, f"read as {origin}"] if origin else facts
    return f"{size}: {'; '.join(facts)}" if facts else size


def encode(values: Iterable[Any]) -> tuple[Vocabulary, Array]:
    """The distinct items in natural order, and each value's place among them (-1 if missing).

    >>> items, codes = encode(["tea", None, "jam", "tea"])
    >>> items, codes.tolist()
    (('jam', 'tea'), [1, -1, 0, 1])
    """
    return encode_rows([list(values)])


def encode_rows(rows: Iterable[Iterable[Any]]) -> tuple[Vocabulary, Array]:
    """`encode` for the values of many rows, end to end."""
    seen: defaultdict[Item, int] = defaultdict(count().__next__)
    try:
        arrivals = np.frombuffer(b"".join(_numbered(iter(rows), seen)), np.int32)
    except TypeError as error:
        raise InputError(f"Items must be hashable, like strings or numbers ({error}).") from None
    plain = set(map(type, seen)) <= {str, int}
    items = ordered([x for x in seen if x != ""] if plain else filterfalse(is_missing, seen))
    places = np.full(len(seen), -1, np.int32)
    places[list(map(seen.__getitem__, items))] = np.arange(len(items))
    if not plain:
        items = [item.item() if isinstance(item, np.number | np.str_) else item for item in items]
    return Vocabulary(items), places.take(arrivals)


def _numbered(rows: Iterator[Iterable[Any]], number: Mapping[Item, int]) -> Iterator[bytes]:
    """The values' numbers, packed. This is a third of a fast run, and `np.fromiter` is slower."""
    while batch := list(islice(rows, BATCH)):
        values: list[Any] = []
        deque(map(values.extend, batch), maxlen=0)
        numbers = itemgetter(*values)(number) if len(values) > 1 else [number[v] for v in values]
        yield struct.Struct(f"{len(values)}i").pack(*numbers)


def spelling(item: Item) -> Item:
    """A text in lower case, with single spaces between its words."""
    if type(item) is not str:  # a number, or a predicate, which must keep its column
        return item
    return " ".join(unicodedata.normalize("NFKC", item).lower().split())
