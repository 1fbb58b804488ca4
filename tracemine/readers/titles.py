"""Which of a table's first rows is its header, when a title may stand above it."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import chain
from statistics import median_low

from .doubts import Doubt, Way
from .evidence import MOMENT, NUMBER, names_recur, slots_from
from .grids import Grid, Row
from .noise import plain


def find_header(rows: Sequence[Row], expected: Iterable[Hashable] = ()) -> Row:
    """The first row with the expected names or, failing that, the first as wide as most rows."""
    widths = [len(row.cells) for row in rows]
    width = max(median_low(widths), min(2, max(widths)))
    wanted = set(map(plain, expected))
    named = (row for row in rows[:200] if wanted and wanted <= set(map(plain, row.cells)))
    first = next(named, None)
    choice = chain([first], named) if first else rows
    found = next((row for row in choice if len(row.cells) >= width), first or rows[0])
    at = rows.index(found)
    if first or not at or len((above := rows[at - 1]).cells) < 2:
        return found
    if not names_recur(found.cells, [x.cells for x in rows[at + 1 :] if x.cells != found.cells]):
        return found
    # That row is data, and the header is short. A blank last name is filled in as pandas does it.
    unnamed = [f"Unnamed: {len(above.cells)}"] * (len(above.cells) + 1 == above.width == width)
    return above._replace(cells=above.cells + unnamed)


def check_title(grid: Grid, header: Row, below: Sequence[Row]) -> None:
    """Ask about a header that does not fit the rows, if the next row could be the header."""
    if len(below) < 3:
        return
    if all(row.width < len(header.cells) for row in below):
        cause, cure = "has more cells than any row below", "delete the names that have no column"
    elif "" in header.cells[1:] and all(below[0].cells):  # as merged cells leave it
        cause, cure = "has no name for some column", "name every column"
    else:
        return
    names, cells = below[0].cells, {cell for row in below[1:] for cell in row.cells}
    like_data = (x in cells or NUMBER.fullmatch(x) or MOMENT.fullmatch(x) for x in names if x)
    if not any(like_data) and slots_from(header.cells) is None:
        line = grid.number(below[0].line) - 1
        raise Doubt(
            f"{grid.where(header.line)}: this may be a title, as it {cause}. "
            f"If it is the header, {cure}.",
            [Way(f"what lies below {grid.unit} {line}", {"skip": line})],
        )
