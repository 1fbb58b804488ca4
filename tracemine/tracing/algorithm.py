"""The decorator that turns a generator into an algorithm whose calls give traces."""

import functools
import inspect
from collections.abc import Callable, Iterator, Mapping
from copy import deepcopy
from typing import Any, Generic, TypeVar, overload

from . import pseudocode
from .trace import Steps, Trace

R = TypeVar("R")
Freezer = Callable[[Any], Any]


class Algorithm(Generic[R]):
    """A generator function, its pseudocode, and how to freeze its input."""

    __name__: str

    def __init__(
        self, generator: Callable[..., Steps[R]], text: str, freezers: Mapping[str, Freezer]
    ) -> None:
        if not inspect.isgeneratorfunction(generator):
            raise TypeError(f"@algorithm needs a generator, and {generator.__name__} has no yield")
        functools.update_wrapper(self, generator)
        self.generator: Callable[..., Steps[R]] = generator
        self.freezers = freezers
        self.signature = inspect.signature(generator)
        self._text = text

    @functools.cached_property
    def pseudocode(self) -> list[pseudocode.Line]:
        return (
            pseudocode.parse(self._text) if self._text else pseudocode.from_source(self.generator)
        )

    def __call__(self, *args: Any, **kwargs: Any) -> Trace[R]:
        try:
            given = self.signature.bind(*args, **kwargs).arguments
        except TypeError as error:
            usage = ", ".join(self.signature.parameters)
            raise TypeError(f"{self.__name__}({usage}): {error}; give options by name") from None
        return Trace(self, {name: self._freeze(name, value) for name, value in given.items()})

    def start(self, arguments: Mapping[str, Any]) -> Steps[R]:
        """A fresh run, on copies of whatever the generator could change."""
        fresh = {k: v if k in self.freezers else _copy(v) for k, v in arguments.items()}
        call = self.bound(fresh)
        return self.generator(*call.args, **call.kwargs)

    def bound(self, arguments: Mapping[str, Any]) -> inspect.BoundArguments:
        return inspect.BoundArguments(self.signature, dict(arguments))

    def _freeze(self, name: str, value: Any) -> Any:
        return self.freezers.get(name, _copy)(value.result if isinstance(value, Trace) else value)

    def __repr__(self) -> str:
        return f"<algorithm {self.__name__}>"


def _copy(value: Any) -> Any:
    """A copy of plain data; anything else, such as an executor, is shared."""
    if isinstance(value, Iterator):
        value = list(value)
    return deepcopy(value) if isinstance(value, tuple) or hasattr(value, "copy") else value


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
