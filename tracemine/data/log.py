"""An event log: cases, each a sequence of activities."""

import re
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from tracemine import readers
from tracemine.errors import InputError
from tracemine.tracing import Lazy, Shown, Table
from tracemine.vocabulary import Vocabulary
from tracemine.words import plural

from . import log_filters as filters
from .arrays import Array, frozen, offsets
from .items import described, encode
from .lines import Notation, Reader, Word, by_id, number, written
from .rows import RowKind, flatten
from .short_names import Activities, KeyedTable, abbreviator

if TYPE_CHECKING:
    import pandas as pd

Activity = Hashable

CASES = RowKind(
    "case",
    "[['a', 'b'], ['a']]",
    "read_log",
    "a list of activities, in order",
    refused=(set, frozenset),
    records="Log.from_rows takes (case, activity) rows. If each is a case, write them as lists.",
)


class Variant(NamedTuple):
    """A sequence of activities, and the places of the cases that follow it."""

    activities: tuple[Activity, ...]
    cases: Sequence[int]


class Log(Shown, Sequence[tuple[Activity, ...]]):
    """Cases, from sequences of activities, a {case: activities} mapping or a DataFrame of events.

    A DataFrame takes the options of `read_log`.

    >>> log = Log([["order", "pay", "ship"], ["order", "cancel"], ["order", "pay", "ship"]])
    >>> log.summary, log.variants[0].activities
    ('3 cases, 8 events, 4 activities, 2 variants', ('order', 'pay', 'ship'))
    """

    activities: Vocabulary  # in natural order
    ids: Sequence[Hashable]  # of the cases
    codes: Array  # case c is codes[starts[c]:starts[c + 1]], in the order of time
    starts: Array
    times: Array | None  # numbers or datetime64, beside the codes
    rows: Array  # each event's place among the rows that it came from
    origin = ""  # how a reader took its file

    def __new__(cls, cases: Any = (), **columns: Any) -> Self:
        if hasattr(cases, "columns"):
            return readers.read_log(cases, **columns)
        if columns:
            raise InputError("Columns can be named only for a DataFrame, or in read_log.")
        if isinstance(cases, cls):
            return cases
        ids, rows = CASES.named(cases)
        activities, owners, codes = flatten(CASES.checked(rows))
        return cls.from_codes(tuple(ids), owners, activities, codes)

    @classmethod
    def from_codes(
        cls,
        ids: Sequence[Hashable],
        owners: Array,
        activities: Sequence[Activity],
        codes: Array,
        times: Array | None = None,
    ) -> Self:
        """The log in which row r is activities[codes[r]] in case owners[r]; -1 is no event."""
        rows = np.flatnonzero(codes >= 0)
        owners = owners[rows]
        order = owners.argsort(kind="stable")  # stable, so that equal times keep their order
        if times is not None:
            moments, same_case = times[rows[order]], np.diff(owners[order]) == 0
            if (same_case & (moments[1:] < moments[:-1])).any():
                order = np.lexsort((times[rows], owners))
        log = object.__new__(cls)
        log.ids, log.activities = ids, Activities(activities)
        log.rows, log.codes = frozen(order), frozen(codes[rows[order]].astype(np.int32))
        log.times = None if times is None else frozen(times[rows[order]])
        log.starts = frozen(offsets(np.bincount(owners, minlength=len(ids))))
        return log

    @classmethod
    def from_rows(cls, rows: Iterable[Sequence[Any]]) -> "Log":
        """From (case, activity) or (case, activity, time) rows, with the cases interleaved."""
        import pandas as pd

        rows = list(rows)
        widths = {len(row) if isinstance(row, Sequence) else 0 for row in rows} or {2}
        if widths not in ({2}, {3}) or any(isinstance(row, str) for row in rows):
            raise InputError("Every row must be (case, activity), or (case, activity, time).")
        frame = pd.DataFrame(rows, columns=["case", "activity", "time"][: widths.pop()])
        log = cls(frame, time_format=readers.typed_format(frame.get("time", ())))
        log.origin = ""
        return log

    @classmethod
    def from_text(cls, text: str, like: "Log | None" = None) -> "Log":
        """A case a line, with spaces, commas or arrows between its activities.

        Every event may carry a time, as in `order@0 pay@3`. `10 × a b` is ten such cases.
        `like` has names to expect.
        """
        reader = Reader(like.activities if like else (), Notation(arrows=True, times=True))
        cases = by_id([case for line in reader.lines(text) for case in line.repeated()])
        events = [(case, *word) for case, words in cases.items() for word in words]
        timed = [time is not None for _, _, time in events]
        if any(timed) and not all(timed):
            raise InputError("Give every event a time, as in order@0 pay@3, or give none.")
        if any(timed):
            owners = np.repeat(np.arange(len(cases)), [len(words) for words in cases.values()])
            _, names, times = zip(*events, strict=True)
            values = (float(x) if re.fullmatch(r"-?\d+\.\d*", x) else number(x) for x in times)
            return cls.from_codes(tuple(cases), owners, *encode(names), readers.parse_times(values))
        return cls({case: [word.item for word in words] for case, words in cases.items()})

    def to_text(self) -> str:
        """The cases as `from_text` reads them."""
        times = [None] * len(self.codes) if self.times is None else map(str, self.times)
        words = list(map(Word, map(self.activities.__getitem__, self.codes.tolist()), times))
        cases = (words[start:stop] for start, stop in pairwise(self.starts.tolist()))
        return written(cases, self.activities, self.ids)

    def to_frame(self) -> "pd.DataFrame":
        """A row per event, case by case."""
        import pandas as pd

        columns: dict[str, Any] = {
            "case": [self.ids[c] for c in self.owners.tolist()],
            "activity": [self.activities[code] for code in self.codes.tolist()],
        }
        return pd.DataFrame(columns if self.times is None else columns | {"time": self.times})

    def filter(
        self,
        *,
        activities: Any = None,
        without: Any = None,
        start: Any = None,
        end: Any = None,
        variants: float | None = None,
    ) -> "Log":
        """A smaller log, with the same ids and times. The filters apply in this order.

        `activities` keeps the events of those named, or of so many of the commonest, and `without`
        drops those named. `start` and `end` keep the cases that begin or finish with one of those
        named. `variants` keeps so many of the commonest, or as few as hold a share of the cases.

        >>> Log(map(list, ["abc", "ac", "abc", "ab"])).filter(end="c", variants=1).ids
        (1, 3)
        """
        log = self
        if activities is not None or without is not None:
            log = log._with(filters.of_activities(self, activities, without))
        if start is not None:
            log = log._with(filters.ending(log, filters.named(self, "start", start), at=0))
        if end is not None:
            log = log._with(filters.ending(log, filters.named(self, "end", end), at=-1))
        return log if variants is None else log._with(filters.of_variants(log, variants))

    def _with(self, kept: filters.Kept) -> "Log":
        events = kept.events[self.rows[kept.events].argsort()]  # as the rows came
        used, codes = np.unique(self.codes[events], return_inverse=True)
        return self.from_codes(
            tuple(self.ids[c] for c in kept.cases.tolist()),
            kept.cases.searchsorted(self.owners[events]),
            [self.activities[code] for code in used.tolist()],
            codes,
            None if self.times is None else self.times[events],
        )

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, index: Any) -> Any:
        return Lazy(len(self), self._case)[index]

    def _case(self, c: int) -> tuple[Activity, ...]:
        return tuple(self._names.take(self.codes[self.starts[c] : self.starts[c + 1]]).tolist())

    @cached_property
    def _names(self) -> Array:
        return np.fromiter(self.activities, object)

    @cached_property
    def owners(self) -> Array:
        """The place of the case that each event belongs to."""
        return frozen(np.repeat(np.arange(len(self)), np.diff(self.starts)))

    @cached_property
    def followed(self) -> Array:
        """The events that another event follows in the same case."""
        return frozen(np.flatnonzero(self.owners[1:] == self.owners[:-1]))

    @cached_property
    def frequencies(self) -> dict[Activity, int]:
        """Each activity's number of events."""
        counts = np.bincount(self.codes, minlength=len(self.activities)).tolist()
        return dict(zip(self.activities, counts, strict=True))

    @property
    def commonest(self) -> list[Activity]:
        """The activities, by falling frequency."""
        return sorted(self.activities, key=self.frequencies.__getitem__, reverse=True)

    @property
    def firsts(self) -> frozenset[Activity]:
        """The activities with which a case starts."""
        return self._among(self.starts[:-1][np.diff(self.starts) > 0])

    @property
    def lasts(self) -> frozenset[Activity]:
        return self._among(self.starts[1:][np.diff(self.starts) > 0] - 1)

    def _among(self, events: Array) -> frozenset[Activity]:
        return frozenset(self.activities[code] for code in np.unique(self.codes[events]).tolist())

    @cached_property
    def variants(self) -> tuple[Variant, ...]:
        """The distinct sequences of activities, the commonest first."""
        raw, cases = self.codes.tobytes(), dict[bytes, list[int]]()
        for c, (start, stop) in enumerate(pairwise((self.starts * self.codes.itemsize).tolist())):
            cases.setdefault(raw[start:stop], []).append(c)
        groups = sorted(cases.values(), key=len, reverse=True)
        return tuple(Variant(self._case(group[0]), tuple(group)) for group in groups)

    @property
    def summary(self) -> str:
        size = (
            f"{plural(len(self), 'case')}, {plural(len(self.codes), 'event')}, "
            f"{plural(len(self.activities), 'activity', 'activities')}, "
            f"{plural(len(self.variants), 'variant')}"
        )
        return described(size, [], self.origin)

    @property
    def preview(self) -> Table:
        def row(v: int) -> tuple[int, str]:
            return len(self.variants[v].cases), spell_case(short(self.variants[v].activities))

        short = abbreviator(self.activities)
        return KeyedTable.of(self.activities, ["cases", "variant"], Lazy(len(self.variants), row))


def spell_case(activities: Sequence[Activity], room: int = 70) -> str:
    """A case or variant, cut to about this many characters.

    >>> spell_case("ABC"), spell_case(["register", "check", "pay"], room=12)
    ('⟨A, B, C⟩', '⟨register, … +2⟩')
    """
    names, used = list[str](), 0
    for name in map(str, activities):
        if (used := used + len(name) + 2) > room and names:
            names.append(f"… +{len(activities) - len(names):,}")
            break
        names.append(name)
    return f"⟨{', '.join(names)}⟩"
