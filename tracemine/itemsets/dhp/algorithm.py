"""DHP, direct hashing and pruning (Park, Chen & Yu, 1995): Apriori with less to count.

A bucket's count is at least that of any pair in it, so a bucket below the minimum rules out all of
its pairs. And a transaction that holds no frequent k-itemset holds no larger one, so it can go.
"""

from tracemine.data.transactions import Transactions
from tracemine.itemsets.apriori.candidates import join, prune, single_items
from tracemine.itemsets.result import Itemsets
from tracemine.mining.limits import MAX_PATTERNS, Limits
from tracemine.tracing import Steps, algorithm

from .hashing import Buckets
from .reduction import Shrinking
from .steps import Ended, Generated, Hashed, Prepared, Reduced, Sieved, Tallied

PSEUDOCODE = """
k = 1; empty the buckets                 # start
scan DB: count items, hash all pairs     # hash
while Fk is not empty:
  drop useless items and transactions    # reduce
  k = k + 1
  C2 = pairs whose bucket ≥ minsup       # sieve
  Ck = join and prune, if k > 2          # join
  scan what is left of DB, to get Fk     # count
return F1 ∪ F2 ∪ …                       # return
"""


@algorithm(PSEUDOCODE, db=Transactions)
def dhp(
    db: Transactions,
    *,
    min_count: int | None = None,
    min_support: float | None = None,
    max_size: int | None = None,
    max_patterns: int = MAX_PATTERNS,
    buckets: int | None = None,
) -> Steps[Itemsets]:
    """The frequent itemsets of a database, with a hash table to thin out the pairs.

    >>> trace = dhp([["tea", "jam"], ["tea", "jam"], ["tea", "egg"], ["egg"]], min_count=2)
    >>> trace.result[{"tea", "jam"}], trace.costs["hashed out"]
    (2, 2)
    """
    limits = Limits.of(len(db), min_count, min_support, max_size, max_patterns)
    candidates = single_items(db, limits)
    table = Buckets.of(candidates.below.search, buckets)
    yield Prepared(table, candidates)

    database = Shrinking(table.search)
    frequent = database.frequent(candidates)
    yield Hashed(table, database.remains, candidates, frequent)

    while frequent and limits.allows(frequent.size + 1):
        before, remains = database.remains, database.reduce(frequent)
        yield Reduced(table, remains, frequent, before)

        if frequent.size == 1:
            candidates = table.sieve(frequent)
            yield Sieved(table, remains, candidates)
        else:
            candidates = prune(join(frequent))
            yield Generated(table, remains, candidates)
        if not candidates:
            break

        frequent = database.frequent(candidates)
        yield Tallied(table, remains, candidates, frequent)

    yield Ended(table, database.remains, frequent)
    return Itemsets(frequent)
