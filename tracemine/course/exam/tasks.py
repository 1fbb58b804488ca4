"""A master's questions as an exam sets them, each able to stand without the one before."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from tracemine.asking import Question
from tracemine.course.hand import TraceProblem
from tracemine.course.master import Master
from tracemine.course.problem import Problem, number
from tracemine.errors import InputError
from tracemine.words import listing

from .prose import prose

SHEET_ONLY = re.compile(r'(?s)<(span|div) class="sheet-only">.*?</\1>')
HEADING = re.compile(r"(?m)^#{1,6} .*")


class Task(NamedTuple):
    """One question of one variant. Never show `problem.hint`: it has the secret of the draw."""

    name: str  # "03-apriori:4", the same in every variant
    problem: Problem
    context: str  # the markup of the last Markdown cell above it, below any heading
    model: str  # the master's answer to a written question, as markup
    earlier: list[Question]  # the master's other questions that it builds on

    @property
    def prompt(self) -> str:
        """With words where the sheet has an argument's name."""
        return re.sub(r"\b(min|max)_([a-z]+) = ", r"a \1imum \2 of ", self.problem.prompt)

    @property
    def data(self) -> dict[str, Any]:
        """All that it gives, with what a sheet would show only in an earlier question."""
        problem = self.problem
        given = problem.given if isinstance(problem, TraceProblem) else problem.data
        return {name: value for name, value in given.items() if value is not None}


class Source(NamedTuple):
    """Where a task comes from."""

    master: Master
    variable: str
    context: str
    model: str = ""

    @property
    def name(self) -> str:
        return f"{self.master.name}:{number(self.variable)}"

    @property
    def problem(self) -> Problem:
        """As it is for nobody in particular, which tells its kind and its points."""
        return self.master.variables[self.variable]

    def task(self, variables: Mapping[str, Any]) -> Task:
        """As it is in one run of the master."""
        problem = variables[self.variable]
        before = earlier(problem, variables.values())
        return Task(self.name, problem, self.context, self.model, before)


def earlier(problem: Problem, among: Iterable[Any]) -> list[Question]:
    """The questions that one builds on, of those that are asked."""
    if not isinstance(problem, TraceProblem):
        return []
    names = problem.question.builds_on
    run = (x.question for x in among if isinstance(x, TraceProblem) and x.trace is problem.trace)
    return list({question.name: question for question in run if question.name in names}.values())


def sources(master: Master) -> Iterator[Source]:
    """Every question, in the master's order."""
    said = ""
    for cell in master.cells:
        if check := master.checks.get(cell.id):
            yield Source(master, check.question, said)
        elif written := master.written.get(cell.id):
            model = re.sub(r"#+ (BEGIN|END) SOLUTION.*", "", cell.source).strip()
            yield Source(master, written.name, said, prose(model, cell, master.path))
        elif cell.cell_type == "markdown" and not master.is_answer(cell):
            opening = cell is master.cells[0]  # which says how to work in a notebook
            text = "" if opening else SHEET_ONLY.sub("", cell.source)
            said = prose(HEADING.split(text)[-1].strip(), cell, master.path)


def picked(masters: Sequence[Master], picks: Sequence[str]) -> list[Source]:
    """The questions that picks such as "03:2-5,8" name, in that order. With no picks, all."""
    names = [master.name for master in masters]
    if len(set(names)) < len(names):
        raise InputError("Two of the masters have the same name. Give each once.")
    if not picks:
        return [source for master in masters for source in sources(master)]
    found = [source for pick in picks for source in _pick(masters, pick)]
    if unused := [m.name for m in masters if all(source.master is not m for source in found)]:
        raise InputError(f"--questions picks nothing from {listing(unused)}.")
    return list(dict.fromkeys(found))


def _pick(masters: Sequence[Master], pick: str) -> Iterator[Source]:
    start, _, parts = pick.rpartition(":")
    named = [m for m in masters if m.name == start] or [m for m in masters if start in m.name]
    if len(named) != 1:
        known = listing([master.name for master in masters], most=20)
        raise InputError(
            f"{pick!r} must name one of the masters, as {masters[0].name}:2-4 does. "
            f"They are {known}."
        )
    have = {number(source.variable): source for source in sources(named[0])}
    order = list(have)
    for part in filter(None, parts.split(",")) if parts else [f"{order[0]}-{order[-1]}"]:
        ends = [number(end.strip()) for end in part.split("-", 1)]
        if not have.keys() >= set(ends) or order.index(ends[0]) > order.index(ends[-1]):
            known = listing(order, most=40)
            raise InputError(f"{named[0].name} has no question {part}. It has {known}.")
        yield from map(have.__getitem__, order[order.index(ends[0]) : order.index(ends[-1]) + 1])
