"""Views of gSpan: the pattern and its code, its embeddings in the data, and the search tree."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from tracemine.graphs.codes import Code, rightmost_path, spell_edge
from tracemine.graphs.result import Subgraphs
from tracemine.graphs.view import Tile, gallery, sheet, subgraph_tiles
from tracemine.views.drawing import CHAR, Box, clip, curve, drawing, node, text
from tracemine.views.panels import Panel, Row, State, badge, legend, table, view, window
from tracemine.words import plural

from . import steps
from .search import Search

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
    page = window(len(code), fork % len(code), size=7)
    rows = [
        Row([n + 1, *(spell_edge(c[n]) for c in codes)], lit=n == fork % len(code)) for n in page
    ]
    headers = ["edge", "as grown", "least"] if least else ["edge", "(i, j, label, edge, label)"]
    return Panel("DFS code", table(headers, rows, len(code), page.start))


def extensions_panel(step: steps.Extended, focus: int | None) -> Panel:
    search, extensions = step.search, step.extensions
    if focus is None and len(extensions) > 10:  # of a long list, what the search goes on with
        extensions = tuple(step.frequent) or extensions
    page, rows = window(len(extensions), focus or 0, size=7), []
    for n in page:
        edge, support, embeddings = extensions[n]
        state = State.KEPT if support >= search.limits.min_count else State.DROPPED
        counts = [embeddings, badge(state, f"{support:,}")]
        if focus is not None and n > focus:
            state, counts = State.OPEN, ["", badge(State.OPEN, "")]
        rows.append(Row([spell_edge(search.decode((edge,))[0]), *counts], state, n == focus))
    title = "Extensions" if extensions is step.extensions else "Frequent extensions"
    return Panel(title, table(["edge", "embeddings", "count"], rows, len(extensions), page.start))


@lru_cache(maxsize=64)
def _embeddings(search: Search, code: Code, graphs: tuple[int, ...]) -> dict[int, list[list[int]]]:
    """The embeddings in each of these graphs, in the graph's own numbering of its vertices."""
    found = search.graph.embed(code, graphs) if code else search.graph.vertices(())
    owners = search.graph.owners[found[0]]
    return {g: (found[:, owners == g].T - search.db.starts[g]).tolist() for g in graphs}


def database_panel(search: Search, code: Code, holders: Sequence[int] = ()) -> Panel:
    """One embedding lit in each graph, and the edges of the others more softly."""
    db = search.db
    small = max((len(graph.labels) for graph in db.plain), default=0) <= 8
    room = WHOLE if small else 3
    shown = tuple(range(len(db))[:room] if len(db) <= room or not holders else holders[:room])
    tiles = []
    for g, found in _embeddings(search, code, shown).items():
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
    return [pattern_panel(search, ()), empty, database_panel(search, ()), tree_panel(search, 0)]


@view.register
def view_extended(step: steps.Extended | steps.Counted) -> list[Panel]:
    parent, focus = (step.parent, step.index) if isinstance(step, steps.Counted) else (step, None)
    search, code = parent.search, parent.code
    code = code if focus is None else (*code, parent.extensions[focus].edge)
    holders = step.holders if isinstance(step, steps.Counted) else _holders(search, code)
    return [
        pattern_panel(search, code),
        extensions_panel(parent, focus),
        database_panel(search, code, holders),
        tree_panel(search, parent.visited),
    ]


@view.register
def view_visited(step: steps.Visited) -> list[Panel]:
    search, code = step.search, step.node.code
    least, fork = (step.least, step.fork) if isinstance(step, steps.Discarded) else ((), -1)
    return [
        pattern_panel(search, code, least),
        code_panel(search, code, least, fork),
        database_panel(search, code, _holders(search, code)),
        tree_panel(search, step.node.number + 1),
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


@lru_cache(maxsize=16)
def _holders(search: Search, code: Code) -> list[int]:
    """The first graphs that hold a code. The data is searched only as far as it takes."""
    found: list[int] = []
    start, stop = 0, WHOLE
    while code and len(found) < 3 and start < len(search.db):
        found += search.graph.holders(search.graph.embed(code, range(len(search.db))[start:stop]))
        start, stop = stop, 4 * stop
    return found
