"""The view of the subsequence test: the pattern above the text."""

from tracemine.strings.view import marked
from tracemine.views.panels import Panel, view

from .steps import Decided, Sought


@view.register
def view_sought(step: Sought | Decided) -> list[Panel]:
    found = step.found
    done = getattr(step, "done", len(found.pattern))
    places, now = found.places[:done], range(done)[-1:]
    pattern = marked("Pattern", found.pattern, now, range(done), max(0, done - 1))
    lit = found.places[done - 1 : done] if done else ()
    return [
        pattern._replace(wide=False),
        marked("Text", found.text, lit, set(places), max(places, default=0)),
    ]
