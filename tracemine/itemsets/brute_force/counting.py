"""Counting every itemset, with Apriori's counter at a minimum that nothing falls short of."""

from collections.abc import Iterator
from dataclasses import replace
from math import comb
from typing import Any

from tracemine.data.transactions import Transactions
from tracemine.errors import TooManyPatterns
from tracemine.itemsets.apriori.counting import frequent_levels
from tracemine.itemsets.level import Level, Search
from tracemine.itemsets.result import Itemsets
from tracemine.mining.limits import Limits


def lattice_size(items: int, limits: Limits) -> int:
    """How many itemsets there are to count, if that is within the limit."""
    total = 0
    for size in range(1, min(items, limits.max_size or items) + 1):
        if (total := total + comb(items, size)) > limits.max_patterns:
            raise TooManyPatterns(
                f"Brute force would count more than {limits.max_patterns:,} itemsets of {items:,} "
                "items. Use apriori, set max_size=, or allow more with max_patterns=."
            )
    return total


def bulk_count_all(db: Transactions, limits: Limits) -> Iterator[Level]:
    """The itemsets of each size in turn, with their counts."""
    return frequent_levels(Search(db, replace(limits, min_count=0)))


def as_itemsets(search: Search, kept: list[Any]) -> Itemsets:
    """The result, from the `Reaching` of each level."""
    blocks = [(search.order[some.candidates.ranks(some.rows)], some.count) for some in kept]
    return Itemsets.from_codes(search.db, search.limits, blocks)
