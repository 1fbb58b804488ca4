"""Pseudocode as lines that steps can point at."""

import inspect
import textwrap
from collections.abc import Callable
from typing import Any, NamedTuple


class Line(NamedTuple):
    text: str
    tags: tuple[str, ...]


def parse(pseudocode: str) -> list[Line]:
    """The lines, each tagged by the words in its closing comment.

    >>> parse("scan the database  # count")
    [Line(text='scan the database', tags=('count',))]
    """
    lines = (line.partition("  # ") for line in textwrap.dedent(pseudocode).strip("\n").split("\n"))
    return [Line(text.rstrip(), tuple(tags.split())) for text, _, tags in lines]


def from_source(function: Callable[..., Any]) -> list[Line]:
    """A function's own source, tagged by line number, for an algorithm with no pseudocode."""
    try:
        lines, first = inspect.getsourcelines(function)
    except OSError:  # typed at a prompt that keeps no source
        return []
    source = textwrap.dedent("".join(lines)).splitlines()
    return [Line(text, (str(number),)) for number, text in enumerate(source, first)]
