"""Edit distance, longest common subsequence and alignment: one table, filled and traced back.

Cell (i, j) holds the best score of the first i letters of a against the first j letters of b. The
three problems differ only in what a column of the alignment scores. Global alignment is due to
Needleman & Wunsch (1970), and local alignment to Smith & Waterman (1981).
"""

from typing import Any

from tracemine.strings.scoring import Scoring, Text, as_matrix, as_text
from tracemine.tracing import Steps, algorithm

from .result import Alignment
from .steps import BorderFilled, RowFilled, TracedBack
from .table import Cell, ScoreTable

EDIT_DISTANCE = """
row 0 and column 0: gaps only         # border
for each other cell, row by row:      # fill
  take the smallest of:               # fill cell
    ↖ diagonal + 1 if they differ     # cell
    ↑ above + 1                       # cell
    ← left + 1                        # cell
trace back from the last cell         # back
"""
LCS = """
row 0 and column 0: zeros             # border
for each other cell, row by row:      # fill
  take the largest of:                # fill cell
    ↖ diagonal + 1, if they match     # cell
    ↑ above                           # cell
    ← left                            # cell
trace back from the last cell         # back
"""
ALIGN = """
row 0 and column 0: gaps (local: 0)   # border
for each other cell, row by row:      # fill
  take the largest of:                # fill cell
    ↖ diagonal + score of the pair    # cell
    ↑ above − gap penalty             # cell
    ← left − gap penalty              # cell
    0, if local                       # cell
trace back from last (local: best) cell  # back
"""


class Table(ScoreTable):
    """`ScoreTable` stores the cells, as self[i, j], and the scores of a gap and of each pair."""

    def offers(self, i: int, j: int) -> dict[Cell, int]:
        """The recurrence: what cell (i, j) would hold if it came from each of its neighbours."""
        offers = {}
        if i and j:  # the i-th letter of a against the j-th of b
            offers[i - 1, j - 1] = self[i - 1, j - 1] + self.pair_score(i, j)
        if i:  # the i-th letter of a against a gap
            offers[i - 1, j] = self[i - 1, j] + self.gap_score
        if j:  # a gap against the j-th letter of b
            offers[i, j - 1] = self[i, j - 1] + self.gap_score
        return offers

    def fill(self, i: int, j: int) -> None:
        """Take the best offer. A local alignment may also start afresh, from 0."""
        scores = list(self.offers(i, j).values()) + ([0] if self.local else [])
        self[i, j] = min(scores) if self.kind == "edit distance" else max(scores)

    def sources(self, i: int, j: int) -> list[Cell]:
        """The neighbours that a cell's score comes from; none where an alignment starts."""
        if self.local and self[i, j] == 0:
            return []
        return [cell for cell, score in self.offers(i, j).items() if score == self[i, j]]


def fill_and_trace_back(table: Table) -> Steps[Alignment]:
    rows, columns = range(1, len(table.a) + 1), range(1, len(table.b) + 1)
    if not table.local:  # against the empty string every letter faces a gap; otherwise, 0 stays
        for i in rows:
            table[i, 0] = i * table.gap_score
        for j in columns:
            table[0, j] = j * table.gap_score
    yield BorderFilled(table)

    for i in rows:
        if table.large:
            table.fill_row(i)  # the loop below, in arrays
        else:
            for j in columns:
                table.fill(i, j)
        yield RowFilled(table, i)

    path = [table.best_cell() if table.local else (len(table.a), len(table.b))]
    while sources := table.sources(*path[-1]):
        path.append(sources[0])
    yield TracedBack(table, path)
    return Alignment.along(table, path)


@algorithm(EDIT_DISTANCE, a=as_text, b=as_text)
def edit_distance(a: Text, b: Text) -> Steps[Alignment]:
    """The fewest insertions, deletions and substitutions that turn a into b.

    >>> edit_distance("kitten", "sitting").result.score
    3
    """
    scoring = Scoring(match=0, mismatch=1, gap=1)  # these are costs, so the least is best
    return (yield from fill_and_trace_back(Table(a, b, scoring, "edit distance")))


@algorithm(LCS, a=as_text, b=as_text)
def lcs(a: Text, b: Text) -> Steps[Alignment]:
    """A longest subsequence of both strings.

    >>> lcs("kitten", "sitting").result.common
    'ittn'
    """
    scoring = Scoring(match=1, mismatch=-1, gap=0)  # two gaps always beat a mismatch
    return (yield from fill_and_trace_back(Table(a, b, scoring, "common subsequence")))


@algorithm(ALIGN, a=as_text, b=as_text, matrix=as_matrix)
def align(
    a: Text,
    b: Text,
    *,
    matrix: Any = None,
    gap: float = 1,
    local: bool = False,
    match: float = 1,
    mismatch: float = -1,
) -> Steps[Alignment]:
    """The best alignment of all of a with all of b or, if `local`, of any piece of each.

    Each gap position takes `gap` off, whichever sign it is written with.

    >>> align("xxabcd", "abdyy", match=2, local=True).result.rows
    ('abcd', 'ab-d')
    """
    scoring = Scoring.of(matrix, gap, match, mismatch)
    table = Table(a, b, scoring, "local alignment" if local else "global alignment")
    return (yield from fill_and_trace_back(table))
