"""Views of gSpan: the pattern and its code, its embeddings in the data, and the search tree."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from tracemine.data.graph_notation import Labelled
from tracemine.graphs.codes import Code, Edge, rightmost_path, spell_edge
from tracemine.graphs.result import Subgraphs
from tracemine.graphs.view import Ends, Tile, grid, largest_graph, picture, subgraph_sheet
from tracemine.views.drawing import WIDTH, Box, drawing
from tracemine.views.paging import page_of
from tracemine.views.panels import Panel, Row, State, badge, paged, view
from tracemine.views.picks import Pick
from tracemine.words import plural

from . import steps
from .search import Call, Search
from .tree_picture import tree_panel

PATTERN = 230  # the width of the pattern's card; the database has the rest
MOST_EDGES = 200  # of a graph, that can be clicked


def room(search: Search) -> tuple[int, int]:
    """How many graphs make a page, and the height of the picture throughout a run."""
    if largest_graph(search.db) > 10:
        return 2, 230
    return (4, 175) if len(search.db) <= 4 else (7, 210)


def numbered(search: Search, code: Code, caption: str) -> Tile:
    """A code as a graph, with its vertices numbered and its rightmost path lit."""
    graph, path = search.pattern(code), rightmost_path(code) if code else []
    lit = set(map(frozenset, pairwise(path)))
    return Tile(graph, caption, lit, numbers={v: v for v in range(len(graph.labels))}, ringed=path)


def next_edges(graph: Labelled, pattern: Labelled, on: Sequence[int]) -> dict[Ends, Pick]:
    """Each edge that touches an embedding, as the subgraph that it would grow the pattern into."""
    picks, taken = {}, {frozenset((on[i], on[j])) for i, j, _ in pattern.edges}
    for u, v, label in graph.edges[:MOST_EDGES]:
        if (ends := frozenset((u, v))) not in taken and not (on and ends.isdisjoint(on)):
            vertices = list(dict.fromkeys([*on, u, v]))
            edges = (*pattern.edges, (vertices.index(u), vertices.index(v), label))
            picks[ends] = Pick(str(Labelled(tuple(graph.labels[w] for w in vertices), edges)))
    return picks


def embedded(search: Search, g: int, code: Code, found: list[list[int]]) -> Tile:
    """A graph with one embedding of a code lit, and the others lit softly."""
    graph, pattern, caption = search.db.plain[g], search.pattern(code), f"graph {search.db.ids[g]}"
    if not code:
        return Tile(graph, caption, edge_picks=next_edges(graph, pattern, ()))
    narrow = room(search)[0] > 4
    caption += f": ×{len(found):,}" if narrow else f": {plural(len(found), 'embedding')}"
    if not found:
        return Tile(graph, caption, absent=True)
    edges = [{frozenset((e[i], e[j])) for i, j, *_ in code} for e in found[:200]]
    numbers = {v: i for i, v in enumerate(found[0])}
    tile = Tile(graph, caption, edges[0], set().union(*edges), numbers, list(numbers))
    return tile._replace(edge_picks=next_edges(graph, pattern, found[0]))


def embeddings_panel(search: Search, call: Call | None = None, edge: Edge | None = None) -> Panel:
    """An extension of a call's code, beside a few graphs or, of many, those that hold it."""
    (size, height), code = room(search), (*call.code, edge) if call and edge else ()
    graphs = call.holders[edge] if call and edge and len(search.db) > 10 else range(len(search.db))
    page = page_of(len(graphs), size=size)
    shown = [int(graphs[n]) for n in page.places]
    found = call.embeddings(edge, shown) if call and edge else {}
    tiles = [embedded(search, g, code, found.get(g, [])) for g in shown]
    pattern = numbered(search, code, "its rightmost path is lit" if code else "the empty code")
    rows = 1 if len(tiles) <= 4 else 2
    frames = grid(len(tiles), WIDTH - PATTERN - 16, -(-len(tiles) // rows) or 1, height / rows)
    parts = [
        picture(pattern, Box(PATTERN / 2, height / 2, PATTERN, height)),
        [picture(t, f._replace(x=f.x + PATTERN + 16)) for t, f in zip(tiles, frames, strict=True)],
    ]
    title = "The pattern, and where it lies in the graphs"
    return Panel(title, [drawing(WIDTH, height, title, parts), page.pager("graphs")], wide=True)


def duplicate_panel(step: steps.Discarded) -> Panel:
    """The same subgraph under two codes, each with the edge that decides between them."""
    search, at, height = step.call.search, step.fork, room(step.call.search)[1]

    def tile(code: Code, caption: str, state: State) -> Tile:
        caption += f": edge {at + 1} is {spell_edge(search.decode(code)[at])} {state.sign}"
        ends = frozenset(code[at][:2])
        return numbered(search, code, caption)._replace(
            lit=(), ringed=ends, marked={ends: f"deciding {state}"}
        )

    tiles = [tile(step.call.code, "as grown", State.DROPPED), tile(step.least, "least", State.KEPT)]
    title = f"One subgraph, two codes: {step.rule}"
    parts = list(map(picture, tiles, grid(2, WIDTH, 2, height)))
    return Panel(title, drawing(WIDTH, height, title, parts), wide=True)


def code_panel(search: Search, code: Code, least: Code = (), fork: int = -1) -> Panel:
    codes = [search.decode(one) for one in (code, least) if one]
    headers = ["edge", "as grown", "least"] if least else ["edge", "(i, j, label, edge, label)"]

    def row(n: int) -> list[object]:
        return [n + 1, *(spell_edge(one[n]) for one in codes)]

    return Panel("DFS code", paged(headers, len(code), row, fork % len(code)))


def extensions_panel(call: Call, focus: int | None) -> Panel:
    search, extensions, title = call.search, call.extensions, "Extensions"
    frequent = steps.Extended(call).frequent
    if focus is None and len(extensions) > 10 and frequent:  # what the search goes on with
        extensions, title = frequent, "Frequent extensions"

    def row(n: int) -> Row:
        edge, support, embeddings = extensions[n]
        state = State.KEPT if extensions[n] in frequent else State.DROPPED
        counts = [embeddings, badge(state, f"{support:,}")]
        if focus is not None and n > focus:
            state, counts = State.OPEN, ["", badge(State.OPEN, "")]
        pick = Pick(search.name((*call.code, edge)))
        return Row([spell_edge(search.decode((edge,))[0]), *counts], state, pick=pick)

    return Panel(title, paged(["edge", "embeddings", "count"], len(extensions), row, focus))


@view.register
def view_started(step: steps.Started) -> list[Panel]:
    return [Panel("Extensions", ""), tree_panel(step.search, 0), embeddings_panel(step.search)]


@view.register
def view_extended(step: steps.Extended | steps.Counted) -> list[Panel]:
    call, search = step.call, step.call.search
    if isinstance(step, steps.Counted):
        focus, drawn = step.index, embeddings_panel(search, call, call.extensions[step.index].edge)
    else:
        focus, drawn = None, embeddings_panel(search, call.parent, *call.code[-1:])
    return [extensions_panel(call, focus), tree_panel(search, call.node.number + 1), drawn]


@view.register
def view_grown(step: steps.Grown) -> list[Panel]:
    """The code alone, with no verdict and no rightmost path: a quiz asks for those."""
    call, search, height = step.call, step.call.search, room(step.call.search)[1]
    tile = numbered(search, call.code, "its newest edge is lit")
    picks = {v: Pick(str(v), "node") for v in tile.numbers}
    tile = tile._replace(lit={frozenset(call.code[-1][:2])}, ringed=(), vertex_picks=picks)
    title, box = "The pattern, as it was grown", Box(WIDTH / 2, height / 2, 2 * PATTERN, height)
    return [
        code_panel(search, call.code),
        tree_panel(search, call.node.number, lit=call.parent.node.number if call.parent else None),
        Panel(title, drawing(WIDTH, height, title, picture(tile, box)), wide=True),
    ]


@view.register
def view_visited(step: steps.Visited) -> list[Panel]:
    call, search, code = step.call, step.call.search, step.call.code
    tree = tree_panel(search, call.node.number + 1)
    if isinstance(step, steps.Discarded):
        return [code_panel(search, code, step.least, step.fork), tree, duplicate_panel(step)]
    return [code_panel(search, code), tree, embeddings_panel(search, call.parent, code[-1])]


@view.register
def view_finished(step: steps.Finished) -> list[Panel]:
    search, result = step.search, Subgraphs(step.search)
    largest = sorted(range(len(result)), key=lambda i: -len(result.codes[i]))
    sizes = sorted(Counter(map(len, result.codes)).items())
    return [
        Panel("By size", paged(["edges", "subgraphs"], len(sizes), sizes.__getitem__)),
        tree_panel(search, len(search.tree)),
        Panel("Result, largest first", subgraph_sheet(result, largest, picks=True), wide=True),
    ]
