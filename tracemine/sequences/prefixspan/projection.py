"""`extend` in arrays: projected databases as places in one long row, grown many at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tracemine.data.arrays import Array, batches, offsets, ranges, sort_pairs
from tracemine.data.sequence_notation import Pattern
from tracemine.data.sequences import Sequences
from tracemine.mining.limits import Limits
from tracemine.sequences.gaps import Gap
from tracemine.sequences.result import pattern_of

from .successors import MOST_CELLS, Successors

FEW_ITEMS = 400  # a database with no more items than this, in all, is small
BATCH = 1 << 16  # items looked at in one go
LONG = 4  # items to a sequence, below which reading its suffixes is always quickest


class Run:
    """The limits and output of one run, and its database laid end to end.

    Each occurrence of an item has a place in that row, and so has the start of each sequence. The
    arrays `owner`, `element`, `item`, `after` and `ahead` have a value for each place.
    """

    def __init__(self, db: Sequences, limits: Limits, gap: Gap) -> None:
        self.db, self.limits, self.gap = db, limits, gap
        self.output: list[tuple[Array, Array]] = []  # blocks of patterns, as moves and counts
        self.found = 0  # patterns
        self.small = len(db.codes) <= FEW_ITEMS
        self.useful = useful = db.item_counts >= (1 if self.small else limits.min_count)
        self.codes = np.flatnonzero(useful)  # an infrequent item is in no pattern
        kept = np.flatnonzero(useful.take(db.codes))
        owners = db.owners.take(kept)
        lengths = np.bincount(owners, minlength=len(db)) + 1
        bounds, places = offsets(lengths), np.arange(1, len(kept) + 1) + owners

        self.origins = bounds[:-1]  # the place of the start of each sequence
        self.owner = np.arange(len(db)).repeat(lengths)
        self.item, self.element = np.zeros((2, bounds[-1]), np.intp)
        self.item[places] = (useful.cumsum() - 1).take(db.codes.take(kept))
        self.several = len(db.codes) >= len(db.bounds)  # whether some element has several items
        elements = db.bounds.searchsorted(kept, "right") - 1 if self.several else kept
        self.element[self.origins] = db.starts[:-1] + np.arange(len(db))
        self.element[places] = elements + 1 + owners

        # Of several matches in one sequence, the first leaves the longest suffix. A later one
        # matters only if it may be nearer to the next item, or share an element with it.
        self.first_suffices = not gap and not self.several
        # Then an item that a sequence has twice must be passed over the second time.
        self.repeats = self.first_suffices and db.item_counts[useful].sum() < len(kept)

        # After a match that ends at a place, the next item must lie before that place's reach.
        reach = self._last_new_items(places) if self.repeats else bounds[1:].repeat(lengths)
        if gap:
            reach[places] = self.element.searchsorted(gap.reaches[elements] + 1 + owners)

        # Places are visited out of order, so what is read there is kept small enough for the cache.
        self.item = _narrow(self.item)
        self.ahead = _narrow(reach - np.arange(len(reach)))  # how far off each place's reach is

        # Long sequences of few items are not read at all, but looked up in a table.
        width, self.successors = len(self.codes), None
        few = 0 < width <= min(2 * limits.min_count, MOST_CELLS // max(1, len(self.item)))
        long = len(kept) >= len(db) * (LONG + width / 6)
        if few and long and self.first_suffices and not self.small:
            self.successors = Successors(self.item, self.origins, width)

    @cached_property
    def after(self) -> Array:
        """Where the next element starts."""
        if self.several:
            return self.element.searchsorted(self.element, "right")
        return np.arange(1, len(self.item) + 1)

    def _last_new_items(self, places: Array) -> Array:
        """Note where each item was last in its sequence, so that a suffix counts it once.

        A suffix need only be read up to the last item that is new in it, which becomes its reach.
        """
        items, order = sort_pairs(self.item[places], places)
        before = np.zeros(len(self.item), np.int32)
        before[order[1:].astype(np.intp)] = order[:-1] * (items[1:] == items[:-1])
        self.previous = np.maximum(before, self.origins.take(self.owner), dtype=np.int32)
        horizon = np.arange(len(self.item))
        np.maximum.at(horizon, self.previous.take(places), places)
        return np.maximum.accumulate(horizon, out=horizon) + 1


def _narrow(numbers: Array) -> Array:
    """Natural numbers in as few bytes as will hold them."""
    return numbers.astype(np.min_scalar_type(-1 - int(numbers.max(initial=0))))


class Spans(NamedTuple):
    """The stretches in which a prefix's next item may lie."""

    group: Array  # the prefix's row; or twice that, plus 1 for a stretch within the last element
    start: Array
    length: Array


