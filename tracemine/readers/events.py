"""Event sequences from files: a table, or SPMF's `events|time` lines."""

import re
from typing import Any, Unpack

import numpy as np

from tracemine.data.arrays import Array
from tracemine.data.events import Events
from tracemine.data.items import Item
from tracemine.errors import InputError

from .basket_tables import tell_case_twins
from .spmf import Spmf
from .tables import Reading, TextTable, parse_times, read_table

OPENING = re.compile(r"\d+(\s+\d+)*\s*\|")
LINE = re.compile(r"\d+(\s+\d+)*\s*\|\s*-?\d+")
EVENT_COLUMNS = ["event type", "event id", "event name", "events", "activity", "type"]
TIME_COLUMNS = ["timestamp", "datetime", "date time", "tick"]


def read_events(
    source: Any,
    *,
    event: str | None = None,
    time: str | list[str] | None = None,
    tick: Any = None,
    dayfirst: bool | None = None,
    **options: Unpack[Reading],
) -> Events:
    """The events in a file or a DataFrame, with an event and its time on each row.

    `time` may list several columns, such as a date and a time of day.
    """
    if event is None and time is None and (spmf := Spmf.detect(source, OPENING, options)):
        return _from_spmf(spmf, tick)
    clocks = time if isinstance(time, list) else [time]
    table = read_table(source, expect=[event, *clocks], **options)
    kinds, codes = read_items(table, "event", event, EVENT_COLUMNS)
    return tell_case_twins(Events.from_codes(kinds, codes, read_times(table, time, dayfirst), tick))


def read_items(
    table: TextTable, option: str, name: str | None, usual: list[str]
) -> tuple[tuple[Item, ...], Array]:
    """A column of events or items, encoded. Some of its cells may be blank, but not all."""
    column = table.pick(option, name, usual)
    items, codes = table.encode(column)
    if len(codes) and not items:
        raise InputError(f"Every {column!r} is blank. Set {option}= to the column that has them.")
    return items, codes


def read_times(table: TextTable, time: str | list[str] | None, dayfirst: bool | None) -> Array:
    """The times in one column, or in several that are read as one."""
    if time is None and table.find("date") and table.find("time"):
        time = ["date", "time"]  # the time of day alone would fold all days into one
    if not isinstance(time, list):
        return table.times(table.pick("time", time, [*TIME_COLUMNS, "date"]), dayfirst=dayfirst)
    columns = [table.column(table.pick("time", name), required=True) for name in time]
    texts = map(" ".join, zip(*columns, strict=True))
    return parse_times(texts, dayfirst=dayfirst, where=table.where)


def _from_spmf(spmf: Spmf, tick: Any) -> Events:
    words, times, lengths = [], [], []
    for number, line in spmf.lines.items():
        if not LINE.fullmatch(line):
            raise InputError(
                f"{spmf.where(number)}: expected events and their time, like 1 3|7, "
                f"not {line[:40]!r}."
            )
        happen, _, time = line.partition("|")
        words += happen.split()
        times.append(time)
        lengths.append(len(happen.split()))
    ticks = parse_times(times, where=lambda row: spmf.where(list(spmf.lines)[row]))
    return Events.from_codes(*spmf.encode(words), np.repeat(ticks, lengths), tick)
