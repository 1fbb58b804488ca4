"""The result of `directly_follows`, and the arithmetic behind it."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from tracemine.data.arrays import Array, offsets
from tracemine.data.log import Log
from tracemine.process.footprint import Pair
from tracemine.tracing import Lazy, Shown, Table
from tracemine.words import plural, spell

if TYPE_CHECKING:
    import pandas as pd

MEASURES = ("mean", "median", "total")
UNITS = {"d": 86_400, "h": 3_600, "min": 60, "s": 1}


class Flow(Shown, Mapping[Pair, int]):
    """A mapping of each arc (a, b) to how often b directly follows a, the commonest first."""

    def __init__(self, log: Log, by: str) -> None:
        self.log, self.by, names = log, by, log.activities
        keys = log.codes[log.followed].astype(np.int64) * len(names) + log.codes[log.followed + 1]
        keys, arcs, counts = np.unique(keys, return_inverse=True, return_counts=True)
        order = np.argsort(-counts, kind="stable")
        self.pairs = [(names[k // len(names)], names[k % len(names)]) for k in keys[order].tolist()]
        self.places = {pair: arc for arc, pair in enumerate(self.pairs)}
        self.counts = counts[order]
        self.arcs = order.argsort()[arcs]  # the arc that each of `log.followed` takes
        self.timed = log.times is not None and bool(self.pairs)
        self.dated = log.times is not None and log.times.dtype.kind == "M"

    @cached_property
    def waits(self) -> Array:
        """The time from each followed event to the next: in seconds, or in the log's own unit."""
        log: Any = self.log
        gaps = log.times[log.followed + 1] - log.times[log.followed]
        return gaps / (np.timedelta64(1, "s") if self.dated else 1)

    @cached_property
    def measures(self) -> dict[str, Array]:
        """The mean, median and total wait of each arc; nothing if the log has no times."""
        if not self.timed:
            return {}
        waits, starts = self.waits[np.lexsort((self.waits, self.arcs))], offsets(self.counts)[:-1]
        total = np.add.reduceat(waits, starts)
        median = (waits[starts + (self.counts - 1) // 2] + waits[starts + self.counts // 2]) / 2
        return {"mean": total / self.counts, "median": median, "total": total}

    @property
    def bottleneck(self) -> Pair | None:
        """The arc with the longest wait; of several, the commonest. None without times."""
        return self.pairs[self.measures[self.by].argmax()] if self.timed else None

    def duration(self, wait: float) -> str:
        """A wait in the largest unit that suits it."""
        if not self.dated:
            return spell(float(wait) if wait < 1 else round(float(wait), 2))
        unit = next((unit for unit, seconds in UNITS.items() if wait >= seconds), "s")
        amount = wait / UNITS[unit]
        return f"{amount:,.0f} {unit}" if amount >= 100 else f"{amount:.3g} {unit}"

    def wait(self, arc: int, measure: str) -> str:
        return self.duration(self.measures[measure][arc])

    def __getitem__(self, pair: Any) -> int:
        return int(self.counts[self.places[tuple(pair)]])

    def __iter__(self) -> Iterator[Pair]:
        return iter(self.pairs)

    def __len__(self) -> int:
        return len(self.pairs)

    __hash__ = object.__hash__  # a Mapping has none, and views keep a layout for each graph

    def to_frame(self) -> "pd.DataFrame":
        """A row per arc. Waits between dates are Timedeltas."""
        import pandas as pd

        frame = pd.DataFrame(self.pairs, columns=["source", "target"]).assign(count=self.counts)
        for name, waits in self.measures.items():
            micros = np.round(waits * 1e6)  # nanoseconds would overflow at 292 years in total
            frame[name] = micros.astype("timedelta64[us]") if self.dated else waits
        return frame

    @property
    def summary(self) -> str:
        nodes = plural(len(self.log.activities), "activity", "activities")
        size = f"{plural(len(self), 'arc')} among {nodes}"
        if not (pair := self.bottleneck):
            return size
        wait = self.wait(self.places[pair], self.by)
        return f"{size}: the bottleneck is {pair[0]} → {pair[1]}, with a {self.by} wait of {wait}"

    @property
    def preview(self) -> Table:
        def row(arc: int) -> list[Any]:
            waits = (self.wait(arc, measure) for measure in self.measures)
            return [*self.pairs[arc], int(self.counts[arc]), *waits]

        return Table(["source", "target", "count", *self.measures], Lazy(len(self), row))
