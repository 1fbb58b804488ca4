"""What a depth-first search remembers of each recursive call. Steps hold these, not databases."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from tracemine.data.arrays import Array
from tracemine.data.items import Item
from tracemine.data.transactions import Itemset, Transactions
from tracemine.itemsets.fp_growth.tree import Tree
from tracemine.itemsets.level import Search
from tracemine.itemsets.result import Itemsets
from tracemine.itemsets.rows import Rows
from tracemine.mining.limits import Limits

from .itemset_trie import Found, choices

PLAIN = 12  # with more frequent items than this, nobody is following by hand
Layout = Literal["horizontal", "vertical", "tree"]


class Shape(NamedTuple):
    """Of an FP-tree: how many paths went in, and what they made."""

    paths: int = 0
    nodes: int = 0
    single_path: bool = False


class Database:
    """A database in some data structure, with its frequent items in the order of the run."""

    items: Sequence[int]
    counts: Sequence[int]
    shape = Shape()

    def conditional(self, index: int, earlier: Sequence[int]) -> "Database":
        """The transactions that hold items[index], with the earlier items frequent in them."""
        raise NotImplementedError


class Run:
    """What stays the same through a run. Frequent items go by their number in `order`."""

    def __init__(self, db: Transactions, limits: Limits, layout: Layout) -> None:
        self.db, self.limits, self.layout = db, limits, layout
        self.search, self.found = Search(db, limits), Found()
        codes = np.flatnonzero(db.item_counts >= limits.min_count)
        self.plain = len(codes) <= PLAIN  # as on the slides, with no shortcut of ours
        self.alphabetical = self.plain and layout != "tree"
        commonest_first = np.argsort(-db.item_counts[codes], kind="stable")
        self.order = codes if self.alphabetical else codes[commonest_first]
        self.counts: list[int] = db.item_counts[self.order].tolist()
        self.max_size = limits.max_size or len(codes) + 1

    @cached_property
    def rows(self) -> Rows:
        return Rows.of(self.db, self.order)

    @cached_property
    def tree(self) -> Tree:
        return Tree(self.rows)

    @cached_property
    def names(self) -> list[Item]:
        return [self.db.items[code] for code in self.order.tolist()]

    def named(self, items: Sequence[int]) -> list[Item]:
        return [self.names[item] for item in items]

    def begin(self, database: Database) -> "Call":
        """The outermost call."""
        return Call(self, None, -1, database)

    def result(self) -> Itemsets:
        blocks = self.found.blocks(self.order, self.limits.max_size)
        return Itemsets.from_codes(self.db, self.limits, blocks)


class Call:
    """One call of the recursion: a prefix, and the items that are frequent together with it.

    An item is *free* if it needs no conditional database: it is on a single path, or it is in every
    transaction here (a perfect extension), so its conditional database would be this one again.
    The other items are *live*.
    """

    # Most calls find nothing, and keep these.
    free: Sequence[int] = ()  # as places in `items`
    live: Sequence[int] = ()
    turns: Sequence[int] = ()  # the places in `live` that need a call of their own
    found_here = 0

    def __init__(self, run: Run, parent: "Call | None", turn: int, database: Database) -> None:
        self.run, self.parent, self.turn = run, parent, turn
        self.items, self.counts, self.shape = database.items, database.counts, database.shape
        self.start, self.found_before = len(run.found.items), run.found.total
        self.depth: int = parent.depth + 1 if parent else 0
        self.riders: int = parent.riders if parent else 0  # free items, here and further out
        self.count: int = parent.counts[parent.live[turn]] if parent else len(run.db)
        if self.items or not parent:
            self._record()

    def _record(self) -> None:
        """Sort the items into free and live, and add them to what has been found."""
        run, found, parent = self.run, self.run.found, self.parent
        items, counts, room = self.items, self.counts, run.max_size - self.depth
        live: Sequence[int] = range(len(items))
        if self.shape.single_path:
            self.free, live = live, ()
        elif parent and self.count in counts and not run.plain:
            self.free = [i for i in live if counts[i] == self.count]
            live = [i for i in live if counts[i] != self.count]
        if self.free:
            places = [*self.free, *live]
            items, counts = [self.items[i] for i in places], [self.counts[i] for i in places]
            found.free += range(self.start, self.start + len(self.free))
            self.riders += len(self.free)
            without = choices(self.riders - len(self.free), room)
            self.found_here = choices(self.riders, room) - without
        self.live = live
        if len(live) > 1 and room > 1:
            self.turns = range(len(live) - 1, 0, -1)

        found.causes.append(parent.start + len(parent.free) + self.turn if parent else -1)
        found.starts.append(self.start)
        found.items += items
        found.counts += counts
        self.found_here += len(live) * choices(self.riders, room - 1)
        found.total += self.found_here
        run.limits.check(found.total, "frequent itemsets")
        if self.turns:  # every subset of the prefix is frequent, so the limit bounds the depth too
            run.limits.check(2**self.depth, "frequent itemsets")

    # The rest is worked out only for someone who is watching.

    @property
    def stack(self) -> list["Call"]:
        """The calls in progress, outermost first."""
        return [*self.parent.stack, self] if self.parent else [self]

    @property
    def outer(self) -> "Call":
        return self.parent or self

    @property
    def item(self) -> int:
        return self.outer.items[self.outer.live[self.turn]]

    @property
    def name(self) -> Item:
        return self.run.names[self.item]

    @property
    def prefix(self) -> Itemset:
        return frozenset(call.name for call in self.stack[1:])

    @property
    def label(self) -> str:
        """The prefix as the slides write it, the newest item first."""
        names = [str(call.name) for call in reversed(self.stack[1:])]
        letters = all(len(name) == 1 and name.isalpha() for name in names)
        return ("" if letters else ", ").join(names)

    @property
    def title(self) -> str:
        noun = "Tree" if self.run.layout == "tree" else "DB"
        return f"{noun}[{self.label}]" if self.parent else noun

    @cached_property
    def frequent(self) -> dict[Item, int]:
        return dict(zip(self.run.named(self.items), self.counts, strict=True))

    @property
    def free_items(self) -> list[Item]:
        return self.run.named([self.items[i] for i in self.free])

    def finds(self, entries: Iterable[int]) -> Iterator[tuple[Itemset, int]]:
        """The itemsets of some entries, without this call's prefix, and their counts."""
        run, found = self.run, self.run.found
        for entry in entries:
            for items in found.itemsets(entry, self.start, run.max_size - self.depth):
                yield frozenset(run.named(items)), found.counts[entry]

    @cached_property
    def candidates(self) -> Sequence[int]:
        """The items that this call counts: those still live, and before its own, one call out."""
        outer = self.outer
        return [outer.items[i] for i in outer.live[: self.turn]] if self.parent else self.items

    @cached_property
    def rows(self) -> Rows:
        """The conditional database, or pattern base, before its infrequent items go."""
        if not self.parent:
            return self.run.rows
        if self.run.layout == "tree":
            return self.parent.tree.base(self.item).only(self.candidates)
        return self.parent.rows.conditional(self.item).only(self.candidates)

    @cached_property
    def tree(self) -> Tree:
        return Tree(self.rows.only(self.items)) if self.parent else self.run.tree

    def cover(self, item: int) -> Array:
        """The places of the transactions here that hold an item: its tid-list."""
        return self.rows.places[self.rows.owners[self.rows.occurrences(item)]]
