"""Views of matches in a text: subsequences and regular expressions."""

from collections.abc import Collection, Iterable
from itertools import groupby, takewhile

import htpy as h

from tracemine.views.drawing import clip
from tracemine.views.panels import Panel, Row, table, view, window

from . import matching, regex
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


@view.register
def view_sought(step: matching.Sought | matching.Decided) -> list[Panel]:
    found = step.found
    done = getattr(step, "done", len(found.pattern))
    places, now = found.places[:done], range(done)[-1:]
    pattern = marked("Pattern", found.pattern, now, range(done), max(0, done - 1))
    lit = found.places[done - 1 : done] if done else ()
    return [
        pattern._replace(wide=False),
        marked("Text", found.text, lit, set(places), max(places, default=0)),
    ]


def regex_board(matches: regex.RegexMatches, index: int | None) -> list[Panel]:
    made = len(matches) if index is None else index + 1
    rows = window(len(matches), index or 0)
    lines = (
        Row([*matches.row(k)[:2], clip(matches.row(k)[2], 40)], lit=k == index)
        for k in rows
        if k < made
    )
    focus = matches.spans[index or 0][0] if matches else 0
    earlier = covered(matches.spans[:made], focus)
    lit = earlier if index is None else range(*matches.spans[index])
    return [
        Panel("Matches", table(["start", "end", "match"], lines, made, rows.start)),
        marked("Text", matches.text, lit, earlier, focus),
    ]


@view.register
def view_compiled(step: regex.Compiled | regex.Searched | regex.Found) -> list[Panel]:
    return regex_board(step.matches, getattr(step, "index", None))
