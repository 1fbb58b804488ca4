"""The view of the subsequence test: each letter of the pattern points at its match in the text."""

import htpy as h

from tracemine.strings.view import Tiles
from tracemine.views.drawing import arrow, drawing
from tracemine.views.panels import Panel, State, legend, view

from .steps import Decided, Sought

MEANINGS = {State.KEPT: "matched", State.IDLE: "skipped", State.DROPPED: "no match"}


@view.register
def view_sought(step: Sought | Decided) -> list[Panel]:
    found = step.found
    done = getattr(step, "done", len(found.pattern))
    places, failed = found.places[:done], done > len(found.places)
    matched, last = set(places), max(places, default=-1)
    pattern = Tiles(found.pattern, max(0, done - 1), lines=1)
    letters = Tiles(found.text, max(0, last), pattern.bottom + 36, lines=3)
    parts: list[h.Node] = []
    for k in pattern.places:
        state = State.KEPT if k < len(places) else State.DROPPED if k < done else State.PLAIN
        parts.append(pattern.tile(k, state, k == done - 1))
        if k < len(places) and places[k] in letters.places:
            (x, y), (u, v) = pattern.box(k).bottom, letters.box(places[k]).top
            if places[k] < letters.places.start + letters.across:  # or it would cross letters
                bends = (x, y + 24), (u, v - 40)
                parts.append(arrow((x, y), *bends, (u, v - 15), style="lit" * (k == done - 1)))
    for at in letters.places:
        state = State.KEPT if at in matched else State.IDLE if at < last or failed else State.PLAIN
        parts.append(letters.tile(at, state, at == last and not failed))
    picture = drawing(max(pattern.right, letters.right), letters.bottom, found.summary, parts)
    pagers = pattern.page.pager("pattern"), letters.page.pager("text")
    return [Panel("The pattern, over the text", [picture, legend(MEANINGS), pagers], main=True)]
