"""An FP-tree with its header table and node links. A node is known by its path from the root."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice, pairwise

import htpy as h

from tracemine.itemsets.conditional.calls import Call
from tracemine.views.drawing import CHAR, Box, arrow, clip, curve, drawing, node, text
from tracemine.views.itemsets import item_pick
from tracemine.views.layout import tree_layout
from tracemine.views.paging import page_of
from tracemine.views.panels import State
from tracemine.views.picks import Pick

from .bulk_tree import Path
from .steps import nodes_on

# A tree with more nodes, leaves or levels than these is shown by a few of its branches.
NODES, LEAVES, LEVELS = 70, 16, 8
BRANCHES = 3
WIDTH, HEIGHT = 400, 220  # two fit abreast; a smaller tree is drawn to the same scale
LEVEL_HEIGHT = 46
HEADER_HEIGHT = 24
ROOT: Path = ()


def way_to(last: Path) -> list[Path]:
    return [last[: depth + 1] for depth in range(len(last))]


def leaves(nodes: Iterable[Path]) -> list[Path]:
    """Those of some nodes that are not above another of them."""
    nodes = list(nodes)
    above = {higher for last in nodes for higher in way_to(last[:-1])}
    return [one for one in nodes if one not in above]


@lru_cache(maxsize=4)  # each fine step of a call reads it
def whole_tree(call: Call) -> list[Path] | None:
    """Every node in the order of its making, if the tree fits."""
    size, made = call.database.size(), dict[Path, None]()
    if size > NODES:
        return None
    for row in range(len(call.database.paths)):
        if len(made) >= size:
            break
        made |= dict.fromkeys(nodes_on(call, row))
    fits = len(leaves(made)) <= LEAVES and all(len(one) <= LEVELS for one in made)
    return list(made) if fits else None


def heaviest(call: Call) -> list[Path]:
    """The ends of the branches with the highest counts. They run through the commonest items."""
    header, most = call.database.header, 3 * BRANCHES
    counts = {one: n for item in islice(call.frequent, most) for one, n in header[item].items()}
    return leaves(sorted(counts, key=lambda one: -counts[one])[:most])[: BRANCHES + 1]


def parents_along(ends: Iterable[Path]) -> dict[Path, Path]:
    """The nodes on some branches, each with the one drawn above it. A long one loses its middle."""
    ways = map(way_to, ends)
    shortened = (way if len(way) < LEVELS else way[:2] + way[3 - LEVELS :] for way in ways)
    return {child: parent for way in shortened for parent, child in pairwise([ROOT, *way])}


def tree_picture(
    call: Call,
    inserted: int | None = None,
    child: Call | None = None,
    link: int | None = None,
    unread: bool = False,
) -> h.Node:
    """A call's tree just after a path went in, or with the nodes of a child call's item lit.

    The paths above those nodes are lit too, unless they are still `unread`.
    Nodes are laid out by the finished tree, so they stay put as it grows.
    """
    tree = call.database
    now = tree if inserted is None else tree.after(inserted + 1)
    header, final = now.header, tree.header
    whole, pager = whole_tree(call), None
    if child:
        links = list(final[child.item])
        lit = links if link is None else [links[link]]
        page = page_of(len(links), link or 0, BRANCHES)
        ends, pager = [links[i] for i in page.places], page.pager(f"nodes of {child.item}:")
    elif inserted is not None:
        lit, page = nodes_on(call, inserted), page_of(len(tree.paths), inserted, BRANCHES)
        ends = [last for row in page.places for last in nodes_on(call, row)[-1:]]
        pager = page.pager("paths")
    else:
        lit, ends = [], heaviest(call)
    parents = {one: one[:-1] for one in whole} if whole else parents_along(ends)
    present = [one for one in parents if one in header[one[-1]]]
    route = {higher for last in lit if last in parents and not unread for higher in way_to(last)}

    drawn = {one[-1] for one in parents}
    labels = {item: clip(str(item), 11) for item in call.frequent if item in drawn}
    widest = max((len(f"{labels[n[-1]]}:{final[n[-1]].get(n)}") for n in parents), default=4)
    heads = {item: f"{label} {call.frequent[item]:,}" for item, label in labels.items()}
    left = CHAR * max(map(len, heads.values()), default=0) + 14
    boxes = node_boxes(parents, left + 22, CHAR * max(widest, 4) + 6)
    head_boxes = {
        item: Box(2 + left / 2, 34 + HEADER_HEIGHT * n, left, HEADER_HEIGHT - 3)
        for n, item in enumerate(labels)
    }

    parts = [text(2 + left / 2, 12, "header", "faint") if labels else ""]
    for item, box in head_boxes.items():
        its_turn = bool(child and item == child.item)
        chain = [box, *(boxes[one] for one in header[item] if one in boxes)]
        style = "lit dashed" if its_turn else "faint dashed" if child else "link dashed"
        parts += [node_link(a, b, style) for a, b in pairwise(chain)]
        parts.append(node(box, [heads[item]], lit=its_turn, tip=str(item), pick=item_pick(item)))
    for one in present:
        skips = parents[one] != one[:-1]
        parts.append(edge(boxes[parents[one]], boxes[one], one in route, skips))
    parts.append(node(boxes[ROOT], ["root"], State.IDLE))
    rank = call.run.rank
    for one in present:
        item = one[-1]
        state = State.IDLE if child and rank[item] > rank[child.item] else State.PLAIN
        label, pick = f"{labels[item]}:{header[item][one]}", Pick(" ".join(map(str, one)), "node")
        parts.append(node(boxes[one], [label], state, one in lit, pick=pick))

    everything = [*boxes.values(), *head_boxes.values()]
    width = max(WIDTH, *(box.x + box.width / 2 + 4 for box in everything))
    height = max(HEIGHT, *(box.y + 20 for box in everything))
    heavy = h.p(".tm-legend")[f"the heaviest branches: {len(present)} of {now.size():,} nodes"]
    part = now.size() > len(present) and (heavy if pager is None else pager)
    return [drawing(width, height, f"{call.title}, an FP-tree", parts), part]


def node_boxes(parents: dict[Path, Path], left: float, width: float) -> dict[Path, Box]:
    children = defaultdict(list)
    for child, parent in parents.items():
        children[parent].append(child)
    places = tree_layout(ROOT, children)
    columns = 1 + max(column for column, _ in places.values())
    pitch = max(width + 10, min(width + 40, (WIDTH - left) / columns))
    return {
        one: Box(left + pitch * (column + 0.5), 14 + LEVEL_HEIGHT * depth, width, 21)
        for one, (column, depth) in places.items()
    }


def edge(parent: Box, child: Box, lit: bool, skips: bool) -> h.Node:
    """A line from parent to child, with dots if nodes between them are left out."""
    (x0, y0), (x1, y1) = parent.bottom, child.top
    dots = text((x0 + x1) / 2 + 9, (y0 + y1) / 2, "⋮", "strong") if skips else ""
    return [curve([(x0, y0), (x1, y1)], style="lit" if lit else ""), dots]


def node_link(a: Box, b: Box, style: str) -> h.Node:
    """It sags so as to pass under the nodes in its way."""
    via = (a.x + b.x) / 2, max(a.y, b.y) + min(36, abs(a.x - b.x) / 4)
    return arrow(a.towards(*via), via, b.towards(*via), style=style)
