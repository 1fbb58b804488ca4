"""Depth-first search (FSET in Calders' lecture): mine one conditional database after another.

A frequent itemset either holds the last item, x, or it does not. Those that do are the frequent
itemsets of DB[x], the transactions that hold x, each with x added. After that, x can be forgotten.
"""

from collections.abc import Iterator, Sequence

from tracemine.data.items import Item
from tracemine.data.transactions import Itemset, Transactions
from tracemine.itemsets.conditional.calls import Call, Run
from tracemine.itemsets.conditional.steps import Finished, Started, returned
from tracemine.itemsets.result import Itemsets
from tracemine.mining.limits import MAX_PATTERNS, Limits
from tracemine.tracing import Step, Steps, algorithm

from .matrix import BulkDatabase
from .steps import Counted, Projected

PSEUDOCODE = """
FSET(DB):                                   # start
  count the items; F = frequent ones        # count
  remove the infrequent items from DB       # count
  for each x but the first, last first:
    DB[x] = rows that hold x, less x        # project
    add x to each of FSET(DB[x]), into F    # return
    remove x from DB                        # return
  return F                                  # finish
"""


class Database:
    """Transactions, each with its number t in the whole database, and their items' counts."""

    def __init__(self, rows: list[tuple[int, Itemset]], items: Sequence[Item]) -> None:
        self.rows = rows
        self.counts = {item: sum(item in row for _, row in rows) for item in items}

    def conditional(self, item: Item, earlier: Sequence[Item]) -> "Database":
        """DB[item]: the transactions that hold the item, cut down to the items before it."""
        rows = [(t, row.intersection(earlier)) for t, row in self.rows if item in row]
        return Database(rows, earlier)


def fset(call: Call, database: Database | BulkDatabase) -> Iterator[Step]:
    """Find the itemsets of two or more items in a database whose frequent items are known."""
    minimum = call.run.limits.min_count
    for item, earlier in call.turns():  # each frequent item, last first, and those before it
        conditional = database.conditional(item, earlier)
        frequent = {x: count for x, count in conditional.counts.items() if count >= minimum}
        inner = call.enter(earlier, conditional, frequent)  # outputs prefix + item + each of them
        yield Projected(inner)
        if inner.recurses:  # it has two frequent items or more
            yield from fset(inner, conditional)
        yield from returned(inner)


@algorithm(PSEUDOCODE, db=Transactions)
def depth_first(
    db: Transactions,
    *,
    min_count: int | None = None,
    min_support: float | None = None,
    max_size: int | None = None,
    max_patterns: int = MAX_PATTERNS,
) -> Steps[Itemsets]:
    """The frequent itemsets of a database, by divide and conquer on its transactions.

    >>> trace = depth_first([["tea", "jam"], ["tea"], ["tea", "jam", "egg"]], min_count=2)
    >>> trace.result[{"tea", "jam"}]
    2
    """
    run = Run(db, Limits.of(len(db), min_count, min_support, max_size, max_patterns), "horizontal")
    yield Started(run)

    # A BulkDatabase does the same as a Database, in arrays.
    database = BulkDatabase(run) if run.large else Database(list(enumerate(db)), db.items)
    call = run.begin(database)  # outputs the frequent items
    yield Counted(call)

    yield from fset(call, database)

    result = run.result()
    yield Finished(call, result)
    return result
