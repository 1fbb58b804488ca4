"""Times as people write them: numbers, or dates in any common spelling."""

import re
import warnings
from collections.abc import Callable, Iterable
from functools import cache
from itertools import chain
from typing import Any

import numpy as np

from tracemine.data.arrays import Array
from tracemine.errors import InputError

from .cells import cell_text

Complaint = Callable[[int, str], InputError]

PART_DATE = re.compile(r"([0-2]\d|3[01])\.(0[1-9]|1[0-2])|(0[1-9]|1[0-2])\.(19|20)\d\d")
NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|\.\d+)([eE][-+]?\d+)?")
SHORT_DATE = re.compile(  # perhaps after a weekday or a time of day
    r"(?:(?!\d{4})\S+ ){0,2}?(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d)(?!\d),?"
)
CLOCK = re.compile(r"\d\d?:\d\d(:\d\d([.,]\d+)?)?( ?[AaPp][Mm])?")
OFFSET = re.compile(r":\d\d(?:[.,]\d+)? ?(?:[AP]M )?(?:Z|UTC|GMT|[-+]\d)")
DAY_IN_THE_MIDDLE = re.compile(r"\d{4}[-/.](1[3-9]|[23]\d)")
TIDYING = [  # what pandas misreads, and a spelling that it does not
    (re.compile(r"(?<=[\d ])a\.?m\b\.?", re.IGNORECASE), "AM"),
    (re.compile(r"(?<=[\d ])p\.?m\b\.?", re.IGNORECASE), "PM"),
    (re.compile(r"(?<=:\d\d),(?=\d)"), "."),
    (re.compile(r"(GMT|UTC) ?(?=[-+]\d)"), ""),  # GMT+1 would be an hour behind, as in POSIX
]
UNGUESSED = ("%d/%b/%Y:%H:%M:%S %z", "%d-%b-%y %H:%M:%S", "%d-%b-%y %H:%M")  # web logs, Excel
SPELLINGS = 20  # formats tried on a whole column, before its other cells are read one by one


def parse_times(
    values: Iterable[Any],
    *,
    dayfirst: bool | None = None,
    where: Callable[[int], str] = lambda row: f"Time {row + 1}",
) -> Array:
    """An array of int64, float64 or datetime64[us]; dates with an offset are moved to UTC.

    The values are texts, numbers or date objects. `where` names a value's place in an error.

    >>> parse_times(["3", "1"]).tolist()
    [3, 1]
    >>> parse_times(["1/2/2024 9:30", "13/2/2024"]).astype("datetime64[m]").astype(str).tolist()
    ['2024-02-01T09:30', '2024-02-13T00:00']
    """
    seen: dict[Any, int] = {}
    codes = np.array([seen.setdefault(value, len(seen)) for value in values], np.intp)
    texts = [cell_text(value).strip() for value in seen]

    def complain(at: int, problem: str) -> InputError:
        value = f"{texts[at]!r} " if texts[at] else ""
        return InputError(f"{where(int(np.argmax(codes == at)))}: {value}{problem}")

    if "" in texts:
        raise complain(texts.index(""), "the time is missing. Fill it in, or remove the row.")
    numeric = [NUMBER.fullmatch(text) is not None for text in texts]
    if all(numeric):
        return _numbers(texts, complain)[codes]
    if any(numeric):
        raise complain(
            _odd_one(numeric), "is unlike the other times. Use numbers throughout, or dates."
        )
    return _dates(_year_first(texts, dayfirst, complain), complain)[codes]


def _odd_one(kinds: list[bool]) -> int:
    """The first of the rarer kind."""
    return kinds.index(2 * sum(kinds) < len(kinds))


def _numbers(texts: list[str], complain: Complaint) -> Array:
    for at, text in enumerate(texts):
        if "," in text and re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", text):
            raise complain(at, "may hold thousands or decimals. Write it without the comma.")
    if texts and all(map(PART_DATE.fullmatch, texts)):
        raise complain(0, "may be part of a date. Write it in full or, if a number, add a 0.")
    numbers = np.array([float(text.replace(",", ".")) for text in texts])
    if (huge := np.abs(numbers) >= 2**63).any():
        raise complain(int(huge.argmax()), "is too large for a time. Use a coarser unit.")
    if all(text.lstrip("+-").isdigit() for text in texts):
        return np.array(list(map(int, texts)), np.int64)  # floats would round nanoseconds
    return numbers.astype(np.int64) if (numbers % 1 == 0).all() else numbers


