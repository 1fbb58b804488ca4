"""Telling baskets from tables. The tests lean towards "table", since a table whose meaning is
unclear ends in an error that lists the calls to choose from, and never in a wrong result.
"""

import re
from collections.abc import Sequence

import numpy as np

from tracemine.data.arrays import Array

from .cells import Cells, cell_text
from .tables import TextTable, plain

PRESENT = {"1", "1.0", "true", "x"}
ABSENT = {"0", "0.0", "false", ""}

BASKET_NAME = re.compile(
    r"t?id|(trans(action)?|basket|order|invoice|receipt|bill|ticket|cart|session|visit"
    r"|customer|member|user)s?(id|no\.?|nr|num|number|#)?"
)
ITEM_NAME = re.compile(r"(item|product|article|sku|stock)s?(id|no|code|name|description)?")
SLOT_NAME = re.compile(r"(?i)(item|product|article|unnamed:)?[ _]?\d+")  # as over padded baskets
NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?")
SERIAL = re.compile(r"[A-Za-z#]{0,8}[-_ ]?\d+")  # 17, T100, INV-0042
MOMENT = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{2,4}\b.*|\d\d?:\d\d.*")
TITLE = re.compile(r"(?i)^#|: |\b(baskets|data|export|report|sales|transactions)\b")

MOST = 0.9  # of the rows: a table may have a few that are broken
FEW = 20  # a column with more distinct numbers than this holds no categories
MANY = 50  # and nor does one with more distinct texts


def named(pattern: re.Pattern[str], names: Sequence[str]) -> list[str]:
    return [name for name in names if pattern.fullmatch(plain(name))]


def among(cells: Cells, words: set[str]) -> Array:
    """Whether each of `cells.values` is one of these words, in any case."""
    return np.array([cell_text(value).lower() in words for value in cells.values])


def matching(cells: Cells, pattern: re.Pattern[str]) -> Array:
    """Whether each of `cells.values` has this shape."""
    return np.array([pattern.fullmatch(cell_text(value)) is not None for value in cells.values])


def widths(cells: Cells) -> Array:
    """How many cells each row has, up to its last that is not blank."""
    filled = np.flatnonzero(cells.codes)
    last = np.zeros(len(cells), np.intp)
    np.maximum.at(last, cells.owners[filled], cells.places[filled] + 1)
    return last


def is_header(cells: Cells, r: int) -> bool:
    """Whether a row names the columns below it, rather than being a basket."""
    names, rest = cells.row(r), cells.take(np.arange(r + 1, len(cells)))
    if are_receipt_names(names) or is_basket_header(cells, r):
        return True
    if len(names) < 2 or not len(rest):
        return False
    below = rest.column(0)
    ids = matching(rest, SERIAL)[below].all() and len(np.unique(below)) == len(below)
    if ids and SERIAL.fullmatch(names[0]) and not SERIAL.fullmatch(names[1]):
        return False  # its id is one of the series, as T100 above T200
    fitting = (widths(rest) <= len(names)) & (np.diff(rest.starts) >= len(names))
    if flag_share(rest) > 0.5 and any(len(set(row)) < len(row) for row in sample(rest)):
        return not set(map(str.lower, names)) <= PRESENT | ABSENT  # a basket repeats nothing
    if all(map(NUMBER.fullmatch, filter(None, names))):
        return False
    recurring = set(names) & set(map(cells.values.__getitem__, np.unique(rest.codes).tolist()))
    return len(recurring - {""}) <= len(names) // 4 and bool(fitting.mean() >= MOST)


def is_basket_header(cells: Cells, r: int) -> bool:
    """Whether a row is like TID, Item 1, Item 2, or pandas' 0, 1, 2, with other things below."""
    names, rest = cells.row(r), cells.take(np.arange(r + 1, len(cells)))
    slots = names[1:] if not names[0] or named(BASKET_NAME, names[:1]) else names
    if len(slots) < 2:
        return not slots or bool(named(ITEM_NAME, slots))
    numbers = [int(re.sub(r"\D", "", name)) for name in slots] if are_slots(slots) else []
    if not numbers or numbers[0] > 1 or set(np.diff(numbers)) != {1}:
        return False
    if slots[0].isdigit() and (np.diff(rest.starts) != len(names)).any():
        return False  # pandas pads every row
    if not names[0]:
        return True
    alike = matching(rest, NUMBER if slots[0].isdigit() else SLOT_NAME)[rest.codes[rest.codes > 0]]
    return bool(2 * alike.sum() < len(alike)) if len(rest) else not slots[0].isdigit()


def has_title(cells: Cells) -> bool:
    """Whether nothing in the first row recurs, and it reads as a title or is alone in that."""
    recurring = (np.bincount(cells.codes) > 1)[cells.codes] & (cells.codes > 0)
    lonely = np.bincount(cells.owners[recurring], minlength=len(cells)) == 0
    if len(cells) < 2 or not lonely[0]:
        return False
    first = cells.row(0)
    set_off = " " in first[0] and (np.diff(cells.lines[:4]) > 1).any()
    if len(first) == 1 and (set_off or TITLE.search(first[0])):
        return True
    worded = any(re.search(r"[^\W\d]", cell) for cell in first)
    return worded and len(cells) > 10 and bool(lonely[3:].mean() < 0.05)  # a title of 3 lines


