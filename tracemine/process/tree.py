"""Process trees, and the Petri net that does what a tree does."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count, pairwise

from tracemine.data.log import Activity
from tracemine.tracing import Shown

from .net import PetriNet, Place, Silent

SEQUENCE, CHOICE, PARALLEL, LOOP = "→", "×", "∧", "↺"
OPERATORS = {CHOICE: "choice", SEQUENCE: "sequence", PARALLEL: "parallel", LOOP: "loop"}


@dataclass(frozen=True, repr=False)
class ProcessTree(Shown):
    """An operator over its children, or a leaf: an activity, or τ, which does nothing.

    → does its children in order, × one of them, and ∧ all of them, interleaved in any way.
    ↺ does its first child, and may then do the second and the first again, any number of times.

    >>> ProcessTree(CHOICE, (ProcessTree(activity="pay"), TAU))
    ×(pay, τ)
    """

    operator: str = ""
    children: tuple["ProcessTree", ...] = ()
    activity: Activity = None

    @classmethod
    def of(cls, operator: str, children: Iterable["ProcessTree"]) -> "ProcessTree":
        """The tree with nothing needless: →(a, τ, →(b, c)) is →(a, b, c)."""
        nested = (c.children if c.operator == operator != LOOP else [c] for c in children)
        flat = tuple(child for some in nested for child in some)
        if operator in (SEQUENCE, PARALLEL):
            flat = tuple(child for child in flat if child != TAU) or (TAU,)
        return cls(operator, flat) if len(flat) > 1 else flat[0]

    @property
    def label(self) -> str:
        return self.operator or ("τ" if self.activity is None else str(self.activity))

    @property
    def summary(self) -> str:
        inside = ", ".join([child.summary for child in self.children])
        return f"{self.label}({inside})" if inside else self.label

    def to_net(self) -> PetriNet:
        """A sound net that allows exactly the cases that the tree does."""
        moves = _fused(list(transitions(self, 0, 1, count(2))))
        moves = _reversed(_fused(_reversed(moves)))
        numbers = count(1)
        named = [
            (Silent(next(numbers)) if t is None else t, takes, gives) for t, takes, gives in moves
        ]
        used = dict.fromkeys(p for _, takes, gives in moves for p in sorted(takes) + sorted(gives))
        between = [p for p in used if p > 1]
        names = {0: "start", **{p: f"p{n}" for n, p in enumerate(between, 1)}, 1: "end"}
        net = PetriNet(
            Place(
                name,
                frozenset(t for t, _, gives in named if p in gives),
                frozenset(t for t, takes, _ in named if p in takes),
            )
            for p, name in names.items()
        )
        net.tree = self
        return net


TAU = ProcessTree()
Move = tuple[Activity, set[int], set[int]]  # an activity or None, its input places, its outputs


def transitions(tree: ProcessTree, before: int, after: int, fresh: Iterator[int]) -> Iterator[Move]:
    """The transitions that take a token from one place to another as the tree says."""
    ends: list[tuple[int, int]] = []  # the two places of each child
    if not tree.children:
        yield tree.activity, {before}, {after}
    elif tree.operator == CHOICE:
        ends = [(before, after)] * len(tree.children)
    elif tree.operator == SEQUENCE:
        ends = list(pairwise([before, *(next(fresh) for _ in tree.children[1:]), after]))
    elif tree.operator == PARALLEL:
        ends = [(next(fresh), next(fresh)) for _ in tree.children]
    else:
        do, redo = next(fresh), next(fresh)
        ends = [(do, redo), *[(redo, do)] * len(tree.children[1:])]

    # A loop or a parallel block has places of its own, which silent transitions enter and leave.
    own = {PARALLEL: ends, LOOP: ends[:1]}.get(tree.operator)
    if own:
        yield None, {before}, {first for first, _ in own}
    for child, (first, last) in zip(tree.children, ends, strict=True):
        yield from transitions(child, first, last, fresh)
    if own:
        yield None, {last for _, last in own}, {after}


def _fused(moves: list[Move]) -> list[Move]:
    """Without each silent transition whose work the one transition before it can do."""
    for silent in [move for move in moves if move[0] is None]:
        _, link, onward = silent
        others = [move for move in moves if move is not silent]
        givers = [gives for _, _, gives in others if link <= gives]
        if len(link) == len(givers) == 1 and not any(link <= takes for _, takes, _ in others):
            givers[0] -= link
            givers[0] |= onward
            moves = others
    return moves


def _reversed(moves: list[Move]) -> list[Move]:
    return [(activity, gives, takes) for activity, takes, gives in moves]
