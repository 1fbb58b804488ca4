"""Event logs from tables, with a row per event, and from XES."""

from collections.abc import Hashable, Iterator, Sequence
from pathlib import Path
from typing import Any, Unpack

import numpy as np

from tracemine.data.arrays import Array
from tracemine.data.items import encode
from tracemine.data.log import Log
from tracemine.errors import InputError
from tracemine.words import listing

from .basket_tables import tell_case_twins
from .events import read_times
from .files import as_path, check_size, opened
from .tables import Reading, TextTable, is_frame, parse_times, read_table, suffix

NAME, TIMESTAMP = "concept:name", "time:timestamp"  # XES's standard keys
CASES = [f"case:{NAME}", "case id", "case"]
ACTIVITIES = [NAME, "activity", "activity name", "task"]
TIMES = [TIMESTAMP, "timestamp", "complete timestamp", "datetime"]
MAX_XES_BYTES = 2_000_000_000  # once unpacked; more than other files, as XES is streamed
CHUNK = 1 << 15


def read_log(
    source: Any,
    *,
    case: Hashable = None,
    activity: Hashable = None,
    time: Any = None,
    dayfirst: bool | None = None,
    **options: Unpack[Reading],
) -> Log:
    """The log in a CSV, TSV, xlsx or XES file, perhaps gzipped, or in a DataFrame.

    `case`, `activity` and `time` name columns, or XES attributes; the standard names need not be
    given. Each case is sorted by time, which a list of columns may hold, such as a date and a time
    of day. With `time=False` its events stay in the order of the file.
    """
    if not is_frame(source) and suffix(source) == ".xes":
        time = TIMESTAMP if time is None else time
        log = _xes_log(as_path(source), case or NAME, activity or NAME, time, dayfirst)
    else:
        clocks = time if isinstance(time, list) else [] if time is False else [time]
        table = read_table(source, expect=[case, activity, *clocks], **options)
        case = table.pick("case", table.find(*CASES) if case is None else case)
        activity = table.pick("activity", table.find(*ACTIVITIES) if activity is None else activity)
        others = [name for name in table.names if name and name not in (case, activity)]
        log = _table_log(table, case, activity, _times(table, others, time, dayfirst))
    return tell_case_twins(log, log.activities)


def _times(table: TextTable, others: list[str], time: Any, dayfirst: bool | None) -> Array | None:
    """The events' times, from among the columns other than the case and the activity."""
    if time is False or (time is None and not others):
        return None
    if time is None and not (time := table.find(*TIMES)) and not table.find("time", "date"):
        raise InputError(
            f"Found no obvious time column in {table.source}. Set time= to one of "
            f"{listing(list(map(repr, others)), most=40)}, or time=False if the rows are in order."
        )
    return read_times(table, time, dayfirst)


def _table_log(table: TextTable, case: str, activity: str, times: Array | None) -> Log:
    ids, owners = table.encode(case, required=True)
    first_rows = np.full(len(ids), len(owners))
    np.minimum.at(first_rows, owners, np.arange(len(owners)))
    order = first_rows.argsort()  # cases in the order in which they first appear
    ids = tuple(map(ids.__getitem__, order.tolist()))
    return Log.from_codes(
        ids, order.argsort()[owners], *table.encode(activity, required=True), times
    )


def _xes_log(path: Path, case: Any, activity: Any, time: Any, dayfirst: bool | None) -> Log:
    case = str(case).removeprefix("case:")  # as it is called in a table made from XES
    ids: list[Hashable] = []
    owners, names, stamps, lines = [], [], [], []
    for trace in _traces(path):
        own = (child.get("value") for child in trace if child.get("key") == case)
        ids.append(next(own, None) or len(ids) + 1)
        if case != NAME and not isinstance(ids[-1], str):
            raise InputError(f"{path.name}, line {trace.sourceline}: this case has no {case!r}.")
        for event in trace.iterchildren("{*}event"):
            name = stamp = ""
            for attribute in event:
                if (key := attribute.get("key")) == activity:
                    name = attribute.get("value", "").strip()
                elif key == time:
                    stamp = attribute.get("value", "")
            if not name:
                keys = listing([repr(a.get("key")) for a in event], most=40)
                raise InputError(
                    f"{path.name}, line {event.sourceline}: this event has no {activity!r}. "
                    f"Set activity= to one of its attributes: {keys}."
                )
            owners.append(len(ids) - 1)
            names.append(name)
            stamps.append(stamp)
            lines.append(event.sourceline)
    times = None
    if time is not False and (time != TIMESTAMP or any(stamps)):
        times = _xes_times(path, stamps, lines, time, dayfirst)
    return Log.from_codes(tuple(ids), np.array(owners, np.intp), *encode(names), times)


def _xes_times(
    path: Path, stamps: list[str], lines: Sequence[int], key: Any, dayfirst: bool | None
) -> Array:
    if "" in stamps:
        raise InputError(
            f"{path.name}, line {lines[stamps.index('')]}: this event has no {key!r}. "
            "With time=False, events stay in the order of the file."
        )
    return parse_times(stamps, dayfirst=dayfirst, where=lambda n: f"{path.name}, line {lines[n]}")


def _traces(path: Path) -> Iterator[Any]:
    """Each <trace> element in turn; only one is held in memory."""
    from lxml import etree

    parser = etree.XMLPullParser(
        tag="{*}trace",
        resolve_entities=False,
        no_network=True,
        load_dtd=False,
        remove_blank_text=True,
        remove_comments=True,
    )
    try:
        with opened(path) as file:
            while chunk := file.read(CHUNK):
                check_size(path, file.tell(), MAX_XES_BYTES)
                parser.feed(chunk)
                for _, trace in parser.read_events():
                    # libxml2 expands entities in attribute values whatever the options say.
                    if trace.getroottree().docinfo.doctype:
                        raise InputError(
                            f"{path.name} has a DOCTYPE, which XES never needs. Remove it."
                        )
                    yield trace
                    trace.clear()
                    while trace.getprevious() is not None:
                        del trace.getparent()[0]
        root = parser.close()
    except etree.XMLSyntaxError as error:
        raise InputError(f"Cannot read {path.name} as XES: {error}.") from None
    if etree.QName(root).localname != "log":
        raise InputError(f"{path.name} is XML but not XES: its outermost element must be <log>.")
