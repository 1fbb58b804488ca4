"""Views of rules between subgraphs: the part, the whole, and the counts that decide."""

from tracemine.graphs.view import gallery, subgraph_sheet, subgraph_tile
from tracemine.views.drawing import WIDTH
from tracemine.views.panels import Panel, view
from tracemine.views.part_rules import rule_picture

from .steps import GraphRuleRun, Started


@rule_picture.register
def side_by_side(run: GraphRuleRun, part: int, whole: int) -> Panel:
    left, right = subgraph_tile(run.subgraphs, part), subgraph_tile(run.subgraphs, whole)
    tiles = [
        left._replace(caption=f"part, {left.caption}"),
        right._replace(caption=f"⇒ whole, {right.caption}"),
    ]
    return Panel("Rule", gallery(tiles, 0.75 * WIDTH, 2, 180, "A rule"), wide=True)


@view.register
def view_started(step: Started) -> list[Panel]:
    subgraphs = step.run.subgraphs
    return [
        Panel("Frequent subgraphs", subgraph_sheet(subgraphs, range(len(subgraphs))), wide=True)
    ]
