"""What to do with a log whose graph has no cut. Each way allows more than the one before it."""

from collections.abc import Callable
from itertools import pairwise

from tracemine.data.log import Activity
from tracemine.process.tree import LOOP, PARALLEL
from tracemine.words import ordered

from .graph import Graph, Sublog
from .splitting import Cut, Split, split


def fall_through(log: Sublog, graph: Graph, find_cut: Callable[[Graph], Cut | None]) -> Split:
    """A split that every case still fits."""

    def aside(a: Activity, reason: str) -> Split:
        cut = Cut(PARALLEL, [frozenset([a]), graph.activities - {a}])
        return split(log, cut)._replace(reason=f"{reason}, so it goes in parallel with the rest")

    if len(graph.activities) > 1:
        for a in ordered(graph.activities):
            if all(case.count(a) == 1 for case in log):
                return aside(a, f"{a} occurs once in every case")
        for a, rest in graph.without_each(log):
            if find_cut(rest):
                return aside(a, f"there would be one without {a}")

    again = [(a, b) for a, b in graph.arcs if b in graph.starts]
    if anew := [(a, b) for a, b in again if a in graph.ends]:
        return rounds(log, anew, "cases start again after an end activity")
    if again:
        return rounds(log, again, "cases come back to a start activity")
    return rounds(log, graph.arcs, "any activity may as well follow any other (a flower)")


def rounds(log: Sublog, breaks: list[tuple[Activity, Activity]], reason: str) -> Split:
    """A loop with a silent way back: a new round begins wherever a case takes one of these arcs."""
    body, arcs = Sublog(), set(breaks)
    for case, cases in log.items():
        starts = [n for n, arc in enumerate(pairwise(case), 1) if arc in arcs]
        for start, stop in pairwise([0, *starts, len(case)]):
            body[case[start:stop]] += cases
    back = Sublog({(): body.total() - log.total()})
    return Split(LOOP, [body, back], f"{reason}, so they are cut into rounds of a loop")
