"""Views of rules between subgraphs: the part, the whole, and the counts that decide."""

from tracemine.graphs.result import Subgraphs
from tracemine.graphs.view import gallery, sheet, subgraph_tiles
from tracemine.tracing import Table
from tracemine.views.drawing import WIDTH
from tracemine.views.panels import ROWS, Panel, Row, State, badge, table, view, window

from . import steps


def rule_panel(subgraphs: Subgraphs, part: int, whole: int) -> Panel:
    left, right = subgraph_tiles(subgraphs, [part, whole])
    height = 130 if len(right.graph.labels) <= 7 else 200
    tiles = [
        left._replace(caption=f"part, {left.caption}"),
        right._replace(caption=f"⇒ whole, {right.caption}"),
    ]
    return Panel("Rule", gallery(tiles, WIDTH, 2, height, "A rule"), wide=True)


def _first_rows(title: str, preview: Table) -> Panel:
    return Panel(title, table(preview.headers, map(Row, preview.rows[:ROWS]), len(preview.rows)))


@view.register
def view_listed(step: steps.Listed) -> list[Panel]:
    subgraphs = step.subgraphs
    tiles = subgraph_tiles(subgraphs, range(len(subgraphs))[:12])
    return [Panel("Frequent subgraphs", sheet(tiles, len(subgraphs)), wide=True)]


@view.register
def view_shrunk(step: steps.Shrunk | steps.Judged) -> list[Panel]:
    parent, focus = (step.parent, step.index) if isinstance(step, steps.Judged) else (step, None)
    done = len(parent.parts) if focus is None else focus + 1
    page, rows = window(len(parent.parts), focus or 0), []
    for n in range(page.start, min(page.stop, done)):
        count, below = parent.counts(n)
        state, word = (State.KEPT, "strong") if parent.strong(n) else (State.DROPPED, "weak")
        cells = [parent.subgraphs.name(parent.parts[n]), below, count / below, badge(state, word)]
        rows.append(Row(cells, state, n == focus))
    tried = table(["part", "count", "confidence", "rule"], rows, done, page.start)
    return [
        Panel("Parts tried", tried),
        rule_panel(parent.subgraphs, parent.parts[done - 1], parent.whole),
    ]


@view.register
def view_collected(step: steps.Collected) -> list[Panel]:
    return [_first_rows("Result", step.rules.preview)]
