"""Event sequences from files: a table, or SPMF's `events|time` lines."""

import re
from typing import Any, Unpack

from tracemine.data.events import Events
from tracemine.errors import InputError

from .doubts import asks
from .grids import Reading, is_frame, read_grid
from .headerless import check_headed
from .spellings import check_items
from .spmf import Spmf, check_format
from .tables import read_table
from .times import Times
from .timing import Timing

LINE = re.compile(r"\d+(\s+\d+)*\s*\|\s*-?\d+")
EVENT_COLUMNS = ["event", "event type", "event id", "event name", "events", "activity", "type"]


@asks
def read_events(
    source: Any,
    *,
    event: str | None = None,
    time: str | list[str] | None = None,
    tick: Any = None,
    header: bool = True,
    dayfirst: bool | None = None,
    time_format: str | None = None,
    missing: str | None = None,
    exact: bool = False,
    **options: Unpack[Reading],
) -> Events:
    """The events in a file or a DataFrame, with an event and its time on each row.

    `time` may list several columns, such as a date and a time of day.
    """
    timing = Timing(time, dayfirst, time_format)
    grid = None if is_frame(source) else read_grid(source, **options)
    if grid and event is None and time is None and check_format(grid, "read_events"):
        return _from_spmf(Spmf.of(grid), tick)
    table = read_table(grid or source, expect=[event, *timing.named], header=header)
    if event is None and not table.find(*EVENT_COLUMNS):
        check_headed(table, None, "event")
    table.missing = missing
    event = table.pick("event", event, EVENT_COLUMNS)
    columns = timing.columns(table, [event], optional=False)
    kinds, codes = table.load(event, *columns).encode(event, "event")
    events = Events.from_codes(kinds, codes, timing.read(table, columns), tick)
    check_items(table.source, kinds, exact)
    events.origin = table.described(f"the events in {event!r}")
    return events


def _from_spmf(spmf: Spmf, tick: Any) -> Events:
    for number, line in (lines := spmf.lines()):
        if not LINE.fullmatch(line):
            raise InputError(
                f"{spmf.grid.where(number)}: expected events and their time, like 1 3|7, "
                f"not {line[:40]!r}."
            )
    rows = [line.replace("|", " ").split() for _, line in lines]  # each ends in its time
    ticks = Times((row[-1] for row in rows), lambda n: spmf.grid.where(lines[n][0]))
    times = ticks.read("number").repeat([len(row) - 1 for row in rows])
    events = Events.from_codes(*spmf.encode([x for row in rows for x in row[:-1]]), times, tick)
    events.origin = "SPMF's events"
    return events
