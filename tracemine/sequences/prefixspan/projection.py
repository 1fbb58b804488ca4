"""Projected databases as pointers into one array, and the arithmetic that grows their prefixes.

A prefix is a row of moves. Move 2c starts a new element with the item of code c, and move 2c + 1
adds that item to the last element.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tracemine.data.arrays import Array, batches, offsets, ranges, sort_pairs
from tracemine.data.sequences import Pattern, Sequences
from tracemine.mining.limits import Limits

BY_HAND = 400  # with no more items than this in all, prefixes are taken one at a time
FOLLOWED = 1000  # until this many patterns are found, and nobody is following any more
BATCH = 1 << 16  # items looked at in one go
NOTHING = np.zeros(0, np.intp)


class Search:
    """The database laid end to end, with an empty place at the start of each sequence."""

    def __init__(self, db: Sequences, limits: Limits, max_gap: int | None) -> None:
        self.db, self.limits, self.max_gap = db, limits, max_gap
        self.small = len(db.codes) <= BY_HAND
        useful = db.item_counts >= (1 if self.small else limits.min_count)
        self.codes = np.flatnonzero(useful)  # an infrequent item is in no pattern
        kept = np.flatnonzero(useful[db.codes])
        elements = np.repeat(np.arange(len(db.bounds) - 1), np.diff(db.bounds))[kept]
        owners = db.owners[kept]
        opens = owners.searchsorted(np.arange(len(db)))

        self.origins = opens + np.arange(len(db))  # the empty places
        self.owner = np.insert(owners, opens, np.arange(len(db)))
        self.element = np.insert(elements + 1 + owners, opens, db.starts[:-1] + np.arange(len(db)))
        self.item = np.insert((useful.cumsum() - 1)[db.codes[kept]], opens, 0)
        self.after = self.element.searchsorted(self.element, "right")  # the next element's start
        self.reach = np.append(self.origins, len(self.item))[self.owner + 1]  # the first too far
        self.several = len(db.codes) >= len(db.bounds)  # whether some element has several items
        if max_gap is not None:
            farthest = self.element + min(max_gap, len(db.codes)) + 1
            limit = self.element.searchsorted(farthest, "right")
            limit[self.origins] = len(self.item)
            np.minimum(self.reach, limit, out=self.reach)

        # Of several matches in one sequence, the first leaves the longest suffix. A later one
        # matters only if it may be nearer to the next item, or share an element with it.
        self.first_suffices = max_gap is None and not self.several
        self.repeats = self.first_suffices and db.item_counts[useful].sum() < len(kept)
        if self.repeats:  # some sequence has an item twice
            self._stop_at_the_last_new_item()

    def _stop_at_the_last_new_item(self) -> None:
        """Note each item's previous place in its sequence, and look no further than helps."""
        places = np.delete(np.arange(len(self.item)), self.origins)
        items, order = sort_pairs(self.item[places], places)
        previous = np.full(len(self.item), -1)
        previous[order[1:]] = np.where(np.diff(items), -1, order[:-1])
        self.previous = np.maximum(previous, self.origins[self.owner]).astype(np.int32)
        horizon = np.arange(len(self.item))
        np.maximum.at(horizon, self.previous[places], places)
        self.reach = np.maximum.accumulate(horizon) + 1

    def pattern(self, moves: Iterable[int]) -> Pattern:
        pattern: Pattern = ()
        for move in moves:
            item = frozenset([self.db.items[move // 2]])
            pattern = (*pattern[:-1], pattern[-1] | item) if move % 2 else (*pattern, item)
        return pattern

    def moves(self, pattern: Pattern) -> list[int]:
        elements = (sorted(map(self.db.code.__getitem__, element)) for element in pattern)
        return [2 * code + (k > 0) for codes in elements for k, code in enumerate(codes)]


class Spans(NamedTuple):
    """The stretches in which a prefix's next item may lie."""

    group: Array  # the prefix's row; or twice that, plus 1 for a stretch within the last element
    start: Array
    length: Array


@dataclass(frozen=True, eq=False, repr=False)
class Projection:
    """Prefixes of one size, each with the places at which its matches end."""

    search: Search
    prefixes: Array  # a row of moves each
    counts: Array
    bounds: Array  # the matches of prefix r end at ends[bounds[r]:bounds[r + 1]]
    ends: Array
    lineage: tuple["Projection", ...] = ()  # what the last few growths gave, without matches

    @classmethod
    def root(cls, search: Search) -> "Projection":
        """The empty prefix, whose projected database is the whole database."""
        total = np.array([len(search.db)])
        return cls(search, np.zeros((1, 0), np.int32), total, offsets(total), search.origins)

    def __len__(self) -> int:
        return len(self.counts)

    @property
    def size(self) -> int:
        return self.prefixes.shape[1]

    def pattern(self, row: int) -> Pattern:
        return self.search.pattern(self.prefixes[row].tolist())

    def part(self, start: int, stop: int) -> "Projection":
        bounds, rows = self.bounds[start : stop + 1], slice(start, stop)
        ends = self.ends[bounds[0] : bounds[-1]]
        columns = self.prefixes[rows], self.counts[rows], bounds - bounds[0], ends
        return Projection(self.search, *columns, self.lineage)

    @property
    def implied(self) -> int:
        """How many patterns the first prefix proves frequent: all its distinct subsequences."""
        if self.search.max_gap is not None:  # then leaving an item out may make a gap too long
            return 0
        total, ending = 0, Counter[int]()  # the subsequences so far, and those that end in an item
        for item in (self.prefixes[:1, :100] // 2).ravel().tolist():
            total, ending[item] = 2 * total + 1 - ending[item], total + 1
        return total

    def parts(self, found: int) -> Iterator["Projection"]:
        """One prefix at a time or, in a large search, as many as make a fair amount of work."""
        search = self.search
        if len(self) and (not search.small or found > FOLLOWED):
            work = np.add.reduceat(search.reach.take(self.ends) - self.ends, self.bounds[:-1])
            slices = batches(work + len(search.codes), BATCH)
            return (self.part(rows.start, rows.stop) for rows in slices)
        return (self.part(row, row + 1) for row in range(len(self)))

    @cached_property
    def holders(self) -> Array:
        """The places of the sequences that hold any of the prefixes."""
        return np.unique(self.search.owner[self.ends])

    @cached_property
    def extensions(self) -> dict[Pattern, int]:
        """Every pattern that is one item longer and in some sequence, with its count."""
        longer = self.grow(1)
        return dict(
            zip(map(longer.pattern, range(len(longer))), longer.counts.tolist(), strict=True)
        )

    def _spans(self) -> Spans:
        search, rows = self.search, np.repeat(np.arange(len(self)), np.diff(self.bounds))
        start, stop = search.after.take(self.ends), search.reach.take(self.ends)
        if search.first_suffices:
            return Spans(rows, start, stop - start)
        following = np.roll(start, -1)  # from there on, the next match does the looking
        following[self.bounds[1:] - 1] = len(search.item)
        length = np.minimum(stop, following) - start
        return Spans(
            np.concatenate([2 * rows, 2 * rows + 1]),
            np.concatenate([start, self.ends + 1]),
            np.concatenate([length, start - self.ends - 1]),
        )

    def grow(self, min_count: int) -> "Projection":
        """The prefixes, one item longer, that `min_count` sequences hold, with their matches."""
        search, (group, start, length) = self.search, self._spans()
        width = max(1, len(search.codes))
        places = ranges(start, length)
        keys = np.repeat(group * width + 1, length)
        keys += search.item.take(places)
        if search.repeats:
            keys *= search.previous.take(places) < np.repeat(start.astype(np.int32), length)
        sizes = np.bincount(keys, minlength=1)
        sizes[0] = 0  # key 0 gathers the repeats
        often = sizes >= min_count
        chosen, kept = np.flatnonzero(often), np.flatnonzero(often.take(keys))
        number = np.empty(len(sizes), np.min_scalar_type(len(chosen)))  # narrow, to sort by radix
        number[chosen] = np.arange(len(chosen))
        ends = places.take(kept.take(number.take(keys.take(kept)).argsort(kind="stable")))
        counts = sizes = sizes[chosen]
        if not search.first_suffices and len(chosen):  # several matches in a sequence count once
            fresh = np.diff(search.owner.take(ends), prepend=-1) != 0
            fresh[offsets(sizes)[:-1]] = True
            counts = np.add.reduceat(fresh, offsets(sizes)[:-1], dtype=np.int64)
            often = counts >= min_count
            ends = ends[often.repeat(sizes)]
            chosen, counts, sizes = chosen[often], counts[often], sizes[often]
        group, item = np.divmod(chosen - 1, width)
        rows, joins = np.divmod(group, 1 if search.first_suffices else 2)
        prefixes = np.empty((len(rows), self.size + 1), np.int32)
        prefixes[:, :-1], prefixes[:, -1] = self.prefixes[rows], 2 * search.codes[item] + joins
        bare = Projection(search, prefixes, counts, NOTHING, NOTHING)
        return Projection(
            search, prefixes, counts, offsets(sizes), ends, (*self.lineage[-3:], bare)
        )
