"""Whether a file of transactions starts with a header, a title, or its first basket."""

import re
from collections import Counter
from itertools import chain

from .doubts import Doubt, Way
from .evidence import (
    FEW,
    FLAGS,
    MOMENT,
    MOST,
    NUMBER,
    SERIAL,
    SLOT_NAME,
    are_flags,
    columns_of,
    leading,
    mostly,
    name_receipts,
    repeats,
    share,
    slots_from,
    why_not_baskets,
)
from .grids import Grid, Row
from .noise import plain
from .titles import find_header

HEADING = re.compile(r"(?i)^#|: |\b(baskets|data|export|report|sales|from|source|name|id)\b")


def basket_header(grid: Grid) -> Row | None:
    """The row that is like TID, Item 1, Item 2, or pandas' 0, 1, 2, with other things below."""
    for r, row in enumerate(grid.sample[:10]):
        if row.cells[-1].isdigit() and any(len(x.cells) >= len(row.cells) for x in grid.sample[:r]):
            continue  # no title is as wide as its table, so this 0, 1 is data
        at, below = slots_from(row.cells), grid.sample[r + 1 :]
        if at is None or at > 2 or (row.cells[at:] == row.cells[-1:] and _is_slot(row.cells[at])):
            continue  # a lone "item 1" is an item
        cells = [cell for other in below[:FEW] for cell in other.cells[at:] if cell]
        unlike = not row.cells[0] or share(map(_is_slot, cells)) < 0.5
        if not row.cells[at].isdigit():
            if unlike or mostly(NUMBER, cells):
                return row
        elif unlike and {other.width for other in below} == {row.width}:  # pandas pads every row
            return row
    return None


def _is_slot(cell: str) -> bool:
    return bool(SLOT_NAME.fullmatch(plain(cell)))


def table_header(grid: Grid) -> Row | None:
    """The row that names the columns below it, if one does."""
    header = find_header(grid.sample)
    names, below = header.cells, [row for row in grid.sample if row.line > header.line]
    rows = [row.cells for row in below if row.cells != names]  # joined files repeat the header
    if name_receipts(names):
        return header
    if len(names) < 2 or not rows or set(map(str.lower, names)) <= FLAGS:
        return None
    if names[:2] == ["0", "1"] and not mostly(NUMBER, (row[0] for row in rows)):
        return header  # pandas' names, with a column added
    cells = set(chain(*rows))
    recurring = cells.intersection(names) - {""}
    numbered = slots_from(names) == 0 and cells <= FLAGS and any(map(repeats, rows))
    if are_flags(rows) and (numbered or not recurring):
        return header
    if _is_like_data(names, rows):
        return None
    if len(recurring) > len(names) // 4:
        return header if _heads_numbers(names, rows) else None
    fitting = share(len(row.cells) <= len(names) <= row.width for row in below) >= MOST
    records = why_not_baskets(rows) or why_not_baskets([names, *rows])
    return header if fitting and (records or _stands_out(header, below)) else None


def _heads_numbers(names: list[str], rows: list[list[str]]) -> bool:
    """Whether words stand over full rows with a column of numbers, as no first basket does."""
    full = len(rows) > 2 and {*map(len, rows)} == {len(names)}
    return full and any(mostly(NUMBER, column) for column in columns_of(rows))


def _stands_out(first: Row, below: list[Row]) -> bool:
    """Whether nothing in a row recurs, above rows that are padded to it and share their cells."""
    cells = [cell for row in below for cell in row.cells if cell]
    padded = {row.width for row in below} == {len(first.cells)} != {len(row.cells) for row in below}
    return padded and set(cells).isdisjoint(first.cells) and 2 * len(set(cells)) <= len(cells)


def _is_like_data(names: list[str], rows: list[list[str]]) -> bool:
    """Whether a first row holds a number or a time, or starts the series of ids below it."""
    if any(NUMBER.fullmatch(name) or MOMENT.fullmatch(name) for name in names):
        return True
    series = names[0] and mostly(SERIAL, (row[0] for row in [names, *rows[:5]]))
    return bool(series and leading([names, *rows]))


def check_brackets(grid: Grid) -> None:
    """Ask about lines such as {a, b} or ['a', 'b'], whose brackets are no part of any item."""
    if all(row.cells[0][:1] + row.cells[-1][-1:] in ("{}", "[]") for row in grid.sample):
        whole = {"item": "1", "split": grid.separator, "header": False, "separator": "\t"}
        cause = f"{grid.where(grid.sample[0].line)}: every line is in brackets."
        raise Doubt(cause, [Way("a basket in each pair of brackets", whole)])


def check_first_row(grid: Grid) -> None:
    """Ask about a first basket that may be something else."""
    first = grid.sample[0]
    every_row = Way("a basket in every row", {"layout": "baskets", "header": False})
    padded = any(len(row.cells) < row.width for row in grid.sample)
    if padded and first.cells == [str(n) for n in range(first.width)]:
        cause = "0, 1, 2, ... may be a basket, or the column numbers that pandas writes"
        below = Way("baskets under a header", {"layout": "baskets", "header": True})
        raise Doubt(f"{grid.where(first.line)}: {cause}.", [below, every_row])
    if line := grid.number(_title_end(grid)):
        cause = f"{' '.join(first.cells)[:60]!r} may be a title, as nothing in it recurs"
        below = Way(f"what lies below {grid.unit} {line}", {"skip": line})
        raise Doubt(f"{grid.where(first.line)}: {cause}.", [below, every_row])


def _title_end(grid: Grid) -> int:
    """The last line of what may be a title or a header above baskets, or 0."""
    counts = Counter(chain.from_iterable(row.cells for row in grid.sample))
    recurring = {cell for cell, count in counts.items() if cell and count > 1}
    lonely = [recurring.isdisjoint(row.cells) for row in grid.sample]
    first, *rest = grid.sample
    words = [cell for cell in first.cells if re.search(r"[^\W\d]", cell)]
    if not lonely[0] or not words or all(lonely):
        return 0
    if len(rest) >= 200 and any(grid.text.count(word) > 1 for word in words):
        return 0  # it recurs below the sample
    if len(rest) >= 10 and share(lonely[3:]) < 0.05:
        return grid.sample[min(lonely.index(False), 3) - 1].line
    unspaced = rest[-1].line - rest[0].line == len(rest) - 1
    apart = len(first.cells) == 1 or (unspaced and rest[0].line > first.line + 1)
    return first.line if apart or HEADING.search(words[0]) or _may_name(first, rest) else 0


def _may_name(first: Row, rest: list[Row]) -> bool:
    """Whether a row in which nothing recurs may name the columns of those below."""
    rows = [row.cells for row in rest]
    alike = len({cell[:4] for cell in first.cells}) == 1  # Product A, Product B
    over_padding = share(len(row.cells) < row.width == len(first.cells) for row in rest) > MOST
    over_ids = leading(rows) and mostly(SERIAL, (row[0] for row in rows))
    over_table = len(first.cells) > 2 and {row.width for row in rest} == {first.width}
    over_table &= 3 * len(set(chain(*rows))) <= 2 * sum(map(len, rows))  # whose cells recur
    heads = bool(over_ids or over_table) and not _is_like_data(first.cells, rows)
    return alike or over_padding or heads
