"""Correlation: do X and Y occur together more or less often than chance would have it?"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tracemine.data.transactions import Transactions
from tracemine.errors import InputError
from tracemine.options import whole_number
from tracemine.rules.constraints import members
from tracemine.rules.measures import MEASURES
from tracemine.rules.rule import Rule
from tracemine.tracing import Shown, Steps, Table, algorithm

from .steps import Concluded, Expected, Measured, Observed, Posed

PSEUDOCODE = """
given the itemsets X and Y:            # start
count the four cells in one scan       # observe
expected = row total × column total    # expect
           / all transactions          # expect
for each measure:
  work it out from the table           # measure
compare observed with expected         # verdict
"""
CELLS = ("both", "x_only", "y_only", "neither")


@dataclass(frozen=True, repr=False)
class Cells(Shown):
    """A 2x2 table that someone else has counted."""

    counts: tuple[int, ...]

    @property
    def summary(self) -> str:
        return f"{sum(self.counts):,} transactions in four cells"

    @property
    def preview(self) -> Table:
        return Table(["both", "X only", "Y only", "neither"], [self.counts])


def as_data(data: Any) -> Transactions | Cells:
    if isinstance(data, Mapping) and set(data) & set(CELLS):
        if set(data) != set(CELLS):
            raise InputError(f"Give exactly these four cells: {', '.join(CELLS)}.")
        return Cells(tuple(whole_number(name, data[name], least=0) for name in CELLS))
    return data if isinstance(data, Cells) else Transactions(data)


@algorithm(PSEUDOCODE, db=as_data)
def correlation(db: Transactions | Cells, x: Any = "X", y: Any = "Y") -> Steps[Rule]:
    """The 2x2 table of two itemsets, with every measure. `db` may also be the four cells.

    >>> cells = {"both": 4000, "x_only": 2000, "y_only": 3500, "neither": 500}
    >>> table = correlation(cells, "game", "video").result
    >>> round(table.confidence, 2), round(table.lift, 2), table.direction
    (0.67, 0.89, 'negative')
    """
    rule = count_cells(db, x, y)
    scanned = db if isinstance(db, Transactions) else None
    yield Posed(rule, scanned)
    yield Observed(rule, scanned)
    yield Expected(rule)
    for name in MEASURES:
        yield Measured(rule, name)
    yield Concluded(rule)
    return rule


def count_cells(db: Transactions | Cells, x: Any, y: Any) -> Rule:
    if isinstance(db, Cells):
        both, x_only, y_only, _ = db.counts
        x, y = (frozenset([side] if isinstance(side, str | int) else side) for side in (x, y))
        rule = Rule(both, both + x_only, both + y_only, sum(db.counts), x, y)
    else:
        x, y = (frozenset(_item(db, term) for term in db.itemset(side)) for side in (x, y))
        rule = Rule(db.count(x | y), db.count(x), db.count(y), len(db), x, y)
    if not x or not y or x & y:
        raise InputError("x and y each need an item, and no item can be in both.")
    if not rule.n:
        raise InputError("There are no transactions to count.")
    return rule


def _item(db: Transactions, term: Any) -> Any:
    item, *others = members(db, term)
    if others:
        raise InputError(f"{term!r} stands for several items. Name one.")
    return item
