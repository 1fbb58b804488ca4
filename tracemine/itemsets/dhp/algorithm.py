"""DHP, direct hashing and pruning (Park, Chen & Yu, 1995): Apriori with less to count.

A bucket's count is at least that of any pair in it, so a bucket below the minimum rules out all of
its pairs. And a transaction that holds no frequent k-itemset holds no larger one, so it can go.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import combinations
from typing import Any

from tracemine.data.transactions import Itemset, Transactions
from tracemine.itemsets.apriori.algorithm import join, prune, subsets
from tracemine.itemsets.apriori.candidates import bulk_join, bulk_prune, single_items
from tracemine.itemsets.result import Itemsets
from tracemine.mining.level_wise import Finished, Joined, Pruned
from tracemine.mining.limits import MAX_PATTERNS, Limits
from tracemine.tracing import Steps, algorithm

from .steps import DhpRun, Hashed, Prepared, Reduced, Sieved, Tallied

PSEUDOCODE = """
k = 1; empty the buckets                 # start
scan DB: count items, hash all pairs     # hash
while Fk is not empty:
  drop useless items and transactions    # reduce
  k = k + 1
  C2 = pairs whose bucket ≥ minsup       # sieve
  Ck = join and prune, if k > 2          # join prune
  scan what is left of DB, to get Fk     # count
return F1 ∪ F2 ∪ …                       # return
"""

BORROWED = join, subsets, prune  # shown below
Bucket = Callable[[Itemset], int]  # a pair's bucket: (10x + y) mod 7, say, for items x < y


def hash_pairs(db: Iterable[Itemset], bucket: Bucket) -> Counter[int]:
    """Each bucket's count: every pair in every transaction adds one to its bucket."""
    pairs = (frozenset(pair) for transaction in db for pair in combinations(transaction, 2))
    return Counter(map(bucket, pairs))


def sieve(pairs: Iterable[Itemset], bucket: Bucket, counts: Any, min_count: int) -> set[Itemset]:
    """The pairs whose buckets reach the minimum. No other can be frequent."""
    return {pair for pair in pairs if counts[bucket(pair)] >= min_count}


def reduce(db: Mapping[Any, Itemset], frequent: Collection[Itemset]) -> dict[Any, Itemset]:
    """What is left of the transactions, by id, that could hold a larger frequent itemset."""
    useful = frozenset().union(*frequent)
    trimmed = {tid: transaction & useful for tid, transaction in db.items()}
    return {tid: items for tid, items in trimmed.items() if any(f < items for f in frequent)}


@algorithm(PSEUDOCODE, db=Transactions)
def dhp(
    db: Transactions,
    *,
    min_count: int | None = None,
    min_support: float | None = None,
    max_size: int | None = None,
    max_patterns: int = MAX_PATTERNS,
    buckets: int | None = None,
    hash: Callable[[Any, Any], int] | None = None,
) -> Steps[Itemsets]:
    """The frequent itemsets of a database, with a hash table to thin out the pairs.

    With a `hash` of your own, the pair of items x < y goes to bucket hash(x, y) mod `buckets`.

    >>> trace = dhp([["tea", "jam"], ["tea", "jam"], ["tea", "egg"], ["egg"]], min_count=2)
    >>> trace.result[{"tea", "jam"}], trace.costs["hashed out"]
    (2, 2)
    """
    limits = Limits.of(len(db), min_count, min_support, max_size, max_patterns)
    run = DhpRun(db, limits, buckets, hash, BORROWED, (hash_pairs, sieve, reduce))  # for the player
    table = run.table  # the buckets: it does hash_pairs and sieve, on arrays
    database = run.database  # what is left of db: it does reduce, likewise

    candidates = single_items(run.search)
    yield Prepared(run.begin(candidates))

    counts = database.scan(candidates)  # the same scan fills the table, as hash_pairs does
    frequent = counts.frequent
    yield Hashed(run.record(counts=counts, frequent=frequent))

    while frequent and limits.allows(frequent.size + 1):
        database.reduce(frequent)
        yield Reduced(run.latest)

        joined = bulk_join(frequent)  # join(frequent), done on arrays
        if frequent.size == 1:  # only pairs were hashed
            candidates = table.sieve(joined)
            yield Sieved(run.begin(joined, candidates=candidates))
        else:
            yield Joined(run.begin(joined))
            candidates = bulk_prune(joined)  # prune(joined, frequent), likewise
            yield Pruned(run.record(candidates=candidates))
        if not candidates:
            break

        counts = database.scan(candidates)
        frequent = counts.frequent
        yield Tallied(run.record(counts=counts, frequent=frequent))

    result = Itemsets(frequent)  # with the smaller ones that they were built from
    yield Finished(run.latest, result)
    return result
