"""The decorator that turns a generator into an algorithm whose calls give traces."""

from collections.abc import Callable
from typing import Any, TypeVar, overload

from .trace import Algorithm, Freezer, Steps

R = TypeVar("R")


@overload
def algorithm(source: Callable[..., Steps[R]], /) -> Algorithm[R]: ...
@overload
def algorithm(
    source: str = "", /, **freezers: Freezer
) -> Callable[[Callable[..., Steps[R]]], Algorithm[R]]: ...
def algorithm(source: Any = "", /, **freezers: Freezer) -> Any:
    """Make calls of a generator function return a `Trace`.

    Use it bare, or as `@algorithm(PSEUDOCODE, db=Transactions)`, where each keyword names a
    parameter and what turns it into immutable data. The generator yields `Step`s, or a note
    followed by tables, and returns its result. It runs up to its first yield at the call, so
    that is the place to check arguments.

    >>> @algorithm
    ... def halve(n):
    ...     while n > 1:
    ...         n //= 2
    ...         yield f"Down to {n}."
    ...     return n
    >>> [step.note for step in halve(9)]
    ['Down to 4.', 'Down to 2.', 'Down to 1.']
    """
    if callable(source):
        return Algorithm(source, "", freezers)
    return lambda generator: Algorithm(generator, source, freezers)