@dataclass(frozen=True, eq=False, repr=False)
class Projection:
    """Prefixes of one size, each with the places at which its matches end."""

    run: Run
    prefixes: Array  # a row of moves each; see `sequences.result`
    counts: Array
    bounds: Array  # the matches of prefix r end at ends[bounds[r]:bounds[r + 1]]
    ends: Array

    def __len__(self) -> int:
        return len(self.counts)

    @property
    def size(self) -> int:
        return self.prefixes.shape[1]

    def pattern(self, row: int) -> Pattern:
        return pattern_of(self.run.db, self.prefixes[row].tolist())

    def holders(self, row: int) -> Array:
        """The numbers of the sequences that hold a prefix."""
        owners = self.run.owner.take(self.ends[self.bounds[row] : self.bounds[row + 1]])
        return owners if self.run.first_suffices else np.unique(owners)

    def part(self, start: int, stop: int) -> "Projection":
        bounds, rows = self.bounds[start : stop + 1], slice(start, stop)
        ends = self.ends[bounds[0] : bounds[-1]]
        return Projection(
            self.run, self.prefixes[rows], self.counts[rows], bounds - bounds[0], ends
        )

    def children_of(self, prefix: Array) -> "Projection":
        """The part whose prefixes are one move longer than the given one."""
        rows = np.flatnonzero((self.prefixes[:, :-1] == prefix).all(axis=1))
        return self.part(rows[0], rows[-1] + 1) if len(rows) else self.part(0, 0)

    def batches(self) -> Iterator["Projection"]:
        """Parts that each make about the same work for `grow`."""
        if self.run.successors:
            work = 4 * self.counts + len(self.run.codes) // 8
        else:
            suffixes = self.run.ahead.take(self.ends)
            work = np.add.reduceat(suffixes, self.bounds[:-1], dtype=np.int64)
        return (self.part(rows.start, rows.stop) for rows in batches(work, BATCH))

    def _spans(self) -> Spans:
        run, rows = self.run, np.repeat(np.arange(len(self)), np.diff(self.bounds))
        ahead = run.ahead.take(self.ends)
        if run.first_suffices:
            return Spans(rows, self.ends + 1, ahead - 1)
        start, stop = run.after.take(self.ends), self.ends + ahead
        following = np.roll(start, -1)  # from there on, the next match does the looking
        following[self.bounds[1:] - 1] = len(run.item)
        length = np.minimum(stop, following) - start
        return Spans(
            np.concatenate([2 * rows, 2 * rows + 1]),
            np.concatenate([start, self.ends + 1]),
            np.concatenate([length, start - self.ends - 1]),
        )

    def grow(self, min_count: int) -> "Projection":
        """The prefixes, one item longer, that `min_count` sequences hold, with their matches."""
        run = self.run
        if run.successors and self.size:
            rows, item, counts, ends = run.successors.grow(self.bounds, self.ends, min_count)
            return self._longer(rows, 2 * run.codes[item], counts, counts, ends)

        (group, start, length), width = self._spans(), max(1, len(run.codes))
        at = offsets(length)
        span = np.bincount(at[1:])[:-1].cumsum()  # of each item read; quicker than `repeat`
        places = (start - at[:-1]).take(span)
        places += np.arange(len(span))
        keys = (group * np.int64(width) + 1).take(span)  # for a group and an item
        keys += run.item.take(places)
        if run.repeats:  # key 0 gathers them
            keys *= run.previous.take(places) < start.astype(np.int32).take(span)
        group_by = _by_counting if len(self) * width <= 4 * len(keys) else _by_sorting
        chosen, sizes, ends = group_by(keys, places, min_count)
        counts = sizes
        if not run.first_suffices and len(chosen):  # several matches in a sequence count once
            fresh = np.diff(run.owner.take(ends), prepend=-1) != 0
            fresh[offsets(sizes)[:-1]] = True
            counts = np.add.reduceat(fresh, offsets(sizes)[:-1], dtype=np.int64)
            often = counts >= min_count
            ends = ends[often.repeat(sizes)]
            chosen, counts, sizes = chosen[often], counts[often], sizes[often]

        group, item = np.divmod(chosen - 1, width)
        rows, joins = np.divmod(group, 1 if run.first_suffices else 2)
        return self._longer(rows, 2 * run.codes[item] + joins, counts, sizes, ends)

    def _longer(
        self, rows: Array, moves: Array, counts: Array, sizes: Array, ends: Array
    ) -> "Projection":
        prefixes = np.empty((len(rows), self.size + 1), np.int32)
        prefixes[:, :-1], prefixes[:, -1] = self.prefixes[rows], moves
        return Projection(self.run, prefixes, counts, offsets(sizes), ends)


def _by_counting(keys: Array, places: Array, least: int) -> tuple[Array, Array, Array]:
    """The keys above 0 that come `least` times or more, how often, and their places, key by key."""
    keys = keys.astype(np.intp, copy=False)
    sizes = np.bincount(keys, minlength=1)
    sizes[0] = 0
    chosen = np.flatnonzero(sizes >= least)
    number = np.zeros(len(sizes), np.min_scalar_type(len(chosen)))  # narrow, to sort by radix
    number[chosen] = np.arange(1, len(chosen) + 1)
    numbers = number.take(keys)
    kept = np.flatnonzero(numbers > 0)
    order = numbers.take(kept).argsort(kind="stable")
    return chosen, sizes[chosen], places.take(kept.take(order))


def _by_sorting(keys: Array, places: Array, least: int) -> tuple[Array, Array, Array]:
    """The same, where most keys never occur."""
    bits = int(places.max(initial=0)).bit_length()
    pairs = keys << bits
    pairs |= places
    pairs.sort()
    keys = pairs >> bits
    heads = np.flatnonzero(keys != np.append(0, keys[:-1]))
    sizes = np.diff(heads, append=len(keys))
    often = np.flatnonzero(sizes >= least)
    heads, sizes = heads[often], sizes[often]
    ends = pairs.take(ranges(heads, sizes)) & (1 << bits) - 1
    return keys[heads], sizes, ends.astype(np.intp, copy=False)
