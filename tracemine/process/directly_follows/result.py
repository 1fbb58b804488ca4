"""The result of `directly_follows`."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from tracemine.data.arrays import Array
from tracemine.data.log import Log
from tracemine.options import fraction
from tracemine.process.footprint import Pair
from tracemine.process.forms import pair_key
from tracemine.tracing import Lazy, Shown, Table
from tracemine.words import plural, spell

if TYPE_CHECKING:
    import pandas as pd

MEASURES = ("mean", "median", "total")
UNITS = {"d": 86_400, "h": 3_600, "min": 60, "s": 1}


class Detail(NamedTuple):
    """The shares of the activities and of the paths to draw. None is as many as read well."""

    activities: float | None
    paths: float | None

    @classmethod
    def of(cls, *shares: float | None) -> "Detail":
        named = zip(cls._fields, shares, strict=True)
        return cls(*(x if x is None else fraction(name, x, zero=True) for name, x in named))


class DirectlyFollowsGraph(Shown, Mapping[Pair, int]):
    """A mapping of each arc (a, b) to how often b directly follows a, the commonest first."""

    def __init__(
        self,
        log: Log,
        arcs: Mapping[Pair, Array],
        waits: Mapping[Pair, Array],
        measures: Mapping[Pair, Mapping[str, float]],
        by: str,
        bottleneck: Pair | None,
        detail: Detail,
    ) -> None:
        self.log, self.pairs = log, list(arcs)
        self.events = arcs  # the events from which each arc is taken
        self.waits = waits  # beside those: in seconds, or in the log's own unit
        self.measures, self.by = measures, by  # like `waits`, empty if the log has no times
        self.bottleneck, self.detail = bottleneck, detail

    @property
    def timed(self) -> bool:
        return bool(self.waits)

    @property
    def dated(self) -> bool:
        return self.log.times is not None and self.log.times.dtype.kind == "M"

    @cached_property
    def total_wait(self) -> float:
        return sum(measures["total"] for measures in self.measures.values())

    def duration(self, wait: float) -> str:
        """A wait in the largest unit that suits it."""
        if not self.dated:
            return spell(float(wait) if wait < 1 else round(float(wait), 2))
        unit = next((unit for unit, seconds in UNITS.items() if wait >= seconds), "s")
        amount = wait / UNITS[unit]
        return f"{amount:,.0f} {unit}" if amount >= 100 else f"{amount:.3g} {unit}"

    def wait(self, arc: Pair, measure: str) -> str:
        return self.duration(self.measures[arc][measure])

    def __getitem__(self, pair: Any) -> int:
        return len(self.events[pair_key(self.log.activities, pair)])

    def __iter__(self) -> Iterator[Pair]:
        return iter(self.pairs)

    def __len__(self) -> int:
        return len(self.pairs)

    __hash__ = object.__hash__  # a Mapping has none, and views keep a layout for each graph

    def to_frame(self) -> "pd.DataFrame":
        """A row per arc. Waits between dates are Timedeltas."""
        import pandas as pd

        frame = pd.DataFrame(self.pairs, columns=["source", "target"])
        frame["count"] = np.array(list(self.values()), np.int64)
        for name in MEASURES if self.timed else ():
            waits = np.array([self.measures[arc][name] for arc in self])
            micros = np.round(waits * 1e6)  # nanoseconds would overflow at 292 years in total
            frame[name] = micros.astype("timedelta64[us]") if self.dated else waits
        return frame

    @property
    def summary(self) -> str:
        nodes = plural(len(self.log.activities), "activity", "activities")
        size = f"{plural(len(self), 'arc')} among {nodes}"
        if not (pair := self.bottleneck):
            return size
        wait = self.wait(pair, self.by)
        return f"{size}: the bottleneck is {pair[0]} → {pair[1]}, with a {self.by} wait of {wait}"

    @property
    def preview(self) -> Table:
        names = MEASURES if self.timed else ()

        def row(n: int) -> list[Any]:
            arc = self.pairs[n]
            return [*arc, self[arc], *(self.wait(arc, name) for name in names)]

        return Table(["source", "target", "count", *names], Lazy(len(self), row))
