"""`extend` in arrays: every embedding of a code, extended by every edge at once.

Embeddings are the columns of an array, whose row i has the vertices that vertex i lies on.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from tracemine.data.arrays import Array, batches, offsets, pack, ranges
from tracemine.data.graphs import Graphs
from tracemine.errors import TooManyPatterns
from tracemine.graphs.codes import Code, Edge, graph_of, rightmost_path

MAX_EMBEDDINGS = 20_000_000
BATCH = 1 << 14  # embeddings extended together, to stay in cache


class Adjacency:
    """The database as one big graph, with each edge stored once in each direction."""

    def __init__(self, db: Graphs, max_embeddings: int = MAX_EMBEDDINGS) -> None:
        self.db, self.max_embeddings = db, max_embeddings
        ends = np.array([edge[:2] for g in db.plain for edge in g.edges], np.intp).reshape(-1, 2)
        ends += np.repeat(db.starts[:-1], [len(g.edges) for g in db.plain])[:, None]
        order = ends.ravel().argsort(kind="stable")
        self.heads = ends[:, ::-1].ravel()[order].astype(np.int32)
        self.degrees = np.bincount(ends.ravel(), minlength=db.starts[-1])
        self.starts = offsets(self.degrees)
        self.owners = np.repeat(np.arange(len(db)), np.diff(db.starts))
        # An edge's kind is its label and the label of the vertex that it leads to.
        pairs = pack(db.edge_ranks[order // 2], db.vertex_ranks[self.heads])
        kinds, self.kinds = np.unique(pairs, return_inverse=True)
        self.kind_labels: list[tuple[int, int]] = [divmod(kind, 1 << 32) for kind in kinds.tolist()]

    def vertices(self, graphs: Iterable[int] | None = None) -> Array:
        """What the empty code grows from: each vertex of these graphs, as an embedding."""
        chosen = np.arange(len(self.db)) if graphs is None else np.fromiter(graphs, np.intp)
        sizes = self.db.starts[chosen + 1] - self.db.starts[chosen]
        return ranges(self.db.starts[chosen], sizes).astype(np.int32)[None]

    def embed(self, code: Code, graphs: Iterable[int] | None = None) -> Array:
        """The embeddings of a code: in column e, row i has the image of vertex i."""
        embeddings = self.vertices(graphs)
        for size, edge in enumerate(code):
            embeddings = BulkExtensions(self, code[:size], embeddings)[edge]
        return embeddings


class BulkExtensions:
    """The rightmost extensions of a code that occur in the data, in the order of DFS codes."""

    def __init__(self, graph: Adjacency, code: Code, embeddings: Any) -> None:
        if isinstance(embeddings, list):  # the plain code has handed over
            embeddings = np.array(embeddings, np.int32).reshape(len(embeddings), -1).T
        self.graph, self.code, self.parents = graph, code, embeddings
        self.path = rightmost_path(code)
        degrees = graph.degrees.take(embeddings[self.path].T)
        if degrees.sum(dtype=np.int64) > graph.max_embeddings:
            raise TooManyPatterns(
                f"A subgraph of {len(code)} edges can be extended in more than "
                f"{graph.max_embeddings:,} places, as happens around a vertex with many like "
                "neighbours. Keep to small subgraphs with max_size=, use more distinct labels, "
                "or allow more with max_embeddings=."
            )
        small = len(degrees) <= BATCH
        parts = [slice(0, None)] if small else batches(np.ones(len(degrees), np.intp), BATCH)
        found = [self._extend(part, degrees[part]) for part in parts]
        keys, columns, heads = found[0] if small else map(np.concatenate, zip(*found, strict=True))

        # Group by extension. Within a group the columns, and so the graphs, stay in order.
        order = keys.astype(np.min_scalar_type(keys.max(initial=0))).argsort(kind="stable")
        keys, self.columns, self.heads = keys.take(order), columns.take(order), heads.take(order)
        owners = graph.owners.take(embeddings[0]).take(self.columns)
        fresh = np.ones(len(keys), bool)  # where a new extension starts; then, or a new graph
        fresh[1:] = keys[1:] != keys[:-1]
        starts = fresh.nonzero()[0]
        fresh[1:] |= owners[1:] != owners[:-1]
        edges, cuts = self._edges(keys[starts].tolist()), [*starts.tolist(), len(keys)]
        self.spans = dict(zip(edges, map(slice, cuts, cuts[1:]), strict=True))

        # The graphs that hold each extension.
        graphs = owners[fresh]
        cuts = [0, *np.add.reduceat(fresh, starts, dtype=np.intp).cumsum().tolist()]
        each = map(graphs.__getitem__, map(slice, cuts, cuts[1:]))
        self.holders: dict[Edge, Any] = dict(zip(edges, each, strict=True))

    def _extend(self, part: slice, degrees: Array) -> tuple[Array, Array, Array]:
        """For each edge that extends one of these embeddings: its key, the embedding, its end."""
        graph, path, depth = self.graph, self.path, len(self.path)
        embeddings = self.parents[:, part]
        tails = embeddings[path].T.ravel()
        edges = ranges(graph.starts.take(tails), degrees.ravel())
        columns, level = np.divmod(
            np.arange(len(tails), dtype=np.int32).repeat(degrees.ravel()), depth
        )
        heads = graph.heads.take(edges)
        # hits[i, e] says whether edge e leads back to vertex i of its own embedding.
        hits = embeddings.repeat(degrees.sum(axis=1), axis=1) == heads
        wanted = ~hits.any(axis=0)  # a forward edge must reach a vertex outside the embedding

        # An edge's key is its slot, then its kind. Slots sort as codes do: backward edges to the
        # top of the path first, then forward edges from the bottom. A first edge's is its label.
        slots = 2 * depth - 1 - level if self.code else graph.db.vertex_ranks[tails[columns]]
        i, j = self.code[-1][:2] if self.code else (0, 1)
        first = path.index(j) + 1 if i > j else 0  # backward edges come in order
        if first < depth - 2:
            rings = (hits[path[first:-2]].any(axis=0) & (level == depth - 1)).nonzero()[0]
            slots[rings] = hits[:, rings][path].argmax(axis=0)
            wanted[rings] = True
        kept = wanted.nonzero()[0]
        keys = slots.take(kept) * np.int64(len(graph.kind_labels)) + graph.kinds.take(edges[kept])
        return keys, columns.take(kept) + part.start, heads.take(kept)

    def _edges(self, keys: Sequence[int]) -> list[Edge]:
        labels, path, kinds = graph_of(self.code).labels, self.path, self.graph.kind_labels
        edges: list[Edge] = []
        for key in keys:
            slot, kind = divmod(key, len(kinds))
            if not self.code:
                edges.append((0, 1, slot, *kinds[kind]))
            elif slot < len(path):
                edges.append((path[-1], path[slot], labels[-1], *kinds[kind]))
            else:
                i = path[2 * len(path) - 1 - slot]
                edges.append((i, len(labels), labels[i], *kinds[kind]))
        return edges

    def __getitem__(self, edge: Edge) -> Array:
        """The embeddings of the code with one more edge."""
        span = self.spans.get(edge, slice(0))
        parents = self.parents.take(self.columns[span], axis=1)
        return np.concatenate([parents, self.heads[None, span]]) if edge[0] < edge[1] else parents
