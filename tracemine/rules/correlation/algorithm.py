"""Correlation: do X and Y occur together more or less often than chance would have it?

Four counts say it all: how many transactions hold both, X only, Y only and neither. If X and Y were
independent, a share x/n of the y transactions with Y would hold X, so we expect x·y/n to hold both.
Lift is the observed number over that: above 1 they attract each other, and below 1 they repel.
Chi-square adds up (observed − expected)² / expected over all four cells.
"""

from typing import Any

from tracemine.data.transactions import Itemset, Transactions
from tracemine.rules.measures import MEASURES, Contingency
from tracemine.rules.rule import Rule
from tracemine.tracing import Steps, algorithm

from .inputs import Cells, as_data, as_itemsets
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
BORROWED = (Contingency,)  # shown below: a Rule is one of these, with its two itemsets


def observe(db: Transactions, x: Itemset, y: Itemset) -> tuple[int, ...]:
    """The four cells: both, X only, Y only, neither."""
    both = db.count(x | y)
    x_only, y_only = db.count(x) - both, db.count(y) - both
    return both, x_only, y_only, len(db) - both - x_only - y_only


@algorithm(PSEUDOCODE, db=as_data)
def correlation(db: Transactions | Cells, x: Any = "X", y: Any = "Y") -> Steps[Rule]:
    """The 2x2 table of two itemsets, with every measure. `db` may also be the four cells.

    >>> cells = {"both": 4000, "x_only": 2000, "y_only": 3500, "neither": 500}
    >>> table = correlation(cells, "game", "video").result
    >>> round(table.confidence, 2), round(table.lift, 2), table.direction
    (0.67, 0.89, 'negative')
    """
    x, y = as_itemsets(db, x, y)
    cells = db.counts if isinstance(db, Cells) else observe(db, x, y)
    both, x_only, y_only, _ = cells
    rule = Rule(both, x=both + x_only, y=both + y_only, n=sum(cells), antecedent=x, consequent=y)
    scanned = db if isinstance(db, Transactions) else None
    yield Posed(rule, scanned)
    yield Observed(rule, scanned)
    yield Expected(rule)  # rule.expected
    for name in MEASURES:  # each is one formula on the rule's four numbers: both, x, y and n
        yield Measured(rule, name)
    yield Concluded(rule)
    return rule
