"""Footprints: how every two activities are ordered, in a log or in a net."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from tracemine.data.arrays import Array, frozen
from tracemine.data.log import Activity, Log
from tracemine.errors import InputError
from tracemine.mining.results import Columns, Tabular
from tracemine.options import whole_number
from tracemine.tracing import Lazy, Shown, Table, Trace
from tracemine.vocabulary import Vocabulary
from tracemine.words import ordered, plural

from .forms import pair_key
from .markings import Marking, Runner
from .net import PetriNet

if TYPE_CHECKING:
    import pandas as pd

Pair = tuple[Activity, Activity]
CHOICE, CAUSES, CAUSED, PARALLEL = SIGNS = ("#", "→", "←", "∥")  # at (a > b) + 2 (b > a)
MAX_MARKINGS = 100_000


class Terminal(Enum):
    """The nodes before a case's first event, and after its last."""

    START = "start"
    END = "end"


START, END = Terminal


class Footprint(Shown, Mapping[Pair, str]):
    """A sign for each pair of activities. Subtract one footprint from another to compare them."""

    def __init__(self, activities: Sequence[Activity], follows: Array) -> None:
        self.activities, self.follows = Vocabulary(activities), frozen(follows)  # [a, b] if a > b
        self.code = self.activities.code

    @classmethod
    def of_log(cls, log: Log) -> "Footprint":
        follows = np.zeros((len(log.activities),) * 2, bool)
        follows[log.codes[log.followed], log.codes[log.followed + 1]] = True
        return cls(log.activities, follows)

    @classmethod
    def of_net(cls, net: PetriNet, max_markings: int) -> "Footprint":
        """Play the net in every way: a > b if b can be the next activity after a."""
        follows, runner = np.zeros((len(net.activities),) * 2, bool), Runner(net)
        led_by = {runner.start.markings[0]: set[int]()}  # the activities that lead to a marking
        enabled = defaultdict[Marking, list[int]](list)
        for marking in (queue := list(led_by)):
            for a, activity in enumerate(net.activities):
                for after in runner.ways([marking], activity):
                    if after not in led_by:
                        queue.append(after)
                    led_by.setdefault(after, set()).add(a)
                    enabled[marking].append(a)
            if len(queue) > max_markings:
                raise InputError(
                    f"This net reaches more than {max_markings:,} markings, as any net does in "
                    "which tokens can pile up. Compare it with a log by token_replay, or allow "
                    "more with max_markings=."
                )
        for marking, activities in enabled.items():
            for a in led_by[marking]:
                follows[a, activities] = True
        return cls(net.activities, follows)

    def __getitem__(self, pair: Any) -> str:
        a, b = (self.code[activity] for activity in pair_key(self.activities, pair))
        return SIGNS[int(self.follows[a, b]) + 2 * int(self.follows[b, a])]

    def __iter__(self) -> Iterator[Pair]:
        return ((a, b) for a in self.activities for b in self.activities)

    def __len__(self) -> int:
        return len(self.activities) ** 2

    def _pairs(self, cells: Array) -> list[Pair]:
        return [(self.activities[a], self.activities[b]) for a, b in np.argwhere(cells).tolist()]

    @cached_property
    def direct(self) -> list[Pair]:
        """The pairs a > b."""
        return self._pairs(self.follows)

    @cached_property
    def causal(self) -> list[Pair]:
        """The pairs a → b."""
        return self._pairs(self.follows & ~self.follows.T)

    @cached_property
    def parallel(self) -> list[Pair]:
        """The pairs a ∥ b, each once."""
        return self._pairs(np.triu(self.follows & self.follows.T))

    def over(self, activities: Sequence[Activity]) -> "Footprint":
        """The footprint on these activities. One that is new here follows nothing."""
        at = [self.code.get(activity, -1) for activity in activities]
        return Footprint(activities, np.pad(self.follows, (0, 1))[np.ix_(at, at)])

    def difference(self, other: Any) -> "Difference":
        """The cells that differ from the footprint of another log or net."""
        return Difference(self, footprint(other))

    __sub__ = difference

    def to_frame(self) -> "pd.DataFrame":
        """The matrix of signs."""
        import pandas as pd

        names = list(self.activities)
        return pd.DataFrame([row[1:] for row in self.preview.rows], names, names)

    @property
    def summary(self) -> str:
        size = plural(len(self.activities), "activity", "activities")
        return f"Footprint of {size}: {len(self.causal):,} →, {len(self.parallel):,} ∥"

    @property
    def preview(self) -> Table:
        names = self.activities
        rows = Lazy(len(names), lambda a: [names[a], *(self[names[a], b] for b in names)])
        return Table(["", *map(str, names)], rows)


class Difference(Tabular, Mapping[Pair, tuple[str, str]]):
    """The cells in which two footprints differ, each with the first's sign and the second's."""

    def __init__(self, first: Footprint, second: Footprint) -> None:
        self.activities = ordered({*first.activities, *second.activities})
        self.first, self.second = first.over(self.activities), second.over(self.activities)
        unlike = self.first.follows != self.second.follows
        pairs = self.first._pairs(unlike | unlike.T)
        self._cells = {pair: (self.first[pair], self.second[pair]) for pair in pairs}

    def __getitem__(self, pair: Any) -> tuple[str, str]:
        return self._cells[pair_key(self.activities, pair)]

    def __iter__(self) -> Iterator[Pair]:
        return iter(self._cells)

    def __len__(self) -> int:
        return len(self._cells)

    @property
    def conformance(self) -> float:
        """The share of the cells that agree."""
        return 1 - len(self) / len(self.first) if self.first else float("nan")

    @property
    def summary(self) -> str:
        cells = plural(len(self.first), "cell")
        return (
            f"The footprints differ in {len(self):,} of {cells}: conformance {self.conformance:.3g}"
        )

    def columns(self) -> Columns:
        pairs = list(self)
        return {
            "row": lambda i: pairs[i][0],
            "column": lambda i: pairs[i][1],
            "first": lambda i: self.first[pairs[i]],
            "second": lambda i: self.second[pairs[i]],
        }


def footprint(source: Any, *, max_markings: int = MAX_MARKINGS) -> Footprint:
    """The footprint of a log, or of everything that a net can do.

    >>> signs = footprint([list("abcd"), list("acbd")])
    >>> signs["a", "b"], signs["b", "c"], signs["a", "d"]
    ('→', '∥', '#')
    """
    source = source.result if isinstance(source, Trace) else source
    if isinstance(source, Footprint):
        return source
    if isinstance(source, PetriNet):
        return Footprint.of_net(source, whole_number("max_markings", max_markings))
    return Footprint.of_log(Log(source))
