"""LCM's closures on bitsets, for many extensions at once. Items are known by their ranks.

Each closed itemset lists its *partners*: the other items that are frequent with it, each with the
transactions that they share. So a closure takes one intersection for each partner of the parent,
and an itemset with no partner is maximal.

If partner x's closure gains an earlier item y, then x is never without y. Past y in the order,
x gives only repeats, and whatever it shows to be a repeat, y shows too. There a large run drops x.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tracemine.data.arrays import Array, batches, offsets, popcount, ranges
from tracemine.data.transactions import Itemset
from tracemine.itemsets.level import Search
from tracemine.itemsets.rows import Rows, as_bitsets, narrowed

from .groups import Groups

FEW_ITEMS = 7  # with up to this many frequent items, a batch is one extension
BATCH = 1 << 19  # numbers in a batch's largest array, roughly
DENSE = 16  # data is dense if its frequent items are in one transaction of this many, on average
MANY_EXTENSIONS = 10  # an itemset with this many has a branch large enough to repay narrowing
NEVER = np.int32(2**31 - 1)  # after every rank


class Partners(NamedTuple):
    """An entry for each of some itemsets and each item that is frequent with it."""

    owners: Array
    ranks: Array
    counts: Array
    covers: Array  # a bitset each


class Shared(NamedTuple):
    """The transactions that each extension of a batch shares with the partners of its parent."""

    starts: Array  # of each extension's entries
    others: Array  # for each entry, the partner
    counts: Array
    covers: Array

    def each(self, values: Array) -> Array:
        """From a value for each extension, one for each entry."""
        return values.repeat(self.starts[1:] - self.starts[:-1])

    def where(self, chosen: Array, partners: Partners) -> tuple[Array, Groups]:
        """The places of some entries, and their items by extension."""
        at = np.flatnonzero(chosen)
        return at, Groups(partners.ranks.take(self.others.take(at)), at.searchsorted(self.starts))


def and_onward(covers: Array, owners: Array) -> Array:
    """Intersect each cover, in place, with the later ones of its owner.

    >>> and_onward(np.array([7, 6, 3, 5]), np.array([0, 0, 0, 1])).tolist()
    [2, 2, 3, 5]
    """
    reach = 1
    while len(at := np.flatnonzero(owners[:-reach] == owners[reach:])):
        covers[at] = covers.take(at, axis=0) & covers.take(at + reach, axis=0)
        reach *= 2
    return covers


def is_small(search: Search) -> bool:
    return int(np.count_nonzero(search.db.item_counts >= search.limits.min_count)) <= FEW_ITEMS


@dataclass(frozen=True, eq=False)
class Closed:
    """Some closed itemsets."""

    search: Search
    members: Groups
    counts: Array
    last: Array  # the item that was added to make each
    partners: Partners

    def __len__(self) -> int:
        return len(self.counts)

    def __getitem__(self, row: int) -> Itemset:
        return self.search.itemset(self.members.at(row))

    @cached_property
    def lists(self) -> Groups:
        return Groups.of(self.partners.owners, self.partners.ranks, len(self))

    @property
    def maximal(self) -> Array:
        return self.lists.sizes == 0

    def extensions(self, look_ahead: bool = False) -> list["Extensions"]:
        """Each itemset with each partner after its last item, in batches."""
        owners, ranks, *_ = self.partners
        room = self.members.sizes < (self.search.limits.max_size or len(self.search.db.items))
        at = np.flatnonzero((ranks > self.last.take(owners)) & room.take(owners))
        if look_ahead and len(at):
            at = at[self._promising(at)]
        if is_small(self.search):
            return [Extensions(self, one) for one in at[:, None]]
        loose = self._loose(at)
        if not loose.any():
            return self._batches(at)
        narrow = loose.take(owners.take(at))
        return self._narrowed(loose)._batches(at[narrow]) + self._batches(at[~narrow])

    def _batches(self, at: Array) -> list["Extensions"]:
        return [Extensions(self, at[part]) for part in batches(self.work(at), BATCH)]

    def _loose(self, at: Array) -> Array:
        """Which itemsets have many extensions, and transactions that fit in a third of a cover."""
        many = np.bincount(self.partners.owners.take(at), minlength=len(self)) >= MANY_EXTENSIONS
        return many & (self.counts < 64 * (self.partners.covers.shape[1] // 3))

    def _narrowed(self, chosen: Array) -> "Closed":
        """A copy for extending the chosen itemsets, each with bits for just its transactions."""
        wide, starts = self.partners.covers, self.lists.starts
        covers = np.zeros((len(wide), (self.counts[chosen].max() + 63) // 64), np.uint64)
        for own in map(slice, starts[:-1][chosen].tolist(), starts[1:][chosen].tolist()):
            narrow = narrowed(wide[own], np.bitwise_or.reduce(wide[own]))
            covers[own, : narrow.shape[1]] = narrow
        return replace(self, partners=self.partners._replace(covers=covers))

    def _promising(self, at: Array) -> Array:
        """Which extensions could lead to a maximal itemset (after Bayardo's look-ahead, 1998).

        A branch can add only its own partner and later ones. If all of those at once are frequent
        with an earlier partner, then so is whatever the branch leads to.
        """
        least, covers = self.search.limits.min_count, self.partners.covers
        owners = self.partners.owners.take(at)
        with_later = and_onward(covers.take(at, axis=0), owners)
        fits = popcount(with_later) >= least
        promising = np.append(True, ~fits[:-1] | (owners[1:] != owners[:-1]))  # by the one before
        unsure = np.flatnonzero(promising & fits)  # at most one for each itemset
        first = self.lists.starts.take(owners.take(unsure))
        earlier = at.take(unsure) - first
        each = unsure.repeat(earlier)
        both = covers.take(ranges(first, earlier), axis=0) & with_later.take(each, axis=0)
        promising[each[popcount(both) >= least]] = False
        return promising

    def work(self, at: Array) -> Array:
        words = np.int64(self.partners.covers.shape[1] + 1)
        return self.lists.sizes.take(self.partners.owners.take(at)) * words

    @cached_property
    def implied(self) -> Array:
        """For each partner that gave a repeat, the earliest item that its closure gained."""
        return np.full(len(self.partners.ranks), NEVER - 1, np.int32)

    def intersect(self, at: Array) -> Shared:
        """Some partners, each with every partner of the same itemset."""
        parents, covers = self.partners.owners.take(at), self.partners.covers
        sizes = self.lists.sizes.take(parents)
        others = ranges(self.lists.starts.take(parents), sizes)
        words = np.flatnonzero(np.bitwise_or.reduce(covers.take(at, axis=0)))  # the rest come out 0
        first, stop = others[0], others[-1] + 1
        covers = covers[first:stop]
        if len(words) < 0.9 * covers.shape[1]:
            covers = covers.take(words, axis=1)
        both = covers.take(others - first, axis=0)
        both &= covers.take(at - first, axis=0).repeat(sizes, axis=0)
        return Shared(offsets(sizes), others, popcount(both), both)


def root(search: Search) -> Closed:
    """The closure of the empty itemset: what every transaction holds."""
    total, counts = len(search.db), search.db.item_counts[search.order]
    frequent = counts >= search.limits.min_count
    everywhere, ranks = (
        np.flatnonzero(frequent & x).astype(np.min_scalar_type(len(counts)))
        for x in (counts == total, counts < total)
    )
    members = Groups.of(np.zeros(len(everywhere), np.intp), everywhere, 1)
    kind: type[Closed] = SparseRoot
    covers = np.zeros((len(ranks), 0), np.uint64)
    if len(ranks) and counts[ranks].mean() * DENSE >= total:
        rows = Rows.of(search.db, search.order[ranks])
        kind, covers = Closed, as_bitsets(rows.matrix(np.arange(len(ranks))))
    partners = Partners(np.zeros(len(ranks), np.intp), ranks, counts[ranks], covers)
    return kind(search, members, np.array([total]), np.array([-1]), partners)


class SparseRoot(Closed):
    """Of thousands of items few pairs ever meet, so this root reads the transactions instead.

    It has no covers. Below an item, only that item's transactions have bits.
    """

    @cached_property
    def rows(self) -> Rows:
        """The database, with each partner's index for its number."""
        return Rows.of(self.search.db, self.search.order[self.partners.ranks])

    def work(self, at: Array) -> Array:
        lengths = self.rows.lengths
        read = np.bincount(self.rows.entries, lengths.repeat(lengths)).astype(np.int64)
        return read.take(at) + len(at) // 2

    def intersect(self, at: Array) -> Shared:
        rows, items, counts = self.rows, len(self.partners.ranks), self.partners.counts.take(at)
        places = rows.owners.take(np.concatenate([rows.occurrences(i) for i in at.tolist()]))
        first = rows.starts.take(places)
        lengths = rows.starts.take(places + 1) - first
        pairs = (np.arange(len(at)) * items).repeat(counts).repeat(lengths)
        pairs += rows.entries.take(ranges(first, lengths))
        together = np.bincount(pairs)
        frequent = np.flatnonzero(together >= self.search.limits.min_count)

        words = (int(counts.max()) + 63) // 64
        covers = np.zeros((len(frequent) + 1, words), np.uint64)  # line 0 takes the infrequent
        line = np.zeros(len(together), np.intp)
        line[frequent] = np.arange(1, len(covers)) * words
        bit = ranges(np.zeros_like(counts), counts)
        masks = np.uint64(1) << (bit % 64).astype(np.uint64)
        cells = line.take(pairs) + (bit // 64).repeat(lengths)
        np.add.at(covers.ravel(), cells, masks.repeat(lengths))
        starts = frequent.searchsorted(np.arange(len(at) + 1) * items)
        return Shared(starts, frequent % items, together[frequent], covers[1:])


class Extensions(NamedTuple):
    """Some closed itemsets, each with one more item."""

    parents: Closed
    at: Array  # among the parents' partners

    def close(self) -> "Closures":
        parents, search = self.parents, self.parents.search
        rows, items, counts = (column.take(self.at) for column in parents.partners[:3])
        shared = parents.intersect(self.at)
        in_all = shared.counts == shared.each(counts)
        _, gained = shared.where(in_all, parents.partners)
        earliest = gained.ranks.take(gained.starts[:-1])  # the added item is among them
        is_new = earliest == items
        if not is_small(search):
            parents.implied[self.at[~is_new]] = earliest[~is_new]

        kept, row = np.flatnonzero(is_new), np.cumsum(is_new) - 1
        members = parents.members.only(rows.take(kept)).joined(gained.only(kept))
        # A new itemset keeps the frequent partners that imply no earlier item. A repeat keeps none.
        useful = parents.implied.take(shared.others) >= shared.each(np.where(is_new, items, NEVER))
        useful &= ~in_all & (shared.counts >= search.limits.min_count)
        at, lists = shared.where(useful, parents.partners)
        owners, covers = row.repeat(lists.sizes), shared.covers.take(at, axis=0)
        partners = Partners(owners, lists.ranks, shared.counts.take(at), covers)
        new = Closed(search, members, counts.take(kept), items.take(kept), partners)
        return Closures(parents, rows, items, counts, gained, np.where(is_new, row, -1), new)


@dataclass(frozen=True, eq=False)
class Closures:
    """What came of a batch of extensions."""

    parents: Closed
    rows: Array  # of each one's parent
    items: Array
    counts: Array
    gained: Groups  # each in rising order; a repeat's may lack partners that were dropped
    new_rows: Array  # each one's row in `new`, or -1 if another branch finds it
    new: Closed

    def __len__(self) -> int:
        return len(self.rows)

    def closure(self, i: int) -> Itemset:
        search = self.parents.search
        found = self.parents[self.rows[i]] | search.itemset(self.gained.at(i))
        if self.new_rows[i] >= 0 or is_small(search):
            return found
        db = search.db
        codes = Groups(db.codes, db.starts).only(db.cover(found)).ranks
        return db.decode(np.flatnonzero(np.bincount(codes) == self.counts[i]).tolist())
