"""Reading what a user passes to `why`."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from tracemine.asking import Arrow, Unreadable, Word
from tracemine.data.log import Activity
from tracemine.errors import InputError


def activities_in(known: Sequence[Activity], pattern: Any) -> tuple[Activity, ...]:
    """One activity, several in a collection, or several in a text such as "A B D" or "ABD"."""
    if isinstance(pattern, Hashable) and pattern in known:
        return (pattern,)
    if not isinstance(pattern, str):
        return tuple(pattern) if isinstance(pattern, Iterable) else (pattern,)
    try:
        return Word(known).read(pattern)
    except Unreadable:
        return (pattern,)


def sides_of(known: Sequence[Activity], pattern: Any) -> list[tuple[Activity, ...]]:
    """The activities on either side of a pair, or of a text such as "A -> B, C"."""
    sides = Arrow.SIGN.split(pattern) if isinstance(pattern, str) else pattern
    if not isinstance(sides, list | tuple) or len(sides) != 2:
        raise InputError(f"Ask about a pair, such as ('A', 'B') or 'A -> B', not {pattern!r:.60}.")
    return [activities_in(known, side) for side in sides]
