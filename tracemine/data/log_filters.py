"""Which events and cases each option of `Log.filter` keeps."""

from collections.abc import Hashable, Iterable
from difflib import get_close_matches
from typing import Any, NamedTuple

import numpy as np

from tracemine.errors import InputError
from tracemine.options import fraction, is_number, whole_number
from tracemine.words import listing

from .arrays import Array

Log = Any  # which imports this file


class Kept(NamedTuple):
    """By their places in the log."""

    events: Array
    cases: Array


def named(log: Log, option: str, names: Any) -> set[Hashable]:
    """The activities that an option names: one, or a collection."""
    wanted = list(names) if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    for name in (name for name in wanted if name not in log.activities):
        near = get_close_matches(str(name), list(map(str, log.activities)), 1)
        advice = f"Did you mean {near[0]!r}?" if near else f"It has {listing(log.activities)}."
        raise InputError(f"{option}: the log has no activity {name!r}. {advice}")
    return set(wanted)


def of_activities(log: Log, activities: Any, without: Any) -> Kept:
    """A case that is left with no events goes too."""
    if is_number(activities):
        activities = log.commonest[: whole_number("activities", activities)]
    kept = named(log, "activities", log.activities if activities is None else activities)
    kept -= named(log, "without", () if without is None else without)
    events = np.flatnonzero(np.isin(log.codes, [log.activities.code[a] for a in kept]))
    return Kept(events, np.unique(log.owners[events]))


def ending(log: Log, activities: set[Hashable], at: int) -> Kept:
    """The cases with one of these activities first (at 0) or last (at -1)."""
    return _whole(log, (v for v in log.variants if v.activities and v.activities[at] in activities))


def of_variants(log: Log, variants: Any) -> Kept:
    if isinstance(variants, float | np.floating):
        shares = np.cumsum([len(variant.cases) for variant in log.variants]) / max(1, len(log))
        variants = np.searchsorted(shares, fraction("variants", variants)) + 1
    return _whole(log, log.variants[: whole_number("variants", variants)])


def _whole(log: Log, variants: Iterable[Any]) -> Kept:
    cases = np.array(sorted(c for variant in variants for c in variant.cases), np.int64)
    return Kept(np.flatnonzero(np.isin(log.owners, cases)), cases)
