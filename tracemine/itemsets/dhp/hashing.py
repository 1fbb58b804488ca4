"""DHP's hash table of pairs, and the candidates that get past it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import count
from math import comb, isqrt
from operator import index
from typing import Any

import numpy as np

from tracemine.data.arrays import Array, batches, find, offsets
from tracemine.data.transactions import Itemset
from tracemine.errors import InputError
from tracemine.itemsets.apriori.candidates import BATCH, Candidates, Join, parent_rows
from tracemine.itemsets.level import Search
from tracemine.itemsets.rows import Rows
from tracemine.options import whole_number
from tracemine.words import ordered

MOST_BUCKETS = 1 << 24


@dataclass(frozen=True, eq=False)
class Buckets:
    """The pair of the x-th and y-th items, x < y, goes to bucket (10x + y) mod `size`.

    With ten items or more, 10 becomes the next power of ten. A user's `own` function takes the
    items themselves.
    """

    search: Search
    size: int
    own: Callable[[Any, Any], Any] | None = None

    @classmethod
    def of(cls, search: Search, size: Any, own: Any = None) -> "Buckets":
        """By default a prime number of buckets, about one for every two pairs that can occur."""
        if own is not None and (size is None or not callable(own)):
            raise InputError(
                "Give hash= a function of two items, and say how many buckets there are, as in "
                "hash=lambda x, y: x * y, buckets=11."
            )
        if size is None:
            lengths = np.diff(search.db.starts)
            pairs = min(comb(len(search.db.items), 2), int(lengths @ (lengths - 1)) // 2)
            sizes = count(min(max(7, pairs // 2), MOST_BUCKETS // 4))
            size = next(n for n in sizes if all(n % d for d in range(2, isqrt(n) + 1)))
        if (size := whole_number("buckets", size)) > MOST_BUCKETS:
            raise InputError(f"buckets can be at most {MOST_BUCKETS:,}, not {size:,}.")
        return cls(search, size, own)

    @cached_property
    def base(self) -> int:
        return 10 ** len(str(len(self.search.db.items)))

    @property
    def formula(self) -> str:
        return f"{'hash(x, y)' if self.own else f'({self.base}x + y)'} mod {self.size}"

    def hash(self, first: Any, second: Any) -> Any:
        """The bucket for two ranks, or for arrays of them."""
        if self.own:
            return np.vectorize(partial(self._own_bucket, self.own), [np.int64])(first, second)
        return (np.int64(self.base) * (first + 1) + second + 1) % self.size

    def _own_bucket(self, own: Callable[[Any, Any], Any], *ranks: int) -> int:
        x, y = ordered(self.search.itemset(ranks))
        try:
            return index(own(x, y)) % self.size
        except (TypeError, ValueError, LookupError) as error:
            raise InputError(f"hash({x!r}, {y!r}) must give a whole number: {error}") from error

    def bucket(self, pair: Itemset) -> int:
        return int(self.hash(*self.search.ranks(pair)))

    @cached_property
    def _rows(self) -> Rows:
        return Rows.of(self.search.db, self.search.order)

    def after(self, scanned: int) -> Array:
        """The buckets' counts once so many transactions have been hashed."""
        rows, counts = self._rows, np.zeros(self.size, np.int64)
        at = np.arange(rows.starts[scanned])
        for part in batches(at - rows.starts.take(rows.owners[at]), 4 * BATCH):
            firsts = rows.before(at[part])
            seconds = rows.entries[part].repeat(firsts.lengths)
            np.add.at(counts, self.hash(firsts.entries, seconds), 1)
        return counts

    @cached_property
    def counts(self) -> Array:
        return self.after(len(self.search.db))

    def sieve(self, joined: Join) -> "Pairs":
        """The pairs of frequent items whose buckets reach the minimum count."""
        singles = joined.below
        heavy, ranks = self.counts >= self.search.limits.min_count, singles.last
        rows = np.arange(len(ranks), dtype=np.min_scalar_type(len(ranks)))  # pairs may be millions
        later = [
            rows[row + 1 :].compress(heavy.take(self.hash(rank, ranks[row + 1 :])))
            for row, rank in enumerate(ranks.tolist())
        ]
        starts = offsets(np.array(list(map(len, later)), np.intp))
        return Pairs(singles, np.concatenate([rows[:0], *later]), starts)


@dataclass(frozen=True, eq=False)
class Pairs(Candidates):
    """Some pairs: row r of the level below, with each of later[starts[r]:starts[r + 1]]."""

    later: Array
    starts: Array

    def __len__(self) -> int:
        return len(self.later)

    def __bool__(self) -> bool:
        return len(self) > 0

    def batches(self) -> Iterator[Array]:
        sizes = np.diff(self.starts)
        for part in batches(sizes, BATCH):
            right = self.later[self.starts[part.start] : self.starts[part.stop]]
            if len(right):
                left = np.arange(part.start, part.stop).repeat(sizes[part])
                yield np.array([right, left], np.int32)

    def __getitem__(self, row: int) -> Itemset:
        return self._union(int(self.later[row]), int(self.starts.searchsorted(row, "right")) - 1)

    def row(self, pattern: Itemset) -> int | None:
        if not (pair := parent_rows(self.below, pattern)):
            return None
        start, stop = self.starts[pair[0] : pair[0] + 2].tolist()
        place = int(find(self.later[start:stop], np.array(pair[1])))
        return None if place < 0 else start + place
