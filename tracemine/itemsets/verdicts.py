"""Why an itemset was kept or dropped."""

from typing import Any

from tracemine.data.transactions import Itemset
from tracemine.errors import InputError
from tracemine.mining.verdicts import judge
from tracemine.tracing import Verdict
from tracemine.words import braces, listing, ordered, plural

from .level import Level, Search


def out_of_reach(search: Search, pattern: Any) -> Verdict | None:
    """The verdict on an itemset that no search of this database would come to."""
    itemset = search.db.itemset(pattern)
    if not itemset:
        raise InputError("Name at least one item, as in why({'A', 'B'}).")
    if unknown := ordered(itemset - search.db.code.keys()):
        return Verdict(
            "never generated", f"No transaction holds {listing(list(map(repr, unknown)))}."
        )
    if not search.limits.allows(len(itemset)):
        limit = f"max_size={search.limits.max_size}"
        return Verdict("never generated", f"{braces(itemset)} has more items than {limit} allows.")
    return None


def against_minimum(search: Search, itemset: Itemset) -> Verdict:
    """The verdict on an itemset that was counted."""
    count = search.db.count(itemset)
    fact = f"{braces(itemset)} is in {plural(count, 'transaction')}"
    return judge(fact, count, search.limits.min_count)


def subsets(itemset: Itemset) -> list[Itemset]:
    """The subsets with one item fewer, in lexicographic order."""
    return [itemset - {item} for item in reversed(ordered(itemset))]


def missing_subset(frequent: Level, itemset: Itemset) -> Itemset | None:
    """A subset, one item smaller, that is not frequent."""
    return next((s for s in subsets(itemset) if frequent.count_of(s) is None), None)


def never_joined(frequent: Level, itemset: Itemset) -> Verdict:
    """The verdict on an itemset that no join made, with the counted subset that is to blame."""
    *prefix, a, b = frequent.search.ranks(itemset)
    parents = [frequent.search.itemset([*prefix, last]) for last in (a, b)]
    lacking = cause = next(p for p in parents if frequent.count_of(p) is None)
    while smaller := missing_subset(frequent, cause):
        cause = smaller
    count = frequent.search.db.count(cause)
    detail = (
        f"its count is {count:,}"
        if cause == lacking
        else f"its subset {braces(cause)} has count {count:,}"
    )
    return Verdict(
        "never generated",
        f"{braces(itemset)} would come from joining {braces(parents[0])} and {braces(parents[1])}, "
        f"but {braces(lacking)} is not frequent: {detail}.",
    )
