"""When each row of a table happens: which columns say so, and what they say together."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from tracemine.data.arrays import Array
from tracemine.errors import InputError
from tracemine.words import listing

from .columns import cell_text
from .doubts import Doubt, Way
from .evidence import MOMENT, mostly, named
from .tables import Table
from .times import CLOCK, Times

USUAL = ["time:timestamp", "timestamp", "complete timestamp", "datetime", "time", "tick", "date"]
DAY_NAME = re.compile(r"(?!.*(due|birth|deadline)).*(date|day|datum|fecha).*")
CLOCK_NAME = re.compile(r".*(time|hour|clock|zeit|hora).*")
DATE = re.compile(
    r"(\d+\W+\w+\W+\d+|[^:]*[a-zA-Z]{3}[^:]*\d{4}|\d{8})([ T]00:00(:00)?([-+]\d\d:\d\d)?)?"
)
DAYS = ("day", "date")
NO_DAY = r"(1899-12-3[01]|1900-01-01|1970-01-01)[ T]"  # the date that programs give a time of day
TIME_OF_DAY = re.compile(f"({NO_DAY})?{CLOCK.pattern}")
DIGITS_OF_A_DAY = re.compile(r"\d{1,6}|\d\d?[.,]\d\d?")  # such as 1530 or 15.30
EPOCH, DAY = np.datetime64(0, "us"), np.timedelta64(1, "D")
STEPS_BACK = [
    Way("rows in order, with a new day at each step back", {"time_format": "overnight"}),
    Way("one day, with rows in any order", {"time_format": "clock"}),
]


class Timing(NamedTuple):
    """The time options of a reader."""

    time: Any
    dayfirst: bool | None
    time_format: str | None

    @property
    def named(self) -> list[Any]:
        return self.time if isinstance(self.time, list) else [self.time]

    def columns(self, table: Table, taken: Sequence[str | None], optional: bool) -> list[str]:
        """The column of times, or a column of days and one of times of day. `optional`: or none."""
        if self.time is False and optional:
            return []
        others = [name for name in table.names if name and name not in taken]
        if isinstance(self.time, list):
            return [table.pick("time", name) for name in self.time]
        own = table.find(*USUAL) if self.time is None else table.pick("time", self.time)
        if own is None and optional and not others:
            return []
        if own is None:
            raise _which(table, others, optional)
        pairs = _pairs(table, own, others)
        if len(pairs) == 1 and self.time is None and _is_plainly_one(table, *pairs[0]):
            return pairs[0]
        if self.time is not None:  # then ask only where days that are named would fold into one
            pairs = [
                p for p in pairs if p[1] == own and named(DAY_NAME, p[:1]) and _varies(table, p[0])
            ]
        if pairs and not self.time_format:
            ways = [Way(f"times on the days in {pair[0]!r}", {"time": pair}) for pair in pairs]
            kind = "clock" if mostly(TIME_OF_DAY, table.glimpse(own)) else "number"
            alone = {"time": own} | ({"time_format": kind} if own == pairs[0][1] else {})
            ways.append(Way(f"{own!r} alone", alone))
            raise Doubt(f"In {table.source}, {own!r} may be only part of a time.", ways)
        return [own]

    def read(self, table: Table, columns: Sequence[str], owners: Array | None = None) -> Array:
        """The times of a loaded table, whose rows may each belong to a case or a sequence."""
        table.remarks.append(f"timed by {listing([*map(repr, columns)])}")
        first, last = columns[0], columns[-1]
        owners = np.zeros(len(table), np.intp) if owners is None else owners
        clocks = (mostly(form, table.glimpse(last)) for form in (TIME_OF_DAY, DIGITS_OF_A_DAY))
        if len(columns) == 2 and any(clocks) and not re.search("%[HI]", self.time_format or ""):
            return self._days(table, first, owners) + (_times_of_day(table, last) - EPOCH)
        if len(columns) > 1:
            parts = [table.column(name, required=True).map(cell_text, object) for name in columns]
            return self._parse(map(" ".join, zip(*parts, strict=True)), table.where)
        if (dates := table.dates(first, local=False)) is not None:
            return dates
        times = self._column(table, first)
        if self.time_format in (None, "overnight") and mostly(CLOCK, table.glimpse(first)):
            return self._past_midnight(table, times, owners)
        return times

    def _parse(self, texts: Iterable[str], where: Any) -> Array:
        told = None if self.time_format in ("clock", "overnight") else self.time_format
        return Times(texts, where, self.dayfirst).read(told)

    def _column(self, table: Table, name: str) -> Array:
        values, codes = table.column(name)
        if (codes < 0).any():
            self._parse([""], lambda _: table.where(int(codes.argmin())))  # which is an error
        texts = values[:-1] if table.grid else map(cell_text, values[:-1])
        return self._parse(texts, lambda at: table.where(int((codes == at).argmax())))[codes]

    def _days(self, table: Table, name: str, owners: Array) -> Array:
        """A column of dates, or of days counted 1, 2, 3, ..."""
        if (days := table.dates(name, local=True)) is None:
            days = self._column(table, name)
        if days.dtype.kind == "M":
            return days.astype("datetime64[D]")
        order, back = _steps_back(days, owners)
        if back.any() and days.max() <= 31:
            cause = f"{name!r} steps back, so it may be the day of a month. Write dates in full."
            raise InputError(f"{table.where(int(order[back.argmax() + 1]))}: {cause}")
        return EPOCH + (days - 1) * DAY

    def _past_midnight(self, table: Table, times: Array, owners: Array) -> Array:
        """Times of day that step back are out of order, or else midnight has passed."""
        order, back = _steps_back(times, owners)
        if back.any() and self.time_format is None:
            cause = "the time of day steps back, and no date says whether a day has passed."
            raise Doubt(f"{table.where(int(order[back.argmax() + 1]))}: {cause}", STEPS_BACK)
        nights = np.append(0, np.cumsum(back))[: len(times)]
        firsts = owners[order].searchsorted(owners[order])
        times[order] += (nights - nights[firsts]) * DAY
        return times


def _steps_back(times: Array, owners: Array) -> tuple[Array, Array]:
    """The rows, owner by owner, and whether each but the first is earlier than the one before."""
    order = owners.argsort(kind="stable")
    return order, (times[order][1:] < times[order][:-1]) & (np.diff(owners[order]) == 0)


def _times_of_day(table: Table, name: str) -> Array:
    """A column such as 15:30, 15.30, 1530 or 15, as times on the first day of 1970."""
    values, codes = table.column(name, required=True)
    texts = [re.sub(NO_DAY, "", cell_text(value)) for value in values[:-1]]
    if all(map(DIGITS_OF_A_DAY.fullmatch, texts)):
        parts = [re.split("[.,]", f"{text}.") for text in texts]
        width = max((len(whole) + len(whole) % 2 for whole, *_ in parts), default=0)
        digits = ((whole.zfill(width) + rest).ljust(6, "0") for whole, rest, *_ in parts)
        texts = [f"{x[:2]}:{x[2:4]}:{x[4:]}" for x in digits]
    return Times(texts, lambda at: table.where(int((codes == at).argmax()))).read()[codes]


def _pairs(table: Table, own: str, others: Sequence[str]) -> list[list[str]]:
    """Each [day, time of day] that a column of times may be one half of."""
    if not (others := [name for name in others if name != own]):
        return []
    cells = table.glimpse(own)
    in_digits = own.lower() == "time" and mostly(DIGITS_OF_A_DAY, cells)
    if in_digits or mostly(TIME_OF_DAY, cells):
        dated = [name for name in others if mostly(DATE, table.glimpse(name))]
        counted = [name for name in named(DAY_NAME, others) if _varies(table, name)]
        days = named(DAY_NAME, dated) or counted or ([] if in_digits else dated)
        return [[day, own] for day in days]
    timed = named(CLOCK_NAME, others) if mostly(DATE, cells) else []
    clocks = (x for x in timed if mostly(TIME_OF_DAY, table.glimpse(x) or table.everything(x)))
    return [[own, clock] for clock in clocks]


def _varies(table: Table, name: str) -> bool:
    return any(len(set(cells(name))) > 1 for cells in (table.glimpse, table.everything))


def _is_plainly_one(table: Table, day: str, clock: str) -> bool:
    dated = named(DAY_NAME, [day]) and mostly(DATE, table.glimpse(day))
    return mostly(TIME_OF_DAY, table.glimpse(clock)) and bool(dated or day.lower() in DAYS)


def _which(table: Table, others: Sequence[str], optional: bool) -> Doubt:
    """The question for a table none of whose columns has a usual name for times."""
    likely = [n for n in others if mostly(MOMENT, table.glimpse(n))] or named(CLOCK_NAME, others)
    likely = likely or named(re.compile("e(vent)?id"), others)  # as arules calls its times
    ways = [Way(f"events timed by {name!r}", {"time": name}) for name in likely[: 2 - optional]]
    ways += [Way("rows that are in order", {"time": False})] * optional
    cause = (
        f"Found no obvious time column in {table.source}. Set time= to one of "
        f"{listing(list(map(repr, others)), most=40)}{', or time=False' * optional}."
    )
    return Doubt(cause, ways)