def _year_first(texts: list[str], dayfirst: bool | None, complain: Complaint) -> list[str]:
    """The texts with 31/1/24 as 2024-01-31, and a bare 9:30 on the first day of 1970."""
    if all(map(CLOCK.fullmatch, texts)):
        return [f"1970-01-01 {text}" for text in texts]
    dates = {at: date for at, date in enumerate(map(SHORT_DATE.match, texts)) if date}
    if dayfirst is None:
        dayfirst = _day_comes_first(dates, complain)

    @cache
    def iso(first: str, second: str, year: str) -> str:
        day, month = (first, second) if dayfirst else (second, first)
        century = "" if len(year) == 4 else "20" if year < "69" else "19"  # as strptime does
        return f"{century}{year}-{month:0>2}-{day:0>2}"

    texts = texts.copy()
    for at, date in dates.items():
        texts[at] = texts[at][: date.start(1)] + iso(*date.groups()) + texts[at][date.end() :]
        if int(date[2 if dayfirst else 1]) > 12:
            order = "day" if dayfirst else "month"
            raise complain(at, f"is no date if the {order} comes first. Check dayfirst=.")
    return texts


def _day_comes_first(dates: dict[int, re.Match[str]], complain: Complaint) -> bool:
    """What the first date that can be read only one way says."""
    for at, date in dates.items():
        if re.fullmatch(r"\d\d-\d\d-\d\d", date[0]):
            raise complain(
                at,
                "may start with the year. If so, write it in full; if not, add dayfirst=True or "
                "dayfirst=False to the call.",
            )
        if max(int(date[1]), int(date[2])) > 12:
            return int(date[1]) > 12
    for at, date in dates.items():
        if int(date[1]) != int(date[2]):
            raise complain(
                at,
                "may have the day or the month first, and no other date settles it. "
                "Add dayfirst=True or dayfirst=False to the call.",
            )
    return True


def _is_general(spelling: str) -> bool:
    """Whether a guess understood every word. One it takes literally, such as pm, is then lost."""
    return not re.search(r"(?<!%)[^\W_T]", spelling)


def _dates(texts: list[str], complain: Complaint) -> Array:
    import pandas as pd
    from pandas.tseries.api import guess_datetime_format

    column = np.array(texts, object)
    times = np.full(len(texts), "NaT", "datetime64[us]")
    # pandas reads "now" and "May" as dates, and puts "9:30" on today's
    left = np.flatnonzero([len(text) > 5 and not CLOCK.fullmatch(text) for text in texts])
    tried: list[str] = []
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # advice on formats
        while len(left) and "mixed" not in tried:
            some = column[left[:: len(left) // 7 + 1]] if len(tried) < SPELLINGS else ()
            guesses = (
                guess for guess in map(guess_datetime_format, some) if guess and _is_general(guess)
            )
            spellings = chain(["ISO8601"], guesses, UNGUESSED, ["mixed"])
            tried.append(next(spelling for spelling in spellings if spelling not in tried))
            read = pd.to_datetime(column[left], format=tried[-1], utc=True, errors="coerce")
            times[left] = read.tz_localize(None).as_unit("us").to_numpy()
            left = left[read.isna()]
            left = left[[not DAY_IN_THE_MIDDLE.match(text) for text in column[left]]]
            for untidy, tidy in TIDYING if len(tried) == 1 else ():
                column[left] = [untidy.sub(tidy, text) for text in column[left]]
    zoned = [OFFSET.search(text) is not None for text in texts]
    if (unread := ~(times >= np.datetime64("1000"))).any():  # pandas puts "March 5" in the year 1
        raise complain(int(unread.argmax()), "is not a full date. Write it like 2024-01-31 09:30.")
    if any(zoned) and not all(zoned):
        raise complain(
            _odd_one(zoned), "is unlike the other times. Give all a UTC offset, or none."
        )
    return times
