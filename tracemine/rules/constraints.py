"""Constraints on rules. Each comes down to how many of certain items each side may hold."""

import difflib
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from tracemine.data.arrays import Array
from tracemine.data.predicates import dimension, formula
from tracemine.data.transactions import Itemset, Transactions
from tracemine.errors import InputError
from tracemine.options import whole_number
from tracemine.vocabulary import ARROW
from tracemine.words import braces, listing, ordered

from .catalogue import Catalogue

SIDES = ("antecedent", "consequent")
NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
IN_WORDS = re.compile(r"(\w+) items? impl(?:y|ies) (\w+)(?: items?)?")
CONJUNCTION = re.compile(r'\s*[&∧^]\s*(?=(?:[^"]*"[^"]*")*[^"]*$)')  # outside quotation marks
WILDCARD = re.compile(r"(.+?)(?:\(\w+,\s*\w+\)|=_)")


class Bound(NamedTuple):
    side: str
    members: Itemset
    least: int
    most: float
    option: str  # as the user gave it

    def allows(self, held: Any) -> Any:
        return (self.least <= held) & (held <= self.most)

    def within_reach(self, held: Any) -> Any:
        """Whether it can still be met, as items move from the antecedent to the consequent."""
        return held >= self.least if self.side == "antecedent" else held <= self.most


@dataclass(frozen=True, eq=False)
class Constraints:
    catalogue: Catalogue
    bounds: tuple[Bound, ...]
    dimensions: str | None
    from_itemset: Itemset | None

    @classmethod
    def of(
        cls, catalogue: Catalogue, dimensions: Any = None, from_itemset: Any = None, **options: Any
    ) -> "Constraints":
        if dimensions not in (None, "single", "inter", "hybrid"):
            raise InputError(f'dimensions is "single", "inter" or "hybrid", not {dimensions!r}.')
        if from_itemset is not None:
            from_itemset = catalogue.db.itemset(from_itemset)
            if len(from_itemset) < 2 or from_itemset not in catalogue.itemsets:
                raise InputError(
                    f"from_itemset must be one of the {catalogue.itemsets.noun}s, with two items "
                    f"or more, and {braces(from_itemset)} is not."
                )
        given = {name: value for name, value in options.items() if value is not None}
        bounds = (bound for option in given.items() for bound in _bounds(catalogue.db, *option))
        return cls(catalogue, tuple(bounds), dimensions, from_itemset)

    @cached_property
    def _tallies(self) -> list[tuple[Bound, Array]]:
        return [(bound, self.catalogue.tally(bound.members)) for bound in self.bounds]

    @cached_property
    def usable(self) -> Array:
        """Whether each itemset could give a rule that meets the constraints."""
        catalogue, items = self.catalogue, self.catalogue.db.items
        usable = np.ones(len(catalogue.counts), bool)
        if self.from_itemset:
            usable &= np.arange(len(usable)) == catalogue.number(self.from_itemset)
        for bound, tally in self._tallies:
            usable &= tally >= bound.least
            for other in self.bounds:
                if other.side != bound.side and other.members == bound.members:
                    usable &= (bound.least + other.least <= tally) & (
                        tally <= bound.most + other.most
                    )
        if self.dimensions:
            columns = set(map(dimension, items))
            spread = sum(catalogue.tally(_values(catalogue.db, name)) > 0 for name in columns)
            usable &= _of_kind(self.dimensions, spread, catalogue.tally(items))
        return usable

    def met(self, antecedents: Array, consequents: Array, yet: bool = True) -> Array:
        """Which rules, given by their sides' numbers, meet the bounds, or if not `yet` may do."""
        met = np.ones(len(antecedents), bool)
        for bound, tally in self._tallies:
            held = tally.take(antecedents if bound.side == "antecedent" else consequents)
            met &= bound.allows(held) if yet else bound.within_reach(held)
        return met

    def broken(self, antecedent: Itemset, consequent: Itemset, yet: bool = True) -> str:
        """The option that rules one rule out, if any does."""
        whole = antecedent | consequent
        if self.from_itemset not in (None, whole):
            return f"from_itemset={braces(self.from_itemset or ())}"
        spread = len(set(map(dimension, whole)))
        if self.dimensions and not _of_kind(self.dimensions, spread, len(whole)):
            return f"dimensions={self.dimensions!r}"
        for bound in self.bounds:
            held = len(bound.members & (antecedent if bound.side == "antecedent" else consequent))
            if not (bound.allows(held) if yet else bound.within_reach(held)):
                return bound.option
        return ""

    @property
    def widest_antecedent(self) -> float:
        everything = len(self.catalogue.db.items)
        bounds = (b for b in self.bounds if b.side == "antecedent" and len(b.members) == everything)
        return min((bound.most for bound in bounds), default=math.inf)

    @property
    def options(self) -> list[str]:
        """The constraints on a rule's shape, as given."""
        kind = [f"dimensions={self.dimensions!r}"] if self.dimensions else []
        return [*dict.fromkeys(bound.option for bound in self.bounds), *kind]


