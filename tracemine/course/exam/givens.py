"""What a task gives, whole and with no Python in it."""

from typing import Any

from markupsafe import Markup

from tracemine.views.frame import page
from tracemine.views.given import Given
from tracemine.views.paging import paging

from .tasks import Task

EVERY_ROW = 10**6


def givens(task: Task) -> tuple[list[Any], list[str]]:
    """The things to draw, and each setting in words, such as "minimum count: 3"."""
    given = Given(task.data)
    return list(given.things.values()), given.in_words


def whole(thing: Any) -> Markup:
    """A thing with every row of it, where a notebook would show the first few."""
    with paging(EVERY_ROW, {}):
        return Markup(page(thing))
