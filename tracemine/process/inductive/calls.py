"""Where the inductive miner's recursion stands, and the tree that it has grown so far."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from tracemine.process.tree import ProcessTree

from .graph import Part, Sublog
from .splitting import Split

UNMINED = "?"  # in place of an operator. Such a node's `activity` is the set that it has to place
NO_SPLIT = Split("", ())


@dataclass(frozen=True, eq=False)
class Call:
    """A sublog to mine, and what lies around it in the tree."""

    log: Sublog
    parent: "Call | None" = None
    among: Split = NO_SPLIT  # the parent's split, of which the log is one part
    done: tuple[ProcessTree, ...] = ()  # the trees of the parts before it

    def child(self, among: Split, done: Sequence[ProcessTree]) -> "Call":
        return Call(among.sublogs[len(done)], self, among, tuple(done))

    @cached_property
    def activities(self) -> Part:
        """Those of the whole log."""
        return self.parent.activities if self.parent else activities_of(self.log)

    @property
    def address(self) -> tuple[int, ...]:
        """Which child to take at each level, from the root down to here."""
        return (*self.parent.address, len(self.done)) if self.parent else ()

    def around(self, tree: ProcessTree) -> ProcessTree:
        """The whole tree so far, with this one in the call's own position."""
        if not self.parent:
            return tree
        later = map(unmined, self.among.sublogs[len(self.done) + 1 :])
        return self.parent.around(ProcessTree(self.among.operator, (*self.done, tree, *later)))


def activities_of(log: Sublog) -> Part:
    return frozenset().union(*log)


def unmined(log: Sublog) -> ProcessTree:
    return ProcessTree(UNMINED, activity=activities_of(log))
