"""Counting the substrings of one length at once, each known by a number."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from tracemine.data.arrays import Array, pack
from tracemine.errors import InputError
from tracemine.mining.level_wise import PatternList
from tracemine.mining.limits import Limits


def as_text(text: Any) -> str:
    if not isinstance(text, str):
        raise InputError(
            "frequent_substrings takes one string. For several sequences, use prefixspan."
        )
    return text


@dataclass(frozen=True, eq=False)
class Level(PatternList[str]):
    """Distinct substrings of one length in alphabetical order, each by a place where it starts."""

    text: str
    size: int
    starts: Array
    count: Array

    def __len__(self) -> int:
        return len(self.count)

    def __getitem__(self, row: int) -> str:
        return self.text[self.starts[row] : self.starts[row] + self.size]

    def __iter__(self) -> Iterator[str]:
        return (self.text[at : at + self.size] for at in self.starts.tolist())

    def row(self, pattern: str) -> int | None:
        row = bisect_left(range(len(self)), pattern, key=self.__getitem__)
        return row if row < len(self) and self[row] == pattern else None


class Scanner:
    """Counts one length after another, reading only the places where a candidate starts."""

    def __init__(self, text: str, limits: Limits) -> None:
        self.text, self.limits, self.size, self.found = text, limits, 0, 0
        self.places = np.arange(len(text))
        self.keys = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")  # by place

    @property
    def has_candidates(self) -> bool:
        return len(self.places) > 0

    def count(self) -> Level:
        """The candidates of the next length, with their counts."""
        _, self.rows, counts = np.unique(self.keys, return_inverse=True, return_counts=True)
        starts = np.empty(len(counts), np.intp)
        starts[self.rows] = self.places
        self.size += 1
        self.level = Level(self.text, self.size, starts, counts)
        return self.level

    def keep(self, chosen: Array) -> Level:
        """These candidates alone. A longer one starts where two of them stand side by side."""
        level, kept = self.level, chosen[self.rows]
        both = np.flatnonzero(kept[:-1] & kept[1:] & (np.diff(self.places) == 1))
        self.places = self.places[both]
        self.keys = pack(self.rows[both], self.rows[both + 1])  # its prefix and its suffix
        self.found += int(chosen.sum())
        self.limits.check(self.found)
        return Level(self.text, self.size, level.starts[chosen], level.count[chosen])
