"""What every miner returns: patterns with their counts."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from math import ceil
from sys import getsizeof
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from tracemine.data.arrays import Array, offsets
from tracemine.errors import TooManyPatterns
from tracemine.words import plural

from .limits import Limits
from .lists import PatternList
from .results import Columns, Tabular

if TYPE_CHECKING:
    import pandas as pd

P = TypeVar("P")

SAMPLED = 10_000  # one pattern in so many is measured, to foresee the size of a frame
ROW = 50  # bytes that a row of a frame takes besides its pattern, while the frame is made


class Patterns(Tabular, Mapping[P, int]):
    """A mapping of pattern to count, held in columns until someone looks.

    A subclass sets the three attributes and says how to decode its patterns.
    """

    noun = "pattern"
    column = "pattern"  # the patterns' column in `to_frame`
    max_frame_gb: float = 2

    counts: Array
    total: int | None  # what a support is a fraction of, where there is such a thing
    limits: Limits

    def pattern(self, index: int) -> P:
        """The pattern whose count is counts[index]."""
        raise NotImplementedError

    def key(self, pattern: Any) -> P:
        """A pattern as a user writes it, in the form that `pattern` gives."""
        return pattern

    def shown(self, pattern: P) -> Any:
        """A pattern as a cell of the preview."""
        return pattern

    def nearest_miss(self) -> tuple[str, int] | None:
        """The commonest single item and its count, to explain an empty result."""
        return None

    def __len__(self) -> int:
        return len(self.counts)

    def __iter__(self) -> Iterator[P]:
        return map(self.pattern, range(len(self)))

    @cached_property
    def _dict(self) -> dict[P, int]:
        return dict(zip(self, self.counts.tolist(), strict=True))

    def __getitem__(self, pattern: Any) -> int:
        return self._dict[self.key(pattern)]

    def items(self) -> Any:
        return self._dict.items()

    def values(self) -> Any:
        return self.counts.tolist()

    def to_frame(self) -> "pd.DataFrame":
        """A row per pattern, with its support (where there is a total) and its count."""
        import pandas as pd

        self._check_room()
        columns = {self.column: pd.Series(list(self), dtype=object)}
        support = {} if self.total is None else {"support": self.counts / max(1, self.total)}
        return pd.DataFrame({**columns, **support, "count": self.counts.astype("int64")})

    def _check_room(self) -> None:
        """Refuse before decoding: a kernel that runs out of memory dies, and loses all its work."""
        sample = range(0, len(self), SAMPLED)[1:]
        needed = sum(getsizeof(self.pattern(index)) + ROW for index in sample) * SAMPLED / 1e9
        if needed > self.max_frame_gb:
            raise TooManyPatterns(
                f"A frame of {plural(len(self), self.noun)} would take about {needed:.3g} GB. Mine "
                "fewer, or loop over `zip(result, result.counts)`, which takes next to none. If "
                f"there is room, set `result.max_frame_gb = {ceil(needed)}` and try again."
            )

    @property
    def summary(self) -> str:
        found = f"{plural(len(self), self.noun)} with count ≥ {self.limits.min_count:,}"
        if self.limits.max_size:
            found += f", up to size {self.limits.max_size}"
        if not len(self) and (miss := self.nearest_miss()):
            found += f": the nearest is {miss[0]}, with {miss[1]:,}"
        return found

    def columns(self) -> Columns:
        total, count = self.total, self.counts.item
        support: Columns = {"support": lambda i: count(i) / total} if total else {}
        return {self.column: lambda i: self.shown(self.pattern(i)), "count": count, **support}


class PatternsBySize(Patterns[P]):
    """Patterns that were mined as lists, each of one size."""

    def __init__(self, lists: Sequence[PatternList[P]], limits: Limits) -> None:
        self.lists, self.limits = lists, limits
        self.counts = np.concatenate([np.zeros(0, np.int64), *(some.count for some in lists)])
        self._starts = offsets(np.array(list(map(len, lists)), np.intp))

    def pattern(self, index: int) -> P:
        k = int(self._starts.searchsorted(index, "right")) - 1
        return self.lists[k][index - int(self._starts[k])]

    def __iter__(self) -> Iterator[P]:
        return chain.from_iterable(self.lists)
