"""Frames on paper. plutoprint lays out the same markup and styles as the screen has."""

import io
import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import htpy as h
import matplotlib
import plutoprint
from markupsafe import Markup
from matplotlib.colors import to_hex, to_rgb

from .assets import STYLE

WIDTH, FOOTER = 960, 40  # of a slide, in CSS pixels
FONTS = Path(matplotlib.get_data_path(), "fonts", "ttf").as_uri() + "/"


def slides(frames: Sequence[Mapping[str, str]], title: str) -> bytes:
    """A PDF with a page for each frame, all of one size: 16:9, or taller if a frame needs it."""
    pages, height = [], WIDTH * 9 / 16
    for number, frame in enumerate(frames, 1):
        body = h.p(".tm-note")[frame["note"]], Markup(frame["html"])
        needed_width, needed_height = extent(h.main[body])
        scale = min(1, WIDTH / needed_width)  # what cannot wrap is made smaller, never cut off
        height = max(height, scale * needed_height + FOOTER)
        footer = h.footer[f"{number} / {len(frames)} · {title}"]
        pages.append(h.article[h.main(style=f"transform: scale({scale})")[body], footer])
    page = f"@page {{ size: {WIDTH}px {height:.0f}px; margin: 0 }}"
    return pdf(title, pages, page + f"article {{ height: {height - 1:.0f}px }}")


def pdf(title: str, body: h.Node, style: str) -> bytes:
    """Markup printed in the views' styles and this one, whose `@page` rule sizes the paper."""
    book, file = plutoprint.Book(), io.BytesIO()
    _load(book, body, style)
    book.set_metadata(plutoprint.PDF_METADATA_TITLE, title)
    book.write_to_pdf_stream(file)
    return file.getvalue()


def extent(body: h.Node, width: float = WIDTH, style: str = "") -> tuple[float, float]:
    """The width and height that markup takes on a strip, by default as wide as a slide."""
    strip = plutoprint.PageSize(width * plutoprint.UNITS_PX, 1)
    book = plutoprint.Book(strip, plutoprint.PAGE_MARGINS_NONE, plutoprint.MEDIA_TYPE_SCREEN)
    _load(book, body, style)
    return book.get_document_width(), book.get_document_height()


def _load(book: plutoprint.Book, body: h.Node, style: str) -> None:
    page = h.html[h.head[h.style[Markup(stylesheet() + style)]], h.body(".tm")[body]]
    book.custom_resource_fetcher = Offline()
    book.load_html(str(page), base_url=FONTS)


class Offline(plutoprint.ResourceFetcher):
    """Lets a page load our fonts and its own embedded images. Anything else comes back empty."""

    def fetch_url(self, url: str) -> plutoprint.ResourceData:
        allowed = url.startswith((FONTS, "data:"))
        return plutoprint.default_resource_fetcher.fetch_url(url if allowed else "data:,")


@cache
def stylesheet() -> str:
    """The screen's styles and `paper.css`. plutoprint lacks `color-mix()`, so we work those out."""
    css = STYLE + Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    variables = re.findall(r"(--[\w-]+): ([^;]+);", css)
    palette = {name: value for name, value in variables if css.count(f"{name}:") == 1}

    def colour(value: str) -> str:
        if mix := re.fullmatch(r"color-mix\(in srgb, (\S+) (\d+)%, (\S+)\)", value):
            share, first, second = int(mix[2]) / 100, to_rgb(colour(mix[1])), to_rgb(colour(mix[3]))
            r, g, b = (share * x + (1 - share) * y for x, y in zip(first, second, strict=True))
            return to_hex((r, g, b))
        if variable := re.fullmatch(r"var\(([\w-]+)(?:, (.+))?\)", value):
            return colour(variable[2] or palette[variable[1]])
        return value

    return re.sub(r"color-mix\([^;]+\)", lambda mix: colour(mix[0]), css)
