"""Tables in which a row stands for several baskets or cases, and a column says how many."""

import re
from collections.abc import Sequence

import numpy as np

from tracemine.errors import InputError

from .columns import cell_text, tidy
from .doubts import Doubt, Way
from .evidence import FLAGS, NUMBER, OWNER_NAME, mostly, named
from .tables import Table

FREQUENCY_NAME = re.compile("freq(uency)?|count|cases|n")
TRACE_NAME = re.compile("trace|variant")
COUNT = re.compile(r"(\d{1,99})(?:[.,]0)?")  # 1,000 may be a thousand, or one
MOST_ROWS = 1_000_000  # that the frequencies in a file may add up to


def check_total(source: str, total: int) -> None:
    if total > MOST_ROWS:
        raise InputError(f"In {source}, the frequencies add up to over {MOST_ROWS:,}.")


def repeated(table: Table, counts: str, names: Sequence[str]) -> Table:
    """The columns of these names, with each row as often as the column `counts` says."""
    texts = table.load(*names, counts).column(counts).map(cell_text, object)
    for row in (row for row, text in enumerate(texts) if not COUNT.fullmatch(text)):
        raise InputError(f"{table.where(row)}: {counts!r} is {texts[row]!r}, not a whole number.")
    times = [int(COUNT.sub(r"\1", text)) for text in texts]
    check_total(table.source, sum(times))
    rows = np.arange(len(table)).repeat(times or 0)
    columns = {table.pick("column", x): table.column(x).map(tidy, object)[rows] for x in names}
    return table.rewritten(rows, columns, f"with each row as often as {counts!r} says")


def variant_cases(table: Table) -> Table | None:
    """A row for each case, if the table lists variants and how many cases follow each."""
    traces = [x for x in named(TRACE_NAME, table.names) if not mostly(NUMBER, table.glimpse(x))]
    counts = named(FREQUENCY_NAME, table.names)[:1] if traces else []
    if not counts or len(table.names) > 3 or set(named(OWNER_NAME, table.names)) - {*counts}:
        return None
    cases = repeated(table, counts[0], traces[-1:]).load()
    rows = np.arange(len(cases))
    return cases.rewritten(rows, {"case": rows + 1, traces[-1]: cases.frame.iloc[:, 0].to_numpy()})


def likely_frequency(table: Table, aside: Sequence[str] = ()) -> str | None:
    """A column such as R's Freq: of whole numbers that are no flags, and do not number the rows."""
    for name in named(FREQUENCY_NAME, [name for name in table.names if name not in aside]):
        cells = table.glimpse(name)
        numbering = any(cells == [*map(str, range(n, n + len(cells)))] for n in (0, 1))
        if mostly(COUNT, cells) and {*cells} - FLAGS and not (numbering and name == table.names[0]):
            return name
    return None


def check_unweighted(table: Table, aside: Sequence[str], ignore: Sequence[object] | None) -> None:
    """Ask about a likely frequency. `ignore` is None where the column could be read as it is."""
    if name := likely_frequency(table, aside):
        each = Way(f"each row as often as {name!r} says", {"frequency": name})
        once = {"frequency": False} if ignore is None else {"ignore": [*ignore, name]}
        cause = f"In {table.source}, {name!r} may say how many transactions a row stands for."
        raise Doubt(cause, [each, Way("each row once", once)])
