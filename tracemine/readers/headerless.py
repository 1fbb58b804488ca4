"""Files of sequences, cases or events that have no header."""

import re
from collections.abc import Iterator
from itertools import chain

from .doubts import Doubt, Options, Way
from .evidence import MOMENT, NUMBER, Rows, columns_of, mostly, names_recur, repeats
from .grids import Grid, trimmed
from .tables import Table


def check_headed(table: Table, owner: str | None, item: str) -> None:
    """Ask about a file that starts with data. `owner` and `item` are the reader's options."""
    if not (grid := table.grid) or not table.headed:
        return
    options: Options = {"header": False}
    first, *rows = (row.cells for row in grid.sample)
    if max(map(len, [first, *rows])) == 1:
        options["separator"] = mark = ":" if " : " in first[0] else " "
        first, *rows = (trimmed(re.split(f"{mark}+", row[0])) for row in [first, *rows])
    if names_recur(first, rows) or any(NUMBER.fullmatch(x) or MOMENT.fullmatch(x) for x in first):
        ways = [Way(text, options | more) for text, more in _ways([first, *rows], owner, item)]
        cause = "there seems to be no header. With header=False, columns go by their numbers."
        raise Doubt(f"{grid.where(grid.sample[0].line)}: {cause}", ways)


def _ways(rows: Rows, owner: str | None, item: str) -> Iterator[Way]:
    columns = {str(at): cells for at, cells in enumerate(columns_of(rows), 1)}
    ids = {owner: "1"} if owner else {}
    others = list(columns)[len(ids) :]
    dates = [name for name in others if mostly(MOMENT, columns[name])]
    numbers = [name for name in others if mostly(NUMBER, columns[name])]
    time = next(iter(dates or numbers), False) if others[1:] else False
    kinds = sorted((name for name in others if name != time), key=numbers.__contains__)
    is_table = len(set(map(len, rows))) == 1 and (not owner or repeats(columns["1"]))
    if is_table and kinds and (dates or len(others) == 1 + bool(time)):
        yield Way(f"a row for each {item}", ids | {"time": time, item: kinds[0]})
    if owner and not dates and repeats([*chain(*rows)]):
        yield Way(f"a whole {'case' if owner == 'case' else 'sequence'} in each row", {})


def whole_rows(grid: Grid, missing: str | None, split: str | None = None) -> list[list[str]]:
    """The cells of each row that has any, or the parts that `split` separates in them."""
    rows = (split.join(cells).split(split) if split else cells for _, cells in grid.rows())
    return [*filter(None, ([x for x in trimmed(row) if x not in ("", missing)] for row in rows))]
