"""Sequence databases from files: a table, a sequence a line, or SPMF's and SPADE's formats."""

import re
from typing import Any, Unpack

import numpy as np

from tracemine.data.items import encode
from tracemine.data.sequence_notation import PATH
from tracemine.data.sequences import Sequences
from tracemine.errors import InputError

from .doubts import Doubt, Way, asks
from .evidence import ITEM_NAME, OWNER_NAME, list_mark, repeats
from .grids import Grid, Reading, is_frame, read_grid
from .headerless import check_headed, whole_rows
from .noise import plain
from .notation import are_sequences, labelled_lines
from .receipts import keep_identified, keep_purchases, owners, quantity_column, split_cells
from .spellings import check_items
from .spmf import Spmf, check_format, is_spade, is_spade_row
from .tables import Table, read_table
from .timing import USUAL, Timing
from .wide import unfolded

BRACKETED = re.compile(r"[{(].*?[)}]|[<⟨].*[>⟩]")
SPADE_HEADER = re.compile(r"(?i)\A\s*(sid|sequence_?id)\s+(eid|event_?id)\s+size.*")
ID_COLUMNS = ["id", "sequence id", "sid", "customer", "customer id", "user", "user id"]
ID_COLUMNS += ["session", "session id", "object"]
ITEM_COLUMNS = ["item", "items", "product", "event", "page", "path", "events"]
COUNT_COLUMNS = ["count", "frequency", "freq", "support", "n", "cases", "sessions", "users"]
LIKE_ITEMS = re.compile(rf"{ITEM_NAME.pattern}|.*(item|event|sequence)s.*|sequence")


@asks
def read_sequences(
    source: Any,
    *,
    id: str | None = None,
    time: Any = None,
    item: str | None = None,
    split: str | None = None,
    header: bool = True,
    quantity: Any = None,
    dayfirst: bool | None = None,
    time_format: str | None = None,
    missing: str | None = None,
    exact: bool = False,
    **options: Unpack[Reading],
) -> Sequences:
    """The sequences in a file or a DataFrame, with an id, a time and an item on each row.

    The items with the same id and time make one element, and so do those that `split` separates in
    a cell. With `time=False`, each row is an element, in the order of the file. With
    `header=False`, columns are called 1, 2, 3, ...; if none is named, each row is a sequence.
    """
    timing = Timing(time, dayfirst, time_format)
    grid = None if is_frame(source) else read_grid(source, **options)
    named = id is not None or item is not None or time
    if grid and not named and (db := _from_lines(grid)) is not None:
        return db
    if grid and not (named or header or split):
        db = Sequences(whole_rows(grid, missing))
        check_items(grid.name, db.items, exact)
        db.origin = "a sequence a row, with no header"
        return db
    table = read_table(grid or source, expect=[id, item, *timing.named], header=header)
    table.missing = missing
    unclear = item is None and not time and not table.find(*ITEM_COLUMNS)
    if unclear and (steps := unfolded(table, id, exact)) is not None:
        table, (id, item), timing = steps, steps.names, Timing(False, None, None)
    brackets = len(table.names) < 3 and not exact
    written_out = [x for x in table.names if are_sequences(table.glimpse(x), brackets)]
    usual = [*written_out[:1], *ITEM_COLUMNS]
    if not (named or written_out or (table.find(*usual) and table.find(*ID_COLUMNS))):
        check_headed(table, "id", "item")
    item = table.pick("item", item, usual, LIKE_ITEMS)
    key = table.find(*ID_COLUMNS) if id is None else table.pick("id", id)
    whole = item in written_out and split is None and not time and not table.find(*USUAL)
    if whole and not (key and repeats(table.everything(key))):
        _check_no_counts(table, item, quantity)
        db = _from_cells(table, key, item)
    else:
        key = table.pick("id", id, [*ID_COLUMNS, "sequence"], OWNER_NAME)
        db = _from_rows(table, key, item, timing, split, quantity, exact)
    check_items(table.source, db.items, exact)
    db.origin = table.described(db.origin)
    return db


def _check_no_counts(table: Table, item: str, quantity: Any) -> None:
    """A row may stand for many sequences that are alike."""
    if quantity is not False and (counts := table.find(*COUNT_COLUMNS)):
        raise Doubt(
            f"In {table.source}, {counts!r} may say how many sequences a row stands for. If so, "
            f"use tm.Sequences(frame[{item!r}].repeat(frame[{counts!r}]).tolist()).",
            [Way("one sequence for each row", {"quantity": False})],
        )


