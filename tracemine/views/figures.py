"""Which of a run's panels are worth printing: each one once, when it is complete.

A panel is complete when no other state of it says more. That is judged from the words and signs in
its markup, so no algorithm has to say.
"""

import re
from collections import Counter
from collections.abc import Collection, Hashable, Iterator
from typing import NamedTuple

import htpy as h
from markupsafe import Markup

from tracemine.tracing import Step

from .drawing import width_of
from .frame import panels
from .paging import SCROLLED_ROWS, paging
from .panels import Panel

MOST_STATES = 3  # of one picture
MOST_TABLES = 12  # in all

DRAWING = re.compile(r"(?s)<svg.*?</svg>")
# Tooltips, headings, legends, and whatever says only that a thing is still undecided.
NO_FACTS = re.compile(
    r'(?s)<(title|thead)>.*?</\1>|<p class="tm-(legend|more)".*?</p>|(?<="tm-badge open">)[^<]*'
)


class Figure(NamedTuple):
    """A panel, as it stood at one step."""

    at: int
    path: tuple[str, ...]
    name: str  # its title, less any arrow or running total
    title: str
    markup: str
    facts: Counter[tuple[str, str]]
    is_table: bool
    decided: int  # how many of its parts are, less those that have faded
    task: Hashable

    @property
    def panel(self) -> Panel:
        return Panel(self.title, Markup(DRAWING.sub(lambda svg: cropped(svg[0]), self.markup)))


def figures_of(step: Step, at: int) -> Iterator[Figure]:
    with paging(SCROLLED_ROWS, {}):
        shown = [(panel.title, str(h.fragment[panel.body])) for panel in panels(step)]
    for title, markup in shown:
        drawings = "".join(DRAWING.findall(markup))
        if facts := facts_in(drawings or markup):
            name = re.sub(r"^\W+|[:,] (?![^{⟨(]*[}⟩)]).*", "", title)
            states = Counter(re.findall(r'class="[^"]*\b(idle|kept|dropped)\b', markup))
            is_table = markup.count("<table") == 1 and not drawings and "tm-card" not in markup
            decided = states["kept"] + states["dropped"] - states["idle"]
            path = tuple(step.path)
            yield Figure(at, path, name, title, markup, facts, is_table, decided, step.task)


def facts_in(markup: str) -> Counter[tuple[str, str]]:
    """The words and signs in some markup. One in a table is paired with its row's first cell.

    >>> list(facts_in("<p>C2</p><table><tr><td>AB</td><td>3 ✓</td></tr></table>"))
    [('', 'C2'), ('AB', 'AB'), ('AB', '3'), ('AB', '✓')]
    """
    facts: Counter[tuple[str, str]] = Counter()
    for part in re.split(r"(?s)(<tr.*?</tr>)", NO_FACTS.sub("", markup)):
        texts = re.sub(r"<[^>]*>", "\n", part).strip()
        row = texts.partition("\n")[0] if part.startswith("<tr") else ""
        facts.update((row, word) for word in re.findall(r"\w+|[✓✗⊘→‖#]", texts))
    return facts


def chosen(states: list[Figure], favoured: Collection[int]) -> tuple[list[Figure], set[int]]:
    """The figures to print, and the steps that lose one for lack of room.

    What there is too much of is drawn at the `favoured` steps: a picture once, tables at each.
    """
    end = max((state.at for state in states), default=0)

    def rank(figure: Figure) -> tuple[int, int, bool, int]:
        """Of states that say the same, the first; unless the last lights up a result, as a path."""
        result = figure.at == end and bool(re.search(r'class="[^"]*\blit\b', figure.markup))
        return figure.facts.total(), figure.decided, result, -figure.at

    figures = _complete(sorted(states, key=rank, reverse=True), favoured)
    pictures = Counter(figure.name for figure in figures if not figure.is_table)
    crowded = len(figures) - pictures.total() > MOST_TABLES

    def has_room(figure: Figure) -> bool:
        if figure.is_table:  # the step before a question sets it up
            steps = figure.at, figure.at + 1
            return not crowded or figure.at in (0, 1, end) or any(at in favoured for at in steps)
        others = (other for other in figures if other.name == figure.name)
        best = max(others, key=lambda other: other.at in favoured)
        return pictures[figure.name] <= MOST_STATES or figure is best

    kept = [figure for figure in figures if has_room(figure)]
    cut = {figure.name for figure in figures if figure not in kept}
    undrawn = {state.at for state in states if state.name in cut} - {figure.at for figure in kept}
    return [state for state in states if state in kept], undrawn


def _complete(best_first: list[Figure], favoured: Collection[int]) -> list[Figure]:
    """The data, and whatever says something that no better state does, nor an earlier table."""

    def covers(one: Figure, other: Figure) -> bool:
        if other.at in favoured and one.task not in (None, other.task):
            return False  # the same words, about something else
        earlier = other.is_table and one.at < other.at and one.path == other.path
        news = (word for _, word in other.facts - one.facts if word != "0")  # counts start at 0
        return (one.name == other.name or earlier) and not any(news)

    def is_blank(figure: Figure) -> bool:
        """Whether it opens the run as a table to be filled in, with only its rows' names."""
        named = all(word in row for row, word in figure.facts)
        return figure.at == 0 and figure.is_table and named

    kept: list[Figure] = []
    for figure in [x for x in best_first if not is_blank(x)] or best_first:
        is_data = figure.at == 0 and figure.is_table and "?" not in figure.markup
        if is_data or not any(covers(one, figure) for one in kept):
            kept.append(figure)
    return kept


def cropped(svg: str) -> str:
    """A drawing without the room at its right and its foot, which it keeps so that nothing jumps.

    >>> cropped('<svg width="90" height="90" viewBox="0 0 90 90"><path d="M0 0L20 30"></svg>')
    '<svg width="26" height="36" viewBox="0 0 26 36"><path d="M0 0L20 30"></svg>'
    """
    size = re.search(r'width="(\d+)" height="(\d+)" viewBox="0 0 \1 \2"', svg)
    corners = [corner for shape in SHAPE.findall(svg) for corner in _corners(*shape)]
    if not (size and corners) or re.search(r' transform="|<path[^>]* d="[^"]*[^-\d. MLQCZ"]', svg):
        return svg
    width, height = (min(int(size[i + 1]), round(max(c[i] for c in corners)) + 6) for i in (0, 1))
    box = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    return svg.replace(size[0], box, 1)


SHAPE = re.compile(r"<(?!svg)\w+( [^>]*)>([^<]*)")  # its attributes and its text


def _corners(attributes: str, text: str) -> Iterator[tuple[float, float]]:
    """Points that a shape goes no further right or down than."""
    at = {name: float(x) for name, x in re.findall(r' (\w+)="(-?[\d.]+)"', attributes)}
    if path := re.search(r' (?:d|points)="([^"]*)"', attributes):
        numbers = list(map(float, re.findall(r"-?[\d.]+", path[1])))
        yield from zip(numbers[::2], numbers[1::2], strict=False)
    across = at.get("width", 0) + at.get("r", 0) + at.get("rx", 0) + 1.2 * width_of(text)
    down = at.get("height", 0) + at.get("r", 0) + at.get("ry", 0) + 6 * bool(text)
    for x, y in ("x", "y"), ("cx", "cy"), ("x1", "y1"), ("x2", "y2"):
        if x in at or y in at:
            yield at.get(x, 0) + across, at.get(y, 0) + down
