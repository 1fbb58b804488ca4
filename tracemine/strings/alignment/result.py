"""The result of `edit_distance`, `lcs`, `align` and `score_alignment`."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from tracemine.strings.letters import GAP, gap_sign, visible
from tracemine.strings.scoring import Column, Text
from tracemine.tracing import Shown

from .table import Cell, ScoreTable

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class Alignment(Shown):
    """Two strings written one above the other, with gaps."""

    columns: tuple[Column, ...]
    score: float
    kind: str = "alignment"
    start: Cell = (0, 0)  # where it starts in each string, counted from 0
    table: ScoreTable | None = None

    @classmethod
    def along(cls, table: ScoreTable, path: Sequence[Cell]) -> Self:
        """What a path through a table spells out. The path runs from its last cell backward."""
        columns = tuple(map(table.column, path, path[1:]))[::-1]
        return cls(columns, table.value(*path[0]), table.kind, path[-1], table)

    @property
    def gap_sign(self) -> str:
        """What stands for a gap in `rows`: a dash, unless the strings have one of their own."""
        texts = (self.table.a, self.table.b) if self.table else self.columns
        return gap_sign({letter for text in texts for letter in text})

    @property
    def rows(self) -> tuple[str, str]:
        """The two strings, with `gap_sign` for each gap. Words are padded to line up."""
        top, _, bottom = self.lines(str)
        return top, bottom

    def lines(self, write: Callable[[Hashable], str] = visible) -> list[str]:
        """The two rows, and between them a bar wherever they have the same letter."""
        gap = self.gap_sign
        cells = [
            [gap if x is None else write(x), "|" * (x == y), gap if y is None else write(y)]
            for x, y in self.columns
        ]
        widths = [max(map(len, column)) for column in cells]
        space = " " * (max(widths, default=1) > 1)
        return [
            space.join(c[k].ljust(w) for c, w in zip(cells, widths, strict=True)) for k in range(3)
        ]

    @property
    def common(self) -> Text:
        """The letters that are the same in both rows: for `lcs`, the subsequence itself."""
        same = tuple(x for x, y in self.columns if x == y)
        words = self.table and not isinstance(self.table.a, str)
        return same if words else "".join(map(str, same))

    def optima(self) -> Iterator["Alignment"]:
        """Every alignment with this best score. There can be very many, so they come one by one."""
        if not (table := self.table):
            return iter([self])
        return (self.along(table, path) for path in table.best_paths())

    def to_frame(self) -> "pd.DataFrame":
        """A row per column of the alignment, with None for a gap."""
        import pandas as pd

        return pd.DataFrame(list(self.columns), columns=["a", "b"], dtype=object)

    @property
    def summary(self) -> str:
        if self.kind == "edit distance":
            return f"Edit distance {self.score:,}"
        if self.kind == "common subsequence":
            return f"Longest common subsequence of length {self.score:,}"
        return f"{self.kind.capitalize()} with score {self.score:,}"

    @property
    def heading(self) -> str:
        """The summary, and what a gap looks like if that is not the usual dash."""
        return self.summary + f" ({self.gap_sign} is a gap)" * (self.gap_sign != GAP)

    def __repr__(self) -> str:
        rows = (row if len(row) <= 80 else f"{row[:79]}…" for row in self.lines()[::2])
        return "\n".join([self.heading, *rows]).rstrip()
