"""Where a pattern matches in a sequence, by the definition."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tracemine.data.sequences import Pattern, Sequences
from tracemine.tracing import Lazy, Shown, Table
from tracemine.words import listing, plural

if TYPE_CHECKING:
    import pandas as pd


def matches(sequence: Pattern, pattern: Pattern, max_gap: int | None) -> list[tuple[int, ...]]:
    """For each element at which the pattern can end, the leftmost match that ends there.

    >>> db = Sequences(["aaxab"])
    >>> matches(db[0], db.pattern("ab"), None), matches(db[0], db.pattern("ab"), 0)
    ([(0, 4)], [(3, 4)])
    """
    found: list[tuple[int, ...]] = [()]
    for wanted in pattern:
        earlier, found, oldest = found, [], 0
        for at in (at for at, element in enumerate(sequence) if wanted <= element):
            while oldest < len(earlier) and _too_far(earlier[oldest], at, max_gap):
                oldest += 1
            if oldest < len(earlier) and earlier[oldest][-1:] < (at,):
                found.append((*earlier[oldest], at))
    return found


def _too_far(match: tuple[int, ...], at: int, max_gap: int | None) -> bool:
    return max_gap is not None and bool(match) and at - match[-1] - 1 > max_gap


class Matches(Shown):
    """The leftmost match of a pattern in each sequence that holds it."""

    def __init__(self, db: Sequences, pattern: Pattern, max_gap: int | None) -> None:
        self.db, self.pattern, self.max_gap = db, pattern, max_gap
        suspects = set(range(len(db)))
        for item in frozenset().union(*pattern):
            suspects &= set(db.owners[db.codes == db.code.get(item, -1)].tolist())
        each = ((s, matches(db[s], pattern, max_gap)) for s in sorted(suspects))
        self.found = [(s, every[0]) for s, every in each if every]

    def __len__(self) -> int:
        return len(self.found)

    @property
    def places(self) -> dict[object, Sequence[int]]:
        """The places of the matched elements, counted from 0, by sequence id."""
        return {self.db.ids[s]: match for s, match in self.found}

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(self.places.items(), columns=["id", "places"])

    @property
    def summary(self) -> str:
        share = f"{len(self):,} of {plural(len(self.db), 'sequence')}"
        return f"{self.db.name(self.pattern)} is in {share}{gap_rule(self.max_gap)}"

    @property
    def preview(self) -> Table:
        def row(index: int) -> list[object]:
            s, match = self.found[index]
            return [self.db.ids[s], self.db.name(self.db[s]), listing(match, most=12)]

        return Table(["id", "sequence", "at places"], Lazy(len(self), row))


def gap_rule(max_gap: int | None) -> str:
    if not max_gap:
        return "" if max_gap is None else ", skipping nothing"
    return f", skipping at most {plural(max_gap, 'element')} at a time"
