"""Covers as bitsets: a bit for each transaction, set where it holds the itemset.

On sparse or long data a bitset over the whole database is mostly zeros. There a cover has bits only
for the transactions that hold its first item, which is its rarest.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from tracemine.data.arrays import Array, batches, offsets, popcount, ranges, sort_pairs
from tracemine.itemsets.level import Level
from tracemine.itemsets.rows import CACHE_WORDS, narrowed

MEMORY_WORDS = 1 << 22  # keep no more in a block; recompute instead
WIDE = 128  # words; shorter covers are not worth narrowing
VISITS = 1 << 17  # pairs in transactions to tally at a time
WORDS_PER_VISIT = 6  # the cost of visiting one pair in one transaction, in word operations
BITS = np.uint64(1) << np.arange(64, dtype=np.uint64)


@dataclass(frozen=True)
class Block:
    """Covers of one width. Cover i is the AND of the bitsets that column i of `recipe` names."""

    bitsets: Array
    recipe: Array | None = None  # None: cover i is bitset i

    def covers(self, places: Array) -> Array:
        first, *rest = self.ingredients(places)
        covers = self.bitsets.take(first, axis=0)
        for more in rest:
            covers &= self.bitsets.take(more, axis=0)
        return covers

    def ingredients(self, places: Array) -> Array:
        return places[None] if self.recipe is None else self.recipe.take(places, axis=1)

    def intersect(self, left: Array, right: Array) -> Iterator[tuple[slice, Array]]:
        step = max(1, CACHE_WORDS // self.bitsets.shape[1])
        last = self.ingredients(right)[-1]  # the two differ in nothing else
        for start in range(0, len(left), step):
            part = slice(start, start + step)
            covers = self.covers(left[part])
            covers &= self.bitsets.take(last[part], axis=0)
            yield part, covers

    def intersections(self, left: Array, right: Array) -> "Block":
        width = self.bitsets.shape[1]
        recipe = np.vstack([self.ingredients(left), self.ingredients(right)[-1:]])
        # Fresh memory costs more than an AND or two, so store only what is small or slow to redo.
        if len(left) * width > (MEMORY_WORDS if len(recipe) > 4 else 2 * CACHE_WORDS):
            return Block(self.bitsets, recipe)
        bitsets = np.empty((len(left), width), np.uint64)
        for part, covers in self.intersect(left, right):
            bitsets[part] = covers
        return Block(bitsets)


@dataclass(frozen=True)
class Covers:
    """The covers of some itemsets, in order. Itemsets with the same first item share a block."""

    blocks: list[Block]
    starts: list[int]  # the place of each block's first cover

    @classmethod
    def of_items(cls, singles: Level) -> "Covers":
        """A bitset over the whole database for each frequent item."""
        rows, items = occurrences(singles)
        width = words(len(singles.search.db))
        return cls([Block(bitsets(len(singles), width, items, rows))], [0])

    def _split(self, left: Array, right: Array) -> Iterator[tuple[Block, int, Array, Array]]:
        cuts = pairwise([*left.searchsorted(self.starts).tolist(), len(left)])
        for block, start, (a, b) in zip(self.blocks, self.starts, cuts, strict=True):
            if a < b:
                yield block, a, left[a:b] - start, right[a:b] - start

    def overlaps(self, left: Array, right: Array) -> Array:
        """How many transactions each pair of covers shares; `left` must be in order."""
        counts = np.empty(len(left), np.int32)
        for block, at, lefts, rights in self._split(left, right):
            for part, covers in block.intersect(lefts, rights):
                counts[at + part.start :][: len(covers)] = popcount(covers)
        return counts

    def intersections(self, left: Array, right: Array) -> "Covers":
        """The covers of the pairs' unions."""
        parts = list(self._split(left, right))
        blocks = [block.intersections(lefts, rights) for block, _, lefts, rights in parts]
        return Covers(blocks, [at for _, at, _, _ in parts])


