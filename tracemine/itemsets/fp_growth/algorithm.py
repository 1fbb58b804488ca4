"""FP-growth (Han, Pei & Yin, 2000): depth-first search on a prefix tree.

Transactions that start alike share a branch, and putting the commonest items first makes many start
alike. The paths above an item's nodes are all that is needed to find the itemsets that end in it.
"""

from collections.abc import Iterable, Iterator, Sequence

from tracemine.data.items import Item
from tracemine.data.transactions import Transactions
from tracemine.itemsets.conditional.calls import Call, Counts, Run
from tracemine.itemsets.conditional.steps import Finished, Started, returned
from tracemine.itemsets.result import Itemsets
from tracemine.mining.limits import MAX_PATTERNS, Limits
from tracemine.tracing import Step, Steps, algorithm

from .bulk_tree import BulkTree
from .steps import ConditionalTreeBuilt, Ordered, TreeBuilt

PSEUDOCODE = """
order frequent items, commonest first       # start order
insert each transaction in that order       # insert
GROW(Tree):
  one path? return its combinations         # single
  F = the items in the header table
  for each x but the first, last first:
    base = the paths above x's nodes        # base
    Tree[x] = base's frequent items         # project
    add x to each of GROW(Tree[x]), into F  # return
  return F                                  # finish
"""

Path = tuple[Item, ...]  # from the root down. A node is known by its path: its parent is path[:-1]


class FPTree:
    """The tree of some paths, each with a count, without their infrequent items."""

    def __init__(self, paths: Sequence[tuple[Path, int]], counts: Counts, minimum: int) -> None:
        self.paths, self.counts, self.minimum = paths, counts, minimum
        self.frequent = {item: count for item, count in counts.items() if count >= minimum}
        # The header table links each item to its nodes, and each node has its count.
        self.header: dict[Item, dict[Path, int]] = {item: {} for item in self.frequent}
        if self.frequent:
            self.insert(paths)

    def insert(self, paths: Iterable[tuple[Path, int]]) -> None:
        """Walk down each path, adding its count to the nodes on it and making any that are new."""
        header = self.header
        for path, count in paths:
            node: Path = ()
            for item in path:
                if (nodes := header.get(item)) is not None:  # the item is frequent
                    node += (item,)
                    nodes[node] = nodes.get(node, 0) + count

    def pattern_base(self, item: Item) -> list[tuple[Path, int]]:
        """The path above each of an item's nodes, with that node's count."""
        return [(node[:-1], count) for node, count in self.header[item].items()]

    def conditional(self, item: Item, earlier: Sequence[Item]) -> "FPTree":
        """Tree[item]: count the earlier items in its pattern base, and build the base's tree."""
        base = self.pattern_base(item)
        counts = dict.fromkeys(earlier, 0)
        for path, count in base:
            for other in path:
                if other in counts:
                    counts[other] += count
        return FPTree(base, counts, self.minimum)

    def is_single_path(self) -> bool:
        """Whether every node lies on the way down to one node of the last item."""
        last_nodes = next(reversed(self.header.values()), {})
        return len(last_nodes) == 1 and len(*last_nodes) == self.size()

    def size(self) -> int:
        """The number of nodes, without the root."""
        return sum(map(len, self.header.values()))

    def after(self, inserted: int) -> "FPTree":
        """The tree as it stood after the first few paths, for the player to draw."""
        return FPTree(self.paths[:inserted], self.counts, self.minimum)


def grow(call: Call, tree: FPTree | BulkTree) -> Iterator[Step]:
    """Find the itemsets of two or more items in a tree."""
    for item, earlier in call.turns():  # each frequent item, last first, and those before it
        conditional = tree.conditional(item, earlier)
        # This outputs prefix + item + each frequent item there; of a single path, + any of them.
        inner = call.enter(earlier, conditional, conditional.frequent, conditional.is_single_path())
        yield ConditionalTreeBuilt(inner)
        if inner.recurses:  # it has two frequent items or more, and is no single path
            yield from grow(inner, conditional)
        yield from returned(inner)


@algorithm(PSEUDOCODE, db=Transactions)
def fp_growth(
    db: Transactions,
    *,
    min_count: int | None = None,
    min_support: float | None = None,
    max_size: int | None = None,
    max_patterns: int = MAX_PATTERNS,
    order: Iterable[Item] | None = None,
) -> Steps[Itemsets]:
    """The frequent itemsets of a database, from its FP-tree. Equally common items go by `order`.

    >>> trace = fp_growth([["tea", "jam"], ["tea"], ["tea", "jam", "egg"]], min_count=2)
    >>> trace.result[{"tea", "jam"}], trace.costs["tree nodes"]
    (2, 2)
    """
    limits = Limits.of(len(db), min_count, min_support, max_size, max_patterns)
    run = Run(db, limits, "tree", ties=order)
    yield Started(run)
    yield Ordered(run)  # the first scan gave run.order: the frequent items, the commonest first

    tree: FPTree | BulkTree  # the second scan, and the last
    if run.large:
        tree = BulkTree(run, FPTree)  # the same tree in arrays; its conditional trees are FPTrees
    else:
        paths = [(tuple(item for item in run.order if item in basket), 1) for basket in db]
        tree = FPTree(paths, run.counts, run.limits.min_count)
    call = run.begin(tree, tree.is_single_path())  # outputs the frequent items
    yield TreeBuilt(call)

    yield from grow(call, tree)

    result = run.result()
    yield Finished(call, result)
    return result
