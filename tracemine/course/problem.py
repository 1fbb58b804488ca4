"""A question on a sheet, as the student sees and checks it."""

import hashlib
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import htpy as h
from IPython.display import display
from markupsafe import Markup

from tracemine.asking import Mark
from tracemine.errors import InputError
from tracemine.tracing import Shown
from tracemine.views.frame import NO_MATHS, page
from tracemine.words import spell

from . import probe

SIGNS = {"right": "✓", "partly right": "◐", "not answered": "○"}


class Problem:
    def __init__(self, prompt: str, points: float, data: Mapping[str, Any] | None = None) -> None:
        if not points > 0:
            raise InputError(f"points must be more than 0, not {points!r}.")
        self.prompt, self.points, self.data = prompt, points, data or {}

    @property
    def hint(self) -> str:
        """What an answer looks like."""
        raise NotImplementedError

    @property
    def request(self) -> dict[str, Any] | None:
        """What `probe.take` needs beside the answer."""
        return None

    @property
    def substance(self) -> str:
        """The question and its key as text, the same in any process."""
        raise NotImplementedError

    @cached_property
    def signature(self) -> list[str]:
        """Digests of what it asks, and of its wording and points."""
        return [hashlib.sha256(x.encode()).hexdigest() for x in (self.substance, self._heading)]

    def mark(self, answer: Any) -> Mark:
        return self.mark_copy(probe.take(answer, self.request))

    def mark_copy(self, copy: Any) -> Mark:
        """The mark for what `probe.take` made of an answer."""
        try:
            return self._mark(copy)
        except InputError:  # the question is at fault
            raise
        except Exception:  # an answer may have any shape
            return Mark(0, "unreadable", f"Could not read that answer. {self.hint}")

    def _mark(self, copy: Any) -> Mark:
        raise NotImplementedError

    def score(self, mark: Mark) -> float:
        return float(self.points) if mark.share == 1 else round(float(mark.share * self.points), 2)

    def check(self, answer: Any) -> float:
        """Show the feedback, and return the points earned: nbgrader reads a cell's last float."""
        mark = self.mark(answer)
        text = (
            f"{SIGNS.get(mark.status, '✗')} {mark.feedback} [{self.score(mark):g}/{self.points:g}]"
        )
        markup = h.p(class_=NO_MATHS, style="white-space: pre-wrap")[text]
        display({"text/plain": text, "text/html": str(markup)}, raw=True)
        return self.score(mark)

    @property
    def _heading(self) -> str:
        return f"{self.prompt} ({self.points:g} point{'s' * (self.points != 1)})"

    def _givens(self) -> tuple[list[Shown], str]:
        """The data to draw, and the other arguments as a line of text."""
        drawn = [value for value in self.data.values() if isinstance(value, Shown)]
        rest = [
            f"{k} = {spell(v)}" for k, v in self.data.items() if isinstance(v, str | int | float)
        ]
        return drawn, ", ".join(rest)

    def __repr__(self) -> str:
        drawn, options = self._givens()
        return "\n".join(filter(None, [*map(repr, drawn), options, self._heading, self.hint]))

    def _repr_html_(self) -> str:
        drawn, options = self._givens()
        lines: list[h.Node] = [options, h.b[self._heading], self.hint and h.small[self.hint]]
        parts = [Markup(page(value)) for value in drawn], [h.p[line] for line in lines if line]
        return str(h.div(class_=NO_MATHS)[parts])
