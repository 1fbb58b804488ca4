"""Sequence databases from files: a table, or SPMF's lines with -1 and -2."""

import re
from typing import Any, Unpack

import numpy as np

from tracemine.data.sequences import Sequences
from tracemine.errors import InputError

from .basket_tables import tell_case_twins
from .events import read_items, read_times
from .spmf import Spmf
from .tables import Reading, read_table

OPENING = re.compile(r"(<\d+>\s+)?(\d+\s+)*-[12](\s|$)")
LINE = re.compile(r"(?:(?:\d+|-1)\s+)*(?:-1|-2)")
ID_COLUMNS = ["sequence", "sequence id", "sid", "customer", "customer id", "user", "user id"]
ITEM_COLUMNS = ["items", "product", "event", "page"]


def read_sequences(
    source: Any,
    *,
    id: str | None = None,
    time: str | list[str] | None = None,
    item: str | None = None,
    dayfirst: bool | None = None,
    **options: Unpack[Reading],
) -> Sequences:
    """The sequences in a file or a DataFrame, with an id, a time and an item on each row.

    The items with the same id and time make one element.
    """
    if id is time is item is None and (spmf := Spmf.detect(source, OPENING, options)):
        return _from_spmf(spmf)
    clocks = time if isinstance(time, list) else [time]
    table = read_table(source, expect=[id, item, *clocks], **options)
    ids, owners = table.encode(table.pick("id", id, ID_COLUMNS), required=True)
    items, codes = read_items(table, "item", item, ITEM_COLUMNS)
    times = read_times(table, time, dayfirst)
    return tell_case_twins(Sequences.from_codes(items, owners, times, codes, ids))


def _from_spmf(spmf: Spmf) -> Sequences:
    words, lengths = [], []
    for number, line in spmf.lines.items():
        if not LINE.fullmatch(line):
            raise InputError(
                f"{spmf.where(number)}: expected items with -1 after each element and -2 at the "
                f"end, like 1 3 -1 2 -1 -2, not {line[:40]!r}."
            )
        words += (cells := line.split())
        lengths.append(len(cells))
    items, codes = spmf._replace(names=spmf.names | {"-1": "", "-2": ""}).encode(words)
    owners = np.repeat(np.arange(len(lengths)), lengths)
    return Sequences.from_codes(
        items, owners, np.cumsum(codes < 0), codes, range(1, len(lengths) + 1)
    )
