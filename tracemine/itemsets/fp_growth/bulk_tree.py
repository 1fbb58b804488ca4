"""The FP-tree of a large database, in arrays. It answers to the same calls as `FPTree`.

A node is known by the entry of the rows that made it. That entry gives its item, the entries before
it in its row give the path above it, and rising order is the order of the node links.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from functools import cache
from typing import Any

import numpy as np

from tracemine.data.arrays import Array, offsets, pack
from tracemine.data.items import Item
from tracemine.itemsets.conditional.calls import OnDemand, Run
from tracemine.itemsets.rows import Rows
from tracemine.tracing import Lazy

Path = tuple[Item, ...]
MANY_ENTRIES = 10_000  # a pattern base with more items than this is inserted in arrays too


class Paths(Sequence[tuple[Path, int]]):
    """Paths laid end to end, each with its count. A path is cut out only when it is read."""

    def __init__(self, items: Array, starts: Array, counts: Array) -> None:
        self.items, self.starts = tuple(items.tolist()), starts.tolist()
        self.counts: list[int] = counts.tolist()

    def __len__(self) -> int:
        return len(self.counts)

    def __iter__(self) -> Iterator[tuple[Path, int]]:
        slices = map(slice, self.starts, self.starts[1:])
        return zip(map(self.items.__getitem__, slices), self.counts, strict=True)

    def __getitem__(self, index: Any) -> Any:
        items, starts, counts = self.items, self.starts, self.counts
        return Lazy(len(self), lambda i: (items[starts[i] : starts[i + 1]], counts[i]))[index]

    def merged(self) -> Iterable[tuple[Path, int]]:
        """Each different path once, with its total count."""
        totals: dict[Path, int] = {}
        for path, count in self:
            totals[path] = totals.get(path, 0) + count
        return totals.items()


def insert(rows: Rows) -> Array:
    """The node that each entry lands on. All rows go down the tree together, a level at a time."""
    node = np.arange(len(rows.entries), dtype=np.intp)  # its own, unless an earlier row made it
    at, stop, parent = rows.starts[:-1], rows.starts[1:], np.zeros(len(rows), np.intp)
    going = at < stop
    while going.any():
        at, stop = at[going], stop[going]
        edges = pack(parent[going], rows.entries.take(at))
        _, same, sharing = np.unique(edges, return_inverse=True, return_counts=True)
        first = np.full(len(sharing), len(node), np.intp)
        np.minimum.at(first, same, at)
        node[at] = parent = first.take(same)
        at = at + 1
        going = (at < stop) & (sharing.take(same) > 1)  # a row on its own shares nothing further
    return node


def all_nodes(rows: Rows) -> Iterable[tuple[int, ...]]:
    """Each node of these rows' tree: where its row starts, its entry, and its count."""
    counts = np.bincount(insert(rows), rows.weights.repeat(rows.lengths))
    nodes = counts.nonzero()[0]
    columns = np.array([rows.starts.take(rows.owners.take(nodes)), nodes, counts[nodes]], np.intp)
    return zip(*columns.tolist(), strict=True)


class BulkTree:
    def __init__(self, run: Run, plain_tree: Callable[..., Any]) -> None:
        """`plain_tree` is the class of the conditional trees."""
        self.run, self.plain_tree = run, plain_tree
        self.rows = rows = run.rows
        self.counts, self.items = run.counts, run.by_rank
        self.paths = Lazy(len(rows), lambda r: (tuple(self.items[rows.row(r)]), 1))
        self.node = insert(rows)
        self.node_counts = np.bincount(self.node, minlength=len(self.node))
        self._links = cache(self._read_links)

    def _base(self, item: Item) -> tuple[Array, Rows]:
        """An item's nodes, and the paths above them, weighted by their counts."""
        at = self.rows.occurrences(self.run.rank[item])
        nodes = at[self.node.take(at) == at]
        return nodes, self.rows.before(nodes, self.node_counts.take(nodes))

    def _read_links(self, item: Item) -> dict[Path, int]:
        """An item's nodes, each as its path and as its entry."""
        paths = ((*path, item) for path, _ in self.pattern_base(item))
        return dict(zip(paths, self._base(item)[0].tolist(), strict=True))

    @property
    def header(self) -> OnDemand:
        """The header table. An item's nodes are read out only when they are shown."""

        @cache
        def nodes_of(item: Item) -> dict[Path, int]:
            links = self._links(item)
            counts = self.node_counts.take(list(links.values())).tolist()
            return {path: count for path, count in zip(links, counts, strict=True) if count}

        return OnDemand((), nodes_of)

    def pattern_base(self, item: Item) -> Paths:
        _, base = self._base(item)
        return Paths(self.items.take(base.entries), base.starts, base.weights)

    def conditional(self, item: Item, earlier: Sequence[Item]) -> Any:
        """The base is counted, and loses its infrequent items, before it leaves the arrays."""
        _, base = self._base(item)
        counts, minimum = base.counts(), self.run.limits.min_count
        kept = (counts >= minimum).take(base.entries)
        base = Rows(base.entries[kept], offsets(kept).take(base.starts), base.places, base.weights)
        paths = Paths(self.items.take(base.entries), base.starts, base.weights)
        tree = self.plain_tree((), self.run.by_item(counts)[1], minimum)
        tree.paths = paths
        if len(base.entries) > MANY_ENTRIES:
            for start, at, count in all_nodes(base):
                tree.header[paths.items[at]][paths.items[start : at + 1]] = count
        elif tree.frequent:
            tree.insert(paths.merged())
        return tree

    def is_single_path(self) -> bool:
        return self.size() == self.rows.lengths.max(initial=0) > 0

    def size(self) -> int:
        return int(np.count_nonzero(self.node_counts))

    def after(self, inserted: int) -> "BulkTree":
        tree, entries = copy(self), self.node[: self.rows.starts[inserted]]
        tree.node_counts = np.bincount(entries, minlength=len(self.node))
        return tree