def are_receipt_names(names: Sequence[str]) -> bool:
    return bool(named(BASKET_NAME, names) and named(ITEM_NAME, names))


def are_slots(names: Sequence[str]) -> bool:
    """Whether these are names like Item 1, Item 2, which say nothing of what is below them."""
    return len(named(SLOT_NAME, names)) == len(names)


def sample(cells: Cells) -> list[list[str]]:
    return [cells.row(r) for r in range(min(len(cells), 1000))]


def flag_share(cells: Cells) -> float:
    """The share of the filled cells that say present or absent."""
    filled = cells.codes[cells.codes > 0]
    return float(among(cells, PRESENT | ABSENT)[filled].mean()) if len(filled) else 0.0


def is_one_hot(table: TextTable) -> bool:
    """Whether the cells are mostly flags, and no column is mostly words."""
    cells = table.cells
    words = (~among(cells, PRESENT | ABSENT) & ~matching(cells, NUMBER))[cells.codes]
    wordy = np.bincount(cells.places[words]) > len(cells) / 2
    return flag_share(cells) > 0.5 and not wordy.any()


def is_yes_or_no(table: TextTable) -> bool:
    return bool(among(table.cells, {"yes", "no", "y", "n", ""})[table.cells.codes].all())


def id_column(table: TextTable) -> str | None:
    """The column that names the rows: no two values are alike, and its name or values say so."""
    if len(table.names) < 2:
        return None
    for name in [*named(BASKET_NAME, table.names), table.names[0]]:
        codes = table.cells.column(table.names.index(name))
        if not codes.all() or len(np.unique(codes)) < len(codes):
            continue
        if plain(name) in ("", "unnamed:0"):
            return name
        if named(BASKET_NAME, [name]) and not among(table.cells, PRESENT | ABSENT)[codes].all():
            return name
        is_text = not matching(table.cells, NUMBER)[codes].any()
        if is_text and len(codes) > 2 and is_one_hot(table.without(name)):
            return name
    return None


def has_columns(cells: Cells) -> bool:
    """Whether rows without a header are records, in which a cell's place gives its meaning."""
    filled, width = cells.codes > 0, widths(cells)
    codes, places = cells.codes[filled], cells.places[filled]
    if len(cells) < 3 or width.max() < 2:
        return False
    for shape in (MOMENT, SERIAL):  # a column of dates or of ids, beside cells that are neither
        fits = matching(cells, shape)[codes]
        inside = (np.bincount(places, fits) >= MOST * len(cells))[places]
        if len(np.unique(codes[inside])) > 1 and 2 * fits[~inside].sum() < (~inside).sum():
            return True
    first = cells.column(0)
    counting = [cell_text(cells.values[code]) for code in first[:FEW].tolist()]
    unique = (np.bincount(codes)[first] == 1).all() and matching(cells, SERIAL)[first].all()
    if len(cells) > 4 and (unique or counting == list(map(str, range(1, len(counting) + 1)))):
        return True  # ids, though the items have the same shape
    if len(cells) < FEW or np.bincount(width).max() < MOST * len(cells):
        return False
    if in_runs(first):
        return True
    home = np.zeros(len(cells.values), np.intp)
    home[codes] = places
    return bool((home[codes] == places).mean() >= MOST)  # values keep to their own columns


def is_padded(table: TextTable) -> bool:
    """Whether rows are filled from the left with items that turn up in any column, once a row."""
    rows = sample(table.cells)
    columns = [{row[at] for row in rows if at < len(row)} for at in range(len(table.names))]
    return (
        sum(len(row) == len(table.names) for row in rows) < MOST * len(rows)
        and sum("" not in row and len(set(row)) == len(row) for row in rows) >= MOST * len(rows)
        and len(set().union(*columns)) < sum(map(len, columns))
    )


def in_runs(codes: Array) -> bool:
    """Whether a column's values repeat a few times and then never again, as receipt numbers do."""
    runs = 1 + np.count_nonzero(np.diff(codes))
    return bool(1 < runs < len(codes) <= runs * MANY and len(np.unique(codes)) >= MOST * runs)


def basket_column(table: TextTable) -> str | None:
    """A column that seems to gather the rows into baskets."""
    serial = matching(table.cells, SERIAL) & ~among(table.cells, {"0"})
    for at, name in enumerate(table.names):
        codes = table.cells.column(at)
        if in_runs(codes) and serial[codes].mean() >= MOST:
            return name
    return None


def is_categorical(table: TextTable) -> bool:
    """Whether every column has a few values that recur, and nothing hints at receipts."""
    names, cells = table.names, table.cells
    if len(names) < 2 or are_receipt_names(names):
        return False
    counted, dated = matching(cells, SERIAL) | matching(cells, NUMBER), matching(cells, MOMENT)
    for at in range(len(names)):
        distinct = np.unique(cells.column(at))
        if dated[distinct].any() or counted[distinct].sum() > FEW or len(distinct) > MANY:
            return False
        if (
            len(names) == 2
            and counted[distinct].all()
            and len(distinct) > max(2, len(cells) / MANY)
        ):
            return False  # the lines of a few receipts, in any order
    return basket_column(table) is None
