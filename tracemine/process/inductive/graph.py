"""A part of a log, and its directly-follows graph."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from itertools import groupby, pairwise

from tracemine.data.log import Activity
from tracemine.process.footprint import Pair
from tracemine.words import ordered

Case = tuple[Activity, ...]
Sublog = Counter[Case]  # each variant, with its number of cases
Part = frozenset[Activity]


class Graph:
    """How often each activity directly follows another, starts a case, and ends one."""

    def __init__(self, activities: Iterable[Activity], counts: dict[Pair, int]) -> None:
        """In `counts`, None stands before the first event of a case, and after its last."""
        self.activities, self.counts = frozenset(activities), counts
        self.after: dict[Activity, set[Activity]] = {a: set() for a in self.activities}
        self.before: dict[Activity, set[Activity]] = {a: set() for a in self.activities}
        self.starts = {b for a, b in counts if a is None} - {None}
        self.ends = {a for a, b in counts if b is None} - {None}
        self.arcs = [(a, b) for a, b in counts if a is not None and b is not None]
        for a, b in self.arcs:
            self.after[a].add(b)
            self.before[b].add(a)

    @classmethod
    def of(cls, log: Sublog) -> "Graph":
        rows: dict[int, list[Activity]] = {}  # variants with as many cases are counted in one go
        for case, cases in log.items():
            rows.setdefault(cases, [None]).extend((*case, None))
        counts: dict[Pair, int] = {}
        for cases, row in rows.items():
            for arc, n in Counter(pairwise(row)).items():
                counts[arc] = counts.get(arc, 0) + n * cases
        return cls({a for a, _ in counts} - {None}, counts)

    @cached_property
    def reach(self) -> dict[Activity, set[Activity]]:
        """Each activity, with itself and all that some path leads to from it."""
        return _closure(self.after)

    @cached_property
    def reached_from(self) -> dict[Activity, set[Activity]]:
        return _closure(self.before)

    def traffic(self, one: Part, other: Part) -> int:
        """How often cases pass between two parts."""
        return sum(self.counts.get(arc, 0) for a in one for b in other for arc in [(a, b), (b, a)])

    def filtered(self, noise: float) -> "Graph":
        """Without the arcs that are rare beside the busiest way on from the same activity."""
        busiest = Counter[Activity]()
        for (a, _), n in self.counts.items():
            busiest[a] = max(busiest[a], n)
        kept = {
            (a, b): n for (a, b), n in self.counts.items() if b is None or n / busiest[a] >= noise
        }
        return Graph(self.activities, kept)

    def without_each(self, log: Sublog) -> Iterator[tuple[Activity, "Graph"]]:
        """Each activity, with the arcs (but not the counts) of the log that is left without it."""
        runs = [a for a, _ in groupby(a for case in log for a in (None, *case))] + [None]
        triples = set(zip(runs, runs[1:], runs[2:], strict=False))
        for gone in ordered(self.activities):
            arcs = [arc for arc in self.counts if gone not in arc]
            arcs += [(a, b) for a, between, b in triples if between == gone]
            yield gone, Graph(self.activities - {gone}, dict.fromkeys(arcs, 1))


def groups(
    activities: Collection[Activity], tied: Callable[[Activity], Iterable[Activity]]
) -> list[Part]:
    """As many parts as can be, if each activity must share one with those that it is `tied` to."""
    parts, left = list[Part](), set(activities)
    for a in ordered(activities):
        if a in left:
            left.remove(a)
            for member in (part := [a]):
                part += (joining := left.intersection(tied(member)))
                left -= joining
            parts.append(frozenset(part))
    return parts


def _closure(onward: dict[Activity, set[Activity]]) -> dict[Activity, set[Activity]]:
    """Warshall's algorithm."""
    reach = {a: {a, *some} for a, some in onward.items()}
    for via, beyond in reach.items():
        for some in reach.values():
            if via in some:
                some |= beyond
    return reach


def nest_optional(graph: Graph, parts: list[Part]) -> list[Part]:
    """A sequence's parts, with those that are only ever skipped together merged.

    Then ⟨a⟩, ⟨a, b, c⟩ gives →(a, ×(τ, →(b, c))), which does not allow b or c without the other.
    """
    if len(parts) <= 2:  # merging these would leave no cut
        return parts
    at = {a: n for n, part in enumerate(parts) for a in part}
    jumps = {(at.get(a, -1), at.get(b, len(parts))) for a, b in graph.counts}
    borders = set(range(1, len(parts)))  # border n lies before part n
    for skipped in (n for n in range(len(parts)) if any(i < n < j for i, j in jumps)):
        first = max((i + 1 for i, j in jumps if i < skipped < j))
        last = min((j - 1 for i, j in jumps if i < skipped < j))
        borders = borders - set(range(first + 1, last + 1)) or borders
    bounds = pairwise([0, *sorted(borders), len(parts)])
    return [frozenset().union(*parts[first:stop]) for first, stop in bounds]
