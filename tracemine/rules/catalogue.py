"""The itemsets that rules are made of, each with a number, whatever found them."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from tracemine.data.arrays import Array, offsets
from tracemine.data.hierarchy import Hierarchy
from tracemine.data.items import Item, encode
from tracemine.data.transactions import Itemset, Transactions
from tracemine.errors import InputError
from tracemine.itemsets.level import Level
from tracemine.itemsets.result import Itemsets
from tracemine.mining.limits import Limits
from tracemine.mining.patterns import Patterns
from tracemine.options import whole_number
from tracemine.words import braces, ordered

from .rule import Rule

LARGEST_TOTAL = 10**7  # up to here, a float support settles the fraction that it came from


@dataclass(frozen=True, eq=False)
class Catalogue:
    """Frequent itemsets and all their subsets, numbered level by level from the empty one."""

    itemsets: Itemsets
    hierarchy: Hierarchy | None = None
    counted: bool = True  # False if only the counts' proportions are known

    @classmethod
    def of(cls, source: Any, total: Any = None) -> "Catalogue":
        """From a miner's result, a frame such as mlxtend's, or a mapping of itemset to count."""
        if isinstance(found := getattr(source, "itemsets", source), Itemsets):
            if total not in (None, found.total):
                raise InputError(f"These itemsets come from {found.total:,} transactions.")
            return cls(found, getattr(source, "hierarchy", None))
        total = None if total is None else whole_number("total", total)
        if isinstance(source, dict) and total:
            counts = [whole_number("A count", count) for count in source.values()]
            return cls(_listed(list(source), counts, total))
        saved = isinstance(source, Patterns)  # a result read from a file
        frame = source.to_frame() if saved else source
        if {"itemsets", "support"} <= set(getattr(frame, "columns", ())):
            return _from_frame(frame, total)
        raise InputError(
            "Rules are made from frequent itemsets. Pass a miner's trace or result, such as "
            "apriori(db, min_support=0.1), a frame with the columns itemsets and support, or a "
            "dict of itemset to count with total=."
        )

    @property
    def db(self) -> Transactions:
        return self.itemsets.db

    @property
    def levels(self) -> tuple[Level, ...]:
        return self.itemsets.top.levels

    @cached_property
    def starts(self) -> Array:
        """The number of each level's first itemset."""
        return offsets(np.array([len(level) for level in self.levels]))

    @cached_property
    def counts(self) -> Array:
        return np.concatenate([level.count for level in self.levels])

    def tally(self, members: Collection[Item]) -> Array:
        """How many of these items each itemset holds."""
        search = self.itemsets.top.search
        member = np.zeros(len(self.db.items), np.int8)
        member[search.rank[[self.db.code[item] for item in members]]] = 1
        tallies = [np.zeros(1, np.int8)]
        for level in self.levels[1:]:
            tallies.append(tallies[-1].take(level.prefix) + member.take(level.last))
        return np.concatenate(tallies)

    def itemset(self, number: int) -> Itemset:
        size = int(self.starts.searchsorted(number, "right")) - 1
        return self.levels[size][number - self.starts[size]]

    def number(self, itemset: Itemset) -> int | None:
        row = self.levels[len(itemset)].row(itemset) if len(itemset) < len(self.levels) else None
        return None if row is None else int(self.starts[len(itemset)] + row)

    def decode(self, numbers: Array) -> Array:
        """Many itemsets at once. Each is built once, however many rules share it."""
        wanted = np.zeros(len(self.counts), bool)
        wanted[numbers] = True
        rows = list(map(np.flatnonzero, np.split(wanted, self.starts[1:-1])[1:]))
        itemsets = np.empty(len(wanted), object)
        itemsets[wanted] = np.fromiter(Itemsets(self.itemsets.top, rows), object)
        return itemsets.take(numbers)

    def count(self, itemset: Itemset) -> int:
        """The count of an itemset that is here."""
        return self.itemsets.top.count_of(itemset) or 0

    def rule(self, antecedent: Itemset, consequent: Itemset) -> Rule:
        both, x, y = map(self.count, (antecedent | consequent, antecedent, consequent))
        return Rule(both, x, y, len(self.db), antecedent, consequent, self.counted)


class Unseen(Transactions):
    """A database known only by its size and its items' counts."""

    def row(self, t: int) -> Array:
        raise InputError("These itemsets came without their transactions. Mine them with apriori.")

    def cover(self, pattern: Any) -> Array:
        return self.row(0)


def _from_frame(frame: Any, total: int | None) -> Catalogue:
    supports = frame["support"].to_numpy(float)
    if not np.all((supports > 0) & (supports <= 1)):
        raise InputError("Each support in the frame must be a fraction in (0, 1].")
    if total is None and "count" in frame.columns and len(frame):
        total = round(frame["count"].iloc[0] / supports[0])
    n = total or _common_denominator(supports)
    if len(stray := _not_out_of(supports, n)):
        raise InputError(
            f"A support of {stray[0]} is no whole number of {n:,} transactions. "
            "Check total=, and do not round the supports."
        )
    counts = np.rint(supports * n).astype(np.int64).tolist()
    return Catalogue(
        _listed(list(frame["itemsets"]), counts, n), counted=bool(total or frame.empty)
    )


def _not_out_of(supports: Array, total: int) -> Array:
    return supports[~np.isclose(supports * total, np.rint(supports * total), rtol=1e-13, atol=0)]


def _common_denominator(supports: Array) -> int:
    """Whole numbers in the supports' proportions keep a confidence on the threshold exact."""
    total = 1
    while len(stray := _not_out_of(supports, total)):
        denominator = Fraction(stray[0]).limit_denominator(LARGEST_TOTAL).denominator
        if total == (total := math.lcm(total, denominator)) or total > LARGEST_TOTAL:
            raise InputError("Say how many transactions these supports come from, with total=.")
    return total


def _listed(itemsets: list[Any], counts: list[int], total: int) -> Itemsets:
    """Itemsets from elsewhere, in the columns that our miners fill."""
    if not all(isinstance(itemset, frozenset | set | tuple | list) for itemset in itemsets):
        raise InputError("Each itemset must be a set or tuple of items, such as ('tea', 'jam').")
    known = dict(zip(map(frozenset, itemsets), counts, strict=True))
    _check_subsets({**known, frozenset(): total})
    db = object.__new__(Unseen)
    db.items, _ = encode(item for itemset in known for item in itemset)
    db.tids = range(total)
    db.item_counts = np.array([known[frozenset([item])] for item in db.items], np.int64)
    blocks = []
    for size in set(map(len, known)) - {0}:
        level = [itemset for itemset in known if len(itemset) == size]
        codes = np.array([[db.code[item] for item in itemset] for itemset in level])
        blocks.append((codes, np.array([known[itemset] for itemset in level])))
    return Itemsets.from_codes(db, Limits(min(counts, default=1)), blocks)


def _check_subsets(counts: Mapping[Itemset, int]) -> None:
    for itemset, count in counts.items():
        if all(counts.get(itemset - {item}, 0) >= count for item in itemset):
            continue
        subset = next(
            s for item in ordered(itemset) if counts.get(s := itemset - {item}, 0) < count
        )
        if subset in counts:
            raise InputError(f"{braces(itemset)} cannot be commoner than {braces(subset)}.")
        raise InputError(
            f"{braces(itemset)} is listed without its subset {braces(subset)}, whose count a "
            "confidence needs. Pass all the frequent itemsets, and limit the rules instead."
        )
