"""Footprints as matrices of signs."""

from collections.abc import Callable, Mapping, Sequence

import htpy as h

from tracemine.data.log import Activity
from tracemine.data.short_names import short_names
from tracemine.views.paging import in_frame, page_of
from tracemine.views.panels import show
from tracemine.views.picks import Pick, clickable

from .footprint import Difference, Footprint, Pair
from .log_view import names_key

ACROSS = 20  # activities in a matrix that has the page to itself
ROOMY = 9  # the most activities that get large cells in the picture
Sign = Callable[[Activity, Activity], str]


def sign_matrix(
    activities: Sequence[Activity],
    sign: Sign,
    lit: Sequence[Pair] = (),
    size: int = 12,
    keyed: bool = True,
    names: Mapping[Activity, str] | None = None,
) -> h.Node:
    """The whole matrix if it is small, or else the page with the first lit cell in it."""
    at = [activities.index(a) for a in lit[0]] if lit else [0, 0]
    pages = [page_of(len(activities), n, size) for n in at]
    rows, columns = ([activities[n] for n in page.places] for page in pages)
    names, glowing = names or short_names(tuple(activities)), set(lit)

    def cell(a: Activity, b: Activity) -> h.Node:
        content, pick = sign(a, b), Pick(f"{a} → {b}") if in_frame() else None
        return h.td(clickable(pick), class_={"lit": (a, b) in glowing}, data_sign=content)[content]

    head = h.tr[h.th, (h.th(scope="col", title=str(b))[names[b]] for b in columns)]
    body = (
        h.tr[
            h.td(clickable(Pick(str(a), "item")), title=str(a))[names[a]],
            (cell(a, b) for b in columns),
        ]
        for a in rows
    )
    roomy = len(activities) <= ROOMY
    upright = not roomy and in_frame() and max(map(len, names.values())) > 2  # the columns' names
    styles = {"tm-signs": True, "tm-roomy": roomy, "tm-upright": upright}
    matrix = h.table(class_=styles, style="white-space: nowrap")[h.thead[head], h.tbody[body]]
    key = names_key({a: names[a] for a in activities if a in rows or a in columns})
    return [matrix, key if keyed else "", pages[0].pager("rows"), pages[1].pager("columns")]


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
