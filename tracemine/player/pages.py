"""Portrait pages, made of blocks that are never split: handouts, exam papers and their keys."""

from collections.abc import Sequence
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
        (width, height), body = self.room, Markup(h.fragment[body])  # rendered only once
        for scale in scales:
            across, down = extent(h.div(".tm-inside")[body], width / scale, self.style)
            size, scale = f"width: {width / scale:.1f}px", min(scale, width / (across - 1))
            if scale >= min(scales) and down * scale <= height:
                size += f"; transform: scale({scale:.3g})"
                inside = h.div(".tm-inside", style=size)[body]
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
