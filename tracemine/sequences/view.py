"""Where a pattern matches in a sequence."""

from collections.abc import Sequence

import htpy as h

from tracemine.data.sequence_notation import Pattern
from tracemine.tracing.shown import PREVIEW_ROWS
from tracemine.views.paging import page_of
from tracemine.views.panels import Row, show, table
from tracemine.words import ordered

from .gaps import Gap
from .matching import Matches

ELEMENTS = 24  # in a page of a sequence, and items on show in an element


def marked(
    gap: Gap,
    s: int,
    pattern: Pattern,
    found: Sequence[tuple[int, ...]],
    size: int = ELEMENTS,
) -> h.Node:
    """A sequence with its first match marked and the ends of the others underlined.

    Of a long one, the matched elements are shown, and a page that opens just after them.
    Under a limit on time, each element says how long after the first one it comes.
    """
    db, sequence, stamps = gap.db, gap.db[s], gap.stamps(s)
    first = dict(zip(found[0], pattern, strict=True))
    others = {match[-1] for match in found[1:]}
    end = found[0][-1] if pattern else -1
    page = page_of(len(sequence), end + 1, size)
    shown = {*first, *page.places}
    space = "" if db.letters else ", " if any(" " in str(x) for e in sequence for x in e) else " "

    def element(at: int) -> h.Node:
        items = [
            h.mark[str(item)]
            if item in first.get(at, ())
            else h.mark(".tm-other")[str(item)]
            if at in others and item in pattern[-1]
            else str(item)
            for item in ordered(sequence[at])[:ELEMENTS]
        ] + ["…"] * (len(sequence[at]) > ELEMENTS)
        parts = items if len(items) == 1 else ["(", *between(items, space and ", "), ")"]
        parts += [h.sub[f"+{stamps[at]} "]] if stamps and at else []
        return h.span(class_=["tm-element", {"tm-passed": at < end and at not in first}])[parts]

    places = [at for at in range(len(sequence)) if at in shown or not at or at - 1 in shown]
    parts = between([element(at) if at in shown else "…" for at in places], space)
    return h.fragment[h.span(".tm-letters")[parts], page.pager("elements")]


def between(parts: Sequence[h.Node], gap: str) -> list[h.Node]:
    return [piece for part in parts for piece in (gap, part)][1:]


@show.register(Matches)
def show_matches(found: Matches) -> h.Node:
    db = found.db
    rows = (
        Row([str(db.ids[s]), marked(found.gap, s, found.pattern, [match])])
        for s, match in found.found[:PREVIEW_ROWS]
    )
    return h.fragment[h.p[found.summary], table(["id", "first match"], rows, len(found))]
