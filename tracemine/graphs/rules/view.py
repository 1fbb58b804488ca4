"""Views of rules between subgraphs: the part, the whole, and the counts that decide."""

from tracemine.graphs.view import gallery, sheet, subgraph_tiles
from tracemine.views.drawing import WIDTH
from tracemine.views.panels import Panel, view
from tracemine.views.part_rules import rule_picture

from .steps import GraphRuleRun, Started


@rule_picture.register
def side_by_side(run: GraphRuleRun, part: int, whole: int) -> Panel:
    left, right = subgraph_tiles(run.subgraphs, [part, whole])
    height = 130 if len(right.graph.labels) <= 7 else 200
    tiles = [
        left._replace(caption=f"part, {left.caption}"),
        right._replace(caption=f"⇒ whole, {right.caption}"),
    ]
    return Panel("Rule", gallery(tiles, WIDTH, 2, height, "A rule"), wide=True)


@view.register
def view_started(step: Started) -> list[Panel]:
    subgraphs = step.run.subgraphs
    tiles = subgraph_tiles(subgraphs, range(len(subgraphs))[:12])
    return [Panel("Frequent subgraphs", sheet(tiles, len(subgraphs)), wide=True)]
