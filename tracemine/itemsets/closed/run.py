"""The record of one search for closed or maximal itemsets, which its steps read."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from tracemine.data.arrays import Array, offsets
from tracemine.data.items import Item
from tracemine.data.transactions import Itemset, Transactions
from tracemine.itemsets.level import Search
from tracemine.mining.by_hand import by_hand
from tracemine.mining.limits import Limits
from tracemine.tracing import Verdict
from tracemine.words import braces, listing, plural

from .bound import closed_at_least
from .closures import Closed, Closures, is_small, root
from .groups import Groups
from .result import ClosedItemsets

MANY_BATCHES = 2500  # after this many, a run looks for proof that it is hopeless
BY_WAY_OF = "The {} ones may be far fewer, but the search for them goes through the others. "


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
        if self.limits.max_size:  # larger ones are not in the result, so let them go
            rows = np.flatnonzero(members.sizes <= self.limits.max_size)
            members, counts, wanted = members.only(rows), counts[rows], wanted[rows]
        self._found.append((members.ranks, members.sizes, counts, wanted))
        self._check()

    def _check(self) -> None:
        """Refuse a run that has passed `max_patterns`, or a long one that can be shown to."""
        limits, maximal = self.limits, self.kind == "maximal"
        remark = BY_WAY_OF.format("maximal") if maximal else ""
        limits.check(self.visited if maximal else self.kept, "closed itemsets", remark)
        if limits.max_size:  # the proof counts long itemsets too, so it waits until the run is long
            if 2 * self.tried <= limits.max_patterns:
                return
            remark = remark or BY_WAY_OF.format("short")
        if len(self._found) >= MANY_BATCHES:
            limits.check(self._at_least, "closed itemsets", remark)

    @cached_property
    def _at_least(self) -> int:
        return closed_at_least(self.search)

    def record(self, closures: Closures) -> None:
        self.tried += len(closures)
        self._add(closures.new)
        if self.small:
            self.tries.append(Try.of(closures, 0))

    @cached_property
    def found(self) -> tuple[Groups, Array, Array]:
        """At the end: the closed itemsets within max_size, their counts, and which are wanted."""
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
