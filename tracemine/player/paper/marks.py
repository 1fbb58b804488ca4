"""What is put on paper: text and shapes, alone or as an SVG drawing has them."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib.path import parse_path
from fontTools.svgLib.path.shapes import PathBuilder
from matplotlib.colors import is_color_like
from matplotlib.font_manager import FontProperties
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

from .cascade import Element, Style

CODES = {
    "moveTo": Path.MOVETO,
    "lineTo": Path.LINETO,
    "qCurveTo": Path.CURVE3,
    "curveTo": Path.CURVE4,
}


class Mark(NamedTuple):
    """Text or a path, placed with y running down, in points."""

    what: str | Path
    style: Style
    x: float = 0
    y: float = 0
    scale: float = 1

    def moved(self, x: float, y: float) -> "Mark":
        return self._replace(x=self.x + x, y=self.y + y)

    def artist(self, page: Any) -> Any:
        style, place = self.style, Affine2D().scale(self.scale).translate(self.x, self.y) + page
        if isinstance(self.what, str):
            return Text(
                text=self.what,
                transform=place,
                fontproperties=font(style, self.scale),
                color=colour(style.get("fill") or style.get("color"), "black"),
                ha={"middle": "center", "end": "right"}.get(style.get("text-anchor", ""), "left"),
                va="center_baseline",
                parse_math=False,  # a label with two $ signs is still a label
                zorder=1,
                bbox={"fc": "white", "lw": 0, "pad": 0.5} if "paint-order" in style else None,
            )
        return PathPatch(
            self.what,
            transform=place,
            facecolor=colour(style.get("fill", "black")),
            edgecolor=colour(style.get("stroke")),
            linewidth=float(style.get("stroke-width", "1").removesuffix("px")) * self.scale,
            linestyle="-" if style.get("stroke-dasharray", "none") == "none" else (0, (3, 1.5)),
            alpha=float(style["opacity"]) if "opacity" in style else None,
        )


def colour(value: str | None, default: str = "none") -> str:
    return value if value and is_color_like(value) else default


def font(style: Style, scale: float = 1) -> FontProperties:
    size = float(style.get("font-size", "13px").removesuffix("px")) * scale
    bold = style.get("font-weight") in ("600", "700", "bold")
    return _font("monospace" in style.get("font-family", ""), bold, size)


@cache
def _font(mono: bool, bold: bool, size: float) -> FontProperties:
    families = ["DejaVu Sans Mono"] * mono + [
        "DejaVu Sans",
        "STIXGeneral",
    ]  # matplotlib ships these
    return FontProperties(family=families, weight="bold" if bold else "normal", size=size)


@cache
def text_width(words: str, face: FontProperties) -> float:
    def span(text: str) -> float:
        return text_to_path.get_text_width_height_descent(text, face, ismath=False)[0]

    return span(f"|{words}|") - span("||")  # or spaces at the ends would count for nothing


def rectangle(width: float, height: float, fill: str) -> Mark:
    return Mark(Path.unit_rectangle().transformed(Affine2D().scale(width, height)), {"fill": fill})


def drawn(element: Element, scale: float, x: float = 0, y: float = 0) -> Iterator[Mark]:
    """The marks of an SVG element and all within it."""
    node, builder = element.node, PathBuilder()
    if node.tag in ("text", "svg") and node.get("x"):
        x, y = x + element.number("x") * scale, y + element.number("y") * scale
    if node.tag == "text":
        yield Mark(str(node.text_content()), element.style, x, y, scale)
    elif builder.add_path_from_element(node):
        if (path := _path(builder.paths[0] if builder.paths else "")) is not None:
            yield Mark(path, element.style, x, y, scale)
    else:
        for child in element.children:
            yield from drawn(child, scale, x, y)


def _path(commands: str) -> Path | None:
    parse_path(commands, pen := RecordingPen())
    points: list[tuple[float, float]] = []
    codes: list[Any] = []
    for name, arguments in pen.value:
        if name in CODES or name == "closePath":
            points += arguments or [(0, 0)]
            codes += [CODES.get(name, Path.CLOSEPOLY)] * max(1, len(arguments))
    return Path(points, codes) if points else None
