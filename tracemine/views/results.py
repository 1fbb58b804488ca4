"""A result as the last frame of a run shows it."""

from tracemine.mining.steps import Finished
from tracemine.tracing import Table

from .itemsets import pick_of
from .paging import fits
from .panels import Panel, Row, paged, view


def result_panel(preview: Table, title: str = "Result") -> Panel:
    """A result's patterns; a long one starts from its last rows, which hold the longest."""
    headers, rows = preview
    backward = not fits(len(rows))

    def row(index: int) -> Row:
        cells = rows[len(rows) - 1 - index if backward else index]
        return Row(cells, pick=pick_of(cells[0]))

    return Panel(title + ", longest first" * backward, paged(headers, len(rows), row))


@view.register
def view_finished(step: Finished) -> list[Panel]:
    return [result_panel(step.result.preview)]
