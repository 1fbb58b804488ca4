"""Splitting a log along a cut, into a sublog for each part."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from tracemine.process.tree import CHOICE, LOOP, PARALLEL, SEQUENCE

from .graph import Case, Part, Sublog

Pieces = Iterator[tuple[int, Case]]  # of one case, each with the number of its part


class Cut(NamedTuple):
    operator: str
    parts: Sequence[Part]


class Split(NamedTuple):
    """An operator, and the sublog from which each of its children is mined."""

    operator: str
    sublogs: Sequence[Sublog]
    reason: str = ""  # if no cut gave it


def split(log: Sublog, cut: Cut) -> Split:
    """Where a case goes against the cut, as it can with noise, the fewest events are left out."""
    pieces = {CHOICE: choose, SEQUENCE: chop, PARALLEL: unweave, LOOP: unroll}[cut.operator]
    sublogs = [Sublog() for _ in cut.parts]
    for case, cases in log.items():
        for n, piece in pieces(case, cut.parts):
            sublogs[n][piece] = sublogs[n].get(piece, 0) + cases
    return Split(cut.operator, [sublog for sublog in sublogs if sublog])


def only(part: Part, case: Case) -> Case:
    return tuple([a for a in case if a in part])


def choose(case: Case, parts: Sequence[Part]) -> Pieces:
    """×: the whole case goes to one part."""
    yield max(unweave(case, parts), key=lambda piece: len(piece[1]))


def chop(case: Case, parts: Sequence[Part]) -> Pieces:
    """→: each part gets a stretch of the case, which may be empty."""
    for n, part in enumerate(parts):
        piece = only(part, case)
        stop = len(piece)
        if case[:stop] != piece:  # its events should come first, but noise has mixed them up
            stop = best_stop(case, part, later=frozenset().union(*parts[n + 1 :]))
            piece = only(part, case[:stop])
        yield n, piece
        case = case[stop:]


def best_stop(case: Case, part: Part, later: Part) -> int:
    """Where a part's stretch ends: each event of its own is a gain, and of a later part a loss."""
    gains = list(accumulate([(a in part) - (a in later) for a in case], initial=0))
    return gains.index(max(gains))


def unweave(case: Case, parts: Sequence[Part]) -> Pieces:
    """∧: each part gets its own events."""
    return enumerate(only(part, case) for part in parts)


def unroll(case: Case, parts: Sequence[Part]) -> Pieces:
    """↺: each time through the body, and each way back, is a case of its own."""
    for back, events in groupby(case, parts[1].__contains__):
        yield int(back), tuple(events)
    for end in case[0], case[-1]:
        if end in parts[1]:
            yield 0, ()  # the body comes first and last, so here it was skipped
