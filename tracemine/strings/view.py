"""A text as lines of tiles, for the views of the string algorithms."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import takewhile

import htpy as h

from tracemine.views.drawing import CHAR, MAIN, Box, clip, curve, drawing, node, text
from tracemine.views.paging import page_of
from tracemine.views.panels import Panel, State
from tracemine.views.picks import Pick

from .letters import visible
from .scoring import Text

LINES, PITCH = 4, 58  # to a page; from one line to the next
Span = tuple[int, int]  # from a start up to an end, as slices go


def tile_width(letters: Iterable[object]) -> int:
    return 19 + CHAR * min(12, max((len(str(letter)) for letter in letters), default=1))


class Tiles:
    """The page of a text that holds the focus, drawn from `top` down."""

    def __init__(self, letters: Text, focus: int = 0, top: float = 0, lines: int = LINES) -> None:
        self.letters, self.top = letters, top
        self.width = tile_width(letters[:1000])
        room = MAIN[0] * (0.7 if len(letters) <= 60 else 0.92)  # short lines are drawn larger
        self.across = int(room // self.width)
        self.page = page_of(len(letters), focus, lines * self.across)
        self.places = self.page.places
        self.right = self.width * min(self.across, max(1, len(letters))) + 12
        self.bottom = top + PITCH * max(1, -(-len(self.places) // self.across))

    def box(self, at: int) -> Box:
        line, column = divmod(at - self.places.start, self.across)
        return Box(
            6 + self.width * (column + 0.5), self.top + PITCH * line + 29, self.width - 3, 26
        )

    def tile(self, at: int, state: State, lit: bool, pick: Pick | None = None) -> h.Node:
        """A letter, under its place if there is room for every number or this one is a fifth."""
        box, number = self.box(at), at < 100 or at % 5 == 0
        return [
            text(box.x, box.y - 21, f"{at:,}", "small faint") if number else "",
            node(box, [clip(visible(self.letters[at]), 12)], state, lit, pick=pick),
        ]

    def underline(self, span: Span, lane: int, style: str) -> Iterator[h.Node]:
        """A line under the letters of a span, in a piece for each line of the text."""
        boxes = [self.box(at) for at in self.places if span[0] <= at < span[1]]
        for y in sorted({box.y for box in boxes}):
            xs, reach = [box.x for box in boxes if box.y == y], self.width / 2 - 3
            low = y + 18 + 4 * lane
            yield curve([(xs[0] - reach, low), (xs[-1] + reach, low)], style=style)


def text_panel(
    letters: str,
    spans: Iterable[Span] = (),
    lit: Sequence[Span] = (),
    state: State = State.KEPT,
    pick: Callable[[int], Pick | None] = lambda at: None,
) -> Panel:
    """A text with some spans, given from left to right, coloured and underlined."""
    tiles = Tiles(letters, lit[0][0] if lit else 0)
    start, stop = tiles.places.start, tiles.places.stop
    near = [span for span in takewhile(lambda span: span[0] < stop, spans) if span[1] > start]
    parts: list[h.Node] = []
    ends = [0, 0, 0]  # of the last span in each lane, so that overlaps can be told apart
    for span in near:
        lane = next((n for n, end in enumerate(ends) if end <= span[0]), ends.index(min(ends)))
        ends[lane] = span[1]
        parts += tiles.underline(span, lane, "lit" if span in lit else f"toned {state}")
    for at in tiles.places:
        over = [span for span in near if span[0] <= at < span[1]]
        here = any(span in lit for span in over)
        parts.append(tiles.tile(at, state if over else State.PLAIN, here, pick(at)))
    picture = drawing(tiles.right, tiles.bottom, "The text", parts)
    return Panel("Text", [picture, tiles.page.pager("letters")], main=True)
