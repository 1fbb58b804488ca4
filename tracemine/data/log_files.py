"""Event logs from tables, with a row per event, and from XES."""

import gzip
import zlib
from collections.abc import Hashable, Iterator, Sequence
from pathlib import Path
from typing import Any, Unpack

import numpy as np

from ..errors import InputError
from ..words import listing
from .arrays import Array
from .cells import Cells
from .files import as_path
from .frames import tell_case_twins
from .items import encode
from .log import Log
from .tables import Reading, TextTable, is_frame, parse_times, read_table, suffix

NAME, TIMESTAMP = "concept:name", "time:timestamp"  # XES's standard keys
CASES = [f"case:{NAME}", "case id", "case"]
ACTIVITIES = [NAME, "activity", "activity name", "task"]
TIMES = [TIMESTAMP, "timestamp", "complete timestamp", "time", "datetime"]


def read_log(
    source: Any,
    *,
    case: Hashable = None,
    activity: Hashable = None,
    time: Hashable = None,
    dayfirst: bool | None = None,
    **options: Unpack[Reading],
) -> Log:
    """The log in a CSV, TSV, xlsx or XES file, perhaps gzipped, or in a DataFrame.

    `case`, `activity` and `time` name columns, or XES attributes; the standard names need not be
    given. Each case is sorted by time. With `time=False` its events stay in the order of the file.
    """
    if is_frame(source):
        log = _frame_log(source, case, activity, time, dayfirst)
    elif suffix(source) == ".xes":
        time = TIMESTAMP if time is None else time
        log = _xes_log(as_path(source), case or NAME, activity or NAME, time, dayfirst)
    else:
        table = read_table(source, expect=[case, activity, time or None], **options)
        case, activity, time = _columns(table, case, activity, time)
        times = table.times(time, dayfirst=dayfirst) if time else None
        log = _table_log(table, case, activity, times)
    return tell_case_twins(log, log.activities)


def _columns(table: TextTable, case: Any, activity: Any, time: Any) -> tuple[str, str, str]:
    """The table's own names for the three columns; "" for the time if there is none."""
    case = table.pick("case", table.find(*CASES) if case is None else case)
    activity = table.pick("activity", table.find(*ACTIVITIES) if activity is None else activity)
    others = [name for name in table.names if name and name not in (case, activity)]
    if time is False or (time is None and not others):
        return case, activity, ""
    if time is None and (time := table.find(*TIMES)) is None:
        raise InputError(
            f"Found no obvious time column in {table.cells.source}. Set time= to one of "
            f"{listing(list(map(repr, others)), most=40)}, or time=False if the rows are in order."
        )
    return case, activity, table.pick("time", time)


def _frame_log(frame: Any, case: Any, activity: Any, time: Any, dayfirst: bool | None) -> Log:
    """Only the columns in use are read, and times that pandas has parsed are not parsed again."""
    if in_index := [name for name in frame.index.names if name is not None and name not in frame]:
        frame = frame.reset_index(in_index)
    names = [str(name).strip() for name in frame.columns]
    header = TextTable(names, Cells.from_rows("the DataFrame", []))
    case, activity, time = _columns(header, case, activity, time)
    times, used = None, [case, activity]
    if time:
        column = frame.iloc[:, names.index(time)]
        if column.dtype.kind == "M" and not column.hasnans:
            times = column.to_numpy("datetime64[us]")
        else:
            used.append(time)
    table = read_table(frame.iloc[:, sorted(set(map(names.index, used)))])
    if time and times is None:
        times = table.times(time, dayfirst=dayfirst)
    return _table_log(table, case, activity, times)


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

    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            parser = etree.iterparse(
                file,
                tag="{*}trace",
                resolve_entities=False,
                no_network=True,
                load_dtd=False,
                remove_blank_text=True,
                remove_comments=True,
            )
            for _, trace in parser:
                # libxml2 expands entities in attribute values whatever the options say.
                if trace.getroottree().docinfo.doctype:
                    raise InputError(
                        f"{path.name} has a DOCTYPE, which XES never needs. Remove it."
                    )
                yield trace
                trace.clear()
                while trace.getprevious() is not None:
                    del trace.getparent()[0]
    except FileNotFoundError:
        raise InputError(f"There is no file {path}. The working folder is {Path.cwd()}.") from None
    except (etree.XMLSyntaxError, OSError, EOFError, zlib.error) as error:
        raise InputError(f"Cannot read {path.name} as XES: {error}.") from None
    if etree.QName(parser.root).localname != "log":
        raise InputError(f"{path.name} is XML but not XES: its outermost element must be <log>.")
