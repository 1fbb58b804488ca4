"""What gSpan's steps share: the data, the limits, the search tree so far, and each call."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from tracemine.data.graph_notation import Labelled, labelled
from tracemine.data.graphs import Graphs
from tracemine.errors import InputError
from tracemine.graphs.codes import Code, Edge, graph_of, least_code, least_edges
from tracemine.mining import depth_first
from tracemine.mining.limits import Limits
from tracemine.options import whole_number
from tracemine.words import plural

from .batch import Counts
from .bound import Bound
from .kernel import BulkExtensions, Kernel

# The plain code runs on few edges in all, while a code has few embeddings and the search is short.
FEW_EDGES = 100
FEW_EMBEDDINGS = 200
FEW_VISITS = 1000
# After this much work, and at each doubling, see whether the search is hopeless.
LOOK_AHEAD = 1_000_000
VISIT = 1000  # the work of a visit, besides that of one for each leg


class Extension(NamedTuple):
    edge: Edge
    support: int  # graphs
    embeddings: int


class Node(NamedTuple):
    """A frequent code that the search has visited."""

    code: Code
    support: int
    least: bool  # or else a duplicate
    number: int  # how many were visited before it


class Plain(NamedTuple):
    """The functions of `algorithm.py`."""

    extend: Callable
    holders: Callable
    least_edges: Callable
    is_least: Callable


class Search:
    def __init__(self, db: Graphs, limits: Limits, max_embeddings: int, plain: Plain) -> None:
        self.db, self.limits, self.plain = db, limits, plain
        self.kernel = Kernel(db, limits.min_count, whole_number("max_embeddings", max_embeddings))
        self.graph = self.kernel.graph
        self.tree: list[Node] = []  # in the order of visits; a step reads only up to its own node
        self.found: list[Node] = []
        self._bound, self._next_look = Bound(limits.max_patterns), LOOK_AHEAD

    def check(self) -> None:
        """Refuse to go on if there are too many subgraphs, or if those found prove it."""
        known = len(self.found)
        if (work := VISIT * len(self.tree) + self.kernel.work) >= self._next_look:
            self._next_look = 2 * work
            known = max(known, self._bound.at_least([node.code for node in self.found]))
        self.limits.check(known, "frequent subgraphs")

    @cached_property
    def union(self) -> Labelled:
        """All the graphs as one, with the ranks of their labels."""
        db, ranks = self.db, iter(self.db.edge_ranks.tolist())
        graphs = zip(db.starts.tolist(), db.plain, strict=False)
        edges = ((at + u, at + v, next(ranks)) for at, graph in graphs for u, v, _ in graph.edges)
        return Labelled(tuple(db.vertex_ranks.tolist()), tuple(edges))

    @cached_property
    def owner(self) -> list[int]:
        return self.graph.owners.tolist()

    def vertices(self) -> Any:
        """Each vertex as an embedding for the plain code. The kernel makes its own."""
        few = len(self.db.edge_ranks) <= FEW_EDGES
        return [(v,) for v in range(len(self.db.vertex_ranks))] if few else None

    def in_bulk(self, embeddings: Any) -> bool:
        """Whether the kernel extends these. It also does if they might pass `max_embeddings`."""
        if not isinstance(embeddings, list) or len(self.tree) > FEW_VISITS:
            return True
        most_edges = 2 * len(self.db.edge_ranks) * len(embeddings)
        return len(embeddings) > FEW_EMBEDDINGS or most_edges > self.kernel.max_embeddings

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


class PlainExtensions(dict[Edge, Any]):
    """The rightmost extensions of a code, the least first, each with its embeddings."""

    def __init__(self, search: Search, code: Code, embeddings: Any) -> None:
        super().__init__(search.plain.extend(search.union, code, embeddings))
        self._holders = {edge: search.plain.holders(self[edge], search.owner) for edge in self}
        self._minimum, self.is_least = search.limits.min_count, search.plain.is_least

    def counts(self) -> Counts:
        return Counts(self._holders, list(map(len, self.values())))

    def frequent(self) -> Iterable[tuple[Edge, int]]:
        return [(edge, len(x)) for edge, x in self._holders.items() if len(x) >= self._minimum]


class Call(depth_first.Call):
    """A frequent code and, once it has been extended, what that found."""

    _plain: PlainExtensions | None = None  # unless the kernel extended it

    def __init__(self, search: Search, parent: "Call | None" = None, node: Node | None = None):
        self.search, self.node = search, node or Node((), len(search.db), True, -1)
        self.parent: Call | None = parent
        self.code = self.node.code

    def extend(self, embeddings: Any) -> PlainExtensions | BulkExtensions:
        """Extend the code, and keep a way to ask what was counted."""
        search = self.search
        found: PlainExtensions | BulkExtensions
        if search.in_bulk(embeddings):
            found = search.kernel.extend(self.code, embeddings)
        else:
            found = self._plain = PlainExtensions(search, self.code, embeddings)
        self._count: Callable[[], Counts] = found.counts
        return found

    def enter(self, code: Code, support: int, least: bool) -> "Call":
        search = self.search
        node = Node(code, support, least, len(search.tree))
        search.tree.append(node)
        if least:
            search.found.append(node)
            search.check()
            if self._plain:
                search.kernel.meet(code, self._plain[code[-1]])
        return Call(search, self, node)

    @property
    def least_code(self) -> Code:
        """Of its subgraph. The plain function is too slow for the kernel's large ones."""
        edges = self.search.plain.least_edges if self.parent and self.parent._plain else least_edges
        return tuple(edges(graph_of(self.code)))

    @property
    def title(self) -> str:
        """Its subgraph; of a long code, only the count of its edges."""
        size = len(self.code)
        return plural(size, "edge") if size > 4 else self.search.name(self.code) if size else ""

    @cached_property
    def _counts(self) -> Counts:
        return self._count()

    @property
    def holders(self) -> Mapping[Edge, Sequence[int]]:
        """The graphs that hold each extension, the least first."""
        return self._counts.holders

    @cached_property
    def extensions(self) -> list[Extension]:
        holders, sizes = self._counts
        return list(map(Extension, holders, map(len, holders.values()), sizes))

    def embeddings(self, edge: Edge, graphs: Sequence[int]) -> dict[int, list[list[int]]]:
        """An extension's embeddings in some graphs, in each graph's own numbering of vertices."""
        search, starts = self.search, self.search.db.starts
        if self._plain:
            found = np.array(self._plain[edge], np.int32).T
        else:
            found = search.kernel.embed((*self.code, edge), graphs)
        owners = search.graph.owners[found[0]]
        return {g: (found[:, owners == g].T - starts[g]).tolist() for g in graphs}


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
