"""A player as one picture, for wherever no kernel runs."""

import re
from pathlib import Path

import htpy as h
from markupsafe import Markup

from tracemine.views.frame import NO_MATHS, arrange, code_panels, panels, stylesheet
from tracemine.views.images import image
from tracemine.views.paging import paging

from .film import Film, Message, describe

WIDTH, HEIGHT = 900, 370
ROWS = 5  # to a page of a table
SAMPLES, FIRST_STEPS = 6, 60  # the frames to choose from, and the coarse steps that they are among
STYLE = stylesheet() + "".join(
    Path(__file__).with_name(name).read_text(encoding="utf-8")
    for name in ("player.css", "still.css")
)


def still(film: Film, opening: Message) -> str:
    """An image of a quiz's first question, the step that `why` points at, or a telling step."""
    if not film.ends:
        return ""
    headline, at = opening["headline"], opening["at"]
    if gate := opening["gate"]:
        headline, at = gate["prompt"], gate["at"]
    try:
        at = at if headline or at else telling(film)
        note, picture = film.step(at).note, _picture(film, at)
    except Exception as error:  # the player says so too, and must still open
        note, picture = f"Cannot draw this step. {describe(error)}", ""
    words = [h.p(".tm-headline")[headline], h.p(".tm-note")[note]]
    page = h.div(".tm.tm-flat", xmlns="http://www.w3.org/1999/xhtml")[words, Markup(picture)]
    size = {"width": WIDTH, "height": HEIGHT}
    svg = h.svg(size, viewBox=f"0 0 {WIDTH} {HEIGHT}")[h.Element("foreignObject")(size)[page]]
    alt = f"{headline} {note}".strip()
    return str(h.div(class_=["tm-still", NO_MATHS])[image(str(svg), STYLE, alt)])


def telling(film: Film) -> int:
    """Of a few frames from the later part of a run, the one with the most going on in it."""
    last = film.ends[:FIRST_STEPS][-1]

    def interest(position: int) -> tuple[int, int]:
        picture = _picture(film, position).partition('<div class="tm-side">')[0]
        states = re.findall(r'class="[^"]*\b(open|kept|dropped|pruned)\b', picture)
        lit = bool(re.search(r'class="[^"]*\b(lit|here|current)\b', picture))
        return 2 * lit + len(set(states)), picture.count("<")

    return max((last * (SAMPLES + n) // (2 * SAMPLES) for n in range(SAMPLES)), key=interest)


def _picture(film: Film, position: int) -> str:
    step = film.step(position)
    with paging(ROWS, {}):
        return str(arrange(panels(step), code_panels(step, film.trace.algorithm.pseudocode)))
