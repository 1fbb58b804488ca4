"""Eclat (Zaki, 2000): depth-first search on tid-lists.

An item's tid-list names the transactions that hold it, so its length is the item's count. The
transactions that hold both x and y are those on both lists: counting needs no further scan.
"""

from collections.abc import Callable, Iterator, Sequence

from tracemine.data.items import Item
from tracemine.data.transactions import Transactions
from tracemine.itemsets.conditional.calls import Call, Run
from tracemine.itemsets.conditional.steps import Finished, Started, returned
from tracemine.itemsets.result import Itemsets
from tracemine.mining.limits import MAX_PATTERNS, Limits
from tracemine.tracing import Step, Steps, algorithm

from .bulk_lists import BulkLists
from .steps import Intersected, MadeVertical

PSEUDOCODE = """
give each item its tid-list                 # start turn
ECLAT(DB):
  F = items with a long enough list         # count
  for each x but the first, last first:
    DB[x] = each other list ∩ x's list      # project
    add x to each of ECLAT(DB[x]), into F   # return
    remove x's list from DB                 # return
  return F                                  # finish
"""

# A tid-list is an integer whose bit t is set if transaction t is on it: {0, 2, 3} is 0b1101.
# So `a & b` intersects two lists, and `a.bit_count()` is the length of one.
TidLists = dict[Item, int]


def tid_lists(db: Transactions) -> TidLists:
    """The database turned on its side."""
    lists = dict.fromkeys(db.items, 0)
    for t, transaction in enumerate(db):
        for item in transaction:
            lists[item] |= 1 << t
    return lists


def intersect(lists: TidLists, item: Item, earlier: Sequence[Item]) -> TidLists:
    """DB[item]: the list of each earlier item, cut down to the tids on this item's list."""
    tids = lists[item]
    return {other: lists[other] & tids for other in earlier}


def mine(
    call: Call, lists: TidLists, intersect: Callable[..., TidLists] = intersect
) -> Iterator[Step]:
    """Find the itemsets of two or more items in a database whose frequent items are known."""
    minimum = call.run.limits.min_count
    for item, earlier in call.turns():  # each frequent item, last first, and those before it
        conditional = intersect(lists, item, earlier)
        frequent = {x: n for x, tids in conditional.items() if (n := tids.bit_count()) >= minimum}
        inner = call.enter(earlier, conditional, frequent)  # outputs prefix + item + each of them
        yield Intersected(inner)
        if inner.recurses:  # it has two frequent items or more
            yield from mine(inner, conditional)
        yield from returned(inner)


@algorithm(PSEUDOCODE, db=Transactions)
def eclat(
    db: Transactions,
    *,
    min_count: int | None = None,
    min_support: float | None = None,
    max_size: int | None = None,
    max_patterns: int = MAX_PATTERNS,
) -> Steps[Itemsets]:
    """The frequent itemsets of a database, by intersecting tid-lists.

    >>> trace = eclat([["tea", "jam"], ["tea"], ["tea", "jam", "egg"]], min_count=2)
    >>> trace.result[{"tea", "jam"}], trace.costs["intersections"]
    (2, 1)
    """
    run = Run(db, Limits.of(len(db), min_count, min_support, max_size, max_patterns), "vertical")
    yield Started(run)

    lists = BulkLists(run) if run.large else tid_lists(db)
    call = run.begin(lists)  # outputs the frequent items
    yield MadeVertical(call)

    # On a large database, the outermost call makes an item's intersections all at once, in arrays.
    yield from mine(call, lists, BulkLists.intersect if run.large else intersect)

    result = run.result()
    yield Finished(call, result)
    return result
