"""The problem bank's entries on counts and the lattice."""

from collections.abc import Iterator
from itertools import combinations

from tracemine.bank import Build, Dice, Draw, building, problem
from tracemine.data.transactions import Transactions
from tracemine.itemsets.random_baskets import baskets_in_which, other_counts, tally
from tracemine.mining.limits import reaching
from tracemine.words import braces, listing, plural

from .algorithm import brute_force

MINIMUM = 3


@problem("brute_force", "Counts, and the itemset lattice", lesson=2)
def two_triangles(dice: Dice) -> Draw | None:
    """Two triples have only frequent pairs. One of them is just frequent, and the other is not."""
    items = dice.letters(5)
    baskets = dice.baskets(items, 7, least=2)
    pairs = reaching(MINIMUM, counts := tally(baskets, items, 2))
    if len(pairs) != 5 or MINIMUM not in counts.values() or len(set().union(*baskets)) < 5:
        return None
    triples = tally(baskets, items, 3)
    hopeful = [n for triple, n in triples.items() if all(triple - {x} in pairs for x in triple)]
    if len(hopeful) != 2 or not min(hopeful) < max(hopeful) == MINIMUM:
        return None
    parts = {"count": "count 2", "pairs": "frequent 2", "triples": "frequent 3"}
    return Draw(brute_force(baskets, min_count=MINIMUM, max_size=3), parts)


@building("brute_force")
def frequent_pairs_of_a_rare_triple(dice: Dice) -> Build | None:
    """There is no basket to spare, and the fourth item has to make up the total."""
    items = dice.letters(4)
    fourth, *three = dice.shuffled(items)
    triple, pairs = frozenset(three), list(combinations(sorted(three), 2))
    minimum, count = dice.choice([(2, 0), (2, 1), (3, 1), (3, 2), (4, 3)])
    rows = dice.shuffled([three] * count + [list(pair) for pair in pairs] * (minimum - count))
    example = [{*row, *dice.choice([[], [fourth]])} for row in rows]
    if (total := len(brute_force(example, min_count=minimum).result)) < 8:
        return None

    def faults(db: Transactions) -> Iterator[str]:
        result = brute_force(db, min_count=minimum).result
        for pair in pairs:
            if set(pair) not in result:
                yield f"{braces(pair)} is infrequent, with a count of {db.count(pair)}."
        yield from other_counts(db, {triple: count})
        if len(result) != total:
            found = listing([braces(itemset) for itemset in result], most=15)
            yield f"It has {plural(len(result), 'frequent itemset')}, not {total}: {found}."

    conditions = (
        f"at a minimum count of {minimum}, every pair in {braces(triple)} is frequent, the triple "
        f"itself has a count of {count}, and exactly {total} itemsets are frequent, single items "
        "included."
    )
    return baskets_in_which(conditions, items, example, faults)
