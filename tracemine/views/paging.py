"""Long lists, a page at a time. A frame opens at the page that matters, and a student turns it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import count
from typing import NamedTuple

import htpy as h

ROWS = 10  # to a page where nothing scrolls, as on paper
SCROLLED_ROWS = 30  # to a page in the player


def fits(total: int, size: int = ROWS) -> bool:
    """Whether a list is short enough to show whole."""
    return total <= size * 3 // 2


def window(total: int, focus: int = 0, size: int = ROWS) -> range:
    """The page of places that holds the focus. Pages keep rows still while the focus moves.

    >>> window(100, 23), window(12, 11)
    (range(20, 30), range(0, 12))
    """
    if fits(total, size):
        return range(total)
    start = min(focus // size * size, total - size)
    return range(start, start + size)


class Paging(NamedTuple):
    """How the frame now being drawn is paged. Its lists are numbered in the order of drawing."""

    rows: int
    turned: Mapping[str, int]  # where a student wants a list to start, by its number
    numbers: Iterator[int]


_paging: ContextVar[Paging | None] = ContextVar("paging", default=None)


@contextmanager
def paging(rows: int, turned: Mapping[str, int]) -> Iterator[None]:
    token = _paging.set(Paging(rows, turned, count()))
    try:
        yield
    finally:
        _paging.reset(token)


def in_frame() -> bool:
    return _paging.get() is not None


class Page(NamedTuple):
    places: range
    total: int
    size: int
    number: int | None  # of its list in the frame

    def pager(self, noun: str = "") -> h.Node:
        """A line such as "rows 31–60 of 90", to which the player adds controls."""
        places = self.places
        if len(places) == self.total:
            return ""
        data = {"list": self.number, "start": places.start, "size": self.size, "total": self.total}
        attributes = {f"data-{name}": str(value) for name, value in data.items()}
        words = f"{noun} {places.start + 1:,}–{places.stop:,} of {self.total:,}".strip()
        return h.p(".tm-more", attributes if self.number is not None else {})[words]


def page_of(total: int, focus: int = 0, size: int | None = None, filled: int | None = None) -> Page:
    """The places to draw of a long list: those around the focus, unless a student turned the page.

    A list that fills up over several steps has only its first `filled` places so far. It is paged
    by its `total` all the same, so that nothing moves. Put the page's `pager()` under the drawing.

    >>> page_of(100, 23).places
    range(20, 30)
    >>> with paging(30, {"0": 95}):
    ...     page_of(100, 23).places, page_of(100, 23).places
    (range(95, 100), range(0, 30))
    """
    now, filled = _paging.get(), total if filled is None else filled
    size, number = size or (now.rows if now else ROWS), next(now.numbers) if now else None
    places = window(total, focus, size)
    if now and str(number) in now.turned and len(places) < total:
        start = max(0, min(now.turned[str(number)], filled - 1))
        places = range(start, start + size)
    return Page(range(places.start, min(places.stop, filled)), filled, size, number)
