"""DHP's hash table of pairs, and the candidates that get past it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import count
from math import comb, isqrt
from operator import index
from typing import Any

import numpy as np

from tracemine.data.arrays import Array, batches, find, pack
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
        later = [
            heavy.take(self.hash(rank, ranks[row + 1 :])).nonzero()[0].astype(np.int32) + row + 1
            for row, rank in enumerate(ranks.tolist())
        ]
        left = np.arange(len(ranks), dtype=np.int32).repeat([len(rows) for rows in later])
        return Pairs(singles, np.vstack([np.concatenate([left[:0], *later]), left]))


@dataclass(frozen=True, eq=False)
class Pairs(Candidates):
    """Some of the candidates of size 2."""

    subsets: Array  # a column each: the rows of its last item and its first in the level below

    def __len__(self) -> int:
        return self.subsets.shape[1]

    def __bool__(self) -> bool:
        return len(self) > 0

    def batches(self) -> Iterator[Array]:
        return (self.subsets[:, start : start + BATCH] for start in range(0, len(self), BATCH))

    def __getitem__(self, row: int) -> Itemset:
        return self._union(*self.subsets[:, row])

    @cached_property
    def _keys(self) -> Array:
        return pack(self.subsets[1], self.subsets[0])

    def row(self, pattern: Itemset) -> int | None:
        pair = parent_rows(self.below, pattern)
        row = int(find(self._keys, pack(*pair))) if pair else -1
        return None if row < 0 else row