def _of_kind(kind: str, spread: Any, size: Any) -> Any:
    """Whether `size` items from `spread` different columns make a rule of this kind."""
    if kind == "single":
        return spread == 1
    return spread == size if kind == "inter" else (spread > 1) & (spread < size)


def _bounds(db: Transactions, name: str, value: Any) -> Iterator[Bound]:
    option = f"{name}={braces(value) if isinstance(value, set | frozenset) else repr(value)}"
    side, _, demand = name.partition("_")
    if name == "metarule":
        for side, terms in zip(SIDES, _metarule_terms(value), strict=True):
            yield from _template(db, side, terms, option)
    elif side not in SIDES or demand not in ("size", "has", "lacks"):
        raise InputError(
            f"{name} is no constraint, such as antecedent_has or consequent_size. "
            "To filter by a measure, use .result.where(min_lift=2)."
        )
    elif demand == "size":
        least, most = _sizes(name, value)
        yield Bound(side, frozenset(db.items), least, most, option)
    else:
        least, most = (1, math.inf) if demand == "has" else (0, 0)
        yield from (Bound(side, group, least, most, option) for group in groups(db, value))


def _sizes(name: str, value: Any) -> tuple[int, float]:
    least, most = value if isinstance(value, list | tuple) and len(value) == 2 else (value, value)
    least = whole_number(name, least)
    return least, math.inf if most in (None, math.inf) else whole_number(name, most, least)


def groups(db: Transactions, terms: Any) -> list[Itemset]:
    """What each of one or several terms stands for."""
    return [members(db, term) for term in ordered(db.itemset(terms))]


def members(db: Transactions, term: Any) -> Itemset:
    """The items that a term stands for: one item, any value of a column as in age=_, or any (_)."""
    if term in db.code:
        return frozenset([term])
    text = str(term).strip()
    spellings = {name: item for item in db.items for name in (formula(item), str(item))}
    for name in (text.strip('"'), re.sub(r'\(\w+,\s*"', '(X, "', text)):
        if name in spellings:
            return frozenset([spellings[name]])
    column = match[1] if (match := WILDCARD.fullmatch(text)) else ""
    if values := _values(db, column):
        return values
    if text == "_" or re.fullmatch(r"[A-Z]\d?|_", column):  # a predicate that is itself a variable
        return frozenset(db.items)
    near = difflib.get_close_matches(text, list(map(str, db.items)))
    advice = f" The nearest: {listing(list(map(repr, near)))}." if near else ""
    raise InputError(f"{term!r} is not among the items.{advice}")


def _values(db: Transactions, column: str) -> Itemset:
    return frozenset(item for item in db.items if dimension(item) == column)


def _metarule_terms(metarule: Any) -> list[list[str]]:
    text = str(metarule).strip()
    if (match := IN_WORDS.fullmatch(text.lower())) and set(match.groups()) <= NUMBERS.keys():
        return [["_"] * NUMBERS[word] for word in match.groups()]
    sides = [CONJUNCTION.split(side) for side in ARROW.split(text)]
    if len(sides) != 2 or not all(map(all, sides)):
        raise InputError(
            "Write a metarule as '_ & _ -> _', as 'age=_ & _ -> buys=coke' or as "
            f"'two items imply one', not {metarule!r}."
        )
    return sides


def _template(db: Transactions, side: str, terms: Iterable[str], option: str) -> Iterator[Bound]:
    """Terms nest (an item, its column, anything), so each needs an item per term within it."""
    wanted = Counter(members(db, term) for term in terms)
    yield Bound(side, frozenset(db.items), wanted.total(), wanted.total(), option)
    for group in wanted:
        least = sum(count for inner, count in wanted.items() if inner <= group)
        yield Bound(side, group, least, math.inf, option)
