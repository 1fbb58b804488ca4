"""Where each item next occurs, from each place: on few items, quicker than reading the suffixes."""

import numpy as np

from tracemine.data.arrays import Array, offsets, ranges, sort_pairs

MOST_CELLS = 1 << 24
LANE = 255  # counts are added up eight to a word, so a byte each


class Successors:
    """For sequences of single items with no limit on gaps. Places are those of `projection.Run`."""

    def __init__(self, item: Array, origins: Array, width: int) -> None:
        self.length = length = len(item)
        places = np.delete(np.arange(length), origins)
        items, places = sort_pairs(item[places], places)
        # next[i * length + p] is the first place after p with item i in the same sequence, or 0.
        cells = items * length + places
        since = np.diff(cells, prepend=0)
        own = np.minimum(since, places - origins[origins.searchsorted(places) - 1])
        values = np.column_stack([np.zeros_like(places), places]).ravel()
        lengths = np.column_stack([since - own, own]).ravel()
        rest = width * length - cells[-1]
        self.next = np.append(values, values[:1]).repeat(np.append(lengths, rest))
        follows = np.zeros((length, -(-width // 8) * 8), bool)
        follows[:, :width] = (self.next.reshape(width, length) > 0).T
        self.follows = follows.view(np.uint64)

    def grow(self, bounds: Array, ends: Array, min_count: int) -> tuple[Array, Array, Array, Array]:
        """Each frequent extension's prefix, item and count; then where all their matches end."""
        sizes = np.diff(bounds)
        pieces = -(-sizes // LANE)
        firsts = offsets(pieces)[:-1]
        cuts = (bounds[:-1] - LANE * firsts).repeat(pieces) + LANE * np.arange(pieces.sum())
        sums = np.add.reduceat(self.follows.take(ends, axis=0), cuts).view(np.uint8)
        counts = np.add.reduceat(sums, firsts, dtype=np.int32)
        rows, items = np.nonzero(counts >= min_count)
        cells = ends.take(ranges(bounds[rows], sizes[rows])) + (items * self.length).repeat(
            sizes[rows]
        )
        found = self.next.take(cells)
        return rows, items, counts[rows, items], found.compress(found > 0).astype(np.intp)
