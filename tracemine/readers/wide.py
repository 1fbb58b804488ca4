"""Tables with a whole sequence or case in each row, rewritten as two columns: ids and steps."""

import re
from typing import Any

import numpy as np

from .columns import tidy
from .evidence import BASKET_NAME, MAYBE_GAPS, named, repeats
from .frequencies import likely_frequency, repeated
from .noise import plain
from .spellings import gap
from .tables import Table

STEP_NAME = re.compile(r"(?:step|event|page|activity|task|action|click)(\d+)")  # no baskets' Item 1


def unfolded(table: Table, key: Any, exact: bool) -> Table | None:
    """A row for each step, if the table has the columns Step 1, Step 2, ..., and no id twice."""
    numbers = {name: int(x[1]) for name in table.names if (x := STEP_NAME.fullmatch(plain(name)))}
    steps = sorted(named(STEP_NAME, table.names), key=numbers.__getitem__)
    counting = ([*range(n, n + len(steps))] for n in (0, 1))
    if not steps[1:] or [*map(numbers.get, steps)] not in counting:
        return None
    others = [name for name in table.names if name not in steps]
    counts = likely_frequency(table)
    if counts and others == [counts] and not key and not _counts_steps(table, counts):
        table, others = repeated(table, counts, steps), []
    ids: list[Any] = [table.find(key)] if key else named(BASKET_NAME, others) or others[:1]
    if any(name not in others or repeats(table.everything(name)) for name in ids):
        return None
    table.load(*ids[:1], *steps)
    cells = np.column_stack([table.column(name).map(tidy, object) for name in steps])
    for word in () if exact else sorted(MAYBE_GAPS.intersection(cells[:, -1])):
        raise gap(f"In {table.source}, rows end in {word!r}, which may only fill them up.", word)
    filled = cells != ""
    filled[:, 0] |= ~filled.any(axis=1)  # so that a row with no step is not lost
    rows = np.nonzero(filled)[0]
    owners = table.column(ids[0]).map(tidy, object)[rows] if ids else rows + 1
    columns = {"".join(ids[:1]) or "row": owners, "step": cells[filled]}
    return table.rewritten(rows, columns, f"from the columns {steps[0]!r} to {steps[-1]!r}")


def _counts_steps(table: Table, counts: str) -> bool:
    """Whether the one other column holds the number of steps in each row."""
    at = table.names.index(counts)
    return all(row[at : at + 1] == [str(sum(map(bool, row)) - 1)] for row in table.sample)
