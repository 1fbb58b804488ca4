"""Players, quizzes and live controls as they appear on a page that has no kernel."""

from contextlib import suppress
from typing import Any

import htpy as h
from IPython.core.getipython import get_ipython
from markupsafe import Markup

from tracemine.player.explore import Explorer
from tracemine.player.export import Recording, TooLong, embed, record
from tracemine.player.frames import SMALL, Frames
from tracemine.player.rule_explorer import Live, RuleExplorer
from tracemine.player.widget import Player
from tracemine.tracing import Trace, Why
from tracemine.views.frame import page

from .quiz import Quiz

ADVICE = h.p[h.i["The controls need the running notebook. This is what they start from."]]


def show_recordings() -> None:
    """In a lesson's kernel: show each player as frames in the page, not as a widget."""
    shell: Any = get_ipython()
    for kind in (Trace, Why, Player, Explorer, Live):
        shell.display_formatter.mimebundle_formatter.for_type(
            kind, lambda x: {"text/html": str(_static(x))}
        )


def _static(thing: Any) -> h.Renderable:
    if isinstance(thing, Explorer):
        return h.fragment[ADVICE, map(_static, thing.stage.children)]
    if isinstance(thing, Live):
        rules = page(thing.rules) if isinstance(thing, RuleExplorer) else ""
        return h.fragment[ADVICE, Markup(rules), Markup(thing.board.value)]
    if isinstance(thing, Player):
        return (
            _self_test(thing.frames)
            if isinstance(thing.frames, Quiz)
            else _static(thing.frames.trace)
        )
    return embed(_at_verdict(thing) if isinstance(thing, Why) else _fitting(thing))


def _fitting(trace: Trace[Any], first: int = 0) -> Recording:
    """As much of a trace as suits a page, with a headline that says what is left out."""
    with suppress(TooLong):
        return record(trace, "fine", None, SMALL)
    with suppress(TooLong):
        recording = record(trace, "coarse", None, SMALL)
        return recording._replace(headline="Coarse steps only; the notebook has the fine ones too.")
    return record(trace, "coarse", range(first, first + SMALL // 4), SMALL)


def _at_verdict(why: Why) -> Recording:
    recording = _fitting(why.trace, why.index)
    frames = Frames(why.trace, fine=recording.detail == "fine")
    at = frames.position(why.index, why.substep if frames.fine else None)
    whole = len(recording.ends) == len(why.trace)
    return recording._replace(at=at if whole else 0, headline=f"{why.summary} {recording.headline}")


def _self_test(quiz: Quiz) -> h.Renderable:
    """Marking needs a kernel, so here each question hides its answer until it is clicked."""
    asked = [q for q in quiz.trace.questions.values() if quiz.asks(q)]
    answers = [
        h.details[h.summary[q.prompt], h.p[f"{q.form.write(q.key)}. {q.why}"]] for q in asked
    ]
    return h.fragment[
        h.p[h.i["Answer each in your head, then click it."]], answers, _static(quiz.trace)
    ]
