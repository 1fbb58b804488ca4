"""Long names of activities in a few characters, each still different from the others."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any

from tracemine.tracing import Table
from tracemine.vocabulary import Vocabulary

Shorten = Callable[[Iterable[Hashable]], list[str]]


@lru_cache(maxsize=8)
def short_names(activities: tuple[Hashable, ...]) -> dict[Hashable, str]:
    """A few characters for each: the first word or the initials if unique, or else a number."""
    names: dict[Hashable, str] = {}
    words = {a: re.findall(r"[^\s_]+", str(a)) or [""] for a in activities}
    for shorten in (
        lambda w: " ".join(w) if len(" ".join(w)) <= 6 else w[0] if len(w[0]) <= 5 else "",
        lambda w: "".join(word[0] for word in w[:5]) if len(w) > 2 else " ".join(x[:3] for x in w),
    ):
        tries = {a: shorten(words[a]) for a in activities}
        alike = Counter([*names.values(), *(tries[a] for a in activities if a not in names)])
        names = {a: name for a, name in tries.items() if name and alike[name] == 1} | names
    return {a: names.get(a, f"[{n}]") for n, a in enumerate(activities, 1)}


def table_names(activities: tuple[Hashable, ...]) -> dict[Hashable, str]:
    """Names for a narrow table: in full, unless some are long."""
    long = any(len(str(a)) > 12 for a in activities)
    return short_names(activities) if long else {a: str(a) for a in activities}


class Activities(Vocabulary):
    """A log's activities, which answer to the short names in its tables too.

    >>> Activities(["ER Registration", "ER Triage"]).read("⟨ER Reg, ER Triage⟩")
    ('ER Registration', 'ER Triage')
    """

    @cached_property
    def names(self) -> dict[str, Hashable]:
        return {name: a for a, name in table_names(self).items()} | {str(a): a for a in self}


def abbreviator(activities: tuple[Hashable, ...]) -> Shorten:
    names = table_names(activities)
    return lambda some: [names[a] for a in some]


def meanings(names: Mapping[Hashable, str]) -> dict[str, str]:
    """What each name that was shortened stands for."""
    rest = {name: str(a).removeprefix(f"{name} ") for a, name in names.items()}
    return {name: full for name, full in rest.items() if name != full}


class KeyedTable(Table):
    """A table that spells activities by their `table_names`, with the key to those under it."""

    names: Mapping[Hashable, str]

    @classmethod
    def of(
        cls, activities: tuple[Hashable, ...], headers: Sequence[str], rows: Sequence[Any]
    ) -> "KeyedTable":
        table = cls(headers, rows)
        table.names = table_names(activities)
        return table

    def __str__(self) -> str:
        key = " · ".join(f"{name}: {full}" for name, full in meanings(self.names).items())
        return f"{super().__str__()}\n{key}".rstrip("\n")
