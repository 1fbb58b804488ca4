"""A database of labelled, undirected graphs."""

import re
from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from tracemine.errors import InputError
from tracemine.tracing import Lazy, Shown, Table
from tracemine.vocabulary import Vocabulary
from tracemine.words import plural

from .arrays import Array, frozen, offsets
from .graph_notation import Label, Labelled, labelled
from .items import commonest, encode
from .rows import RowKind

if TYPE_CHECKING:
    import networkx as nx

GRAPHS = RowKind("graph", "['C-C=O', 'C-N']", "read_graphs")


class Graphs(Shown, Sequence["nx.Graph"]):
    """Graphs with a `label` on nodes and edges: from networkx, or each as a line of text.

    >>> db = Graphs(["S-C-C(=O)-N", "C@1-C-C-@1"])
    >>> db.summary, db[0].nodes[0]
    ('2 graphs, 8 vertices, 7 edges', {'label': 'S'})
    """

    ids: Sequence[Hashable]  # 1, 2, 3, ... unless the data names its graphs
    plain: tuple[Labelled, ...]
    vertex_labels: Vocabulary  # in natural order; a label's rank is its place here
    edge_labels: Vocabulary
    starts: Array  # vertices are numbered through the database; graph g's start at starts[g]
    vertex_ranks: Array
    edge_ranks: Array

    def __new__(cls, graphs: Any = ()) -> Self:
        if isinstance(graphs, cls):
            return graphs
        if hasattr(graphs, "is_directed"):
            raise InputError("Expected a list of graphs: a count is a number of graphs.")
        ids, rows = GRAPHS.named(graphs)
        db = object.__new__(cls)
        db.ids = tuple(ids)
        db.plain = tuple(labelled(g, f"Graph {name}") for name, g in zip(ids, rows, strict=True))
        db.starts = frozen(offsets(np.array([len(g.labels) for g in db.plain], np.intp)))
        db.vertex_labels, vertex_ranks = encode(label for g in db.plain for label in g.labels)
        db.edge_labels, edge_ranks = encode(edge[2] for g in db.plain for edge in g.edges)
        db.vertex_ranks, db.edge_ranks = frozen(vertex_ranks), frozen(edge_ranks)
        return db

    @classmethod
    def from_text(cls, text: str, like: Any = None) -> Self:
        """A graph a line, such as S-C-C(=O)-N, perhaps after its number."""
        lines = (re.sub(r'^\w+(:\s*|\s+)(?=[\w"])', "", line.strip()) for line in text.split("\n"))
        return cls(filter(None, lines))

    def to_text(self) -> str:
        return "".join(f"{graph}\n" for graph in self.plain)

    def __len__(self) -> int:
        return len(self.plain)

    def __getitem__(self, index: Any) -> Any:
        return Lazy(len(self), lambda g: to_networkx(self.plain[g]))[index]

    def rank(self, label: Label, edge: bool = False) -> int:
        """A label's place in the order of labels; a KeyError if the data does not have it."""
        labels = self.edge_labels if edge else self.vertex_labels
        return labels.code[labels.find(label)]

    def ranked(self, graph: Labelled) -> Labelled:
        """A graph with ranks in place of its labels."""
        edges = tuple((u, v, self.rank(label, edge=True)) for u, v, label in graph.edges)
        return Labelled(tuple(map(self.rank, graph.labels)), edges)

    @property
    def summary(self) -> str:
        vertices = plural(len(self.vertex_ranks), "vertex", "vertices")
        size = f"{plural(len(self), 'graph')}, {vertices}, {plural(len(self.edge_ranks), 'edge')}"
        if len(self) <= 20 or not self.vertex_labels:
            return size
        counts = np.bincount(self.vertex_ranks)
        top = commonest(self.vertex_labels, counts)
        return f"{size}: commonest vertex labels are {top}"

    @property
    def preview(self) -> Table:
        def row(g: int) -> tuple[Hashable, str]:
            text = str(self.plain[g])
            return self.ids[g], text if len(text) <= 80 else text[:79] + "…"

        return Table(["id", "graph"], Lazy(len(self), row))


def to_networkx(graph: Labelled) -> "nx.Graph":
    from .drawn_graph import DrawnGraph

    drawn = DrawnGraph()
    drawn.add_nodes_from((v, {"label": label}) for v, label in enumerate(graph.labels))
    drawn.add_edges_from((u, v, {"label": label}) for u, v, label in graph.edges)
    return drawn
