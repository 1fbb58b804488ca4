"""gSpan's search tree as an outline: a row for each code, under its parent."""

import htpy as h

from tracemine.graphs.codes import Code, spell_code, spell_edge
from tracemine.views.drawing import CHAR, Box, clip, curve, drawing, node, text
from tracemine.views.paging import page_of
from tracemine.views.panels import Panel, State
from tracemine.views.picks import Pick

from .search import Search

PITCH, INDENT = 20, 13
DEEPEST = 8  # indents


def tree_panel(search: Search, visited: int, lit: int | None = None) -> Panel:
    """The page with the latest visit. A row has the subgraph, or if that is long its last edge."""
    page, lit = page_of(visited, max(0, visited - 1)), visited - 1 if lit is None else lit
    nodes = search.tree[page.places.start : page.places.stop]
    sizes = [len(one.code) for one in nodes]
    least = max(1, min(sizes, default=1) - 1)
    parts, links, rows, width = [], [], dict[Code, int](), 1.0
    for row, one in enumerate(nodes):
        x, y = 12 + INDENT * min(len(one.code) - least, DEEPEST), 11 + PITCH * row
        rows[one.code] = y
        above, name = rows.get(one.code[:-1], -9) + 9, search.name(one.code)
        state = State.KEPT if one.least else State.PRUNED
        label = (
            name if len(name) <= 18 else f"+ {clip(spell_edge(search.decode(one.code)[-1]), 22)}"
        )
        remark = f"{state.sign} {one.support:,}" if one.least else f"{state.sign} duplicate"
        box = Box(x + 5 + len(label) * CHAR / 2, y, 10 + len(label) * CHAR, 17)
        width = max(width, x + box.width + 8 + CHAR * len(remark))
        pick = Pick(name if one.least else spell_code(search.decode(one.code)))
        links += [[(x - 8, above), (x - 8, y)], [(x - 8, y), (x, y)]]
        parts += [
            node(box, [label], state, one.number == lit, pick=pick),
            text(x + box.width + 6, y, remark, f"start tally {state}"),
        ]
    picture = drawing(
        max(width, 300), PITCH * len(nodes) + 4, "The search tree", curve(*links), parts
    )
    return Panel("Search tree", [h.div[picture], page.pager("visits")])
