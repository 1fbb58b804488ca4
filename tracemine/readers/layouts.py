"""Which layout a table of transactions has: the one that it must have, or else a question."""

from collections.abc import Sequence
from itertools import chain

from tracemine.errors import InputError
from tracemine.words import listing

from .doubts import Doubt, Way
from .evidence import (
    BASKET_NAME,
    FEW,
    FLAGS,
    MANY,
    MAYBE_GAPS,
    MOMENT,
    NUMBER,
    SERIAL,
    Rows,
    are_flags,
    are_lines,
    columns_of,
    in_runs,
    list_mark,
    mostly,
    name_receipts,
    named,
    names_recur,
    repeats,
    slots_from,
    why_not_baskets,
)
from .frequencies import likely_frequency
from .grids import SAMPLE, trimmed
from .noise import plain
from .suggestions import basket_columns, unclear
from .tables import Table


def id_column(table: Table, taken: Sequence[str] = ()) -> str | None:
    """The column that names the rows: no two values are alike, and its name or place says so."""
    if len(table.names) < 2 or not table.headed:
        return None
    counts = (*taken, likely_frequency(table), *count_columns(table))
    for name in [*named(BASKET_NAME, table.names), table.names[0]]:
        if name in counts:
            continue
        cells = table.glimpse(name)
        unlabelled = name == table.names[0] and cells[1:] and table.sample[-1][:1] == [""]  # sums
        if len(set(cells)) < len(table.sample) - bool(unlabelled):
            continue
        if plain(name) in ("", "unnamed:0", "rowlabels") or slots_from(table.names) == 1:
            return name
        if named(BASKET_NAME, [name]) and not set(cells) <= FLAGS:
            return name
        enough = len(cells) > (4 if mostly(NUMBER, cells) else 2)
        if enough and are_flags([row[1:] for row in table.sample]):
            return name
    return None


def count_columns(table: Table) -> list[str]:
    """What only counts the items: a pivot table's last column, or one before Item 1, Item 2, ..."""
    if table.names[-1:] == ["Grand Total"] or _ends_in_sums(table):
        return table.names[-1:]
    if not (at := table.headed and table.names and slots_from(table.names)):
        return []
    counts = all(row[at - 1 : at] == [str(sum(map(bool, row[at:])))] for row in table.sample)
    return [table.names[at - 1]] if counts else []


def _ends_in_sums(table: Table) -> bool:
    """Whether a last column called Total adds up each row's numbers, less perhaps its id."""
    if len(table.names) < 3 or plain(table.names[-1]) not in ("total", "sum", "count"):
        return False
    rows = [[int(x) if x.isdecimal() else 0 for x in row] for row in table.sample if row]
    return any(all(sum(row[at:-1]) == row[-1] > 0 for row in rows) for at in (0, 1))


def recognise(table: Table, aside: Sequence[str]) -> str:
    """The layout of the columns other than those set aside, if there is no doubt about it."""
    names, gone = [n for n in table.names if n not in aside], set(map(table.names.index, aside))
    rows = _without(table.sample, gone)
    cells = {cell.lower() for cell in set(chain(*rows))} - {""}
    receipts = name_receipts(table.names)
    if table.nominal:
        return "table"
    if not cells:
        return "baskets"
    if table.headed and not receipts and max(map(len, rows)) <= len(names) and are_flags(rows):
        answers = cells <= {"yes", "no", "y", "n", "?"} and cells & {"no", "n"}
        return "table" if answers else "one-hot"  # "no" may matter as much as "yes"
    if not table.headed or slots_from(names) == 0:
        said = table.headed and not names[0].isdigit()  # the header says that these are items
        whole = _all_rows(table, rows, gone)
        _check_padding(table, whole)
        if not said and (cause := why_not_baskets(rows)):
            raise unclear(table, cause)
        if max(map(len, rows)) == 1 and list_mark(set(chain(*whole)), "|;, "):
            raise unclear(table, "a cell may hold several items")
        return "baskets"
    if not (table.grid or receipts):
        slots = basket_columns(table)
        _check_names(names, rows, padded=bool(slots))
        if slots and set(names) <= set(slots):
            return "baskets"
        if not set(slots) & set(names) and _is_categorical(table, names):
            return "table"
    columns = listing([*map(repr, table.names)], most=20)
    raise unclear(table, f"this looks like a table with the columns {columns}", aside)


def _all_rows(table: Table, sample: Rows, gone: set[int]) -> Rows:
    """A sample of one length says nothing of padding further down, or of cells that hold lists."""
    grid, lengths = table.grid, set(map(len, sample))
    if not grid or len(lengths) > 1:
        return sample
    if lengths != {1} and not any(word in grid.text for word in MAYBE_GAPS):
        return sample
    rows = [row for _, cells in grid.rows(table.header) if (row := trimmed(cells))]
    return _without(rows, gone) if len(rows) > SAMPLE / 4 else sample


def _without(rows: Rows, places: set[int]) -> Rows:
    return [[x for at, x in enumerate(row) if at not in places] for row in rows] if places else rows


def _check_padding(table: Table, rows: Rows) -> None:
    """R and SQL fill short rows up with a word such as NA."""
    if table.aliases or table.missing or len(set(map(len, rows))) != 1:
        return
    for word in sorted({row[-1] for row in rows if row} & MAYBE_GAPS):
        if all(set(row[row.index(word) :]) == {word} for row in rows if word in row):
            gap = Way(f"baskets padded with {word}", {"layout": "baskets", "missing": word})
            item = Way(f"baskets with an item {word}", {"layout": "baskets", "exact": True})
            raise Doubt(f"In {table.source}, {word!r} only ever ends a row.", [gap, item])


def _check_names(names: Sequence[str], rows: Rows, padded: bool) -> None:
    """pandas takes a file's first row for its header, whatever that row holds."""
    columns = zip(names, columns_of(rows), strict=False)
    own = {name for name, cells in columns if all(name in x for x in cells if x)}  # as sex=male
    recur = names_recur([name for name in names if name not in own], rows)
    if (recur or (padded and set(names) & set(chain(*rows)))) and names[:2] != ["0", "1"]:
        raise InputError(
            f"The column names ({listing(names)}) are items too, so the first row was taken for "
            "a header. Read the file with read_transactions(path) instead. If they are names, "
            "give layout='table'."
        )


def _is_categorical(table: Table, names: Sequence[str]) -> bool:
    """Whether every column has a few values that recur, and nothing hints at receipts or lists."""
    if len(names) == 2 and are_lines(*map(table.glimpse, names)):
        return False
    for name in names:
        distinct = set(cells := table.glimpse(name))
        numbered = sum(bool(SERIAL.fullmatch(x) or NUMBER.fullmatch(x)) for x in distinct)
        if any(map(MOMENT.fullmatch, distinct)) or numbered > FEW or len(distinct) > MANY:
            return False
        few_receipts = len(names) <= 3 and numbered == len(distinct) > max(2, len(cells) / MANY)
        if list_mark(distinct, many=True):
            return False
        if in_runs(cells) or (few_receipts and repeats(cells)):
            return False
    return len(names) > 1
