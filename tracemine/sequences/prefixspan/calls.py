"""The bookkeeping of PrefixSpan: each prefix that comes off the stack, and what it outputs."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Self

import numpy as np

from tracemine.data.arrays import offsets
from tracemine.data.sequence_notation import Pattern
from tracemine.mining import depth_first
from tracemine.mining.limits import count_subsequences
from tracemine.sequences.result import moves_of, pattern_of
from tracemine.tracing import Lazy
from tracemine.words import ordered

from .projection import Projection, Run

FOLLOWED = 1000  # after this many patterns, even a small search takes many prefixes at once


class Call(depth_first.Call):
    """A prefix with its projected database or, in a large search, many of one size."""

    def __init__(self, parent: Self | None, projection: Projection, siblings: Projection) -> None:
        """`siblings` are all the patterns that the parent output, of which these are a part."""
        self.parent, self.projection, self.siblings = parent, projection, siblings
        self.run = projection.run
        self.in_bulk = not self.run.small or len(projection) > 1

    @classmethod
    def first(cls, run: Run) -> Self:
        total = np.array([len(run.db)], np.intp)
        root = Projection(run, np.zeros((1, 0), np.int32), total, offsets(total), run.origins)
        return cls(None, root, root)

    @property
    def prefix(self) -> Pattern:
        """Its first prefix."""
        return self.projection.pattern(0)

    @property
    def path(self) -> list[str]:
        db, moves = self.run.db, self.projection.prefixes[0].tolist()

        def title(size: int) -> str:
            return f"DB|{db.name(pattern_of(db, moves[:size]), most=8)}" if size else "DB"

        return depth_first.crumbs(Lazy(len(moves) + 1, title))

    @property
    def projected(self) -> dict[int, list[int]]:
        """The first prefix's projected database, as `extend` takes it."""
        run, places = self.run, self.projection.part(0, 1).ends
        owners = run.owner.take(places)
        elements = run.element.take(places) - run.element.take(run.origins.take(owners)) - 1
        projected: dict[int, list[int]] = {}
        for s, end in zip(owners.tolist(), elements.tolist(), strict=True):
            projected.setdefault(s, []).append(end)
        return projected

    @property
    def extensions(self) -> dict[Pattern, Sequence[int]]:
        """The sequences that hold each extension of the first prefix, as the kernel finds them."""
        every = self.projection.part(0, 1).grow(min_count=1)
        return {every.pattern(row): every.holders(row).tolist() for row in range(len(every))}

    def in_order(self, patterns: Iterable[Pattern]) -> list[Pattern]:
        """Extensions of the prefix: those with a new element first, each kind by its item."""
        db = self.run.db
        return sorted(patterns, key=lambda p: (-len(p), moves_of(db, p[-1:])))

    def pack(self, longer: Mapping[Pattern, dict[int, list[int]]]) -> Projection:
        """What `extend` gave, in the arrays that the stack and the result keep."""
        run, db, patterns = self.run, self.run.db, self.in_order(longer)

        def places(pattern: Pattern) -> list[int]:
            last, found = db.code[ordered(pattern[-1])[-1]], []
            for s, ends in longer[pattern].items():
                for end in ends[:1] if run.first_suffices else ends:
                    start, stop = db.bounds[db.starts[s] + end :][:2].tolist()
                    found.append(s + 1 + start + db.codes[start:stop].tolist().index(last))
            return found

        ends = list(map(places, patterns))
        moves = np.array([moves_of(db, pattern) for pattern in patterns], np.int32)
        return Projection(
            run,
            moves.reshape(len(patterns), self.projection.size + 1),
            np.array([len(longer[pattern]) for pattern in patterns], np.int64),
            offsets(np.array(list(map(len, ends)), np.intp)),
            np.fromiter(chain.from_iterable(ends), np.intp),
        )

    def output(self, frequent: Projection) -> list["Call"]:
        """Add some patterns to the result, and give the calls that will extend them."""
        run = self.run
        run.output.append((frequent.prefixes, frequent.counts))
        run.found += len(frequent)
        run.limits.check(max(run.found, implied(frequent)))
        if not len(frequent) or not run.limits.allows(frequent.size + 1):
            return []
        if run.small and run.found <= FOLLOWED:
            parts = [frequent.part(row, row + 1) for row in range(len(frequent))]
        else:
            parts = list(frequent.batches())
        return [Call(self, part, frequent) for part in parts]


def implied(frequent: Projection) -> int:
    """How many patterns the first prefix proves frequent: all its distinct subsequences."""
    if frequent.run.gap:  # then leaving an item out may make a gap too long
        return 0
    return count_subsequences((frequent.prefixes[:1, :100] // 2).ravel().tolist())
