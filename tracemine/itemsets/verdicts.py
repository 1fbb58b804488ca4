"""Reading the itemset that a user asks about, and whether a search could come to it."""

from typing import Any

from tracemine.data.transactions import Itemset, Transactions
from tracemine.errors import InputError
from tracemine.mining import verdicts
from tracemine.mining.limits import Limits
from tracemine.tracing import Verdict
from tracemine.words import braces


def named_itemset(db: Transactions, pattern: Any) -> Itemset:
    """The itemset that a user asks `why` about."""
    if not (itemset := db.itemset(pattern)):
        raise InputError("Name at least one item, as in why({'A', 'B'}).")
    return itemset


def out_of_reach(db: Transactions, limits: Limits, pattern: Any) -> Verdict | None:
    """The verdict on an itemset that no search of this database would come to."""
    itemset = named_itemset(db, pattern)
    unknown = itemset - db.code.keys()
    return verdicts.out_of_reach(braces(itemset), len(itemset), unknown, limits, "transaction")
