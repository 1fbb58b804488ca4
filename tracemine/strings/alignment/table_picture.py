"""The dynamic-programming table, drawn a page at a time, and a map of the whole of a large one."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product

import htpy as h

from tracemine.strings.letters import visible
from tracemine.strings.scoring import Text
from tracemine.views.drawing import CHAR, Box, Point, arrow, clip, curve, drawing, rect, text
from tracemine.views.paging import Page, page_of
from tracemine.views.picks import Pick, clickable

from .table import Cell, ScoreTable

PAGE = 16  # rows or columns; up to half as many again are shown whole
TOP = 20  # the room for the letters of b
MAP = 300, 90


def _with_one_before(page: Page) -> range:
    """A cell's score comes from the row and the column before it, so they are on show too."""
    return range(max(0, page.places.start - 1), page.places.stop)


def _names(letters: Text, places: range) -> dict[int, str]:
    return {n: clip(visible(letters[n - 1]), 9) for n in places if n}


class Grid:
    """The page of a table that holds the focus."""

    def __init__(self, table: ScoreTable, focus: Cell) -> None:
        self.table, self.focus = table, focus
        self.pages = [page_of(n, at, PAGE) for n, at in zip(table.cells.shape, focus, strict=True)]
        self.rows, self.columns = map(_with_one_before, self.pages)
        self.names = _names(table.a, self.rows), _names(table.b, self.columns)
        down, across = (max(map(len, names.values()), default=1) for names in self.names)
        digits = len(f"{table.unscaled(table.gap_score * max(table.cells.shape)):g}")
        self.left, self.height = (CHAR + 2) * down + 14, max(18, min(36, 310 // len(self.rows)))
        self.width = max(
            min(46, 500 // len(self.columns)), CHAR * digits + 10, (CHAR + 1) * across + 8
        )

    @property
    def whole(self) -> bool:
        return (len(self.rows), len(self.columns)) == self.table.cells.shape

    def __contains__(self, cell: Cell) -> bool:
        return cell[0] in self.rows and cell[1] in self.columns

    def centre(self, cell: Cell) -> Point:
        i, j = cell[0] - self.rows.start, cell[1] - self.columns.start
        return self.left + self.width * (j + 0.5), TOP + self.height * (i + 0.5)

    def pointer(self, cell: Cell, source: Cell, style: str = "") -> h.Node:
        """A short arrow over the border between two cells."""
        if cell not in self or source not in self:
            return ""
        (x, y), (u, v) = self.centre(cell), self.centre(source)
        return arrow(
            *[(x + (u - x) * t, y + (v - y) * t) for t in (0.36, 0.68)], style=f"pointer {style}"
        )

    def letters(self, lit: Cell | None) -> Iterator[h.Node]:
        i, j = lit or (0, 0)
        for n, name in self.names[0].items():
            yield text(
                self.left - 8, self.centre((n, 0))[1], name, "end strong" + " now" * (n == i)
            )
        for n, name in self.names[1].items():
            yield text(self.centre((0, n))[0], 9, name, "strong" + " now" * (n == j))

    def cell(self, cell: Cell, filled: bool, style: str) -> h.Node:
        (i, j), table = cell, self.table
        same = i and j and table.a[i - 1] == table.b[j - 1]
        box = Box(*self.centre(cell), self.width, self.height)
        return h.Element("g")(clickable(Pick(f"{i},{j}", "cell")))[
            rect(box, f"cell {style or ('same' if same else '')}"),
            text(box.x, box.y, f"{table.value(i, j):g}") if filled else "",
        ]

    def picture(self, filled: Cell, path: Sequence[Cell], single: bool) -> h.Node:
        """The cells up to `filled`. Arrows lead along a path, or from a `single` lit cell."""
        table, focus = self.table, self.focus
        styles = dict.fromkeys(table.offers(*focus) if single else (), "offer")
        styles |= dict.fromkeys(path, "path") | ({focus: "here"} if single or path else {})
        cells = sorted(product(self.rows, self.columns), key=styles.__contains__)  # lit ones on top
        parts = [self.cell(c, c <= filled or not all(c), styles.get(c, "")) for c in cells]
        if self.height >= 26:  # then there is room to say where every score came from
            done = (cell for cell in cells if cell <= filled and all(cell))
            parts += [self.pointer(c, source) for c in done for source in table.sources(*c)]
            parts += [self.pointer(*move, "lit") for move in pairwise(path)]
        if single:
            parts += [self.pointer(focus, source, "lit") for source in table.sources(*focus)]
        right, bottom = self.centre((self.rows.stop, self.columns.stop))
        size = right - self.width / 2 + 3, bottom - self.height / 2 + 3
        letters = list(self.letters(focus if single or path else None))
        pagers = map(Page.pager, self.pages, ["rows", "columns"])
        return [drawing(*size, "The table of scores", letters, parts), list(pagers)]

    def overview(self, path: Sequence[Cell]) -> h.Node:
        """The whole table in small, with the path so far and the page that is on show."""
        (width, height), (m, n) = MAP, self.table.cells.shape

        def spot(i: float, j: float) -> Point:
            return 4 + width * j / n, 4 + height * i / m

        points = [spot(i + 0.5, j + 0.5) for i, j in [*path[:: len(path) // 150 + 1], *path[-1:]]]
        rows, columns = self.rows, self.columns
        middle = spot(rows.start + len(rows) / 2, columns.start + len(columns) / 2)
        page = Box(*middle, max(6, width * len(columns) / n), max(6, height * len(rows) / m))
        parts = [rect(Box(*spot(m / 2, n / 2), *MAP), "cell"), rect(page, "cell offer")]
        line = curve(*pairwise(points), style="lit") if path else ""
        return drawing(width + 8, height + 8, "The whole table", parts, line)
