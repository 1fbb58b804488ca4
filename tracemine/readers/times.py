"""Times as people write them: numbers, or dates in any common spelling."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, repeat
from numbers import Real
from typing import Any

import numpy as np

from tracemine.data.arrays import Array
from tracemine.errors import InputError

from .columns import cell_text
from .doubts import Doubt, Way

ANY_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|\.\d+)([eE][-+]?\d+)?")
CLOCK = re.compile(r"\d\d?:\d\d(:\d\d([.,]\d+)?)?( ?[AaPp]\.?[Mm]\.?)?")
SHORT_DATE = re.compile(r"(?<![\d/.:-])(\d\d?)([-/.] ?)(\d\d?)\2(\d{4}|\d\d)(?![\d:])")
PART_DATE = re.compile(r"([0-2]\d|3[01])\.(0[1-9]|1[0-2])|(0[1-9]|1[0-2])\.(19|20)\d\d")
ZONE = re.compile(r"(?i)(:|\dT(\d{4})?)\d\d([.,]\d+)? ?([AP]M )?(Z|UTC|GMT|[-+]\d)")
MONTHS = "january february march april may june july august september october november december"
WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"

# From a date to its strptime format, each part in turn. The first of the numbers left is the day.
PARTS = {
    r"(:\d\d(?:[.,]\d+)?(?: ?[AP]M)? ?(?:GMT|UTC)? ?)(?:[-+]\d\d:?\d\d|Z)$": r"\1%z",
    r"(?<!\d)\d\d?:\d\d(?=.*[AP]M\b)(?<!:\d\d:\d\d)": "%I:%M",
    r"(?<!\d)\d\d?:\d\d(?!\d)(?<!\d{4}:\d\d)(?<!M:\d\d:\d\d)": "%H:%M",
    r"(?<=%M:)\d\d": "%S",
    r"(?<=%S[.,])\d+": "%f",
    r"(?<![^\d\sMSf])[AP]M\b": "%p",
    r"\d{4}([-/.])\d\d?\1\d\d?": r"%Y\1%m\1%d",
    r"(?<=%m-%d[T ])\d\d$": "%H",
    r"\d{4}": "%Y",
    "|".join(name[:3] + r"\b" for name in MONTHS.split()): "%b",
    "|".join(MONTHS.split()): "%B",
    "|".join(WEEKDAYS.split()): "%A",
    "|".join(name[:3] + r"\b" for name in WEEKDAYS.split()): "%a",
    r"\d\d?(?=.*%[bB])|(?<=%[bB] )\d\d?": "%d",
    r"\d\d": "%y",
}
RESPELT = {  # what strptime cannot say
    r"(?<=-\d{4}):(\d\d)\.(\d\d)$": r" \1:\2",  # as van der Aalst writes
    r"([ap])\.m\.": r"\1m",
    r"(?<= )(\d\d?)(?= ?[AP]M$)": r"\1:00",
    r"^(\d{4})(\d\d)(\d\d)(?=[T ]\d)": r"\1-\2-\3",
    r"(?<=\dT)(\d\d)(\d\d)(\d\d)": r"\1:\2:\3",
    r"(?<=\dT\d\d)(?=Z|[-+]\d)": ":00",
    r"(?<![\d:])00?(?=(:\d\d)+ ?AM)": "12",
    r"(?<=[CT][-+])(\d)$": r"0\g<1>00",
    r"(:\d\d(\.\d+)? ?[-+]\d\d)$": r"\g<1>00",
}
HOUR_AND_REST = re.compile(r"(?!%Y[-/%mdTHMSfz:. ]*$)([^:]*%[HI]):((?:[^%]|%[MSfpz])+)")
EPOCHS = {"excel": ("1899-12-30", 86_400_000), "unix": ("1970-01-01", 1000)}  # and ms in a unit
SERIALS = 25_569, 55_000  # a spreadsheet's numbers for the days from 1970 to 2050
RUN_TOGETHER = {8: "%Y%m%d", 12: "%Y%m%d%H%M", 14: "%Y%m%d%H%M%S"}  # by their number of digits
NO_DATE = np.datetime64("1900-01-01")  # which strptime gives a time of day
NOT_FULL = "is not a full date. Write it like 2024-01-31 09:30, or give time_format=."
ORDERS = [Way(f"dates with the {x} first", {"dayfirst": x == "day"}) for x in ("day", "month")]
AS_NUMBERS = Way("plain numbers", {"time_format": "number"})


def parse_times(
    values: Iterable[Any], where: Callable[[int], str] = lambda row: f"Time {row + 1}"
) -> Array:
    """Texts, numbers or date objects as int64, float64 or datetime64[us], in UTC.

    `where` names a value's place in an error.

    >>> parse_times([20240131, 1]).tolist()
    [20240131, 1]
    >>> parse_times(["1/2/2024 9:30", "13/2/2024"]).astype("datetime64[m]").astype(str).tolist()
    ['2024-02-01T09:30', '2024-02-13T00:00']
    """
    values = list(values)
    return Times((cell_text(value).strip() for value in values), where).read(typed_format(values))


def typed_format(values: Iterable[Any]) -> str | None:
    """Numbers in a program are plain numbers, though in a file 20240131 is a date."""
    return "number" if all(isinstance(value, Real) for value in values) else None


class Times:
    """A column of stripped texts on its way to being times."""

    def __init__(
        self, texts: Iterable[str], where: Callable[[int], str], dayfirst: bool | None = None
    ) -> None:
        self.texts = texts if isinstance(texts, np.ndarray) else np.fromiter(texts, object)
        self.where, self.dayfirst = where, dayfirst

    def read(self, time_format: str | None = None) -> Array:
        if not self.texts.all():
            blank = self.texts.tolist().index("")
            raise self.fault(blank, "the time is missing. Fill it in, or remove the row.")
        if time_format in ("number", *EPOCHS):
            return _counted(self.numbers(), time_format)
        if time_format is not None:
            return self.as_told(time_format)
        numeric = not len(self.texts) or ANY_NUMBER.fullmatch(self.texts[0])
        return self.numbers_or_dates() if numeric else self.dates()

    def fault(self, at: int, problem: str, ways: Sequence[Way] = ()) -> Doubt:
        value = f"{self.texts[at]!r} " if self.texts[at] else ""
        return Doubt(f"{self.where(at)}: {value}{problem}", ways)

    def numbers(self) -> Array:
        texts = self.texts.tolist()
        if "".join(texts).isdecimal() and max(map(len, texts)) < 19:
            return self.texts.astype(np.int64)
        for at, text in enumerate(texts):
            if not ANY_NUMBER.fullmatch(text):
                raise self.fault(at, "is unlike the other times. Use numbers throughout, or dates.")
            if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", text):
                raise self.fault(at, "may hold thousands or decimals. Write it without the comma.")
        numbers = np.array([float(text.replace(",", ".")) for text in texts])
        if (huge := np.abs(numbers) >= 2**63).any():
            raise self.fault(int(huge.argmax()), "is too large for a time. Use a coarser unit.")
        if all(text.strip(" +-").isdecimal() for text in texts):
            return np.array(list(map(int, texts)), np.int64)  # floats would round nanoseconds
        return numbers.astype(np.int64) if (numbers % 1 == 0).all() else numbers

    def numbers_or_dates(self) -> Array:
        """Numbers, unless they are dates with their parts run together, or may be."""
        numbers = self.numbers()
        if not len(numbers):
            return numbers
        if all(map(PART_DATE.fullmatch, self.texts)):
            raise self.fault(0, "may be part of a date. If so, write it in full.", [AS_NUMBERS])
        if SERIALS[0] <= numbers.min() and numbers.max() <= SERIALS[1]:
            serial = Way("a spreadsheet's dates", {"time_format": "excel"})
            raise self.fault(0, "may be a spreadsheet's number for a date.", [serial, AS_NUMBERS])
        digits = max(map(len, self.texts))
        if digits in RUN_TOGETHER and self._share(form := RUN_TOGETHER[digits], digits) > 0.5:
            return self.as_told(form, "is no date, as the others are.", [AS_NUMBERS])
        forms = {6: ["%y%m%d", "%d%m%y"], 7: ["%d%m%Y", "%m%d%Y"], 8: ["%d%m%Y", "%m%d%Y"]}
        if fit := [form for form in forms.get(digits, []) if self._share(form, digits) == 1]:
            ways = [Way(f"dates written {form}", {"time_format": form}) for form in fit]
            raise self.fault(0, "may be a date with its parts run together.", [*ways, AS_NUMBERS])
        return numbers

    def _share(self, form: str, digits: int) -> float:
        """How many of the numbers are dates of this form, in our times."""

        def fit(texts: Array) -> float:
            dates = _read(_padded(texts, form), form)
            return float(((np.datetime64("1900") < dates) & (dates < np.datetime64("2100"))).mean())

        even = min(map(len, self.texts)) >= digits - (form[1] in "dm" and digits != 6)
        return fit(self.texts) if even and fit(self.texts[:20]) > 0.5 else 0

    def as_told(self, form: str, problem: str = "", ways: Sequence[Way] = ()) -> Array:
        try:
            dates = _read(_padded(self.texts, form), form)
        except (ValueError, TypeError, re.error) as error:
            raise InputError(
                f"time_format={form!r} is no format such as '%d.%m.%Y': {error}"
            ) from None
        for at in np.flatnonzero(np.isnat(dates))[:1].tolist():
            raise self.fault(at, problem or f"is not written as time_format={form!r}.", ways)
        return _on_one_day(dates, form)

    def dates(self) -> Array:
        """Each spelling in the column is read in one call, by the format of its first date."""
        dates = np.full(len(self.texts), "NaT", "datetime64[us]")
        left, texts = np.arange(len(dates)), self.texts
        while len(left):
            for odd, usual in RESPELT.items():
                if re.search(odd, texts[0], re.IGNORECASE):
                    texts = np.array([re.sub(f"(?i){odd}", usual, text) for text in texts], object)
            form = self._format(int(left[0]), texts[0])
            dates[left] = found = _on_one_day(_read(texts, form), form)
            if (unread := np.isnat(found))[0]:
                raise self.fault(left[0], "is no date. Check it, and dayfirst= or time_format=.")
            left, texts = left[unread], texts[unread]
        return dates

    def _format(self, at: int, text: str) -> str:
        """The format of a date, which must be whole, and like the column's first."""
        clock, short = bool(CLOCK.fullmatch(self.texts[0])), SHORT_DATE.search(text)
        form = _form(text, "dm" if short and self._day_comes_first(short) else "md")
        whole = all(re.search(f"%[{codes}]", form) for codes in ("d", "mbB", "Yy"))
        unread = re.search(r"\d|(%\w).*\1|%Y.*%y|\b(?!GMT|UTC)[A-Z]{3,}\b", form)  # such as EST
        if unread or bool(CLOCK.fullmatch(text)) != clock or not (whole or clock):
            raise self.fault(at, NOT_FULL)
        if bool(ZONE.search(text)) != bool(ZONE.search(self.texts[0])):
            raise self.fault(at, "is unlike the other times. Give all a UTC offset, or none.")
        return form

    def _day_comes_first(self, like: re.Match[str]) -> bool:
        """What the first date that can be read only one way says."""
        if self.dayfirst is not None:
            return self.dayfirst
        days = self.texts if ":" in like.string[: like.start()] else _halves(self.texts)[0]
        dates = list(filter(None, map(SHORT_DATE.search, dict.fromkeys(days))))
        self._check_year_is_last(dates, like.string)
        for date in (date for date in dates if max(int(date[1]), int(date[3])) > 12):
            self.dayfirst = int(date[1]) > 12
            return self.dayfirst
        for date in (date for date in dates if int(date[1]) != int(date[3])):
            unsettled = "may have the day or the month first, and no other date settles it."
            raise self.fault(days.tolist().index(date.string), unsettled, ORDERS)
        return True

    def _check_year_is_last(self, dates: Sequence[re.Match[str]], example: str) -> None:
        """24-01-31 may start with the year, and so may 24/01/31 if its end changes the more."""
        if dates and all(re.fullmatch(r"\d\d\W\d\d\W\d\d", date[0]) for date in dates):
            firsts, lasts = (len({date[n] for date in dates}) for n in (1, 4))
            if lasts > firsts or dates[0][2] == "-":
                year = Way("dates with the year first", {"time_format": _form(example, "")})
                ways = [*ORDERS, year] if firsts > lasts else [year, *ORDERS]
                raise self.fault(0, "may start with the year.", ways)


