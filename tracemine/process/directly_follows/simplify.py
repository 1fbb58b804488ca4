"""Which activities and arcs a picture shows: the commonest, and enough others to connect them."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Mapping
from math import ceil
from typing import NamedTuple

from tracemine.data.log import Activity, Log
from tracemine.process.footprint import END, START, Pair, Terminal

from .result import Detail, DirectlyFollowsGraph

ACTIVITIES, ARCS = 8, 16  # as many as read well


class Map(NamedTuple):
    """A part of the graph in which every activity lies on a path from start to end."""

    activities: list[Activity]
    arcs: list[Pair]  # those that lead to each activity from the start come first
    detail: Detail  # with the shares that were left open filled in


def terminal_arcs(log: Log, cases: int) -> Counter[Pair]:
    """How many of the first so many cases start, and end, with each activity."""
    counts = Counter[Pair]()
    for activities, places in log.variants:
        if activities and (n := bisect_left(places, cases)):
            counts.update({(START, activities[0]): n, (activities[-1], END): n})
    return counts


def simplify(graph: DirectlyFollowsGraph, detail: Detail) -> Map:
    log = graph.log
    terminal = terminal_arcs(log, len(log))
    counts = terminal + Counter(dict(graph))
    share = min(1, ACTIVITIES / max(1, len(log.activities)))
    share = share if detail.activities is None else detail.activities
    wanted = log.commonest[: max(1, _part(share, len(log.activities)))]
    wanted += [*(graph.bottleneck or ()), *_usual_ends(terminal)]

    backward = {(b, a): n for (a, b), n in counts.items()}
    needed = _busiest_ways(START, wanted, counts)
    needed += [(a, b) for b, a in _busiest_ways(END, wanted, backward)]
    needed += [graph.bottleneck] if graph.bottleneck else []
    needed = list(dict.fromkeys(needed))
    nodes = dict.fromkeys(node for arc in needed for node in arc)

    among = [arc for arc, _ in counts.most_common() if nodes.keys() >= {*arc}]
    others = [arc for arc in among if arc not in needed]
    paths = min(1, max(0, ARCS - len(needed)) / len(others)) if others else 1
    paths = paths if detail.paths is None else detail.paths
    activities = [node for node in nodes if not isinstance(node, Terminal)]
    return Map(activities, needed + others[: _part(paths, len(others))], Detail(share, paths))


def _usual_ends(terminal: Counter[Pair]) -> list[Activity]:
    """The activity that most cases start with, and the one that most end with."""
    arcs = [arc for arc, _ in terminal.most_common()]
    return [b for a, b in arcs if a is START][:1] + [a for a, b in arcs if b is END][:1]


def _part(share: float, total: int) -> int:
    return ceil(round(share * total, 6))


def _busiest_ways(
    source: Terminal, wanted: Collection[Activity], counts: Mapping[Pair, int]
) -> list[Pair]:
    """Arcs that lead from the source to all that is wanted, by other activities only if need be.

    As in Prim's algorithm, a tree grows by the busiest arc that reaches something new.
    """
    targets = set(wanted)
    ranked = sorted(counts, key=lambda arc: (arc[1] not in targets, -counts[arc]))
    ranked = [arc for arc in ranked if not isinstance(arc[1], Terminal)]
    parent: dict[Activity, Activity] = {source: None}
    while not parent.keys() >= targets:
        a, b = next((a, b) for a, b in ranked if a in parent and b not in parent)
        parent[b] = a
    for b in reversed(parent):  # children before their parents
        if b in targets:
            targets.add(parent[b])
    return [(a, b) for b, a in parent.items() if b in targets and b is not source]
