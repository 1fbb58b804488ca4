"""The problem bank's entries on closed and maximal itemsets, and on mining them directly."""

from collections.abc import Iterator

from tracemine.bank import Build, Dice, Draw, building, keys, problem
from tracemine.data.transactions import Transactions
from tracemine.itemsets.brute_force.algorithm import brute_force
from tracemine.itemsets.conditional.questions import LONGEST, MAXIMAL_FOR_CLOSED
from tracemine.itemsets.random_baskets import baskets_in_which, tally
from tracemine.mining.limits import reaching
from tracemine.tracing import Algorithm
from tracemine.words import braces, listing, ordered, plural

from .algorithm import closed_itemsets, maximal_itemsets


@problem("closed", "Closed and maximal itemsets", lesson=8)
def closed_and_maximal(dice: Dice) -> Draw | None:
    """A frequent triple, a shorter maximal itemset, and at least three that are not closed.

    The run is brute force, whose picture is the whole lattice with its counts.
    """
    items = dice.letters(4)
    baskets = dice.baskets(items, 6, most=3)
    if [len(reaching(2, tally(baskets, items, size))) for size in (1, 2, 3)] != [4, 4, 1]:
        return None
    draw = Draw(brute_force(baskets, min_count=2), {"closed": "closed", "maximal": "maximal"})
    fair = len(draw.trace.result.closed()) in (5, 6)
    return draw.exposing(MAXIMAL_FOR_CLOSED, LONGEST) if fair else None


@building("closed")
def closed_but_not_maximal(dice: Dice) -> Build | None:
    items = dice.letters(4)
    example = dice.baskets(items, dice.integer(5, 6), least=2, most=3)
    if not reaching(2, tally(example, items, 3)):
        return None
    found = brute_force(example, min_count=2).result
    closed, maximal = set(found.closed()), set(found.maximal())
    pairs = [itemset for itemset in ordered(closed - maximal) if len(itemset) == 2]
    singles = [itemset for itemset in ordered(set(found) - closed) if len(itemset) == 1]
    if not pairs or not singles or len(maximal) < 2:
        return None
    pair, single = dice.choice(pairs), dice.choice(singles)

    def faults(db: Transactions) -> Iterator[str]:
        result = brute_force(db, min_count=2).result
        if pair not in result:
            yield f"{braces(pair)} is infrequent."
        elif pair not in result.closed():
            yield f"{braces(pair)} is not closed: a superset has its count of {result[pair]}."
        elif pair in result.maximal():
            yield f"{braces(pair)} is maximal: it has no frequent superset."
        if single not in result:
            yield f"{braces(single)} is infrequent."
        elif single in result.closed():
            yield f"{braces(single)} is closed: no superset has its count of {result[single]}."
        if len(tops := list(map(braces, result.maximal()))) != len(maximal):
            yield f"It has {plural(len(tops), 'maximal itemset')}: {listing(tops)}."

    conditions = (
        f"at a minimum count of 2, {braces(pair)} is closed but not maximal, {braces(single)} is "
        f"frequent but not closed, and exactly {len(maximal)} itemsets are maximal."
    )
    return baskets_in_which(conditions, items, example, faults)


def with_a_repeat(dice: Dice, miner: Algorithm) -> Draw | None:
    """A short search, in which one closure gains a later item and another an earlier one."""
    trace = miner(dice.baskets(dice.letters(4), 6, least=2, most=3), min_count=2)
    key = keys(trace)
    gaining = [name.split()[1] for name in key if name.startswith("new")]
    if {key[f"new {n}"] for n in gaining} != {"yes", "no"} or not 3 <= len(trace.result) <= 7:
        return None
    first, second = dice.sample(gaining, 2)
    asked, told = (trace.questions[f"closure {n}"].given[1] for n in (first, second))
    if told <= asked:  # the prompt of "new" states a closure, which would be part of the answer
        return None
    parts = {"closure": f"closure {first}", "new": f"new {second}"}
    return Draw(trace, parts | {"maximal": "maximal"} if "maximal" in key else parts)


@problem("closed_itemsets", "LCM: from one closed itemset to the next", lesson=8)
def closed(dice: Dice) -> Draw | None:
    return with_a_repeat(dice, closed_itemsets)


@problem("maximal_itemsets", "LCM: the maximal itemsets", lesson=8)
def maximal(dice: Dice) -> Draw | None:
    return with_a_repeat(dice, maximal_itemsets)
