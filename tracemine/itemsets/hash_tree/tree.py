"""The input of `hash_tree`, the leaves that its walk reaches, and its result."""

from collections.abc import Callable, Iterator
from copy import copy
from functools import cached_property, partial, reduce
from numbers import Integral
from typing import Any, NamedTuple

from tracemine.data.items import Item
from tracemine.data.transactions import Itemset, Transactions
from tracemine.errors import InputError
from tracemine.mining.results import Columns, Tabular
from tracemine.options import whole_number
from tracemine.words import listing, ordered, plural

Items = tuple[Item, ...]  # in order
Way = Items  # those that were hashed on the way to a node
Path = tuple[int, ...]  # the branches from the root to a node
Node = tuple[Items, ...] | dict[int, "Node"]

LONGEST = 100  # items in a candidate; each may be a level of the recursion


def nodes(node: Node, path: Path = ()) -> Iterator[tuple[Path, Node]]:
    """Every node of a tree, each before its children, from left to right."""
    yield path, node
    if isinstance(node, dict):
        for branch in sorted(node):
            yield from nodes(node[branch], (*path, branch))


def descend(node: Node, path: Path) -> tuple[Path, Node]:
    """Where a path ends: it stops at a leaf. A missing branch is an empty leaf."""
    for depth, branch in enumerate(path):
        if not isinstance(node, dict):
            return path[:depth], node
        node = node.get(branch, ())
    return path, node


class Visit(NamedTuple):
    way: Way
    compared: tuple[Items, ...]
    held: list[Items]


class Run:
    """The candidates, transaction and hash function of one run."""

    tree: Node  # once it is built

    def __init__(
        self,
        db: Transactions,
        transaction: Any,
        branches: Any,
        leaf_size: Any,
        insert: Callable,
        walk: Callable,
    ) -> None:
        self.db, self.insert, self.walk = db, insert, walk
        self.branches = whole_number("branches", branches, 2)
        self.leaf_size = whole_number("leaf_size", leaf_size)
        self.candidates = list(dict.fromkeys(tuple(ordered(itemset)) for itemset in db))
        sizes = sorted(set(map(len, self.candidates)))
        if len(sizes) != 1 or not 0 < sizes[0] <= LONGEST:
            raise InputError(
                f"Give candidates of one size, from 1 to {LONGEST}, such as [[1, 2], [1, 3]]. "
                f"The sizes here: {listing(sizes)}."
            )
        self.size, self.transaction = sizes[0], tuple(ordered(db.itemset(transaction)))
        self.items = ordered({*db.items, *self.transaction})
        self._numbers = {
            item: int(item) if isinstance(item, Integral) else place
            for place, item in enumerate(self.items, 1)
        }
        self.visits: list[Visit] = []

    def hash(self, item: Item) -> int:
        """An item's branch, from 0. A whole number goes by its value, another item by its place."""
        return (self._numbers[item] - 1) % self.branches

    def path(self, items: Items) -> Path:
        return tuple(map(self.hash, items))

    def visit(self, way: Way, compared: tuple[Items, ...], held: list[Items]) -> int:
        """Record a leaf, and say how many have been reached."""
        self.visits.append(Visit(way, compared, held))
        return len(self.visits)

    def whole_walk(self) -> list[Visit]:
        """The leaves that the walk will reach, for a question that is asked before it starts."""
        ahead = copy(self)
        ahead.visits = []
        list(self.walk(ahead, self.tree, (), self.transaction))
        return ahead.visits

    def on_branch(self, branch: int) -> list[Item]:
        return [item for item in self.items if self.hash(item) == branch]

    @cached_property
    def shape(self) -> Node:
        """The tree as it will be, so that a picture can give each node its final place."""
        return reduce(partial(self.insert, self), self.candidates, ())


class Matches(Tabular):
    """Each candidate, with whether the walk compared it and whether the transaction holds it."""

    def __init__(self, run: Run) -> None:
        self.candidates: list[Itemset] = list(map(frozenset, run.candidates))
        self.compared = [frozenset(x) for visit in run.visits for x in visit.compared]
        self.held = [frozenset(x) for visit in run.visits for x in visit.held]

    def __len__(self) -> int:
        return len(self.candidates)

    @property
    def summary(self) -> str:
        return (
            f"The transaction holds {len(self.held):,} of {plural(len(self), 'candidate')}, "
            f"found in {plural(len(self.compared), 'comparison')}"
        )

    def columns(self) -> Columns:
        candidates, compared, held = self.candidates, set(self.compared), set(self.held)
        return {
            "candidate": candidates.__getitem__,
            "compared": lambda row: candidates[row] in compared,
            "held": lambda row: candidates[row] in held,
        }
