"""What every miner returns: patterns with their counts."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from tracemine.data.arrays import Array
from tracemine.tracing import Lazy, Shown, Table
from tracemine.words import plural

from .limits import Limits

if TYPE_CHECKING:
    import pandas as pd

P = TypeVar("P")


class Patterns(Shown, Mapping[P, int]):
    """A mapping of pattern to count, held in columns until someone looks.

    A subclass sets the three attributes and says how to decode its patterns.
    """

    noun = "pattern"
    column = "pattern"  # the patterns' column in `to_frame`

    counts: Array
    total: int | None  # what a support is a fraction of, where there is such a thing
    limits: Limits

    def pattern(self, index: int) -> P:
        """The pattern whose count is counts[index]."""
        raise NotImplementedError

    def key(self, pattern: Any) -> P:
        """A pattern as a user writes it, in the form that `pattern` gives."""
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

        columns = {self.column: pd.Series(list(self), dtype=object)}
        support = {} if self.total is None else {"support": self.counts / max(1, self.total)}
        return pd.DataFrame({**columns, **support, "count": self.counts.astype("int64")})

    @property
    def summary(self) -> str:
        found = f"{plural(len(self), self.noun)} with count ≥ {self.limits.min_count:,}"
        if self.limits.max_size:
            found += f", up to size {self.limits.max_size}"
        if not len(self) and (miss := self.nearest_miss()):
            found += f": the nearest is {miss[0]}, with {miss[1]:,}"
        return found

    @property
    def preview(self) -> Table:
        def row(index: int) -> list[Any]:
            count = int(self.counts[index])
            return [self.pattern(index), count, *([count / self.total] if self.total else [])]

        headers = [self.column, "count", *(["support"] if self.total else [])]
        return Table(headers, Lazy(len(self), row))
