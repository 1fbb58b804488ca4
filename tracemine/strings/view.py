"""A text with some of its letters marked, for the views of the string algorithms."""

from collections.abc import Collection, Iterable
from itertools import groupby, takewhile

import htpy as h

from tracemine.views.paging import window
from tracemine.views.panels import Panel

from .scoring import Text

LETTERS = 240  # of a text, on show


def marked(
    title: str,
    letters: Text,
    lit: Collection[int] = (),
    others: Collection[int] = (),
    focus: int = 0,
) -> Panel:
    """The page of a text that holds the focus, with some places marked and others underlined."""
    places, gap = window(len(letters), focus, LETTERS), "" if isinstance(letters, str) else " "
    tags = {2: h.mark, 1: h.mark(".tm-other"), 0: h.span}
    runs = groupby(places, lambda at: 2 if at in lit else int(at in others))
    parts: list[h.Node] = [
        [tags[kind][gap.join(str(letters[at]) for at in run)], gap] for kind, run in runs
    ]
    rest = f"places {places.start:,}–{places.stop - 1:,} of {len(letters):,}"
    more = h.p(".tm-more")[rest] if len(places) < len(letters) else ""
    return Panel(title, [h.div(".tm-letters")[parts], more], wide=True)


def covered(spans: Iterable[tuple[int, int]], focus: int) -> set[int]:
    """The places in these spans that lie near the focus."""
    low, high = focus - 2 * LETTERS, focus + 2 * LETTERS
    near = takewhile(lambda span: span[0] < high, spans)
    return {at for start, end in near for at in range(max(start, low), min(end, high))}
