"""Grouping a large log's events by arc, without a Python loop over the events."""

import numpy as np

from tracemine.data.arrays import Array, pack
from tracemine.data.log import Log
from tracemine.process.footprint import Pair


def group_by_activities(log: Log, firsts: Array, seconds: Array) -> dict[Pair, Array]:
    """The events `firsts`, by their own activity and that of the event beside them in `seconds`.

    The largest group comes first, and each keeps the order of the log.
    """
    keys = pack(log.codes[firsts], log.codes[seconds])
    order = keys.argsort(kind="stable")
    groups = np.split(order, np.flatnonzero(np.diff(keys[order])) + 1) if len(order) else []

    def activities(i: int) -> Pair:
        return log.activities[log.codes[firsts[i]]], log.activities[log.codes[seconds[i]]]

    return {activities(group[0]): firsts[group] for group in sorted(groups, key=len, reverse=True)}
