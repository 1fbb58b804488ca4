"""Edit distance, longest common subsequence and alignment: one table, filled and traced back.

Global alignment is due to Needleman & Wunsch (1970), and local to Smith & Waterman (1981).
"""

from typing import Any

from tracemine.errors import InputError
from tracemine.strings.score_alignment.steps import Laid, Summed
from tracemine.strings.scoring import GAP, Scoring, Text, as_matrix, as_text, tidy
from tracemine.tracing import Steps, algorithm

from .steps import Bordered, Filled, TracedBack
from .table import Alignment, Grid

TABLE = """
row 0 and column 0: {border}  # border
for each other cell, row by row:      # fill
  take the {best} of:                 # fill cell
    ↖ diagonal + {pair}               # cell
    ↑ above{gap}                      # cell
    ← left{gap}{zero}                 # cell
trace back from {end} cell        # back
"""
ALIGN = {"border": "gaps only", "best": "largest", "pair": "score of the pair", "gap": " − gap"}
ALIGN |= {"zero": "", "end": "the last"}
EDIT = ALIGN | {"best": "smallest", "pair": "1 if they differ", "gap": " + 1"}
COMMON = ALIGN | {"border": "zeros", "pair": "1, if they match", "gap": ""}
EITHER = {
    "border": "gaps (local: 0)",
    "zero": "  # cell\n    0, if local",
    "end": "last (local: best)",
}
SUM = """
write one row above the other         # start
for each column:                      # sum
  add the score of its two letters,   # sum column
  or take off the gap penalty         # sum column
return the total                      # sum
"""


def fill_and_trace(grid: Grid) -> Steps[Alignment]:
    """The best alignment of two strings."""
    yield Bordered(grid)
    for i in range(1, len(grid.a) + 1):
        grid.fill(i)
        yield Filled(grid, i)
    path = next(grid.paths())
    yield TracedBack(grid, path)
    return grid.alignment(path)


@algorithm(TABLE.format(**EDIT), a=as_text, b=as_text)
def edit_distance(a: Text, b: Text) -> Steps[Alignment]:
    """The fewest insertions, deletions and substitutions that turn a into b.

    >>> edit_distance("kitten", "sitting").result.score
    3
    """
    scoring = Scoring(gap=1, match=0, mismatch=-1)
    return (yield from fill_and_trace(Grid(a, b, scoring, "edit distance")))


@algorithm(TABLE.format(**COMMON), a=as_text, b=as_text)
def lcs(a: Text, b: Text) -> Steps[Alignment]:
    """A longest subsequence of both strings.

    >>> lcs("kitten", "sitting").result.common
    'ittn'
    """
    scoring = Scoring(gap=0, match=1, mismatch=-1)  # two free gaps always beat a mismatch
    return (yield from fill_and_trace(Grid(a, b, scoring, "common subsequence")))


@algorithm(TABLE.format(**ALIGN | EITHER), a=as_text, b=as_text, matrix=as_matrix)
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
    grid = Grid(a, b, scoring, "local alignment" if local else "global alignment")
    return (yield from fill_and_trace(grid))


@algorithm(SUM, top=as_text, bottom=as_text, matrix=as_matrix)
def score_alignment(
    top: Text,
    bottom: Text,
    *,
    matrix: Any = None,
    gap: float = 1,
    match: float = 1,
    mismatch: float = -1,
) -> Steps[Alignment]:
    """The score of a given alignment: two rows of the same length, with a dash for each gap.

    >>> score_alignment("abcd", "ab-d", match=2).result.score
    5
    """
    if len(top) != len(bottom):
        raise InputError(
            f"The rows have {len(top):,} and {len(bottom):,} columns. Write a dash for each gap, "
            "or let align find the gaps."
        )
    rows = ([None if letter == GAP else letter for letter in row] for row in (top, bottom))
    columns = tuple(zip(*rows, strict=True))
    if (None, None) in columns:
        raise InputError(f"Column {columns.index((None, None))} has two gaps. Remove it.")
    scoring = Scoring.of(matrix, gap, match, mismatch)
    scores = tuple(tidy(scoring.column(*column)) for column in columns)
    yield Laid(columns, scoring)
    yield Summed(columns, scoring, scores)
    return Alignment(columns, tidy(sum(scores)))
