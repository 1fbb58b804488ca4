"""A worked solution: a whole run on one page, as a lecturer would write it out."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal

import htpy as h

from tracemine.asking import MapOf, Question
from tracemine.tracing import Step, Trace
from tracemine.words import plural

from .figures import Figure, chosen, figures_of
from .frame import NO_MATHS, section
from .given import Given

MOST_STEPS = 60  # past these, only the steps that are asked about, and the last
MOST_NOTES = 4  # in a block

Length = Literal["whole", "short", "shortest"]
Asked = Mapping[str, h.Node]  # the name of each question, with a remark to put under its answer


def worked(
    trace: Trace[Any],
    asked: Asked | None = None,
    given: Mapping[str, Any] | None = None,
    length: Length = "whole",
) -> str:
    """Each step's note and each finished panel, as markup for a page with the player's styles.

    The answers to the questions in `asked` stand out. `given` is what the problem shows, by default
    the run's arguments. A `length` of "short" stops at the last of those answers and leaves out
    unasked tasks, and "shortest" also draws only the steps that are asked about, and the last.
    """
    asked, steps, at_asked = asked or {}, {}, set()
    for at, step in enumerate(trace):
        if asked and any(question.name in asked for question in step.questions()):
            at_asked.add(at)
        if at < MOST_STEPS or at in at_asked or trace.get(at + 1) is None:
            steps[at] = step
    if length != "whole" and at_asked and 0 not in at_asked:  # step 0 may ask about the result
        tasks = {None, *(steps[at].task for at in at_asked)}
        steps = {at: x for at, x in steps.items() if at <= max(at_asked) and x.task in tasks}
    drawn = sorted({*at_asked, max(steps)}) if length == "shortest" else list(steps)
    if length == "shortest" and len(steps) > MOST_STEPS / 3:
        steps = {at: x for at, x in steps.items() if {at, at + 1, at + 2} & {0, *drawn}}
    figures, undrawn = chosen([x for at in drawn for x in figures_of(steps[at], at)], at_asked)
    undrawn |= steps.keys() - drawn
    lines = {at: _lines(step, asked, at in undrawn) for at, step in steps.items()}
    settings = h.p(".tm-settings")[Given(trace.arguments if given is None else given).settings]
    return str(h.div(class_=["tm-worked", NO_MATHS])[settings, list(_blocks(lines, figures))])


def _lines(step: Step, asked: Asked, undrawn: bool) -> h.Node:
    """A step's note and answers. If it is `undrawn`, its counts and lists are written out."""

    def answer(question: Question) -> h.Node:
        if not (question.name in asked or (undrawn and isinstance(question.form, MapOf))):
            return None
        key = question.form.echo(question.key)
        if question.name not in asked:
            return h.p(".tm-aside")[f"{question.name}: {key}"]
        why = "" if question.why in step.note else f" {question.why}"
        words = h.p[f"{question.prompt} ", h.b[f"{key}."], why]
        return h.div(".tm-solved")[words, asked[question.name]]

    return [h.p[step.note], [answer(question) for question in step.questions()]]


def _blocks(lines: Mapping[int, h.Node], figures: list[Figure]) -> Iterator[h.Node]:
    """A few steps' lines, beside the figures that they lead up to."""
    said: list[h.Node] = []
    for before, at in zip([-1, *lines], lines, strict=False):
        if left_out := at - before - 1:
            said.append(h.p(".tm-more")[f"{plural(left_out, 'step')} left out."])
        said.append(lines[at])
        drawn = [section(figure.panel) for figure in figures if figure.at == at]
        if drawn or len(said) >= MOST_NOTES or at == max(lines):
            yield h.div(".tm-block")[h.div(".tm-said")[said], drawn]
            said = []
