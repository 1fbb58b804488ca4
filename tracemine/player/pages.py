"""Portrait pages, made of blocks that are never split: handouts, exam papers and their keys."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import htpy as h
from markupsafe import Markup

from .paper import extent, pdf

PIXELS = 96 / 25.4  # in a millimetre
SIZES = {"a4": (210, 297), "letter": (215.9, 279.4)}  # in millimetres
MARGIN, FOOT = 14, 18
SMALLER = (0.88, 0.8, 0.73, 0.67)  # scales to try; the last prints a note at over 6 points


class Pages(NamedTuple):
    """A size of paper, and the styles of what goes on it."""

    size: str = "a4"
    style: str = ""

    @property
    def room(self) -> tuple[float, float]:
        """The width and height inside the margins, in CSS pixels."""
        width, height = SIZES[self.size]
        return (width - 2 * MARGIN) * PIXELS, (height - MARGIN - FOOT) * PIXELS - 2

    def fitted(self, body: h.Node, scales: Sequence[float] = SMALLER) -> h.Element | None:
        """A block at the first scale at which it fits on one page, if there is one."""
        (width, height), markup = self.room, _unbroken(str(h.fragment[body]))
        area = 0.0  # that it last took; no wider layout is likely to take less
        for scale in scales:
            if area * scale**2 > width * height and scale > min(scales):
                continue
            across, down = _extent(markup, width / scale, self.style)
            area, size = down * width / scale, f"width: {width / scale:.1f}px"
            scale = min(scale, width / (across - 1))  # what cannot wrap is made smaller
            if scale >= min(scales) and down * scale <= height:
                inside = h.div(".tm-inside", style=f"{size}; transform: scale({scale:.3g})")[markup]
                return h.div(".tm-fitted", style=f"height: {down * scale:.0f}px")[inside]
        return None

    def pdf(self, title: str, body: h.Node, foot: str = "") -> bytes:
        """Each page ends with `foot` and its number."""
        width, height = SIZES[self.size]
        quoted = "".join(f"\\{ord(letter):06x}" for letter in foot)  # so that it stays text
        page = f"""@page {{
            size: {width}mm {height}mm; margin: {MARGIN}mm {MARGIN}mm {FOOT}mm;
            font: 11px Paper, Signs;
            @bottom-left {{ content: "{quoted}" }}
            @bottom-right {{ content: "Page " counter(page) " of " counter(pages) }}
        }}"""
        return pdf(title, body, self.style + page)


@lru_cache(256)  # much of an exam is the same in every variant
def _extent(markup: Markup, width: float, style: str) -> tuple[float, float]:
    return extent(h.div(".tm-inside")[markup], width, style)


def _unbroken(markup: str) -> Markup:
    """With no line break inside a short pattern, such as {A, B}."""
    return Markup(re.sub("[{⟨][^{}⟨⟩<>]{1,20}[}⟩]", lambda x: x[0].replace(" ", "\xa0"), markup))
