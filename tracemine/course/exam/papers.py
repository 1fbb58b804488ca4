"""The paper that a student writes on: the data, the questions, and room for each answer."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from math import ceil
from typing import Any

import htpy as h
from markupsafe import Markup

from tracemine.course.hand import HandProblem, TraceProblem
from tracemine.course.problem import worth
from tracemine.tracing import Shown, Table
from tracemine.views.figures import DRAWING, cropped
from tracemine.views.paging import paging
from tracemine.views.panels import Row, show, show_shown, table
from tracemine.words import plural

from .givens import EVERY_ROW, givens
from .rooms import lines, room_for
from .tasks import Task

MOST_DOWN, MOST_ABREAST = 10, 3  # a longer table is cut into parts that stand side by side
ADVICE = "Write “none” where there are none. Give a measure as a fraction, or to three digits."

Run = dict[str, Task]  # questions on the same data, by their numbers on the paper


def runs(tasks: Mapping[str, Task]) -> list[Run]:
    def source(numbered: tuple[str, Task]) -> Any:
        problem = (task := numbered[1]).problem
        return (id(problem.trace), *task.data) if isinstance(problem, TraceProblem) else id(problem)

    return [dict(run) for _, run in groupby(tasks.items(), source)]


def heading(title: str, mark: str, tasks: Mapping[str, Task]) -> h.Node:
    """The title, the variant's mark if there is one, and what there is to earn."""
    points = worth(sum(task.problem.points for task in tasks.values()))
    totals = h.p[f"{plural(len(tasks), 'question')}, {points}"]
    return h.div(".title")[h.div[h.h1[title], totals], mark and h.p(".mark")[f"Variant {mark}"]]


def front(title: str, mark: str, tasks: Mapping[str, Task]) -> h.Node:
    who = h.div(".who")[h.p["Name"], h.p["Student id"]]
    return [heading(title, mark, tasks), who, h.p(".advice")[ADVICE]]


def questions(tasks: Mapping[str, Task], topics: Mapping[str, str]) -> Iterator[dict[str, h.Node]]:
    """Each run's questions, by number. The first brings the data, and any new topic or context."""
    topic = context = ""
    for run in runs(tasks):
        blocks: dict[str, h.Node] = {}
        for number, task in run.items():
            before, topic, context = (topic, context), topics.get(task.name, ""), task.context
            blocks[number] = h.div(class_=["set", {"first": not blocks}])[
                topic != before[0] and h.h2[topic],
                (topic, context) != before and h.div(".context")[context],
                not blocks and _data(run),
                _question(number, task),
            ]
        yield blocks


def _question(number: str, task: Task) -> h.Node:
    problem = task.problem
    if isinstance(problem, HandProblem):
        room = room_for(problem.question.form)
    else:  # the rubric would tell what to write
        room = lines(min(20, 3 + 2 * ceil(problem.points)))
    asked = h.div(".asked")[h.b[f"{number}."], h.p[task.prompt], h.i[worth(problem.points)]]
    return [asked, h.div(".room")[room]]


def _data(run: Run) -> h.Node:
    (first, *others), (things, settings) = run, givens(next(iter(run.values())))
    if not (things or settings):
        return None
    last = f" {'to' if others[1:] else 'and'} {others[-1]}" if others else ""
    whose = f"question{'s' * bool(others)} {first}{last}"
    listed = settings and h.div(".settings")[[h.p[setting] for setting in settings]]
    return h.div(".given")[h.h3[f"For {whose}"], listed, h.div[[h.div[_drawn(x)] for x in things]]]


def _drawn(thing: Any) -> h.Node:
    """Every row of a thing, where a notebook would show the first few."""
    if isinstance(thing, Shown) and show.dispatch(type(thing)) is show_shown:
        size = thing.summary.partition(": ")[0]  # the rest may tell the commonest items' counts
        return [h.p[size], thing.preview and _drawn(thing.preview)]
    if isinstance(thing, Table):
        return h.div(".abreast")[[table(thing.headers, map(Row, x)) for x in _parts(thing.rows)]]
    with paging(EVERY_ROW, {}):
        return Markup(DRAWING.sub(lambda svg: cropped(svg[0]), str(h.fragment[show(thing)])))


def _parts(rows: Sequence[Any]) -> list[Sequence[Any]]:
    """
    >>> _parts(range(10)), _parts(range(11))
    ([range(0, 10)], [range(0, 6), range(6, 11)])
    """
    size = ceil(len(rows) / min(MOST_ABREAST, ceil(len(rows) / MOST_DOWN))) if len(rows) else 1
    return [rows[start : start + size] for start in range(0, len(rows), size)]


def topic_of(cells: Sequence[Any]) -> str:
    """A master's own title, less any "Sheet 3."."""
    found = re.match(r"# (?:Sheet \d+\. )?(.*)", cells[0].source)
    return found[1] if found and cells[0].cell_type == "markdown" else ""
