"""Footprints as matrices of signs."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

import htpy as h

from tracemine.data.log import Activity
from tracemine.views.paging import window
from tracemine.views.panels import show

from .footprint import CHOICE, Difference, Footprint, Pair
from .log_view import names_key, short_names

ACROSS = 20  # activities in a matrix that has the page to itself
Sign = Callable[[Activity, Activity], str]


def _table(
    rows: Sequence[Activity],
    columns: Sequence[Activity],
    names: Any,
    sign: Sign,
    lit: Collection[Pair] = (),
) -> h.Node:
    def cell(a: Activity, b: Activity) -> h.Node:
        content = sign(a, b)
        faint = "opacity: 0.45" if content == CHOICE else None
        return h.td(class_={"lit": (a, b) in lit}, style=faint)[
            h.b[content] if (a, b) in lit else content
        ]

    head = h.tr[h.th, (h.th(scope="col", title=str(b))[names[b]] for b in columns)]
    body = (h.tr[h.td(title=str(a))[names[a]], (cell(a, b) for b in columns)] for a in rows)
    return h.table(".tm-signs", style="white-space: nowrap")[h.thead[head], h.tbody[body]]


def sign_matrix(
    activities: Sequence[Activity],
    sign: Sign,
    lit: Sequence[Pair] = (),
    size: int = 6,
    keyed: bool = True,
) -> h.Node:
    """The whole matrix if it is small, or else the block with the first lit cell in it."""
    at = [activities.index(a) for a in lit[0]] if lit else [0, 0]
    rows, columns = ([activities[n] for n in window(len(activities), n, size)] for n in at)
    names = short_names(tuple(activities))
    shown = {a: names[a] for a in activities if a in rows or a in columns}
    part = f"{len(rows)} of {len(activities):,} rows and columns"
    more = h.p(".tm-more")[part] if len(rows) < len(activities) else ""
    return [_table(rows, columns, names, sign, set(lit)), more, names_key(shown) if keyed else ""]


@show.register(Footprint)
def show_footprint(footprint: Footprint) -> h.Node:
    signs = sign_matrix(footprint.activities, lambda a, b: footprint[a, b], size=ACROSS)
    return h.fragment[h.p[footprint.summary], signs]


@show.register(Difference)
def show_difference(difference: Difference) -> h.Node:
    def sign(a: Activity, b: Activity) -> str:
        return " : ".join(difference.get((a, b), ())) or "·"

    return h.fragment[
        h.p[f"{difference.summary}. A cell that differs shows first : second."],
        sign_matrix(difference.activities, sign, list(difference), size=ACROSS),
    ]
