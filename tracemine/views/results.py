"""A result as the last frame of a run shows it."""

from tracemine.mining.steps import Finished
from tracemine.tracing import Table

from .paging import ROWS, fits
from .panels import Panel, Row, table, view


def result_panel(preview: Table, title: str = "Result") -> Panel:
    """All of a short result; of a long one, the last rows, which hold the longest patterns."""
    headers, rows = preview
    if fits(len(rows)):
        return Panel(title, table(headers, map(Row, rows[:])))
    longest = map(Row, rows[: -ROWS - 1 : -1])
    return Panel(f"{title}, longest first", table(headers, longest, len(rows)))


@view.register
def view_finished(step: Finished) -> list[Panel]:
    return [result_panel(step.result.preview)]
