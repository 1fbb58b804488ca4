"""What a task gives, whole and with no Python in it."""

from collections.abc import Mapping
from typing import Any

from markupsafe import Markup
from nbconvert.filters.markdown_mistune import markdown2html_mistune

from tracemine.tracing import Shown, Table
from tracemine.views.frame import page
from tracemine.views.paging import paging
from tracemine.words import spell

from .tasks import Task

EVERY_ROW = 10**6
NAMES = {"db": "data", "x": "X", "y": "Y", "min": "minimum", "max": "maximum"}


def givens(task: Task) -> tuple[list[Any], list[str]]:
    """The things to draw, and each setting in words, such as "minimum count: 3"."""
    things, settings = [], []
    for name, value in task.data.items():
        if isinstance(value, Shown | Table) or hasattr(value, "iloc"):
            things.append(value)
        elif isinstance(value, Mapping) and value and all(map(_is_pair, value)):
            things.append(_matrix(value))
        elif name == "constraints":
            settings += [f"{_name(key)}: {_words(x)}" for key, x in value.items()]
        elif words := _words(value):
            settings.append(f"{_name(name)}: {words}")
    return things, settings


def whole(thing: Any) -> Markup:
    """A thing with every row of it, where a notebook would show the first few."""
    with paging(EVERY_ROW, {}):
        return Markup(page(thing))


def prose(markdown: str) -> Markup:
    return Markup(markdown2html_mistune(markdown))


def _name(name: str) -> str:
    return " ".join(NAMES.get(word, word) for word in name.split("_"))


def _words(value: Any) -> str:
    """
    >>> _words({"age": [19, 26], "paid": True})
    'age 19, 26; paid yes'
    """
    if isinstance(value, Mapping):
        return "; ".join(f"{spell(key)} {_words(x)}" for key, x in value.items())
    if isinstance(value, list):
        return ", ".join(map(_words, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if callable(value) else spell(value)


def _is_pair(key: Any) -> bool:
    return isinstance(key, tuple) and len(key) == 2


def _matrix(scores: Mapping[Any, Any]) -> Table:
    down, across = (list(dict.fromkeys(side)) for side in zip(*scores, strict=True))
    rows = [[a, *(scores.get((a, b), "") for b in across)] for a in down]
    return Table(["", *map(str, across)], rows)