def _form(text: str, order: str) -> str:
    """A date's strptime format. Its three numbers start in `order`, or else with the year."""
    form = text.replace("%", "%%")
    if short := SHORT_DATE.search(form):
        codes = order + "yY"[len(short[4]) == 4] if order else "ymd"
        form = form.replace(short[0], short[2].join(f"%{code}" for code in codes), 1)
    for part, code in PARTS.items():
        form = re.sub(part, code, form, count=1, flags=re.IGNORECASE)
    return form


def _read(texts: Array, form: str) -> Array:
    """The dates in one format, and NaT for the others.

    pandas is slow on any but ISO's. So 31/01/2024 15:04 is read as the hour "31/01/2024 15" plus
    the rest "04": a log has few of either.
    """
    import pandas as pd

    if not (halves := HOUR_AND_REST.fullmatch(form)):
        return _to_datetime(texts, form)
    (h, hours), (r, rests) = map(pd.factorize, _halves(texts))
    hour, zero = ("%I:", "12:") if halves[1].endswith("%I") and "%p" in halves[2] else ("%H:", "0:")
    past = _to_datetime(zero + rests, hour + halves[2]) - NO_DATE
    return _to_datetime(hours, halves[1])[h] + past[r]


def _halves(texts: Array) -> tuple[Array, Array]:
    """What comes before each text's first colon, and what after."""
    parts = np.fromiter(chain.from_iterable(map(str.partition, texts, repeat(":"))), object)
    return parts[::3], parts[2::3]


