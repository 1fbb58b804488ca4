"""What `correlation` is given: transactions or a counted table, and two itemsets."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tracemine.data.transactions import Itemset, Transactions
from tracemine.errors import InputError
from tracemine.options import whole_number
from tracemine.rules.constraints import members
from tracemine.tracing import Shown, Table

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


def _item(db: Transactions, term: Any) -> Any:
    item, *others = members(db, term)
    if others:
        raise InputError(f"{term!r} stands for several items. Name one.")
    return item


def as_itemsets(db: Transactions | Cells, x: Any, y: Any) -> tuple[Itemset, Itemset]:
    if isinstance(db, Cells):
        x, y = (frozenset([side] if isinstance(side, str | int) else side) for side in (x, y))
    else:
        x, y = (frozenset(_item(db, term) for term in db.itemset(side)) for side in (x, y))
    if not x or not y or x & y:
        raise InputError("x and y each need an item, and no item can be in both.")
    if not (sum(db.counts) if isinstance(db, Cells) else len(db)):
        raise InputError("There are no transactions to count.")
    return x, y
