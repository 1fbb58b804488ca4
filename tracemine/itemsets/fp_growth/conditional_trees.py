"""The FP-trees that FP-growth mines: one large, and a great many small conditional ones.

A small tree is too small for arrays. Each of its nodes is known by its path from the root, an
integer with a bit for each item. Clearing the top bit gives the parent.
"""

from collections.abc import Iterable, Sequence

from tracemine.itemsets.conditional.calls import Database, Run, Shape
from tracemine.itemsets.rows import integers

Header = dict[int, dict[int, int]]  # an item's bit, counting from 1 -> its nodes -> their counts


def plant(paths: Iterable[tuple[int, int]], bits: Sequence[int]) -> Header:
    """The tree of some paths with their counts, keeping only the items with these bits.

    >>> plant([(0b11, 2), (0b01, 1), (0b10, 4)], [1, 2])
    {1: {1: 3}, 2: {3: 2, 2: 4}}
    """
    header: Header = {0: {}}  # the root
    kept = 0
    for bit in bits:
        header[bit] = {}
        kept |= 1 << bit - 1
    for path, count in paths:  # each path counts for the node where it ends,
        path &= kept
        nodes = header[path.bit_length()]
        nodes[path] = nodes.get(path, 0) + count
    for bit in reversed(bits):  # and each node for its parent
        own = 1 << bit - 1
        for path, count in header[bit].items():
            path ^= own
            nodes = header[path.bit_length()]
            nodes[path] = nodes.get(path, 0) + count
    del header[0]
    return header


class ConditionalTree(Database):
    """The FP-tree of a conditional pattern base. Bit b stands for the item names[b - 1]."""

    def __init__(
        self, header: Header, counts: list[int], names: list[int], paths: int, minimum: int
    ) -> None:
        self.header, self.bits, self.names, self.minimum = header, list(header), names, minimum
        self.items, self.counts = [names[bit - 1] for bit in header], counts
        nodes = sum(map(len, header.values()))
        # With a node to each item, it is a single path if the others are all above the last.
        single = 0 < nodes == len(header) == max(header[self.bits[-1]]).bit_count()
        self.shape = Shape(paths, nodes, single)

    def conditional(self, index: int, earlier: Sequence[int]) -> "ConditionalTree":
        base = self.header[self.bits[index]].items()  # follow the item's node links
        header = plant(base, [self.bits[i] for i in earlier])
        bits, counts = [], []
        for bit, nodes in header.items():
            if (count := sum(nodes.values())) >= self.minimum:
                bits.append(bit)
                counts.append(count)
        if len(bits) < len(header):  # without the infrequent items, more paths merge
            header = plant(base, bits) if bits else {}
        return ConditionalTree(header, counts, self.names, len(base), self.minimum)


class WholeTree(Database):
    """The FP-tree of the whole database."""

    def __init__(self, run: Run) -> None:
        self.tree, self.minimum = run.tree, run.limits.min_count
        self.items, self.counts = range(len(run.counts)), run.counts
        self.shape = Shape(len(run.db), len(self.tree), len(self.tree) == self.tree.height > 0)

    def conditional(self, index: int, earlier: Sequence[int]) -> ConditionalTree:
        base = self.tree.base(index)
        counts = base.counts()
        items = (counts >= self.minimum).nonzero()[0]
        paths = zip(integers(base.matrix(items).T), base.weights.tolist(), strict=True)
        header = plant(paths, range(1, len(items) + 1))
        return ConditionalTree(
            header, counts[items].tolist(), items.tolist(), len(base), self.minimum
        )
