"""What a problem gives: data to draw, and settings that fit in a line."""

from collections.abc import Mapping
from typing import Any

import htpy as h
from markupsafe import Markup

from tracemine.tracing import Step
from tracemine.words import spell

from .panels import Panel, show, view

BRIEF = 60  # characters in a list that is written out rather than drawn


class Given(Step):
    """A problem as it is set, before the run's first step."""

    shown: Mapping[str, Any]

    @property
    def note(self) -> str:
        return "The problem, before the first step."

    @property
    def settings(self) -> str:
        """
        >>> Given({"min_count": [4, 2], "constraints": {}, "db": [["A", "B"]] * 9}).settings
        'min_count = [4, 2]'
        """
        said = {name: x for name, x in self.shown.items() if _is_setting(x)}
        return ", ".join(f"{name} = {_write(x)}" for name, x in said.items() if x not in EMPTY)


EMPTY: list[Any] = [None, (), [], {}]


def _is_setting(value: Any) -> bool:
    if type(value) in (list, tuple, dict):
        return len(value) < BRIEF and len(repr(value)) <= BRIEF
    return isinstance(value, str | int | float | None)


def _write(value: Any) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{key}: {_write(x)}" for key, x in value.items())
    return f"[{', '.join(map(_write, value))}]" if isinstance(value, list) else spell(value)


@view.register
def view_given(step: Given) -> list[Panel]:
    data = {
        name: Markup(h.fragment[show(x)]) for name, x in step.shown.items() if not _is_setting(x)
    }
    return [Panel(name, x, wide="<svg" in x, main=True) for name, x in data.items()]
