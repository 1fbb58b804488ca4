"""XES, the XML format of event logs, as a table with a row per event."""

from collections.abc import Hashable, Iterator, Sequence
from pathlib import Path
from typing import Any

from tracemine.errors import InputError
from tracemine.words import listing

from .files import check_size, opened
from .tables import Table

NAME, TIMESTAMP, LIFECYCLE = "concept:name", "time:timestamp", "lifecycle:transition"
MAX_XES_BYTES = 2_000_000_000  # once unpacked; more than other files, as XES is streamed
CHUNK = 1 << 15


def read_xes(path: Path, case: Any, activity: Any, time: Any) -> tuple[Table, Sequence[Hashable]]:
    """The events, each with its case's place, and the cases' ids."""
    import pandas as pd

    case = str(case).removeprefix("case:")  # as it is called in a table made from XES
    ids: list[Hashable] = []
    events = []
    for trace in _traces(path):
        own = (child.get("value") for child in trace if child.get("key") == case)
        ids.append(next(own, None) or len(ids) + 1)
        if case != NAME and not isinstance(ids[-1], str):
            raise InputError(f"{path.name}, line {trace.sourceline}: this case has no {case!r}.")
        for event in trace.iterchildren("{*}event"):
            name = stamp = stage = ""
            for attribute in event:
                if (key := attribute.get("key")) == activity:
                    name = attribute.get("value", "")
                elif key == time:
                    stamp = attribute.get("value", "")
                elif key == LIFECYCLE:
                    stage = attribute.get("value", "")
            if not name:
                keys = listing([repr(a.get("key")) for a in event], most=40)
                raise InputError(
                    f"{path.name}, line {event.sourceline}: this event has no {activity!r}. "
                    f"Set activity= to one of its attributes: {keys}."
                )
            events.append((event.sourceline, len(ids) - 1, name, stage, stamp))
    frame = pd.DataFrame(
        events, columns=["line", "case", "activity", LIFECYCLE, time], dtype=object
    )
    untimed = frame["line"][frame[time] == ""]
    if time is False or (time == TIMESTAMP and len(untimed) == len(frame)):
        del frame[time]
    elif len(untimed):
        raise InputError(
            f"{path.name}, line {untimed.iloc[0]}: this event has no {time!r}. "
            "With time=False, events stay in the order of the file."
        )
    return Table.of_frame(frame.set_index("line"), path.name, "line"), tuple(ids)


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
                    _check_strays(path, trace.itersiblings("{*}event", preceding=True))
                    yield trace
                    trace.clear()
                    while trace.getprevious() is not None:
                        del trace.getparent()[0]
        root = parser.close()
    except etree.XMLSyntaxError as error:
        raise InputError(f"Cannot read {path.name} as XES: {error}.") from None
    if (kind := etree.QName(root).localname) == "pnml":
        raise InputError(f"{path.name} is PNML, which holds a Petri net and not an event log.")
    if kind != "log":
        raise InputError(f"{path.name} is XML but not XES: its outermost element must be <log>.")
    _check_strays(path, root.iterchildren("{*}event"))


def _check_strays(path: Path, events: Iterator[Any]) -> None:
    for event in events:
        raise InputError(
            f"{path.name}, line {event.sourceline}: this event lies outside any <trace>, so it "
            "belongs to no case."
        )
