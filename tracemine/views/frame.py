"""A frame: one step's whole picture, with where we are and what it has cost."""

import base64
import importlib
import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import htpy as h

from tracemine.tracing import Step
from tracemine.tracing.pseudocode import Line

from .panels import Panel, show, view

HERE = Path(__file__).parent
NO_MATHS = "tex2jax_ignore mathjax_ignore"  # or Jupyter would typeset what lies between two $ signs


@cache
def _register_views() -> None:
    """Import every `view.py` and `*_view.py` in the package, so that none has to be listed."""
    for path in sorted(HERE.parent.rglob("*view.py")):
        importlib.import_module(".".join(path.relative_to(HERE.parents[1]).with_suffix("").parts))


@cache
def stylesheet() -> str:
    """The styles of every view: `drawing.css`, and any that a family adds beside it."""
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(HERE.glob("*.css")))


@cache
def _drawing_styles() -> str:
    """Just the rules that a picture on its own needs."""
    uncommented = re.sub(r"(?s)/\*.*?\*/", "", stylesheet())
    rules = re.findall(r"[^{}]*tm-drawing[^{}]*{[^{}]*}", uncommented)
    return " ".join("".join(rules).split())


def panels(step: Step) -> list[Panel]:
    _register_views()
    return view(step)


def frame(step: Step, pseudocode: Sequence[Line], costs: Mapping[str, int]) -> str:
    """The markup under the note."""
    lines = [h.div(class_={"lit": step.line in line.tags})[line.text or " "] for line in pseudocode]
    code = [Panel("Algorithm", h.div(".tm-code")[lines])] if lines else []
    rows = map(panel_row, _rows([*code, *panels(step)]))
    totals = " · ".join(f"{name} {amount:,}" for name, amount in costs.items())
    status = h.div(".tm-status")[h.span[totals], h.span[" › ".join(step.path)]]
    return str(h.fragment[status, rows])


def panel_row(panels: Sequence[Panel]) -> h.Element:
    return h.div(".tm-row")[(h.section(".tm-panel")[h.header[p.title], p.body] for p in panels)]


def _rows(panels: Sequence[Panel]) -> list[list[Panel]]:
    """Up to three abreast, whatever they hold, so that no panel hops lines between steps."""
    rows: list[list[Panel]] = []
    for panel in panels:
        if not rows or panel.wide or rows[-1][0].wide or len(rows[-1]) == 3:
            rows.append([])
        rows[-1].append(panel)
    return rows


def page(value: Any) -> str:
    """Data or a result, as a notebook's output."""
    _register_views()
    return still(str(show(value)))


def still(markup: str) -> str:
    """Markup that survives an untrusted notebook or a git host, which drop SVG and styles."""

    def image(match: re.Match[str]) -> str:
        style = h.style[_drawing_styles()]
        svg = f'<svg xmlns="http://www.w3.org/2000/svg"{match[1]}>{style}{match[2]}</svg>'
        uri = "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
        return str(h.img(src=uri, alt="drawing", style="background: white; max-width: 100%"))

    pictures = re.sub(r"<svg([^>]*)>(.*?)</svg>", image, markup, flags=re.DOTALL)
    return f'<div class="tm-still {NO_MATHS}">{pictures}</div>'
