"""Times as people write them: numbers, or dates in any common spelling."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from tracemine.data.arrays import Array
from tracemine.errors import InputError

from .doubts import Doubt, Way
from .grids import cell_text

ANY_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|\.\d+)([eE][-+]?\d+)?")
CLOCK = re.compile(r"\d\d?:\d\d(:\d\d([.,]\d+)?)?( ?[AaPp]\.?[Mm]\.?)?")
ISO = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?( ?(Z|[-+]\d\d(:?\d\d)?))?)?")
SHORT_DATE = re.compile(r"(?<![\d/.:-])(\d\d?)([-/.] ?)(\d\d?)\2(\d{4}|\d\d)(?![\d:])")
PART_DATE = re.compile(r"([0-2]\d|3[01])\.(0[1-9]|1[0-2])|(0[1-9]|1[0-2])\.(19|20)\d\d")
ZONE = re.compile(r":\d\d(?:[.,]\d+)? ?(?:[AP]M )?(?:Z|UTC|GMT|[-+]\d)", re.IGNORECASE)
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
    r"\d{4}": "%Y",
    "|".join(name[:3] + r"\b" for name in MONTHS.split()): "%b",
    "|".join(MONTHS.split()): "%B",
    "|".join(WEEKDAYS.split()): "%A",
    "|".join(name[:3] + r"\b" for name in WEEKDAYS.split()): "%a",
    r"\d\d?(?=.*%[bB])|(?<=%[bB] )\d\d?": "%d",
    r"\d\d": "%y",
}
RESPELT = {r"([ap])\.m\.": r"\1m", r"(?<=[CT][-+])(\d)$": r"0\g<1>00"}  # what strptime cannot say
EPOCHS = {"excel": ("1899-12-30", 86_400_000), "unix": ("1970-01-01", 1000)}  # and ms in a unit
SERIALS = 25_569, 55_000  # a spreadsheet's numbers for the days from 1970 to 2050
RUN_TOGETHER = {8: "%Y%m%d", 12: "%Y%m%d%H%M", 14: "%Y%m%d%H%M%S"}  # by their number of digits
ZEROS = str.maketrans("123456789", "0" * 9)
NOT_FULL = "is not a full date. Write it like 2024-01-31 09:30, or give time_format=."
ORDERS = [Way(f"dates with the {x} first", {"dayfirst": x == "day"}) for x in ("day", "month")]
AS_NUMBERS = Way("plain numbers", {"time_format": "number"})


def parse_times(
    values: Iterable[Any],
    *,
    dayfirst: bool | None = None,
    time_format: str | None = None,
    where: Callable[[int], str] = lambda row: f"Time {row + 1}",
) -> Array:
    """An array of int64, float64 or datetime64[us]; dates with an offset are moved to UTC.

    The values are texts, numbers or date objects. `where` names a value's place in an error.

    >>> parse_times(["3", "1"]).tolist()
    [3, 1]
    >>> parse_times(["1/2/2024 9:30", "13/2/2024"]).astype("datetime64[m]").astype(str).tolist()
    ['2024-02-01T09:30', '2024-02-13T00:00']
    """
    texts = list(values)
    if set(map(type, texts)) != {str}:
        texts = list(map(cell_text, texts))
    times = Times(np.array(texts, object), where, dayfirst)
    if not all(texts):
        raise times.fault(texts.index(""), "the time is missing. Fill it in, or remove the row.")
    if time_format in ("number", *EPOCHS):
        return _counted(times.numbers(), time_format)
    if time_format is not None:
        return times.as_told(time_format)
    numeric = not texts or ANY_NUMBER.fullmatch(texts[0].strip())
    return times.numbers_or_dates() if numeric else times.dates()


class Times:
    """A column of texts on its way to being times."""

    def __init__(self, texts: Array, where: Callable[[int], str], dayfirst: bool | None) -> None:
        self.texts, self.where, self.dayfirst = texts, where, dayfirst

    def fault(self, at: int, problem: str, ways: Sequence[Way] = ()) -> Doubt:
        value = f"{self.texts[at]!r} " if self.texts[at] else ""
        return Doubt(f"{self.where(at)}: {value}{problem}", ways)

    def numbers(self) -> Array:
        texts = self.texts.tolist()
        if "".join(texts).isdecimal() and max(map(len, texts)) < 19:
            return self.texts.astype(np.int64)
        for at, text in enumerate(map(str.strip, texts)):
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
        digits = max(map(len, self.texts[:1000]))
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
        texts, first = self.texts.copy(), self.texts[0].strip()
        dates = np.full(len(texts), "NaT", "datetime64[us]")
        left = np.arange(len(texts))
        while len(left):
            at = int(left[0])
            for odd, usual in [(r"^\s+|\s+$", ""), *RESPELT.items()]:
                if re.search(odd, texts[at], re.IGNORECASE):
                    texts[left] = [re.sub(f"(?i){odd}", usual, text) for text in texts[left]]
            form = self._format(at, texts[at], clock=bool(CLOCK.fullmatch(first)))
            dates[left] = _on_one_day(_read(texts[left], form), form)
            if np.isnat(dates[at]):
                raise self.fault(at, "is no date. Check it, and dayfirst= or time_format=.")
            left = left[np.isnat(dates[left])]
        self._check_whole(zoned=bool(ZONE.search(first)))
        return dates

    def _format(self, at: int, text: str, clock: bool) -> str:
        if ISO.fullmatch(text) and not clock:
            return "ISO8601"
        form = _form(text, "dm" if SHORT_DATE.search(text) and self._day_comes_first() else "md")
        whole = all(re.search(f"%[{codes}]", form) for codes in ("d", "mbB", "Yy"))
        unread = re.search(r"\d|(%\w).*\1|\b(?!GMT|UTC)[A-Z]{3,}\b", form)  # such as the zone EST
        if unread or bool(CLOCK.fullmatch(text)) != clock or not (whole or clock):
            raise self.fault(at, NOT_FULL)
        return form

    def _day_comes_first(self) -> bool:
        """What the first date that can be read only one way says."""
        if self.dayfirst is not None:
            return self.dayfirst
        self._check_year_is_last()
        unsettled = None
        for at, date in enumerate(map(SHORT_DATE.search, self.texts)):
            if date and max(int(date[1]), int(date[3])) > 12:
                self.dayfirst = int(date[1]) > 12
                return self.dayfirst
            if date and unsettled is None and int(date[1]) != int(date[3]):
                unsettled = at
        if unsettled is None:
            return True
        raise self.fault(
            unsettled, "may have the day or the month first, and no other date settles it.", ORDERS
        )

    def _check_year_is_last(self) -> None:
        """24-01-31 may start with the year, and so may 24/01/31 if its end changes the more."""
        dates = list(filter(None, map(SHORT_DATE.search, self.texts[:1000])))
        if dates and all(re.fullmatch(r"\d\d\W\d\d\W\d\d", date[0]) for date in dates):
            firsts, lasts = (len({date[n] for date in dates}) for n in (1, 4))
            if lasts > firsts or dates[0][2] == "-":
                year = Way("dates with the year first", {"time_format": _form(dates[0].string, "")})
                ways = [*ORDERS, year] if firsts > lasts else [year, *ORDERS]
                raise self.fault(0, "may start with the year.", ways)

    def _check_whole(self, zoned: bool) -> None:
        """ISO 8601 also allows a bare year or month, and times with and without an offset."""
        shapes = "\n".join(self.texts).translate(ZEROS).split("\n")
        for shape in dict.fromkeys(shapes):
            if (
                len(shape) < 8
                and not CLOCK.fullmatch(shape.strip())
                and not SHORT_DATE.search(shape)
            ):
                raise self.fault(shapes.index(shape), NOT_FULL)
            if bool(ZONE.search(shape)) != zoned:
                unlike = "is unlike the other times. Give all a UTC offset, or none."
                raise self.fault(shapes.index(shape), unlike)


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
    """The dates in one format, and NaT for the others."""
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
    return dates + (np.datetime64("1970") - np.datetime64("1900-01-01")) if dateless else dates


def _counted(numbers: Array, unit: str) -> Array:
    if unit not in EPOCHS:
        return numbers
    start, milliseconds = EPOCHS[unit]
    return np.datetime64(start, "us") + np.rint(numbers * float(milliseconds)).astype("m8[ms]")
