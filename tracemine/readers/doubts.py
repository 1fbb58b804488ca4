"""A reader never guesses: where a file could mean two things, it asks, with a call for each."""

import functools
import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple, ParamSpec, TypeVar

from tracemine.errors import InputError

P = ParamSpec("P")
R = TypeVar("R")


class Way(NamedTuple):
    """One way to read a file: what it means, and the options that ask for it."""

    meaning: str
    options: dict[str, Any]


class Doubt(InputError):
    """What is unclear about a file, and the ways to read it, the likeliest first."""

    def __init__(self, cause: str, ways: Iterable[Way] = ()) -> None:
        self.cause, self.ways = cause, list(ways)
        advice = (f"To read it as {way.meaning}, give {_spelt(way.options)}." for way in self.ways)
        super().__init__(" ".join([cause, *advice]))


def asks(reader: Callable[P, R]) -> Callable[P, R]:
    """Turn a reader's doubt into an error with up to two whole calls, each tried on the file."""

    @functools.wraps(reader)
    def read(*args: P.args, **options: P.kwargs) -> R:
        try:
            return reader(*args, **options)
        except Doubt as doubt:
            defaults = reader.__kwdefaults__ or {}
            given = {k: v for k, v in options.items() if v is not defaults.get(k, None)}
            source = args[0] if args else given.pop("source")
            with warnings.catch_warnings(action="ignore"):
                ways = list(islice(_working(reader, source, given, doubt), 2))
            name = "frame" if hasattr(source, "columns") else repr(os.fspath(source))  # type: ignore[call-overload]
            calls = (
                f"  {meaning}:\n    tm.{reader.__name__}({name}, {_spelt(chosen)})"
                for meaning, chosen in ways
            )
            opening = f"{doubt.cause} To read it as" if ways else str(doubt)
            raise InputError("\n".join([opening, *calls])) from None

    return read


def _working(
    reader: Callable[..., Any], source: Any, given: dict[str, Any], doubt: Doubt
) -> Iterator[Way]:
    """The ways that succeed. One that raises a second doubt comes with the answers to that."""
    for meaning, options in doubt.ways:
        if (chosen := given | options) == given:
            continue
        try:
            reader(source, **chosen)
            yield Way(meaning, chosen)
        except Doubt as second:
            for way in _working(reader, source, chosen, second):
                if way.options | options == way.options:  # it takes nothing back
                    yield Way(f"{meaning}, and {way.meaning}", way.options)
        except InputError:
            continue


def _spelt(options: dict[str, Any]) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in options.items())
