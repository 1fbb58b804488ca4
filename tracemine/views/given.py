"""What a problem gives: data to draw, and settings that fit in a line."""

import re
from collections.abc import Mapping
from typing import Any

import htpy as h
from markupsafe import Markup

from tracemine.tracing import Step, Table
from tracemine.words import spell

from .panels import Panel, show, view

BRIEF = 80  # characters in a list that is written out rather than drawn
WORDS = {"db": "data", "x": "X", "y": "Y", "min": "minimum", "max": "maximum"}
SIGNS = {"_": "any", "&": "∧", "->": "→"}  # of a metarule


class Given(Step):
    """A problem as it is set, before the run's first step."""

    shown: Mapping[str, Any]

    @property
    def note(self) -> str:
        return "The problem, before the first step."

    @property
    def things(self) -> dict[str, Any]:
        """What is drawn, by name."""
        drawn = {n: x for n, x in self.shown.items() if not (_is_setting(x) or callable(x))}
        return {name: _matrix(x) if _is_matrix(x) else x for name, x in drawn.items()}

    @property
    def _said(self) -> dict[str, Any]:
        said = {name: x for name, x in self.shown.items() if _is_setting(x) and x not in EMPTY}
        constraints = said.pop("constraints", {})  # each is an argument in its own right
        return said | constraints

    @property
    def settings(self) -> str:
        """The rest, by the names that a notebook has for them.

        >>> Given({"min_count": [4, 2], "constraints": {"k": 3}, "db": ["AB"] * 99}).settings
        'min_count = [4, 2], k = 3'
        """
        return ", ".join(f"{name} = {_write(x)}" for name, x in self._said.items())

    @property
    def in_words(self) -> list[str]:
        """The same, for where there is no Python.

        >>> Given({"min_count": [4, 2], "local": True, "constraints": {"max_size": 3}}).in_words
        ['minimum count: 4, 2', 'local: yes', 'maximum size: 3']
        >>> Given({"constraints": {"metarule": "age=_ & _ -> buys=tea"}}).in_words
        ['metarule: age=any ∧ any → buys=tea']
        """
        said = self._said
        if "metarule" in said:
            said["metarule"] = re.sub(
                r"(?<!\w)_(?!\w)|&|->", lambda x: SIGNS[x[0]], said["metarule"]
            )
        return [f"{_name(name)}: {_write(x, python=False)}" for name, x in said.items()]


EMPTY: list[Any] = [None, (), [], {}]


def _is_setting(value: Any) -> bool:
    if type(value) in (list, tuple, dict, set, frozenset):
        return len(value) < BRIEF and len(repr(value)) <= BRIEF and not _is_matrix(value)
    return isinstance(value, str | int | float | None)


def _name(name: str) -> str:
    return " ".join(WORDS.get(word, word) for word in name.split("_"))


def _write(value: Any, python: bool = True) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{key}{':' * python} {_write(x, python)}" for key, x in value.items())
    if isinstance(value, list):
        members = ", ".join(_write(x, python) for x in value)
        return f"[{members}]" if python else members
    return ("no", "yes")[value] if isinstance(value, bool) and not python else spell(value)


def _is_matrix(value: Any) -> bool:
    """Whether it has a score for each of some pairs."""
    keys = list(value) if type(value) is dict else []
    return bool(keys) and all(isinstance(key, tuple) and len(key) == 2 for key in keys)


def _matrix(scores: Mapping[Any, Any]) -> Table:
    down, across = (list(dict.fromkeys(side)) for side in zip(*scores, strict=True))
    rows = [[a, *(scores.get((a, b), "") for b in across)] for a in down]
    return Table(["", *map(str, across)], rows)


@view.register
def view_given(step: Given) -> list[Panel]:
    data = {name: Markup(h.fragment[show(x)]) for name, x in step.things.items()}
    return [Panel(name, x, wide="<svg" in x, main=True) for name, x in data.items()]
