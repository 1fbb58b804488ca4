"""The score of an alignment that is given: the sum of the scores of its columns."""

from typing import Any

from tracemine.errors import InputError
from tracemine.strings.alignment.result import Alignment
from tracemine.strings.letters import GAP
from tracemine.strings.scoring import Scoring, Text, as_matrix, as_text, tidy
from tracemine.tracing import Steps, algorithm

from .steps import Started, Summed

PSEUDOCODE = """
write one row above the other         # start
for each column:                      # sum
  add the score of its two letters,   # sum column
  or take off the gap penalty         # sum column
return the total                      # sum
"""
BORROWED = (Scoring.column,)  # shown below


@algorithm(PSEUDOCODE, top=as_text, bottom=as_text, matrix=as_matrix)
def score_alignment(
    top: Text,
    bottom: Text,
    *,
    matrix: Any = None,
    gap: float = 1,
    match: float = 1,
    mismatch: float = -1,
    gap_sign: str = GAP,
) -> Steps[Alignment]:
    """The score of a given alignment: two rows of the same length, with a dash for each gap.

    Where a dash is a letter, write the gaps with another `gap_sign`.

    >>> score_alignment("abcd", "ab-d", match=2).result.score
    5
    """
    if len(top) != len(bottom):
        raise InputError(
            f"The rows have {len(top):,} and {len(bottom):,} columns. Write a dash for each gap, "
            "or let align find the gaps."
        )
    rows = ([None if letter == gap_sign else letter for letter in row] for row in (top, bottom))
    columns = tuple(zip(*rows, strict=True))
    if (None, None) in columns:
        raise InputError(f"Column {columns.index((None, None))} has two gaps. Remove it.")
    scoring = Scoring.of(matrix, gap, match, mismatch)
    scores = tuple(tidy(scoring.column(x, y)) for x, y in columns)  # None stands for a gap
    yield Started(columns, scoring)
    yield Summed(columns, scoring, scores)
    return Alignment(columns, tidy(sum(scores)))