def _to_datetime(texts: Array, form: str) -> Array:
    import pandas as pd

    dates = pd.to_datetime(texts, format=form, utc=True, errors="coerce", cache=False)
    plain = dates.tz_localize(None).as_unit("us").to_numpy(copy=True)
    recent = np.flatnonzero(abs(plain - np.datetime64("now")) < np.timedelta64(1, "D"))
    plain[recent[np.isin(texts[recent], ["now", "today"])]] = "NaT"  # words that pandas reads
    return plain


def _padded(texts: Array, form: str) -> Array:
    """A spreadsheet drops the first 0 of 01022024."""
    if form not in ("%d%m%Y", "%m%d%Y"):
        return texts
    return np.array([text.zfill(8) for text in texts], object)


def _on_one_day(dates: Array, form: str) -> Array:
    """Times of day fall on the first day of 1970."""
    dateless = form.startswith(("%H", "%I")) and not re.search("%[dj]", form)
    return dates + (np.datetime64("1970") - NO_DATE) if dateless else dates


def _counted(numbers: Array, unit: str) -> Array:
    if unit not in EPOCHS:
        return numbers
    start, milliseconds = EPOCHS[unit]
    return np.datetime64(start, "us") + np.rint(numbers * float(milliseconds)).astype("m8[ms]")