def _from_cells(table: Table, ids: str | None, item: str) -> Sequences:
    if are_sequences([item], brackets=True):
        raise InputError(
            f"The column's name, {item[:40]!r}, is a sequence too, so the first was taken for a "
            "header. Read the file with read_sequences(path) instead."
        )
    table.load(ids or item, item)
    if ids:
        keep_identified(table, ids)
    texts = table.column(item).map(str, object).tolist()
    names, _ = owners(table, [ids] if ids else [], exact=True)
    db = Sequences(dict(zip(names, texts, strict=True)))
    db.origin = f"a sequence in each cell of {item!r}"
    return db


def _from_rows(
    table: Table, key: str, item: str, timing: Timing, split: Any, quantity: Any, exact: bool
) -> Sequences:
    if timing.time is None and len(table.names) == 2:
        cause = f"{table.source} has no column of times."
        raise Doubt(cause, [Way("rows that are in order, each an element", {"time": False})])
    columns = timing.columns(table, [key, item], optional=True)
    amounts = quantity_column(table, quantity, [key, item, *columns])
    table.load(key, item, *columns, also=[amounts])
    keep_identified(table, key)
    keep_purchases(table, amounts, [key, item, *columns], sure=quantity is not None)
    names, rows = owners(table, [key], exact)
    ids, places = encode(names)  # in natural order
    rows = places[rows]
    items, codes = table.encode(item, "item")
    turns = times = timing.read(table, columns, rows) if columns else np.arange(len(table))
    if split is None and any(re.fullmatch(r"\{.*\}", str(one)) for one in items):
        split = ","
    if split is not None:
        items, at, codes = split_cells(items, codes, split)
        rows, turns, times = rows[at], turns[at], times[at]
        whole = not columns and len(names) == len(table)  # each cell is all of its sequence
        if whole or PATH.search(f"a {split.strip()} b"):  # its parts come one after another
            order = np.lexsort((np.arange(len(at)), times))
            turns = order.argsort()
    elif not exact and (mark := list_mark(items, "|;, ", many=True)):
        several = Way("several items to a cell", {"split": mark})
        cause = f"In {table.source}, a cell of {item!r} may hold several items."
        raise Doubt(cause, [several, Way("one item to a cell", {"exact": True})])
    db = Sequences.from_codes(items, rows, turns, codes, ids, times if columns else None)
    db.origin = f"a sequence of {item!r} for each {key!r}"
    return db


def _from_lines(grid: Grid) -> Sequences | None:
    """The sequences in a file with no header, if its first line shows such a format."""
    spmf = Spmf.of(grid)
    text = SPADE_HEADER.sub("", spmf.grid.text, count=1)
    if check_format(grid, "read_sequences"):
        db, origin = _from_spmf(spmf), "SPMF's sequences"
    elif is_spade(text):
        db, origin = _from_spade(spmf, text), "SPADE's rows"
    elif are_sequences([*(labelled := dict(labelled_lines(grid).values())).values()], True):
        db, origin = Sequences(labelled), "an id and a sequence on each line"
    elif _are_written_out(grid):
        db, origin = Sequences([line for _, line in spmf.lines()]), "a sequence a line"
    else:
        return None
    db.origin = origin
    return db


def _are_written_out(grid: Grid) -> bool:
    """Whether each line is a path or in the textbook's notation, with no name above them."""
    lines = [*filter(None, map(str.strip, grid.head.split("\n")))]
    if not lines or plain(lines[0]) in [*ITEM_COLUMNS, "sequence", "sequences"]:
        return False
    written = PATH.search(grid.head) or are_sequences(lines, brackets=True)
    return bool(written) and not re.search("[,;\t]", BRACKETED.sub("", grid.text))


def _from_spmf(spmf: Spmf) -> Sequences:
    lines = spmf.lines()
    for number, line in lines:
        if not (spaced := f" {line}").endswith((" -1", " -2")) or " -2 " in spaced:
            raise InputError(
                f"{spmf.grid.where(number)}: expected items with -1 after each element and -2 at "
                f"the end, like 1 3 -1 2 -1 -2, not {line[:40]!r}."
            )
    return Sequences.from_spmf([line for _, line in lines], range(1, len(lines) + 1), spmf.names)


def _from_spade(spmf: Spmf, text: str) -> Sequences:
    ids, times, words = [], [], []
    for number, row in enumerate(map(str.split, text.split("\n")), 1):
        if row and not is_spade_row(row):
            raise InputError(
                f"{spmf.grid.where(number)}: expected an id, a time, a size and that many items, "
                f"like 1 10 2 a b, not {' '.join(row)[:40]!r}."
            )
        words += row[3:]
        ids += row[:1] * len(row[3:])
        times += row[1:2] * len(row[3:])
    (names, rows), (items, codes) = encode(ids), spmf.encode(words)
    ticks = np.array(times).astype(np.int64)
    return Sequences.from_codes(items, rows, ticks, codes, names, ticks)
