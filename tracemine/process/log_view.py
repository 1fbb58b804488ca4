"""Activities and variants in little room, for every view of a log."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import htpy as h

from tracemine.data.log import Activity, Log, spell_case
from tracemine.views.panels import Panel, paged


def variants_panel(log: Log, lit: Sequence[int] = ()) -> Panel:
    def row(v: int) -> list[Any]:
        activities, cases = log.variants[v]
        return [len(cases), spell_case(abbreviator(log.activities)(activities), 120)]

    return Panel("Variants", paged(["cases", "variant"], len(log.variants), row, lit))


@lru_cache(maxsize=8)
def short_names(activities: tuple[Activity, ...]) -> dict[Activity, str]:
    """A few characters for each: the first word or the initials if unique, or else a number."""
    names: dict[Activity, str] = {}
    words = {a: re.findall(r"[^\s_]+", str(a)) or [""] for a in activities}
    for shorten in (
        lambda w: " ".join(w) if len(" ".join(w)) <= 6 else w[0] if len(w[0]) <= 5 else "",
        lambda w: "".join(word[0] for word in w[:5]) if len(w) > 2 else " ".join(x[:3] for x in w),
    ):
        tries = {a: shorten(words[a]) for a in activities}
        alike = Counter([*names.values(), *(tries[a] for a in activities if a not in names)])
        names = {a: name for a, name in tries.items() if name and alike[name] == 1} | names
    return {a: names.get(a, f"[{n}]") for n, a in enumerate(activities, 1)}


def abbreviator(activities: tuple[Activity, ...]) -> Callable[[Iterable[Activity]], list[str]]:
    """A function that names activities for a narrow table: in full, unless some are long."""
    long = any(len(str(a)) > 12 for a in activities)
    names = short_names(activities) if long else {a: str(a) for a in activities}
    return lambda some: [names[a] for a in some]


def names_key(names: Mapping[Activity, str]) -> h.Node:
    """What the short names stand for."""
    meanings = {name: str(a).removeprefix(f"{name} ") for a, name in names.items()}
    entries = [(" · ", h.b[name], f" {full}") for name, full in meanings.items() if name != full]
    return h.p(".tm-key")[entries[0][1:], entries[1:]] if entries else ""
