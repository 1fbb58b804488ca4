"""What a depth-first search remembers of each recursive call. Steps hold these, not databases."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal

import numpy as np

from ..data.arrays import Array
from ..data.items import Item
from ..data.thresholds import Limits
from ..data.transactions import Itemset, Transactions
from .found import Found, choices
from .fp_tree import Tree
from .level import Search
from .result import Itemsets
from .rows import Rows

PLAIN = 12  # with more frequent items than this, nobody is following by hand
Layout = Literal["horizontal", "vertical", "tree"]


class Database:
    """A database in some data structure, with its frequent items in the order of the run."""

    items: Sequence[int]
    counts: Sequence[int]
    single_path = False  # whether every combination of the items is frequent, as is plain to see
    paths = nodes = 0  # of an FP-tree: how many paths went in, and how many nodes they made

    def conditional(self, index: int, earlier: Sequence[int]) -> "Database":
        """The transactions that hold items[index], with those of the earlier items still frequent."""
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
    transaction here (a perfect extension), so that its conditional database would be this one again.
    The other items are *live*.
    """

    def __init__(self, run: Run, parent: "Call | None", turn: int, database: Database) -> None:
        self.run, self.parent, self.turn = run, parent, turn
        self.items, self.counts = items, counts = database.items, database.counts
        self.single_path, self.paths = database.single_path, database.paths
        self.nodes = database.nodes
        self.depth: int = parent.depth + 1 if parent else 0
        self.item: int = parent.items[parent.live[turn]] if parent else -1
        self.count: int = parent.counts[parent.live[turn]] if parent else len(run.db)

        self.free: Sequence[int] = ()  # both as places in `items`
        self.live: Sequence[int] = range(len(items))
        if self.single_path:
            self.free, self.live = self.live, ()
        elif self.count in counts and parent and not run.plain:
            self.free = [i for i in self.live if counts[i] == self.count]
            self.live = [i for i in self.live if counts[i] != self.count]
        self.turns = range(len(self.live) - 1, 0, -1) if self.depth + 2 <= run.max_size else ()

        self.start, self.found_before = run.found.mark
        self.riders: int = parent.riders if parent else 0  # free items, here and further out
        self.found_here = 0
        if items or not parent:
            self._record(parent.start + len(parent.free) + turn if parent else -1)

    def _record(self, cause: int) -> None:
        found, room = self.run.found, self.run.max_size - self.depth
        found.causes.append(cause)
        found.starts.append(self.start)
        if self.free:
            places = [*self.free, *self.live]
            found.free += range(self.start, self.start + len(self.free))
            found.items += [self.items[i] for i in places]
            found.counts += [self.counts[i] for i in places]
            self.found_here -= choices(self.riders, room)
            self.riders += len(self.free)
            self.found_here += choices(self.riders, room)
        else:
            found.items += self.items
            found.counts += self.counts
        self.found_here += len(self.live) * choices(self.riders, room - 1)
        found.total += self.found_here
        # Every subset of the prefix is frequent, so the limit also keeps the recursion shallow.
        self.run.limits.check(max(found.total, 2**self.depth - 1), "frequent itemsets")

    def enter(self, turn: int, conditional: Database) -> "Call":
        """The call for the live item whose turn it is."""
        return Call(self.run, self, turn, conditional)

    # The rest is worked out only for someone who is watching.

    @property
    def stack(self) -> list["Call"]:
        """The calls in progress, outermost first."""
        return [*self.parent.stack, self] if self.parent else [self]

    @property
    def outer(self) -> "Call":
        return self.parent or self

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

    @property
    def frequent(self) -> dict[Item, int]:
        return dict(zip(self.run.named(self.items), self.counts, strict=True))

    @property
    def free_items(self) -> list[Item]:
        return self.run.named([self.items[i] for i in self.free])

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
