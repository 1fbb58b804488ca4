"""The ways to read a table of transactions whose layout is in doubt, the likeliest first."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from .doubts import Doubt, Way
from .evidence import (
    BASKET_NAME,
    FEW,
    FLAGS,
    ITEM_NAME,
    MANY,
    MOMENT,
    MOST,
    NUMBER,
    OWNER_NAME,
    RECEIPT_NAME,
    SERIAL,
    SLOT_NAME,
    are_flags,
    in_runs,
    leading,
    list_mark,
    mostly,
    name_receipts,
    named,
    padded_columns,
    repeats,
    share,
    slots_from,
    why_not_baskets,
)
from .frequencies import likely_frequency
from .grids import trimmed
from .noise import plain
from .tables import Table
from .timing import DATE, DAY_NAME

ITEM_SLOT = re.compile(r"(item|product|article)\d+")


def unclear(table: Table, cause: str, aside: Sequence[str] = ()) -> Doubt:
    rows, columns = _as_rows(table), _as_columns(table, aside)
    ragged = share(len(row) == len(table.names) for row in table.sample) < MOST
    if slots := table.headed and basket_columns(table):
        ways = [*_as_slots(table, slots), *columns]
    elif ragged and (not table.headed or slots_from(table.names)):
        ways = [*rows, *columns]
    elif name_receipts(table.names) and (receipts := list(_as_receipts(table))):
        ways = [*_as_lists(table), *receipts]
    else:
        ways = [*_as_lists(table), *_as_receipts(table), *columns, *rows]
    if not table.headed:
        ways = [Way(meaning, options | {"header": False}) for meaning, options in ways]
    grid = table.grid
    place = grid.where(table.header or grid.sample[0].line) if grid else table.source
    return Doubt(f"{place}: {cause}.", ways)


def basket_columns(table: Table) -> list[str]:
    """The columns that hold a basket in each row: Item 1, Item 2, ..., or padded ones."""
    slots = sorted(named(ITEM_SLOT, table.names), key=lambda name: (len(name), name))
    numbered = [*map(table.names.index, slots)] if slots[1:] else []
    places = numbered or padded_columns(table.sample, len(table.names))
    rows = [trimmed(row[at] for at in places if at < len(row)) for row in table.sample]
    unlike = are_flags(rows) or (numbered and why_not_baskets(rows))
    return [] if unlike else [table.names[at] for at in places]


def _as_slots(table: Table, slots: list[str]) -> Iterator[Way]:
    options = {"layout": "baskets"} | ({"header": True} if table.grid else {})
    counts = likely_frequency(table)
    others = [name for name in table.names if name not in (*slots, counts)]
    yield Way(
        f"a basket in each row, from {slots[0]!r} to {slots[-1]!r}", options | _without(others)
    )
    if table.grid and slots == table.names:
        yield Way("a basket in every row, the first too", options | {"header": False})
    elif not (
        leading(table.sample) or named(SLOT_NAME, slots)
    ):  # sorted baskets may all start alike
        yield Way("a basket in each row, with every cell an item", options)


def _as_lists(table: Table) -> Iterator[Way]:
    """The column in which the most cells hold a list, of items that recur."""
    lists = []
    keyed = table.names == ["1", "2"] and not repeats(table.glimpse("1")) and leading(table.sample)
    for name in table.names:
        cells = table.glimpse(name)
        spaced = len(table.names) == 1 or keyed or named(ITEM_NAME, [name])
        mark = list_mark(cells, "|;, " if spaced else "|;,")
        if not mark or mostly(NUMBER, cells) or mostly(MOMENT, cells):
            continue
        parts = [part.strip(" {}[]'") for cell in set(cells) for part in cell.split(mark)]
        recur = len(set(parts)) < 0.7 * len(parts) or len(cells) < FEW
        if recur and (len(table.names) <= 2 or mark != " " or len(set(cells)) > len(set(parts))):
            lists.append((share(mark in cell for cell in cells), name, mark))
    listed, name, mark = max(lists, default=(0, "", ""))
    if table.names == ["1"] and mark == " " and leading([*map(str.split, table.glimpse(name))]):
        yield Way("an id and then a basket on each line", {"layout": "fimi", "basket": "1"})
    if listed > (0.3 if len(table.names) > 2 else 0):
        yield Way(f"a list of items in each cell of {name!r}", {"item": name, "split": mark})


def _as_receipts(table: Table) -> Iterator[Way]:
    """A column of ids that repeat, and the likeliest column of items."""
    cells = {name: table.glimpse(name) for name in table.names}
    usable = [name for name in table.names if cells[name] and not mostly(MOMENT, cells[name])]
    counts = likely_frequency(table, table.names[:1])  # a first n may number the receipts
    usable = [name for name in usable if name != counts and not _is_flag_column(cells[name])]
    repeating = [name for name in usable if 1 < len(set(cells[name])) < len(cells[name])]
    gappy = [name for name in usable if len(cells[name]) < len(table.sample)]  # as if merged
    keys = [*named(RECEIPT_NAME, repeating + gappy), *named(BASKET_NAME, repeating)]
    if not table.headed and len(table.names) <= 4 and mostly(NUMBER, chain(*cells.values())):
        keys += [] if are_flags(table.sample) else usable[:1]  # user, item, rating, time
    if len(table.names) <= 4 and not ("0" in chain(*cells.values()) and are_flags(table.sample)):
        keys += [name for name in repeating if in_runs(cells[name])]
        keys += [name for name in repeating if mostly(SERIAL, cells[name])]
    elif named(ITEM_NAME, usable):
        keys += [name for name in repeating if in_runs(cells[name])]
    keys += [name for name in repeating if table.names[:-1] == [name]]
    others = [name for name in usable if keys and name != keys[0]]
    others.sort(key=lambda name: (mostly(NUMBER, cells[name]), -len(set(cells[name]))))
    for item in [*named(ITEM_NAME, others), *others][:1]:
        meaning = f"receipt lines, with a basket for each {keys[0]!r}"
        days = [name for name in named(DAY_NAME, table.names) if mostly(DATE, cells[name])]
        for day in days[:1] if OWNER_NAME.match(plain(keys[0])) else ():
            yield Way(f"{meaning} and {day!r}", {"basket": [keys[0], day], "item": item})
        yield Way(meaning, {"basket": keys[0], "item": item})


def _as_columns(table: Table, aside: Sequence[str]) -> Iterator[Way]:
    aside = [*aside, *filter(None, [likely_frequency(table, aside)])]  # which is asked about later
    cells = {cell for name in table.names if name not in aside for cell in table.glimpse(name)}
    others = [n for n in table.names if n not in aside and not _is_flag_column(table.glimpse(n))]
    if "0" in cells and others and are_flags(table.sample) and mostly(NUMBER, cells):
        yield Way("a column of quantities for each item", {"layout": "one-hot", "quantity": True})
    elif 2 * len(others) < len(table.names) - len(aside) and (table.headed or not others):
        yield Way("a column for each item", {"layout": "one-hot"} | _without(others))
    unfit = [n for n in table.names if n not in aside and _is_no_attribute(table.glimpse(n))]
    if len(table.names) - len(unfit) > 1:
        yield Way("records, with items such as sex=male", {"layout": "table"} | _without(unfit))


def _without(columns: list[str]) -> dict[str, list[str]]:
    return {"ignore": columns} if columns else {}


def _is_flag_column(cells: Sequence[str]) -> bool:
    return set(map(str.lower, cells)) <= FLAGS


def _is_no_attribute(cells: Sequence[str]) -> bool:
    """Whether a column holds times, or texts that hardly recur, such as names."""
    scattered = len(set(cells)) > max(MANY, len(cells) / 2) and not mostly(NUMBER, cells)
    return scattered or mostly(MOMENT, cells)


def _as_rows(table: Table) -> Iterator[Way]:
    slots = table.headed and slots_from(table.names)
    lead = slots or leading(table.sample)
    if lead and table.headed and not slots and why_not_baskets([x[lead:] for x in table.sample]):
        return  # named columns, which keep to their own values
    if lead == 1 and not repeats(table.glimpse(first := table.names[0])):
        yield Way("an id and then a basket in each row", {"basket": first, "layout": "baskets"})
    elif lead:
        options = {"layout": "baskets", "ignore": table.names[:lead]}
        yield Way(f"a basket in each row, from column {lead + 1} on", options)
    few = len(table.sample) < 3 or not repeats([*chain(*table.sample)])  # to tell a header by
    few |= table.headed and not {*table.names}.isdisjoint(chain(*table.sample))
    if few or not table.headed or not (lead or why_not_baskets(table.sample)):
        whole = {"header": False} if table.grid and few else {}
        yield Way("a basket in each row, with every cell an item", {"layout": "baskets"} | whole)
