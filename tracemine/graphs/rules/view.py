"""Views of rules between subgraphs: the part, the whole, and the counts that decide."""

from collections.abc import Sequence

from tracemine.graphs.view import gallery, subgraph_sheet, subgraph_tile
from tracemine.views.drawing import WIDTH
from tracemine.views.panels import Panel, view
from tracemine.views.part_rules import rule_picture

from .steps import GraphRuleRun, Started


@rule_picture.register
def side_by_side(run: GraphRuleRun, parts: Sequence[int], whole: int) -> Panel:
    sides = {"part": parts[0], "⇒ whole": whole} if parts else {"whole": whole}
    drawn = {side: subgraph_tile(run.subgraphs, number) for side, number in sides.items()}
    tiles = [tile._replace(caption=f"{side}, {tile.caption}") for side, tile in drawn.items()]
    return Panel("Rule", gallery(tiles, 0.75 * WIDTH, 2, 180, "A rule"), wide=True)


@view.register
def view_started(step: Started) -> list[Panel]:
    subgraphs = step.run.subgraphs
    return [
        Panel("Frequent subgraphs", subgraph_sheet(subgraphs, range(len(subgraphs))), wide=True)
    ]