def pair_covers(items: Covers, left: Array, right: Array) -> Covers:
    """The items' `intersections`, with bits only where the first item occurs if that saves half."""
    full = items.blocks[0].bitsets
    width, needed = full.shape[1], popcount(full).take(left).sum(dtype=np.int64) // 64
    if width < WIDE or not 0 < needed <= min(len(left) * width // 2, MEMORY_WORDS):
        return items.intersections(left, right)
    starts, blocks = np.flatnonzero(np.diff(left, prepend=-1)).tolist(), []
    for start, stop in pairwise([*starts, len(left)]):
        blocks.append(Block(narrowed(full.take(right[start:stop], axis=0), full[left[start]])))
    return Covers(blocks, starts)


def words(bits: int) -> int:
    return max(1, -(-bits // 64))


def bitsets(count: int, width: int, which: Array, bit: Array) -> Array:
    """Bitsets in which bit[i] of bitset which[i] is set. No bit may be named twice."""
    flat = np.zeros(count * width, np.uint64)
    np.add.at(flat, which * np.intp(width) + (bit >> 6), BITS.take(bit & 63))
    return flat.reshape(count, width)


def occurrences(singles: Level) -> tuple[Array, Array]:
    """Each occurrence of a frequent item, as its transaction and its row in level 1."""
    db, order = singles.search.db, singles.search.order
    row_of = np.full(len(order), -1, np.int32)
    row_of[order[singles.last]] = np.arange(len(singles))
    items = row_of.take(db.codes)
    return db.owners.compress(frequent := items >= 0), items.compress(frequent)


def is_sparse(singles: Level) -> bool:
    """Whether visiting each transaction's pairs beats intersecting full-width covers."""
    rows = len(singles.search.db)
    length = singles.count.sum() / rows
    return bool(length**2 * rows * WORDS_PER_VISIT < len(singles) ** 2 * words(rows))


def frequent_pairs(
    singles: Level, tally: Callable[[int], None]
) -> tuple[Array, Array, Array, Covers]:
    """Count the pairs that each transaction holds.

    This gives the first batch's counts, then the frequent pairs' subsets, counts and covers.
    """
    n, min_count = len(singles), singles.search.limits.min_count
    rows, items = sort_pairs(*occurrences(singles))
    _, by_item = sort_pairs(items, np.arange(len(items), dtype=np.int32))
    items = items.astype(np.min_scalar_type(n))  # to suit the cache
    first = offsets(singles.count)  # item i occurs at by_item[first[i]:first[i + 1]]
    ends = np.bincount(rows).cumsum(dtype=np.int32).take(rows)
    following = ends.take(by_item) - by_item - 1  # how many items follow each occurrence
    visits = np.add.reduceat(following, first[:-1], dtype=np.int64)

    found, blocks, starts = [], [], [0]
    for part in batches(visits + np.arange(n, 0, -1), VISITS):
        occurring, count = slice(first[part.start], first[part.stop]), singles.count[part]
        at, later = by_item[occurring], following[occurring]

        # Tally in a table with a line for each of these items and a cell for each later item.
        width = n - part.start
        lines = np.arange(len(count)) * width - part.start
        cells = lines.repeat(visits[part].astype(np.intp))
        cells += items.take(ranges(at + 1, later))
        table = np.bincount(cells, minlength=len(count) * width)
        if part.start == 0:
            first_batch = table.reshape(-1, n)[np.arange(n) > np.arange(len(count))[:, None]]
        kept = np.flatnonzero(frequent := table >= min_count)
        tally(len(kept))
        left, right = np.divmod(kept, width)
        found.append([right + part.start, left + part.start, table.take(kept)])

        # An item's k-th occurrence is bit k in the covers of its frequent pairs.
        hits = np.flatnonzero(frequent.take(cells))
        table[kept] = np.arange(len(kept))
        bit = ranges(0 * count, count).astype(np.int32).repeat(later).take(hits)
        covers = bitsets(len(kept), words(count.max()), table.take(cells.take(hits)), bit)
        blocks.append(Block(covers))
        starts.append(starts[-1] + len(kept))
    columns = np.hstack(found).astype(np.int32)
    return first_batch, columns[:2], columns[2], Covers(blocks, starts[:-1])
