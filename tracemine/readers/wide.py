"""Tables with a whole sequence or case in each row, rewritten as two columns: ids and steps."""

import re
from typing import Any

import numpy as np

from tracemine.data.arrays import Array
from tracemine.errors import InputError

from .columns import cell_text, tidy
from .evidence import BASKET_NAME, NUMBER, OWNER_NAME, mostly, named, repeats
from .noise import plain
from .spellings import NO_IDS, NO_NUMBERS, gap
from .tables import Table

STEP_NAME = re.compile(r"(?:step|event|page|activity|task|action|click)(\d+)")  # no baskets' Item 1
COUNT = re.compile(r"(\d{1,99})(?:[.,]0)?")  # 1,000 may be a thousand, or one
TRACE_NAME = re.compile("trace|variant")
MOST_CASES = 1_000_000  # that a column of frequencies may stand for


def unfolded(table: Table, key: Any, exact: bool) -> Table | None:
    """A row for each step, if the table has the columns Step 1, Step 2, ..., and no id twice."""
    numbers = {name: int(x[1]) for name in table.names if (x := STEP_NAME.fullmatch(plain(name)))}
    steps = sorted(named(STEP_NAME, table.names), key=numbers.__getitem__)
    counting = ([*range(n, n + len(steps))] for n in (0, 1))
    if not steps[1:] or [*map(numbers.get, steps)] not in counting:
        return None
    others = [name for name in table.names if name not in steps]
    ids: list[Any] = [table.find(key)] if key else named(BASKET_NAME, others) or others[:1]
    if any(name not in others or repeats(table.everything(name)) for name in ids):
        return None
    table.load(*ids[:1], *steps)
    cells = np.column_stack([table.column(name).map(tidy, object) for name in steps])
    for word in () if exact else sorted((NO_IDS | NO_NUMBERS).intersection(cells[:, -1])):
        raise gap(f"In {table.source}, rows end in {word!r}, which may only fill them up.", word)
    filled = cells != ""
    filled[:, 0] |= ~filled.any(axis=1)  # so that a row with no step is not lost
    rows = np.nonzero(filled)[0]
    owners = table.column(ids[0]).map(tidy, object)[rows] if ids else rows + 1
    columns = {"".join(ids[:1]) or "row": owners, "step": cells[filled]}
    return _rewritten(table, rows, columns, f"from the columns {steps[0]!r} to {steps[-1]!r}")


def repeated(table: Table) -> Table | None:
    """A row for each case, if the table lists variants and how many cases follow each."""
    traces = [x for x in named(TRACE_NAME, table.names) if not mostly(NUMBER, table.glimpse(x))]
    counts = table.find("frequency", "freq", "count", "cases") if traces else None
    if not counts or len(table.names) > 3 or set(named(OWNER_NAME, table.names)) - {counts}:
        return None
    texts = table.load(traces[-1], counts).column(counts).map(cell_text, object)
    for row in (row for row, text in enumerate(texts) if not COUNT.fullmatch(text)):
        raise InputError(f"{table.where(row)}: {counts!r} is {texts[row]!r}, not a whole number.")
    if sum(times := [int(COUNT.sub(r"\1", text)) for text in texts]) > MOST_CASES:
        raise InputError(f"In {table.source}, {counts!r} adds up to over {MOST_CASES:,} cases.")
    rows = np.arange(len(table)).repeat(times or 0)
    cells = table.column(traces[-1]).map(tidy, object)[rows]
    columns = {"case": np.arange(len(rows)) + 1, traces[-1]: cells}
    return _rewritten(table, rows, columns, f"with each row as often as {counts!r} says")


def _rewritten(table: Table, rows: Array, columns: dict[str, Array], remark: str) -> Table:
    """A table whose messages name the `rows` that its own came from."""
    import pandas as pd

    frame = pd.DataFrame(columns, table.labels[rows])
    new = Table.of_frame(frame, table.source, "line" if table.grid else table.unit)
    new.remarks, new.missing = [remark, *table.remarks], table.missing
    return new
