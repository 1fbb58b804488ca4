"""The hash tree (Agrawal & Srikant, 1994): find a transaction's candidates without trying them all.

A candidate is filed by the hash of its first item, then of its second, and so on. A transaction
can hold it only if some of its own items, in order, hash the same way. So a scan compares the
transaction with just the leaves that its items lead to.
"""

from collections.abc import Iterator
from typing import Any

from tracemine.data.transactions import Transactions
from tracemine.tracing import Step, Steps, algorithm

from .steps import Built, Compared, Finished, Hashed, Inserted, SetOut, Started
from .tree import Items, Matches, Node, Run, Way

PSEUDOCODE = """
for each candidate:                        # start
  hash item d at depth d, down to a leaf   # insert
  split the leaf if it is too full         # insert
WALK(node, the transaction's items):       # walk
  a leaf? compare with its candidates      # compare
  for each item with enough after it:
    hash it; if that branch is new:        # hash
      WALK(branch, the items after it)     # hash
return the candidates that it holds        # return
"""

# Items are tuples, in order. A leaf is a tuple of candidates, and any other node is a dict of
# branch to child. run.hash sends items 1, 4, 7 to the first branch, 2, 5, 8 to the second, ...


def insert(run: Run, node: Node, candidate: Items, depth: int = 0) -> Node:
    """A node with one more candidate below it."""
    if isinstance(node, dict):
        branch = run.hash(candidate[depth])
        return node | {branch: insert(run, node.get(branch, ()), candidate, depth + 1)}
    leaf = (*node, candidate)
    if len(leaf) <= run.leaf_size or depth == len(candidate):  # or no item is left to split it by
        return leaf
    split: Node = {}
    for member in leaf:
        split = insert(run, split, member, depth)
    return split


def walk(run: Run, node: Node, way: Way, rest: Items) -> Iterator[Step]:
    """Visit the leaves that the rest of the transaction leads to, after hashing `way`."""
    if not isinstance(node, dict):
        held = [candidate for candidate in node if set(candidate) <= set(run.transaction)]
        yield Compared(run, run.visit(way, node, held), way)
        return
    needed = run.size - len(way) - 1  # items that must follow this one, to make a candidate
    taken = set()
    for i, item in enumerate(rest[: max(0, len(rest) - needed)]):
        branch = run.hash(item)
        # A later item on the same branch has fewer items after it, so it reaches nothing new.
        follow = branch in node and branch not in taken
        taken.add(branch)
        yield Hashed(run, len(run.visits), (*way, item), rest[i + 1 :], follow)
        if follow:
            yield from walk(run, node[branch], (*way, item), rest[i + 1 :])


@algorithm(PSEUDOCODE, candidates=Transactions)
def hash_tree(
    candidates: Transactions, transaction: Any, *, branches: int = 3, leaf_size: int = 3
) -> Steps[Matches]:
    """The candidates, all of one size, that a transaction holds.

    >>> trace = hash_tree([[1, 2], [1, 3], [2, 4], [3, 4]], [1, 3], leaf_size=1)
    >>> trace.result.held, trace.costs["comparisons saved"]
    ([frozenset({1, 3})], 3)
    """
    run = Run(candidates, transaction, branches, leaf_size, insert, walk)
    yield Started(run)

    tree: Node = ()
    for index, candidate in enumerate(run.candidates):
        before, tree = tree, insert(run, tree, candidate)
        yield Inserted(run, index, before, tree)
    run.tree = tree
    yield Built(run, 0)

    yield SetOut(run, 0)
    yield from walk(run, tree, (), run.transaction)

    result = Matches(run)
    yield Finished(run, len(run.visits), result)
    return result
