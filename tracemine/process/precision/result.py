"""The result of `precision`."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from tracemine.data.log import Activity, Log, spell_case
from tracemine.data.short_names import KeyedTable, abbreviator
from tracemine.process.net import PetriNet
from tracemine.tracing import Lazy, Shown, Table
from tracemine.words import braces, ordered, plural, spell

if TYPE_CHECKING:
    import pandas as pd

HEADERS = ["prefix", "cases", "allowed", "escaping"]


class Prefix(NamedTuple):
    """The start of some cases, with what can come next and what does."""

    variant: tuple[Activity, ...]  # one that starts so
    length: int
    cases: int  # that go on from here
    allowed: frozenset[Activity]
    seen: tuple[Activity, ...]
    marking: tuple[int, ...]  # one of those that the net may be in

    @property
    def activities(self) -> tuple[Activity, ...]:
        return self.variant[: self.length]

    @property
    def escaping(self) -> frozenset[Activity]:
        return self.allowed.difference(self.seen)


def sums(prefixes: Sequence[Prefix]) -> dict[str, int]:
    return {
        "allowed": sum(prefix.cases * len(prefix.allowed) for prefix in prefixes),
        "escaping": sum(prefix.cases * len(prefix.escaping) for prefix in prefixes),
    }


class Precision(Shown):
    """The `value`, and a row for each prefix, those that cost the most first."""

    def __init__(self, log: Log, net: PetriNet, prefixes: Sequence[Prefix]) -> None:
        self.log, self.net, self.prefixes = log, net, tuple(prefixes)
        self.allowed, self.escaping = sums(prefixes).values()
        self.value = 1 - self.escaping / self.allowed if self.allowed else float("nan")
        self.skipped = len(log.codes) - sum(prefix.cases for prefix in prefixes)  # events

    def __len__(self) -> int:
        return len(self.prefixes)

    @cached_property
    def worst(self) -> list[Prefix]:
        return sorted(self.prefixes, key=lambda prefix: -prefix.cases * len(prefix.escaping))

    @property
    def formula(self) -> str:
        return f"1 − {self.escaping:,}/{self.allowed:,} = {spell(self.value)}"

    @property
    def summary(self) -> str:
        text = (
            f"Precision {spell(self.value)}: allowed {self.allowed:,}, escaping {self.escaping:,}"
        )
        events = plural(len(self.log.codes), "event")
        skipped = f". Left out, for coming after a deviation: {self.skipped:,} of {events}"
        return text + skipped * bool(self.skipped)

    @property
    def preview(self) -> Table:
        return prefix_table(self.log, self.net, self.worst)

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        rows = [(p.activities, p.cases, p.allowed, p.escaping) for p in self.worst]
        return pd.DataFrame(rows, columns=HEADERS)


def prefix_table(log: Log, net: PetriNet, prefixes: Sequence[Prefix]) -> KeyedTable:
    activities = tuple(ordered({*log.activities, *net.activities}))
    short = abbreviator(activities)

    def row(n: int) -> list[Any]:
        prefix = prefixes[n]
        sets = (braces(short(some), 6) for some in (prefix.allowed, prefix.escaping))
        return [spell_case(short(prefix.activities), 50), prefix.cases, *sets]

    return KeyedTable.of(activities, HEADERS, Lazy(len(prefixes), row))
