"""A reader never guesses: where a file could mean two things, it asks, with a call for each."""

import functools
import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple, ParamSpec, TypeVar

from tracemine.errors import InputError
from tracemine.tracing import Shown

P = ParamSpec("P")
R = TypeVar("R")
Options = dict[str, Any]


class Way(NamedTuple):
    """One way to read a file: what it means, and the options that ask for it."""

    meaning: str
    options: Options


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
        if args and isinstance(args[0], Shown) and callable(getattr(args[0], "columns", None)):
            raise InputError(f"Expected data, not the result of an algorithm ({args[0].summary}).")
        try:
            return reader(*args, **options)
        except Doubt as doubt:
            defaults = reader.__kwdefaults__ or {}
            given = {k: v for k, v in options.items() if v is not defaults.get(k, None)}
            source = args[0] if args else given.pop("source")
            with warnings.catch_warnings(action="ignore"):
                ways = list(islice(_working(reader, source, given, doubt.ways, {}), 2))
            name = "frame" if hasattr(source, "columns") else repr(os.fspath(source))  # type: ignore[call-overload]
            calls = (
                f"  {meaning}:\n    tm.{reader.__name__}({name}, {_spelt(chosen)})"
                for meaning, chosen in ways
            )
            opening = f"{doubt.cause} To read it as" if ways else str(doubt)
            raise InputError("\n".join([opening, *calls])) from None

    return read


def _working(
    reader: Callable[..., Any], source: Any, given: Options, ways: list[Way], settled: Options
) -> Iterator[Way]:
    """The ways that succeed. One that raises a second doubt comes with the answers to that."""
    for meaning, options in ways:
        chosen = given | options
        if chosen == given or not all(_keeps(chosen[name], settled[name]) for name in settled):
            continue
        try:
            reader(source, **chosen)
            yield Way(meaning, chosen)
        except Doubt as second:
            for way in _working(reader, source, chosen, second.ways, settled | options):
                yield Way(f"{meaning}, and {way.meaning}", way.options)
        except InputError:
            continue


def _keeps(new: Any, old: Any) -> bool:
    """Whether an option takes nothing back: it is the same, or names one more column."""
    return bool(new == old) or (isinstance(new, list) and old in (new[0], new[: len(old)]))


def _spelt(options: Options) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in options.items())
