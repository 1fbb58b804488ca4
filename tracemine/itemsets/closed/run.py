"""The record of one search for closed or maximal itemsets, which its steps read."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from tracemine.data.arrays import Array, offsets
from tracemine.data.items import Item
from tracemine.data.transactions import Itemset, Transactions
from tracemine.errors import TooManyPatterns
from tracemine.itemsets.level import Search
from tracemine.mining.by_hand import by_hand
from tracemine.mining.limits import MAX_PATTERNS, Limits
from tracemine.tracing import Verdict
from tracemine.words import braces, listing, plural

from .bound import closed_at_least, count_frequent_pairs
from .closures import Closed, Closures, is_small, root
from .groups import Groups
from .result import ClosedItemsets

MANY_BATCHES = 2500  # after this many, a run looks for proof that it is hopeless
LONG_SEARCH = MAX_PATTERNS  # closed itemsets on the way to a result, unless max_patterns is higher


def held(count: int, others: Sequence[Item] = ()) -> str:
    """Some transactions, and the other items that they share."""
    if count == 1:
        rest = f"also holds {listing(others)}" if others else "holds nothing else"
    else:
        rest = f"also share {listing(others)}" if others else "share nothing else"
    return f"{plural(count, 'transaction')}, which {rest}"


class Try(NamedTuple):
    """One extension, and what came of it."""

    parent: Itemset
    item: Item
    closure: Itemset
    support: int
    earlier: Item | None  # the item whose branch finds this closure, if it is not new
    maximal: bool

    @classmethod
    def of(cls, batch: Closures, i: int) -> "Try":
        search, parent = batch.parents.search, batch.parents[batch.rows[i]]
        gained, row = batch.gained.at(i), batch.new_rows[i]
        item, first = (search.db.items[search.order[r]] for r in (batch.items[i], gained[0]))
        closure, maximal = batch.closure(i), row >= 0 and batch.new.maximal[row]
        return cls(parent, item, closure, int(batch.counts[i]), first if row < 0 else None, maximal)

    @property
    def new(self) -> bool:
        return self.earlier is None

    @property
    def name(self) -> str:
        return f"{braces(self.parent)} + {self.item}"


class Run:
    """One search, and the closed itemsets that it has found."""

    def __init__(
        self, db: Transactions, limits: Limits, kind: str, closure: Callable, is_new: Callable
    ) -> None:
        self.db, self.limits, self.kind = db, limits, kind
        self.closure, self.is_new = closure, is_new
        self.search = Search(db, limits)
        self.root, self.small = root(self.search), is_small(self.search)
        self.look_ahead = kind == "maximal" and not self.small
        self.tries: list[Try] = []  # of a small run
        self.tried = self.kept = self.visited = 0
        self._found: list[tuple[Array, ...]] = []
        self._add(self.root)

    def wanted(self, closed: Closed) -> Array:
        """Which of some closed itemsets belong in the result."""
        sizes = closed.members.sizes
        fits = (sizes > 0) & self.limits.allows(sizes)  # type: ignore[arg-type]
        return fits & closed.maximal if self.kind == "maximal" else fits

    def _add(self, closed: Closed) -> None:
        members, counts, wanted = closed.members, closed.counts, self.wanted(closed)
        self.kept += int(wanted.sum())
        self.visited += int(np.count_nonzero(members.sizes))
        if (most := self.limits.max_size) or self.look_ahead:  # `why` can do without the others
            rows = np.flatnonzero(members.sizes <= most if most else wanted)
            members, counts, wanted = members.only(rows), counts[rows], wanted[rows]
        self._found.append((members.ranks, members.sizes, counts, wanted))
        self._check()

    def _check(self) -> None:
        """Refuse a result that passes `max_patterns` or can be shown to, and too long a search."""
        limits, what = self.limits, f"{self.kind} itemsets"
        limits.check(self.kept, what)
        if self.kind == "closed" and not limits.max_size:
            if len(self._found) == MANY_BATCHES:
                limits.check(closed_at_least(self.search, limits.max_patterns), what)
        elif self._too_long(allowed := max(limits.max_patterns, LONG_SEARCH)):
            short = f" of up to {plural(limits.max_size, 'item')}" if limits.max_size else ""
            raise TooManyPatterns(
                f"The search for {what}{short} at a minimum count of {limits.min_count:,} is too "
                f"long: it must pick them from more than {LONG_SEARCH:,} closed itemsets. It had "
                f"found {self.kept:,}, and cannot tell how many there are. Raise the threshold, or "
                f"allow a search ten times as long with max_patterns={10 * allowed:_}."
            )

    def _too_long(self, allowed: int) -> bool:
        """Whether a search for just some of the closed itemsets has used up what it is allowed."""
        if self.kind == "maximal" and self.visited > allowed:
            return True
        if len(self._found) < MANY_BATCHES * allowed // LONG_SEARCH or not self._vast:
            return False
        return not self.limits.max_size or 2 * max(self.tried, self._pairs_to_try) > allowed

    @cached_property
    def _pairs_to_try(self) -> int:
        """Nearly every frequent pair is an extension, so their number foretells a long search."""
        return 0 if self.limits.max_size == 1 else count_frequent_pairs(self.search)

    @cached_property
    def _vast(self) -> bool:
        return closed_at_least(self.search, LONG_SEARCH) > LONG_SEARCH

    def record(self, closures: Closures) -> None:
        self.tried += len(closures)
        self._add(closures.new)
        if self.small:
            self.tries.append(Try.of(closures, 0))

    @cached_property
    def found(self) -> tuple[Groups, Array, Array]:
        """At the end: the closed itemsets that were held, their counts, and which are wanted."""
        ranks, sizes, counts, wanted = map(np.concatenate, zip(*self._found, strict=True))
        self._found.clear()
        return Groups(ranks, offsets(sizes)), counts, wanted

    def result(self) -> ClosedItemsets:
        members, counts, wanted = self.found
        return ClosedItemsets(self.search, self.kind, members, counts, np.flatnonzero(wanted))

    @cached_property
    def longest(self) -> int:
        """No frequent itemset has more items than this."""
        return int(np.sort(np.diff(self.db.starts))[::-1][self.limits.min_count - 1 :][:1].sum())

    @property
    def asks(self) -> bool:
        return self.small and by_hand(len(self.db)) and not self.search.rarest_first

    def verdict(self, closed: Closed, pattern: Any) -> tuple[int, Verdict] | None:
        """The row of an itemset and the verdict on it, if it is one of these closed ones."""
        itemset = self.db.itemset(pattern)
        rows = closed.members.holding(self.search.ranks(itemset))
        for row in rows[closed.members.sizes[rows] == len(itemset)].tolist():
            fact = f"{braces(itemset)} is in {held(int(closed.counts[row]))}, so it is closed."
            if self.kind == "closed":
                return row, Verdict("kept", fact)
            if closed.maximal[row]:
                return row, Verdict("kept", f"{fact} It has no frequent superset.")
            larger = itemset | self.search.itemset(closed.lists.at(row)[:1])
            return row, Verdict("not maximal", f"{fact} But {braces(larger)} is frequent too.")
        return None
