"""The dynamic-programming table behind edit distance, common subsequences and alignment.

Cell (i, j) holds the best score of the first i letters of a against the first j of b. Edit
distance and the longest common subsequence are alignments with particular scores.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal

import numpy as np

from tracemine.errors import InputError
from tracemine.strings.scoring import GAP, Scoring, Text, tidy
from tracemine.tracing import Shown

if TYPE_CHECKING:
    import pandas as pd

Kind = Literal["edit distance", "common subsequence", "global alignment", "local alignment"]
Cell = tuple[int, int]
Column = tuple[Hashable, Hashable]  # None stands for a gap
MOST_BYTES = 2_000_000_000


class Grid:
    """The table. Rows are written once, in order, so a step can read those up to its own."""

    def __init__(self, a: Text, b: Text, scoring: Scoring, kind: Kind) -> None:
        self.a, self.b, self.scoring, self.kind = a, b, scoring, kind
        self.local = kind == "local alignment"
        if None in {*a, *b}:
            raise InputError("A word is None. Leave missing words out.")
        self._check_size(2)
        xs, ys = ({letter: code for code, letter in enumerate(dict.fromkeys(t))} for t in (a, b))
        self._scores, self._gap, self._scale = scoring.tabulate(list(xs), list(ys))
        self._a, self._b = [xs[x] for x in a], np.array([ys[y] for y in b], np.intp)
        best = max(int(np.abs(self._scores).max(initial=0)), self._gap, 1)
        if (bound := 2 * best * (len(a) + len(b) + 1)) >= 2**63:
            raise InputError("These scores are too large to add up exactly. Round them.")
        dtype = np.min_scalar_type(-bound - 1)
        self._check_size(dtype.itemsize)
        self._table = np.zeros((len(a) + 1, len(b) + 1), dtype)
        self._ramp = (self._gap * np.arange(len(b) + 1)).astype(dtype)
        if not self.local:
            self._table[0], self._table[:, 0] = -self._ramp, -self._gap * np.arange(len(a) + 1)

    def _check_size(self, cell_bytes: int) -> None:
        if (len(self.a) + 1) * (len(self.b) + 1) * cell_bytes > MOST_BYTES:
            raise InputError(
                f"A table for {len(self.a):,} by {len(self.b):,} letters needs more than 2 GB. "
                "Compare shorter pieces."
            )

    def fill(self, i: int) -> None:
        """Fill row i from the row above."""
        above, row = self._table[i - 1], self._table[i]
        diagonal = above[:-1] + self._scores[self._a[i - 1]].take(self._b)
        np.maximum(diagonal, above[1:] - self._gap, out=row[1:])
        if self.local:
            np.maximum(row, 0, out=row)
        # Coming from the left costs a gap a cell; with those added back, it is a running maximum.
        row[:] = np.maximum.accumulate(row + self._ramp) - self._ramp

    def _shown(self, raw: int) -> float:
        """Edit distance is the best alignment's score with the sign turned."""
        return tidy((-raw if self.kind == "edit distance" else raw) / self._scale)

    def value(self, i: int, j: int) -> float:
        return self._shown(int(self._table[i, j]))

    def _offers(self, i: int, j: int) -> dict[Cell, int]:
        steps = {(i - 1, j): -self._gap, (i, j - 1): -self._gap}
        if i and j:
            steps = {(i - 1, j - 1): int(self._scores[self._a[i - 1], self._b[j - 1]])} | steps
        return {c: int(self._table[c]) + step for c, step in steps.items() if min(c) >= 0}

    def offers(self, i: int, j: int) -> dict[Cell, float]:
        """What a cell would hold if it came from each neighbour: diagonal, above, left."""
        return {cell: self._shown(raw) for cell, raw in self._offers(i, j).items()}

    def sources(self, i: int, j: int) -> list[Cell]:
        """The neighbours that a cell's value comes from; none where an alignment starts."""
        raw = int(self._table[i, j])
        if self.local and not raw:
            return []
        return [cell for cell, offer in self._offers(i, j).items() if offer == raw]

    @cached_property
    def end(self) -> Cell:
        """Where the traceback starts, once the table is full."""
        if self.local:
            return divmod(int(self._table.argmax()), len(self.b) + 1)
        return len(self.a), len(self.b)

    def paths(self) -> Iterator[list[Cell]]:
        """Every best path, from its last cell back to its first."""
        ends = (
            np.argwhere(self._table == self._table[self.end])
            if self.local and any(self.end)
            else [self.end]
        )
        for i, j in ends:
            path: list[Cell] = []
            stack = [(0, (int(i), int(j)))]
            while stack:
                depth, cell = stack.pop()
                path[depth:] = [cell]
                if not (sources := self.sources(*cell)):
                    yield path.copy()
                stack += [(depth + 1, source) for source in reversed(sources)]

    def column(self, cell: Cell, source: Cell) -> Column:
        """The column of an alignment that a move between two cells stands for."""
        (i, j), (h, k) = cell, source
        return self.a[h] if h < i else None, self.b[k] if k < j else None

    def columns(self, path: Sequence[Cell]) -> tuple[Column, ...]:
        return tuple(map(self.column, path, path[1:]))[::-1]

    def alignment(self, path: Sequence[Cell]) -> "Alignment":
        return Alignment(self.columns(path), self.value(*path[0]), self.kind, path[-1], self)


@dataclass(frozen=True, eq=False, repr=False)
class Alignment(Shown):
    """Two strings written one above the other, with gaps."""

    columns: tuple[Column, ...]
    score: float
    kind: str = "alignment"
    start: Cell = (0, 0)  # where it starts in each string, counted from 0
    grid: Grid | None = None

    @property
    def rows(self) -> tuple[str, str]:
        """The two strings, with a dash for each gap. Words are padded to line up."""
        cells = [[GAP if x is None else str(x) for x in column] for column in self.columns]
        widths = [max(map(len, column)) for column in cells]
        space = " " * (max(widths, default=1) > 1)
        top, bottom = (
            space.join(c[k].ljust(w) for c, w in zip(cells, widths, strict=True)) for k in (0, 1)
        )
        return top, bottom

    @property
    def common(self) -> Text:
        """The letters that are the same in both rows: for `lcs`, the subsequence itself."""
        same = tuple(x for x, y in self.columns if x == y)
        words = self.grid and not isinstance(self.grid.a, str)
        return same if words else "".join(map(str, same))

    def optima(self) -> Iterator["Alignment"]:
        """Every alignment with this best score. There can be very many, so they come one by one."""
        return map(self.grid.alignment, self.grid.paths()) if self.grid else iter([self])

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

    def __repr__(self) -> str:
        rows = (row if len(row) <= 80 else f"{row[:79]}…" for row in self.rows)
        return "\n".join([self.summary, *rows]).rstrip()
