"""What gSpan's steps share: the data, the limits and the search tree so far."""

from functools import lru_cache
from typing import Any, NamedTuple

from tracemine.data.graph_notation import Labelled, labelled
from tracemine.data.graphs import Graphs
from tracemine.errors import InputError
from tracemine.graphs.codes import Code, Edge, graph_of, least_code
from tracemine.mining.limits import Limits
from tracemine.options import whole_number

from .embeddings import Adjacency


class Node(NamedTuple):
    """A frequent code that the search has visited."""

    code: Code
    support: int
    least: bool  # or else a duplicate
    number: int  # how many were visited before it


class Search:
    def __init__(self, db: Graphs, limits: Limits, max_embeddings: int) -> None:
        self.db, self.limits = db, limits
        self.graph = Adjacency(db, whole_number("max_embeddings", max_embeddings))
        self.tree: list[Node] = []  # in the order of visits; a step reads only up to its own node
        self.found: list[Node] = []

    def visit(self, code: Code, support: int, least: bool) -> Node:
        self.tree.append(node := Node(code, support, least, len(self.tree)))
        if least:
            self.found.append(node)
            self.limits.check(len(self.found), "frequent subgraphs")
        return node

    def decode(self, code: Code) -> Code:
        """A code with labels in place of their ranks."""
        vertex, edge = self.db.vertex_labels, self.db.edge_labels
        return tuple((i, j, vertex[a], edge[x], vertex[b]) for i, j, a, x, b in code)

    def pattern(self, code: Code) -> Labelled:
        return graph_of(self.decode(code))

    def name(self, code: Code) -> str:
        return str(self.pattern(code))

    def mention(self, code: Code) -> str:
        """How a note opens about a code: by its name, unless that is too long to take in."""
        name = self.name(code)
        return name if len(name) <= 32 else f"This {len(code)}-edge subgraph"

    def code(self, pattern: Any) -> Code:
        """The least code of a graph or of its text, or a DFS code as given.

        A KeyError says why the search can never make it.
        """
        if isinstance(pattern, list | tuple) and not isinstance(pattern, Labelled):
            if not all(isinstance(edge, list | tuple) and len(edge) == 5 for edge in pattern):
                raise InputError("A DFS code is a list of edges such as (0, 1, 'C', '-', 'N').")
            return _code(self.db, tuple(map(tuple, pattern)))
        return _code(self.db, pattern if isinstance(pattern, str) else labelled(pattern))


@lru_cache(maxsize=4)  # `why` asks every step about the same pattern
def _code(db: Graphs, pattern: str | Labelled | tuple[Edge, ...]) -> Code:
    graph = labelled(pattern) if isinstance(pattern, str | Labelled) else None
    if not pattern or (graph and not (graph.edges and graph.connected)):
        raise KeyError("A subgraph must be connected and have at least one edge.")
    try:
        if graph:
            return least_code(db.ranked(graph))
        edges: Any = pattern
        return tuple((i, j, db.rank(a), db.rank(x, True), db.rank(b)) for i, j, a, x, b in edges)
    except KeyError as label:
        raise KeyError(f"No graph has the label {label}.") from None
