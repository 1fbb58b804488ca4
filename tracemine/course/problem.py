"""A question on a sheet, as the student sees and checks it."""

import hashlib
import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

import htpy as h
from IPython.display import display
from markupsafe import Markup

from tracemine.asking import Mark
from tracemine.errors import InputError
from tracemine.views.frame import NO_MATHS, page
from tracemine.views.given import Given

from . import probe

SIGNS = {"right": "✓", "partly right": "◐", "not answered": "○", "read": "●"}


class Setting(NamedTuple):
    """What the questions of one sheet share."""

    student_id: str
    term: str
    checks: str  # "marks", or "form" if a check says only how the answer was read
    variables: Mapping[str, Any]  # the notebook's, among which each question has its name
    shown: dict[str, Mark]  # the mark that counts so far, by the question's name
    answers: dict[Any, Any]  # the latest that later questions may follow


class Score(float):
    """The points that a check returns. nbgrader reads them as text; a notebook shows nothing."""

    def _repr_html_(self) -> str:
        return "<span></span>"


class Problem:
    kind = ""  # "by hand", "build", "slip", "choice", "code" or "written"
    personal = False  # whether it is drawn from the student's id

    def __init__(
        self, setting: Setting, prompt: str, points: float, data: Mapping[str, Any] | None = None
    ) -> None:
        if not points > 0:
            raise InputError(f"points must be more than 0, not {points!r}.")
        self.setting, self.prompt, self.points, self.data = setting, prompt, points, data or {}

    @property
    def name(self) -> str:
        """Its variable in the notebook, such as q3."""
        names = (name for name, value in list(self.setting.variables.items()) if value is self)
        return next((name for name in names if not name.startswith("_")), "")

    @property
    def hint(self) -> str:
        """What an answer looks like."""
        return ""

    @property
    def listed(self) -> list[str]:
        """Lines to list under the prompt, such as the options of a choice."""
        return []

    @property
    def request(self) -> dict[str, Any] | None:
        """What `probe.take` needs beside the answer."""
        return None

    @property
    def substance(self) -> str:
        """The question and its key as text, the same in any process."""
        return self.prompt

    @cached_property
    def signature(self) -> list[str]:
        """Digests of what it asks, and of its wording and points."""
        texts = self.substance, f"{self.prompt} ({worth(self.points)})"
        return [hashlib.sha256(text.encode()).hexdigest() for text in texts]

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

    def reading(self, copy: Any) -> str:
        """How the copy of a readable answer was understood, with no word on whether it is right."""
        raise NotImplementedError

    def score(self, mark: Mark) -> float:
        return float(self.points) if mark.share == 1 else round(float(mark.share * self.points), 2)

    def check(self, answer: Any) -> Score | None:
        """Show the feedback, and return the points earned: nbgrader reads a cell's last float."""
        mark = self.mark_copy(copy := probe.take(answer, self.request))
        shown, form_only = self.setting.shown, self.setting.checks == "form"
        if form_only and mark.status not in ("unreadable", "not answered"):
            mark = Mark(0, "read", f"Read as: {self.reading(copy)}")
        if replaces(mark, shown.get(self.name), last_counts=form_only):
            shown[self.name] = mark
        if form_only:
            _say(mark)
            return None
        _say(mark, f" [{self.score(mark):g}/{self.points:g}]")
        return Score(self.score(mark))

    @property
    def heading(self) -> str:
        return f"Question {number(self.name)} ({worth(self.points)})".replace("  ", " ")

    def _givens(self) -> list[Any]:
        """The data to draw, the other arguments as a line of text, and then a slip's working."""
        # What a dict holds, such as a rule's constraints, a sheet says in its own words.
        given = Given({name: x for name, x in self.data.items() if type(x) is not dict})
        things = given.things
        working = [things.pop("working")] if self.kind == "slip" and things else []
        return [*things.values(), *filter(None, [given.settings]), *working]

    def __repr__(self) -> str:
        lines = [self.heading, *map(str, self._givens()), self.prompt, *self.listed, self.hint]
        return "\n".join(filter(None, lines))

    def _repr_html_(self) -> str:
        return str(h.div(class_=NO_MATHS)[h.h3[self.heading], self.body, h.p[h.small[self.hint]]])

    @property
    def body(self) -> h.Node:
        """The data and what is asked about it."""
        given = [h.p[x] if isinstance(x, str) else Markup(page(x)) for x in self._givens()]
        listed = [h.p(style="margin: 0 0 4px 2em")[line] for line in self.listed]
        return [given, h.p[h.b[self.prompt]], listed]


def worth(points: float) -> str:
    return f"{points:g} point{'s' * (points != 1)}"


def number(name: str) -> str:
    """What a sheet calls the question in a variable.

    >>> number("q3"), number("warm_up")
    ('3', 'warm_up')
    """
    return re.sub(r"^q(?=\d)", "", name)


def replaces(new: Mark, old: Mark | None, *, last_counts: bool) -> bool:
    """Whether a later check counts in place of an earlier. A blank never takes an answer back."""

    def merit(mark: Mark) -> tuple[float, bool, bool]:
        return mark.share, mark.status != "not answered", mark.status != "unreadable"

    return old is None or (
        new.status != "not answered" if last_counts else merit(new) >= merit(old)
    )


def _say(mark: Mark, points: str = "") -> None:
    text = f"{SIGNS.get(mark.status, '✗')} {mark.feedback}{points}"
    markup = h.p(class_=NO_MATHS, style="white-space: pre-wrap")[text]
    display({"text/plain": text, "text/html": str(markup)}, raw=True)
