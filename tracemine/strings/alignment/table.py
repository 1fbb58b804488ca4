"""How the table is stored, and the kernel that fills a long row at once.

The recurrence is in `algorithm.py`. Cells hold scores times a power of ten, as whole numbers, so
that ties are exact; `value` gives a cell as a student sees it.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Literal

import numpy as np

from tracemine.errors import InputError
from tracemine.strings.scoring import Column, Scoring, Text, tidy

Kind = Literal["edit distance", "common subsequence", "global alignment", "local alignment"]
Cell = tuple[int, int]
FEW_CELLS = 400  # a larger table is filled a row at a time
MOST_BYTES = 2_000_000_000


class ScoreTable(ABC):
    """Each cell is written once, so a step can read all the rows up to its own."""

    def __init__(self, a: Text, b: Text, scoring: Scoring, kind: Kind) -> None:
        self.a, self.b, self.scoring, self.kind = a, b, scoring, kind
        self.local, self.large = kind == "local alignment", len(a) * len(b) > FEW_CELLS
        if None in {*a, *b}:
            raise InputError("A word is None. Leave missing words out.")
        self._check_size(2)
        xs, ys = ({letter: code for code, letter in enumerate(dict.fromkeys(t))} for t in (a, b))
        self._pair_scores, self.gap_score, self._scale = scoring.tabulate(list(xs), list(ys))
        self._a, self._b = [xs[x] for x in a], np.array([ys[y] for y in b], np.intp)
        largest = max(int(np.abs(self._pair_scores).max(initial=0)), abs(self.gap_score), 1)
        if (bound := 2 * largest * (len(a) + len(b) + 1)) >= 2**63:
            raise InputError("These scores are too large to add up exactly. Round them.")
        dtype = np.min_scalar_type(-bound - 1)
        self._check_size(dtype.itemsize)
        self.cells = np.zeros((len(a) + 1, len(b) + 1), dtype)
        self._gaps = (self.gap_score * np.arange(len(b) + 1, dtype=np.int64)).astype(dtype)

    def _check_size(self, cell_bytes: int) -> None:
        if (len(self.a) + 1) * (len(self.b) + 1) * cell_bytes > MOST_BYTES:
            raise InputError(
                f"A table for {len(self.a):,} by {len(self.b):,} letters needs more than 2 GB. "
                "Compare shorter pieces."
            )

    @abstractmethod
    def offers(self, i: int, j: int) -> dict[Cell, int]: ...

    @abstractmethod
    def fill(self, i: int, j: int) -> None: ...

    @abstractmethod
    def sources(self, i: int, j: int) -> list[Cell]: ...

    def __getitem__(self, cell: Cell) -> int:
        return self.cells.item(cell)

    def __setitem__(self, cell: Cell, score: int) -> None:
        self.cells[cell] = score

    def pair_score(self, i: int, j: int) -> int:
        return self._pair_scores.item(self._a[i - 1], self._b[j - 1])

    def unscaled(self, score: int) -> float:
        return tidy(score / self._scale)

    def value(self, i: int, j: int) -> float:
        return self.unscaled(self[i, j])

    def fill_row(self, i: int) -> None:
        """`fill` for every cell of row i but the first."""
        better = np.minimum if self.kind == "edit distance" else np.maximum
        above, row = self.cells[i - 1], self.cells[i]
        diagonal = above[:-1] + self._pair_scores[self._a[i - 1]].take(self._b)
        better(diagonal, above[1:] + self.gap_score, out=row[1:])
        if self.local:
            better(row, 0, out=row)
        # Cell j can come from any cell k to its left, with j - k gaps. So take j gaps off each
        # cell, carry the best so far along the row, and put the gaps back.
        row[:] = better.accumulate(row - self._gaps) + self._gaps

    def best_cell(self) -> Cell:
        """The first cell with the highest score."""
        return divmod(int(self.cells.argmax()), len(self.b) + 1)

    def best_paths(self) -> Iterator[list[Cell]]:
        """Every path that the traceback could take, from its last cell back to its first."""
        ends = [self.best_cell() if self.local else (len(self.a), len(self.b))]
        if self.local and self[ends[0]]:
            ends = [(i, j) for i, j in np.argwhere(self.cells == self[ends[0]]).tolist()]
        path: list[Cell] = []
        stack = [(0, end) for end in reversed(ends)]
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
