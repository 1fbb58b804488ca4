"""How notes spell items, sets, lists and numbers."""

from collections.abc import Iterable, Sequence
from numbers import Real
from typing import Any


def natural(item: Any) -> tuple[Any, ...]:
    """A sort key for items of any mix of types, the same under every hash seed.

    >>> sorted(["b", 10, "a", 9], key=natural)
    [9, 10, 'a', 'b']
    """
    if isinstance(item, str):
        return (1, item)
    if isinstance(item, Real):
        return (0, item)
    if isinstance(item, tuple):
        return (2, [natural(part) for part in item])
    if isinstance(item, frozenset):
        return (3, sorted(map(natural, item)))
    return (4, type(item).__name__, repr(item))


def ordered(items: Iterable[Any]) -> list[Any]:
    """The items in their natural order."""
    items = list(items)
    return sorted(items, key=None if set(map(type, items)) in ({str}, {int}) else natural)


def braces(items: Iterable[Any], most: int = 12) -> str:
    """An itemset in set notation.

    >>> braces("CAB"), braces(range(9), most=3)
    ('{A, B, C}', '{0, 1, 2, … 6 more}')
    """
    names = [str(item) for item in ordered(items)]
    rest = [f"… {len(names) - most:,} more"] if len(names) > most else []
    return "{" + ", ".join(names[:most] + rest) + "}"


def listing(things: Sequence[Any], total: int | None = None, most: int = 6) -> str:
    """The first few of `total` things, as in a sentence.

    >>> listing("ABC"), listing("ABC", total=1000), listing([])
    ('A, B and C', 'A, B, C and 997 more', 'none')
    """
    names = [str(thing) for thing in things[:most]]
    if rest := (len(things) if total is None else total) - len(names):
        names.append(f"{rest:,} more")
    if len(names) < 2:
        return names[0] if names else "none"
    return f"{', '.join(names[:-1])} and {names[-1]}"


def numbered(noun: str, total: int) -> list[str]:
    """Labels from 1 up: "part 1", "part 2", ..."""
    return [f"{noun} {n}" for n in range(1, total + 1)]


def plural(count: int, one: str, many: str = "") -> str:
    """A count with its noun.

    >>> plural(1, "scan"), plural(2000, "scan"), plural(2, "match", "matches")
    ('1 scan', '2,000 scans', '2 matches')
    """
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def spell(value: Any) -> str:
    """A table cell: sets in braces, tuples in angle brackets, fractions to three places."""
    if isinstance(value, frozenset | set):
        return braces(value)
    if type(value) is tuple:
        return "⟨" + ", ".join(map(spell, value)) + "⟩"
    if isinstance(value, float):
        return f"{value:.3g}" if abs(value) < 1 else f"{value:,.3f}".rstrip("0").rstrip(".")
    return str(value)
