"""How students write subgraphs and DFS codes."""

import re
from typing import Any

from ..asking import Form, ListOf, Unreadable, Word
from ..asking.forms import quote
from ..data.graph_notation import Labelled
from ..errors import InputError
from .codes import Code, Edge, least_code, spell_code, spell_edge
from .search import Search


class GraphForm(Form):
    """A subgraph on one line, read as the text of its least code: isomorphic answers are equal."""

    example = '"X-Y(=Z)-X", with a branch in brackets, or the ring "X@1-Y-Z-@1"'

    def __init__(self, search: Search) -> None:
        self.search = search
        self.vertex, self.edge = Word(search.db.vertex_labels), Word(search.db.edge_labels)

    def read(self, answer: Any) -> str:
        if not isinstance(answer, str):
            raise Unreadable(f"{quote(answer)} is not a graph written as text")
        try:
            graph = Labelled.parse(answer)
        except InputError as error:
            raise Unreadable(str(error).rpartition(". Write")[0]) from None
        if not graph.edges or not graph.connected:
            raise Unreadable(f"{quote(answer)} is not a connected graph with an edge")
        labels = tuple(_one(self.vertex, label) for label in graph.labels)
        edges = tuple((u, v, _one(self.edge, label)) for u, v, label in graph.edges)
        return self.search.name(least_code(self.search.db.ranked(Labelled(labels, edges))))


class EdgeForm(GraphForm):
    """One edge of a DFS code."""

    def read(self, answer: Any) -> Any:
        parts = re.split(r"\s*,\s*", answer.strip(" ()[]")) if isinstance(answer, str) else answer
        if not isinstance(parts, list | tuple) or len(parts) != 5:
            raise Unreadable(f"{quote(answer)} does not have the five parts of an edge")
        i, j, a, x, b = (str(part).strip("'\"") for part in parts)
        if not (i.isdecimal() and j.isdecimal()):
            raise Unreadable(f"{quote(answer)} does not start with two vertex numbers")
        return int(i), int(j), _one(self.vertex, a), _one(self.edge, x), _one(self.vertex, b)

    def write(self, value: Edge) -> str:
        return spell_edge(value)


class CodeForm(ListOf):
    def __init__(self, search: Search) -> None:
        super().__init__(EdgeForm(search), '"(0, 1, X, -, Y) (1, 2, Y, =, Z)"')

    def write(self, value: Code) -> str:
        return spell_code(value)


def _one(labels: Word, text: Any) -> Any:
    found = labels.read(text)
    if len(found) != 1:
        raise Unreadable(f"{quote(text)} is not a label in the data")
    return found[0]
