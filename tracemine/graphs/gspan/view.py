"""Views of gSpan: the pattern and its code, its embeddings in the data, and the search tree."""

from collections import Counter
from itertools import pairwise

from tracemine.graphs.codes import Code, Edge, rightmost_path, spell_edge
from tracemine.graphs.result import Subgraphs
from tracemine.graphs.view import Tile, gallery, sheet, subgraph_tiles
from tracemine.views.drawing import CHAR, Box, clip, curve, drawing, node, text
from tracemine.views.panels import Panel, Row, State, badge, legend, paged, table, view
from tracemine.words import plural

from . import steps
from .search import Call, Search

HALF = 425  # the width of a panel that shares a line with one other
TREE_ROWS, PITCH, INDENT = 28, 19, 13
WHOLE = 10  # a database of up to this many graphs is always shown whole


def numbered(search: Search, code: Code, caption: str) -> Tile:
    """A code as a graph, with its vertices numbered and its rightmost path lit."""
    graph, path = search.pattern(code), rightmost_path(code)
    lit = set(map(frozenset, pairwise(path)))
    return Tile(graph, caption, lit, numbers={v: v for v in range(len(graph.labels))}, ringed=path)


def pattern_panel(search: Search, code: Code, least: Code = ()) -> Panel:
    if not code:
        return Panel(
            "Pattern",
            gallery([Tile(search.pattern(()), "the empty code")], 270, 1, 215, "The empty code"),
        )
    tiles = [numbered(search, code, "as grown" if least else "its rightmost path is lit")]
    if least:
        tiles.append(numbered(search, least, "by its least code"))
    return Panel("Pattern", gallery(tiles, 270, 1, 215 / len(tiles), search.name(code)))


def code_panel(search: Search, code: Code, least: Code = (), fork: int = -1) -> Panel:
    codes = [search.decode(one) for one in (code, least) if one]
    headers = ["edge", "as grown", "least"] if least else ["edge", "(i, j, label, edge, label)"]

    def row(n: int) -> list[object]:
        return [n + 1, *(spell_edge(one[n]) for one in codes)]

    return Panel("DFS code", paged(headers, len(code), row, fork % len(code), size=7))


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
        return Row([spell_edge(search.decode((edge,))[0]), *counts], state)

    return Panel(title, paged(["edge", "embeddings", "count"], len(extensions), row, focus, size=7))


def database_panel(search: Search, call: Call | None = None, edge: Edge | None = None) -> Panel:
    """An extension of a call's code, with one embedding lit in each graph and the others softly."""
    db = search.db
    small = max((len(graph.labels) for graph in db.plain), default=0) <= 8
    room = WHOLE if small else 3
    shown, code = list(range(len(db))[:room]), Code()
    embeddings: dict[int, list[list[int]]] = {g: [] for g in shown}
    if call and edge:
        shown = shown if len(db) <= room else list(map(int, call.holders[edge][:room]))
        code, embeddings = (*call.code, edge), call.embeddings(edge, shown)
    tiles = []
    for g, found in embeddings.items():
        edges = [{frozenset((e[i], e[j])) for i, j, *_ in code} for e in found[:200]]
        caption = f"graph {db.ids[g]}" + f": {plural(len(found), 'embedding')}" * bool(code)
        numbers = {v: i for i, v in enumerate(found[0])} if found else {}
        lit = edges[0] if edges else ()
        tiles.append(Tile(db.plain[g], caption, lit, set().union(*edges), numbers, list(numbers)))
    columns = 2 if small and len(shown) > 3 else 1
    picture = gallery(tiles, HALF, columns, 118 if small else 178, "The database")
    part = f"Database: {len(shown)} of {len(db):,} graphs" if len(shown) < len(db) else "Database"
    return Panel(part, picture)


def tree_panel(search: Search, visited: int) -> Panel:
    """The page of the search tree with the latest visit: a row a code, under its parent."""
    nodes = search.tree[max(0, visited - 1) // TREE_ROWS * TREE_ROWS : visited]
    top = len(nodes[0].code) if nodes else 0
    least = max(1, min(top - 4, *(len(one.code) for one in nodes))) if nodes else 1
    parts, links, rows = [], [], dict[Code, int]()
    for row, one in enumerate(nodes):
        x, y = 12 + INDENT * min(len(one.code) - least, 14), 11 + PITCH * row
        rows[one.code] = y
        above = rows.get(one.code[:-1], -9) + 9
        state, label = (
            State.KEPT if one.least else State.PRUNED,
            clip(spell_edge(search.decode(one.code)[-1]), 22),
        )
        box = Box(x + 2 + len(label) * 3.05, y, 4 + len(label) * 6.1, 16)
        after = x + box.width + 6
        name = search.name(one.code) if len(one.code) < 12 else ""
        remark = f"{state.sign} {one.support:,}" + f" · {name}" * (0 < len(name) <= 24)
        links += [[(x - 8, above), (x - 8, y)], [(x - 8, y), (x, y)]]
        parts += [
            node(box, [label], state, one.number == visited - 1),
            text(
                after,
                y,
                clip(remark, int((HALF - after) / CHAR * 1.15)),
                "start" if one.least else "start faint",
            ),
        ]
    title = "Search tree" + (f", from visit {nodes[0].number + 1:,}" if visited > TREE_ROWS else "")
    picture = drawing(
        HALF, PITCH * len(nodes) + 4, "The search tree", curve(*links, style="faint"), parts
    )
    return Panel(title, [legend({State.KEPT: "reported", State.PRUNED: "duplicate"}), picture])


@view.register
def view_started(step: steps.Started) -> list[Panel]:
    search = step.search
    empty = Panel("Extensions", "")
    return [pattern_panel(search, ()), empty, database_panel(search), tree_panel(search, 0)]


@view.register
def view_extended(step: steps.Extended | steps.Counted) -> list[Panel]:
    call, search = step.call, step.call.search
    if isinstance(step, steps.Counted):
        focus, edge = step.index, call.extensions[step.index].edge
        code, database = (*call.code, edge), database_panel(search, call, edge)
    else:
        focus, code = None, call.code
        database = database_panel(search, call.parent, *code[-1:])
    return [
        pattern_panel(search, code),
        extensions_panel(call, focus),
        database,
        tree_panel(search, call.node.number + 1),
    ]


@view.register
def view_visited(step: steps.Visited) -> list[Panel]:
    call, search, code = step.call, step.call.search, step.call.code
    least, fork = (step.least, step.fork) if isinstance(step, steps.Discarded) else ((), -1)
    return [
        pattern_panel(search, code, least),
        code_panel(search, code, least, fork),
        database_panel(search, call.parent, code[-1]),
        tree_panel(search, call.node.number + 1),
    ]


@view.register
def view_finished(step: steps.Finished) -> list[Panel]:
    search, result = step.search, Subgraphs(step.search)
    largest = sorted(range(len(result)), key=lambda i: -len(result.codes[i]))
    tiles = subgraph_tiles(result, largest[:12])
    sizes = sorted(Counter(map(len, result.codes)).items())
    return [
        Panel("By size", table(["edges", "subgraphs"], map(Row, sizes[:15]), len(sizes))),
        Panel("Result, largest first", sheet(tiles, len(result)), wide=True),
        *([tree_panel(search, len(search.tree))] if len(search.tree) <= TREE_ROWS else []),
    ]
