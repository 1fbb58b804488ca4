"""What the depth-first miners share: the stack of calls, and the verdict at a dead end.

A call extends one pattern and holds what it counted. A step holds its call, and through that the
calls around it, so it can show the whole stack without a copy.
"""

from collections.abc import Sequence
from typing import Self

from tracemine.tracing import Lazy, Step, Verdict
from tracemine.words import plural

from .verdicts import never_generated

MOST_CRUMBS = 5  # calls named in the player's status line


class Call:
    """One call of a depth-first search."""

    parent: Self | None  # the call that made it

    @property
    def title(self) -> str:
        """Its name in the status line, if it has one there."""
        raise NotImplementedError

    @property
    def stack(self) -> list[Self]:
        """The calls in progress, the outermost first."""
        calls = [self]
        while parent := calls[-1].parent:
            calls.append(parent)
        return calls[::-1]

    @property
    def path(self) -> list[str]:
        calls = self.stack
        return crumbs(Lazy(len(calls), lambda depth: calls[depth].title))


def crumbs(titles: Sequence[str]) -> list[str]:
    """The status line for some calls; of many, the first and the last few.

    >>> crumbs("abcdefg")
    ['a', '…', 'e', 'f', 'g']
    """
    few = titles if len(titles) <= MOST_CRUMBS else [titles[0], "…", *titles[2 - MOST_CRUMBS :]]
    return list(filter(None, few))


class InCall(Step):
    """A step at some depth of the search."""

    call: Call

    @property
    def path(self) -> Sequence[str]:
        return self.call.path


def dead_end(part: str, count: int, holder: str) -> Verdict:
    """The verdict on a pattern that the search could reach only through an infrequent part.

    >>> dead_end("C-S-C", 1, "graph").reason
    'It could only grow from C-S-C, which is in just 1 graph and is never extended.'
    """
    held = f"just {plural(count, holder)}" if count else f"no {holder}"
    return never_generated(
        f"It could only grow from {part}, which is in {held} and is never extended."
    )
