"""`extend` in arrays: projected databases as places in one long row, grown many at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tracemine.data.arrays import Array, batches, offsets, ranges, sort_pairs
from tracemine.data.sequences import Pattern, Sequences
from tracemine.mining.limits import Limits
from tracemine.sequences.gaps import Gap
from tracemine.sequences.result import pattern_of

FEW_ITEMS = 400  # a database with no more items than this, in all, is small
BATCH = 1 << 16  # items looked at in one go


class Run:
    """The limits and output of one run, and its database laid end to end.

    Each occurrence of an item has a place in that row, and so has the start of each sequence. The
    arrays `owner`, `element`, `item`, `after` and `reach` have a value for each place.
    """

    def __init__(self, db: Sequences, limits: Limits, gap: Gap) -> None:
        self.db, self.limits, self.gap = db, limits, gap
        self.output: list[tuple[Array, Array]] = []  # blocks of patterns, as moves and counts
        self.found = 0  # patterns
        self.small = len(db.codes) <= FEW_ITEMS
        self.useful = useful = db.item_counts >= (1 if self.small else limits.min_count)
        self.codes = np.flatnonzero(useful)  # an infrequent item is in no pattern
        kept = np.flatnonzero(useful[db.codes])
        elements = np.repeat(np.arange(len(db.bounds) - 1), np.diff(db.bounds))[kept]
        owners = db.owners[kept]
        opens = owners.searchsorted(np.arange(len(db)))

        self.origins = opens + np.arange(len(db))  # the place of the start of each sequence
        self.owner = np.insert(owners, opens, np.arange(len(db)))
        self.element = np.insert(elements + 1 + owners, opens, db.starts[:-1] + np.arange(len(db)))
        self.item = np.insert((useful.cumsum() - 1)[db.codes[kept]], opens, 0)
        self.after = self.element.searchsorted(self.element, "right")  # the next element's start
        # After a match that ends at a place, the next item must lie before that place's reach.
        self.reach = np.append(self.origins, len(self.item))[self.owner + 1]
        self.several = len(db.codes) >= len(db.bounds)  # whether some element has several items
        if gap:
            too_far = self.element.searchsorted(gap.reaches[elements] + 1 + owners)
            self.reach[np.arange(len(kept)) + 1 + owners] = too_far

        # Of several matches in one sequence, the first leaves the longest suffix. A later one
        # matters only if it may be nearer to the next item, or share an element with it.
        self.first_suffices = not gap and not self.several
        self.repeats = self.first_suffices and db.item_counts[useful].sum() < len(kept)
        if self.repeats:  # some sequence has an item twice
            self._stop_at_the_last_new_item()

    def _stop_at_the_last_new_item(self) -> None:
        """Note where each item was last in its sequence, so that a suffix counts it just once.

        A suffix need only be read up to the last item that is new in it, which becomes its reach.
        """
        places = np.delete(np.arange(len(self.item)), self.origins)
        items, order = sort_pairs(self.item[places], places)
        previous = np.full(len(self.item), -1, np.intp)
        previous[order[1:]] = np.where(np.diff(items), -1, order[:-1])
        self.previous = np.maximum(previous, self.origins[self.owner]).astype(np.int32)
        horizon = np.arange(len(self.item))
        np.maximum.at(horizon, self.previous[places], places)
        self.reach = np.maximum.accumulate(horizon) + 1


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
        suffixes = self.run.reach.take(self.ends) - self.ends
        work = np.add.reduceat(suffixes, self.bounds[:-1], dtype=np.int64) + len(self.run.codes)
        return (self.part(rows.start, rows.stop) for rows in batches(work, BATCH))

    def _spans(self) -> Spans:
        run, rows = self.run, np.repeat(np.arange(len(self)), np.diff(self.bounds))
        start, stop = run.after.take(self.ends), run.reach.take(self.ends)
        if run.first_suffices:
            return Spans(rows, start, stop - start)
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
        run, (group, start, length) = self.run, self._spans()
        width = max(1, len(run.codes))
        # A key stands for a group and an item. A batch has under 2 * BATCH / width + 2 groups.
        places = ranges(start, length)
        keys = np.repeat(group * width + 1, length)
        keys += run.item.take(places)
        if run.repeats:
            keys *= run.previous.take(places) < np.repeat(start.astype(np.int32), length)
        sizes = np.bincount(keys, minlength=1)
        sizes[0] = 0  # key 0 gathers the repeats
        often = sizes >= min_count
        chosen, kept = np.flatnonzero(often), np.flatnonzero(often.take(keys))

        # Sort the places by key, so that each longer prefix has its own together.
        number = np.empty(len(sizes), np.min_scalar_type(len(chosen)))  # narrow, to sort by radix
        number[chosen] = np.arange(len(chosen))
        ends = places.take(kept.take(number.take(keys.take(kept)).argsort(kind="stable")))
        counts = sizes = sizes[chosen]
        if not run.first_suffices and len(chosen):  # several matches in a sequence count once
            fresh = np.diff(run.owner.take(ends), prepend=-1) != 0
            fresh[offsets(sizes)[:-1]] = True
            counts = np.add.reduceat(fresh, offsets(sizes)[:-1], dtype=np.int64)
            often = counts >= min_count
            ends = ends[often.repeat(sizes)]
            chosen, counts, sizes = chosen[often], counts[often], sizes[often]

        group, item = np.divmod(chosen - 1, width)
        rows, joins = np.divmod(group, 1 if run.first_suffices else 2)
        prefixes = np.empty((len(rows), self.size + 1), np.int32)
        prefixes[:, :-1], prefixes[:, -1] = self.prefixes[rows], 2 * run.codes[item] + joins
        return Projection(run, prefixes, counts, offsets(sizes), ends)
