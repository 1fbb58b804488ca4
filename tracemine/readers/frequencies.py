"""Tables in which a row stands for several baskets or cases, and a column says how many."""

import re
from collections.abc import Sequence

import numpy as np

from tracemine.data.arrays import Array
from tracemine.errors import InputError

from .columns import cell_text, tidy
from .doubts import Doubt, Way
from .evidence import FLAGS, NUMBER, OWNER_NAME, mostly, named, repeats
from .tables import Table

FREQUENCY_NAME = re.compile("freq(uency)?|counts?|cases|n")
GROUP_SIZES = ("size", "0")  # what pandas calls the last column of groupby().size()
TRACE_NAME = re.compile("trace|variant")
COUNT = re.compile(r"\d{1,99}([.,]0|e\+0\d)?")  # R writes 1e+05; 1,000 may be a thousand, or one
MARGINS = {"Sum", "All", "Total"}  # how R, pandas and Excel label a row that adds up others
MOST_ROWS = 1_000_000  # that the frequencies in a file may add up to


def check_total(source: str, total: int) -> None:
    if total > MOST_ROWS:
        raise InputError(f"In {source}, the frequencies add up to over {MOST_ROWS:,}.")


def frequencies(table: Table, counts: str) -> Array:
    """A loaded column of whole numbers."""
    texts = table.column(counts).map(cell_text, object)
    for row in (row for row, text in enumerate(texts) if not COUNT.fullmatch(text)):
        raise InputError(f"{table.where(row)}: {counts!r} is {texts[row]!r}, not a whole number.")
    times = [int(float(text.replace(",", "."))) for text in texts]
    check_total(table.source, sum(times))
    return np.array(times, np.intp)


def repeated(table: Table, counts: str, names: Sequence[str], records: bool = False) -> Table:
    """The columns of these names, with each row as often as the column `counts` says."""
    times = frequencies(table.load(*names, counts), counts)
    columns = {table.pick("column", name): table.column(name).map(tidy, object) for name in names}
    cells = np.array([*columns.values()]).T
    times[table.leave_out(_margins(cells, times, bool(table.grid and table.grid.fill_down)))] = 0
    if records and names and table.grid and table.missing is None:
        _check_filled(table, names[0], (cells[:, 0] == "") & (times > 0))
    rows = np.arange(len(table)).repeat(times)
    columns = {name: column[rows] for name, column in columns.items()}
    return table.rewritten(rows, columns, f"with each row as often as {counts!r} says")


def _margins(cells: Array, times: Array, filled_down: bool) -> list[int]:
    """The rows that only add up others, as a last row does which adds up all the rest."""
    if len(cells) < 3:
        return []
    margins = np.array([not MARGINS.isdisjoint(row) for row in cells.tolist()])
    margins[-1] |= (cells[-1] == (cells[-2] if filled_down else "")).all()  # it had no label
    adds_up = margins[-1] and times[-1] == times[~margins].sum() and (~margins).sum() > 1
    return np.flatnonzero(margins).tolist() if adds_up else []


def _check_filled(table: Table, name: str, blank: Array) -> None:
    """A table of counts often names each group once, as pandas and pivot tables do."""
    for row in np.flatnonzero(blank)[:1].tolist():
        merged = Way("merged cells, each like the one above", {"fill_down": True})
        gaps = Way("a table with gaps", {"missing": ""})
        raise Doubt(f"{table.where(row)}: {name!r} is blank.", [merged] * bool(row) + [gaps])


def variant_cases(table: Table) -> Table | None:
    """A row for each case, if the table lists variants and how many cases follow each."""
    traces = [x for x in named(TRACE_NAME, table.names) if not mostly(NUMBER, table.glimpse(x))]
    counts = _named_for_counts(table)[:1] if traces else []
    if not counts or len(table.names) > 3 or set(named(OWNER_NAME, table.names)) - {*counts}:
        return None
    cases = repeated(table, counts[0], traces[-1:]).load()
    rows = np.arange(len(cases))
    return cases.rewritten(rows, {"case": rows + 1, traces[-1]: cases.frame.iloc[:, 0].to_numpy()})


def _named_for_counts(table: Table) -> list[str]:
    """The columns whose names say so, though a first one called n may just number the rows."""
    names = named(FREQUENCY_NAME, table.names)
    if table.names[0] in ("n", "N"):
        cells = table.glimpse(names[0])
        rows = any(cells == [*map(str, range(n, n + len(cells)))] for n in (0, 1))
        return names[1:] if rows else names
    grouped = table.headed and len(table.names) > 2 and table.names[-1] in GROUP_SIZES
    groups = grouped and not repeats(["\0".join(row[:-1]) for row in table.sample])
    return names + table.names[-1:] * bool(groups)


def likely_frequency(table: Table, aside: Sequence[str] = ()) -> str | None:
    """A column such as R's Freq: named so, and of whole numbers that are not just 0 and 1."""
    for name in _named_for_counts(table) if table.names else ():
        if name not in aside and mostly(COUNT, cells := table.glimpse(name)) and {*cells} - FLAGS:
            return name
    return None


def check_unweighted(table: Table, aside: Sequence[str], ignore: Sequence[object] | None) -> None:
    """Ask about a likely frequency. `ignore` is None where the column could be read as it is."""
    if not (name := likely_frequency(table, aside)):
        return
    cause = f"In {table.source}, {name!r} may say how many transactions a row stands for."
    try:
        frequencies(table.load(), name)
    except InputError as fault:
        raise InputError(
            f"{cause} If so: {fault} If not, give frequency=False or ignore={[name]}."
        ) from None
    each = Way(f"each row as often as {name!r} says", {"frequency": name})
    once = {"frequency": False} if ignore is None else {"ignore": [*ignore, name]}
    raise Doubt(cause, [each, Way("each row once", once)])
