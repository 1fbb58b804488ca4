"""The result of gSpan."""

from collections.abc import Hashable
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from tracemine.data.graphs import to_networkx
from tracemine.errors import InputError
from tracemine.mining.patterns import Patterns

from .codes import Code, graph_of, least_code, one_edge_fewer
from .gspan.search import Search

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd


class Subgraphs(Patterns["nx.Graph"]):
    """Frequent subgraphs with their counts. Look one up by any graph or text isomorphic to it."""

    noun, column = "frequent subgraph", "graph"

    def __init__(self, search: Search) -> None:
        self.search, self.db, self.limits = search, search.db, search.limits
        self.codes = [node.code for node in search.found]
        self.counts = np.array([node.support for node in search.found], np.int64)
        self.total: int = len(self.db)
        self._parts: dict[int, tuple[int, ...]] = {}

    @classmethod
    def given(cls, subgraphs: Any) -> "Subgraphs":
        if not isinstance(subgraphs, cls):
            raise InputError("Mine the subgraphs first, as in gspan(graphs, min_count=2).")
        return subgraphs

    @cached_property
    def places(self) -> dict[Code, int]:
        return {code: index for index, code in enumerate(self.codes)}

    def pattern(self, index: int) -> "nx.Graph":
        return to_networkx(self.search.pattern(self.codes[index]))

    def name(self, index: int) -> str:
        return self.search.name(self.codes[index])

    def index(self, pattern: Any) -> int:
        code = self.search.code(pattern)
        if code not in self.places:
            raise KeyError(f"{self.search.name(code)} is not among the {self.noun}s.")
        return self.places[code]

    def __getitem__(self, pattern: Any) -> int:
        return int(self.counts[self.index(pattern)])

    def parts(self, index: int) -> tuple[int, ...]:
        """The places of a subgraph's connected subgraphs with one edge fewer."""
        if index not in self._parts:
            codes = map(least_code, one_edge_fewer(graph_of(self.codes[index])))
            self._parts[index] = tuple(sorted({self.places[code] for code in codes}))
        return self._parts[index]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Subgraphs):
            return NotImplemented
        mine, theirs = (
            [(x.search.decode(n.code), n.support) for n in x.search.found] for x in (self, other)
        )
        return mine == theirs

    def code(self, pattern: Any) -> Code:
        """The least DFS code of any graph that has the data's labels."""
        return self.search.decode(self.search.code(pattern))

    def holding(self, pattern: Any) -> list[Hashable]:
        """The ids of the graphs that hold a subgraph, frequent or not."""
        return list(self.embeddings(pattern))

    def embeddings(self, pattern: Any) -> dict[Hashable, int]:
        """How many embeddings a subgraph has in each graph that holds it."""
        search = self.search
        owners = search.graph.owners[search.kernel.embed(search.code(pattern))[0]]
        return {self.db.ids[g]: n for g, n in enumerate(np.bincount(owners).tolist()) if n}

    def to_frame(self) -> "pd.DataFrame":
        """A row per subgraph: the graph, its support and count, and its number of edges."""
        return super().to_frame().assign(edges=np.array(list(map(len, self.codes)), np.int64))

    def nearest_miss(self) -> tuple[str, int] | None:
        holders = self.search.kernel.extend((), None).counts().holders
        best = max(holders, key=lambda edge: len(holders[edge]), default=None)
        return (self.search.name((best,)), len(holders[best])) if best else None
