"""The steps of brute force, and what they ask."""

from collections.abc import Callable, Iterable, Mapping
from math import perm

from tracemine.asking import MapOf, Number, Question, SetOf
from tracemine.data.transactions import Itemset, Transactions
from tracemine.itemsets.apriori.candidates import single_items
from tracemine.itemsets.apriori.questions import miscounts
from tracemine.itemsets.apriori.steps import ItemsetRun
from tracemine.itemsets.conditional.questions import summaries
from tracemine.mining.by_hand import by_hand, which_are_frequent
from tracemine.mining.level_wise import Fate, Filtered, Finished, Judged, Listed, Round
from tracemine.mining.limits import Limits
from tracemine.words import ordered, plural

ORDER_MATTERS = "It looks as if you counted orderings: {X, Y} and {Y, X} are one itemset."


class BruteForceRun(ItemsetRun):
    def __init__(self, db: Transactions, limits: Limits, count_all: Callable) -> None:
        super().__init__(db, limits)
        self.count_all = count_all

    @property
    def before_counting(self) -> Round:
        items = single_items(self.search)
        return Round(self, 1, None, items, items)

    def title(self, size: int) -> str:
        return f"Itemsets of size {size}"

    def unreached(self, pattern: Itemset) -> Fate:
        """Every itemset is a candidate from the start."""
        return Fate("candidate" if self.limits.allows(len(pattern)) else "never generated")


class Enumerated(Listed):
    total: int

    @property
    def note(self) -> str:
        size = self.run.limits.max_size
        made = plural(self.total, "itemset") + (f" of up to {plural(size, 'item')}" if size else "")
        return f"With {plural(len(self.patterns), 'item')}, brute force has {made} to count."


class Tried(Filtered):
    line = "count"

    @property
    def note(self) -> str:
        kept = len(self.round.frequent)
        return (
            f"One scan counts {plural(len(self.patterns), 'itemset')} of size {self.round.size}, "
            f"and finds {f'{kept:,}' if kept else 'none'} frequent."
        )

    @property
    def costs(self) -> Mapping[str, int]:
        return {"scans": 1, "candidates counted": len(self.patterns)}

    def judged(self, row: int) -> Judged:
        return TriedOne(self.round, row)

    def questions(self) -> Iterable[Question]:
        run, db, k, d = self.run, self.run.db, self.round.size, len(self.run.db.items)
        yield Question(
            f"size {k}",
            f"How many {k}-itemsets can be made from {plural(d, 'item')}?",
            len(self.patterns),
            Number(),
            why=f"It is the number of ways to choose {k} of {d}.",
            mistakes={ORDER_MATTERS: perm(d, k)},
            given=(d, k),
            on_show=True,  # the lattice has a box for each
        )
        if not by_hand(len(self.patterns), len(db)):
            return
        counts, minimum = run.count_all(db, k), run.limits.min_count
        some = {itemset: counts[itemset] for itemset in ordered(counts)[:6]}
        yield Question(
            f"count {k}",
            f"Count {run.named(some)}.",
            some,
            MapOf(run.form(k)),
            why="A count is the number of transactions that hold all of the items.",
            mistakes=miscounts(db, some),
            given=(list(db), frozenset(some)),
            among=list(some),
        )
        yield which_are_frequent(
            f"frequent {k}",
            run.of_size(k),
            counts,
            minimum,
            SetOf(run.form(k)),
            key=frozenset(self.round.frequent),
            given=(list(db), k, minimum),
        )


class TriedOne(Judged):
    line = "count"

    def awaiting(self, fate: Fate) -> Fate:
        return Fate("candidate")


class AllCounted(Finished):
    """A quiz's lead-in: the whole lattice, and no one size."""

    @property
    def note(self) -> str:
        return f"Every itemset has been counted, and {len(self.result):,} found frequent."


class Exhausted(Finished):
    @property
    def note(self) -> str:
        return f"Every itemset has been counted. The result is {self.result.summary}."

    @property
    def lead_in(self) -> Finished:
        return AllCounted(self.round, self.result)

    def questions(self) -> Iterable[Question]:
        return summaries(self.result)
