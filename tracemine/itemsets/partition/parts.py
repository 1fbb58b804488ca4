"""The parts of a database, and the two jobs that a worker does on one.

Workers see only item numbers, which run from the last rank to the first, so items need not pickle.
"""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, zip_longest
from typing import Any, TypeVar

import numpy as np

from tracemine.data.arrays import Array, ranges
from tracemine.data.transactions import Itemset, Transactions
from tracemine.errors import InputError
from tracemine.itemsets.conditional.calls import Run
from tracemine.itemsets.eclat import algorithm as eclat
from tracemine.itemsets.eclat.bulk_lists import BulkLists
from tracemine.itemsets.level import Search
from tracemine.itemsets.result import Itemsets
from tracemine.itemsets.rows import Rows
from tracemine.mining.limits import Limits
from tracemine.options import whole_number
from tracemine.tracing import Lazy

T = TypeVar("T")
Blocks = list[Array]  # itemsets by size from 1 up, each a falling line of item numbers
IN_ORDER = 100  # up to this many transactions are cut into stretches; more are dealt out


@dataclass(frozen=True, eq=False)
class Split:
    """A database in parts whose lengths differ by one at most."""

    search: Search
    parts: int
    shares: Callable[[int, Sequence[int]], list[int]]
    executor: Executor | None

    @classmethod
    def of(
        cls, db: Transactions, limits: Limits, parts: Any, shares: Callable, executor: Any
    ) -> "Split":
        if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
            raise InputError(
                f"executor must be one such as ProcessPoolExecutor(), not {executor!r}."
            )
        parts = min(whole_number("parts", parts), max(1, len(db)))
        return cls(Search(db, limits), parts, shares, executor)

    @property
    def dealt(self) -> bool:
        """Whether the parts take turns. Stretches of a sorted file would bring more candidates."""
        return len(self.search.db) > IN_ORDER and self.parts > 1

    @cached_property
    def spans(self) -> list[range]:
        total = len(self.search.db)
        if self.dealt:
            return [range(i, total, self.parts) for i in range(self.parts)]
        cuts = (-(-total * i // self.parts) for i in range(self.parts + 1))
        return [range(*pair) for pair in pairwise(cuts)]

    @cached_property
    def minimums(self) -> list[int]:
        return self.shares(self.search.limits.min_count, list(map(len, self.spans)))

    def part(self, index: int) -> Transactions:
        db, span = self.search.db, self.spans[index]
        places = np.arange(span.start, span.stop, span.step)
        starts, lengths = db.starts[places], db.starts[places + 1] - db.starts[places]
        numbers = len(db.items) - 1 - self.search.rank.take(db.codes[ranges(starts, lengths)])
        rows = np.arange(len(span)).repeat(lengths)
        return Transactions.from_codes(range(len(db.items)), rows, numbers, range(len(span)))

    def each(self, job: Callable[..., T], extras: Iterable[Any]) -> list[T]:
        """job(part, extra) for every part, here or on the executor's workers."""
        jobs = zip(map(self.part, range(self.parts)), extras, strict=False)
        if (executor := self.executor) is None:
            return [job(*arguments) for arguments in jobs]
        futures = [executor.submit(job, *arguments) for arguments in jobs]
        try:
            return [future.result() for future in futures]
        finally:
            for future in futures:  # after one has failed, the others are of no use
                future.cancel()

    @property
    def limits(self) -> list[Limits]:
        return [replace(self.search.limits, min_count=minimum) for minimum in self.minimums]

    def keep(self, candidates: Blocks, totals: Array, chosen: Array) -> Itemsets:
        """The chosen candidates, with their totals."""
        search, kept, start = self.search, [], 0
        for block in candidates:
            rows = np.flatnonzero(chosen[start : start + len(block)])
            kept.append((search.order[::-1][block[rows]], totals[start + rows]))
            start += len(block)
        return Itemsets.from_codes(search.db, search.limits, kept)

    def line(self, itemset: Itemset) -> list[int]:
        return [len(self.search.order) - 1 - rank for rank in self.search.ranks(itemset)]

    def counts(self, part: int, itemsets: Iterable[Itemset]) -> list[int]:
        """The counts in one part of itemsets that the second scan may never come to."""
        return count(self.part(part), [np.array([self.line(x)]) for x in itemsets]).tolist()

    def itemsets(self, blocks: Blocks) -> Sequence[Itemset]:
        def itemset(index: int) -> Itemset:
            size = 0
            while index >= len(blocks[size]):
                index, size = index - len(blocks[size]), size + 1
            return self.search.itemset(
                len(self.search.order) - 1 - blocks[size][index].astype(np.intp)
            )

        return Lazy(sum(map(len, blocks)), itemset)

    def index(self, blocks: Blocks, itemset: Itemset) -> int | None:
        """An itemset's place among `itemsets(blocks)`."""
        if len(itemset) > len(blocks):
            return None
        line = self.line(itemset)
        rows = np.flatnonzero((blocks[len(line) - 1] == line).all(axis=1))
        return sum(map(len, blocks[: len(line) - 1])) + int(rows[0]) if len(rows) else None


def mine(part: Transactions, limits: Limits) -> Blocks:
    """The itemsets that are frequent within a part, by Eclat."""
    run = Run(part, limits, "vertical")
    lists = BulkLists(run)
    deque(eclat.mine(run.begin(lists), lists, BulkLists.intersect), maxlen=0)
    small = np.min_scalar_type(len(part.items))
    return [distinct(np.sort(lines, axis=1)[:, ::-1].astype(small)) for lines, _ in run.blocks()]


def count(part: Transactions, candidates: Blocks) -> Array:
    """Each candidate's count within a part."""
    rows = Rows.of(part, np.arange(len(part.items)))
    return np.concatenate([np.zeros(0, np.int32), *(rows.scan(block)[0] for block in candidates)])


def union(local: Sequence[Blocks]) -> Blocks:
    by_size = zip_longest(*local)
    return [distinct(np.vstack([b for b in blocks if b is not None])) for blocks in by_size]


def distinct(lines: Array) -> Array:
    """The different lines, in falling order, which is the search's lexicographic order."""
    lines = lines.take(np.lexsort(lines.T[::-1])[::-1], axis=0)
    return lines[np.append(True, (lines[1:] != lines[:-1]).any(axis=1))]
