"""How students write subgraphs and DFS codes."""

import re
from typing import Any

from tracemine.asking import Form, ListOf, Number, SetOf, Unreadable, Word
from tracemine.asking.forms import quote
from tracemine.data.graph_notation import Labelled, labelled
from tracemine.errors import InputError

from .codes import Code, Edge, least_code, spell_code, spell_edge
from .gspan.search import Search


class GraphForm(Form):
    """A subgraph on one line, read as the text of its least code: isomorphic answers are equal."""

    example = '"X-Y(=Z)-X", with a branch in brackets, or the ring "X@1-Y-Z-@1"'
    kinds: tuple[str, ...] = ("pattern",)

    def __init__(self, search: Search) -> None:
        self.search = search
        self.vertex, self.edge = Word(search.db.vertex_labels), Word(search.db.edge_labels)

    def read(self, answer: Any) -> str:
        try:
            graph = _graph(answer)
        except InputError as error:
            raise Unreadable(str(error).partition(". ")[0]) from None
        if not graph.edges or not graph.connected:
            raise Unreadable(f"{quote(answer)} is not a connected graph with an edge")
        labels = tuple(_one(self.vertex, label) for label in graph.labels)
        edges = tuple((u, v, _one(self.edge, label)) for u, v, label in graph.edges)
        return self.search.name(least_code(self.search.db.ranked(Labelled(labels, edges))))


class GraphsForm(SetOf):
    """Several subgraphs, perhaps inside one pair of brackets."""

    def __init__(self, search: Search) -> None:
        super().__init__(GraphForm(search), '"X-Y=Z, Y(-X)-Z", with a branch in brackets')

    def read(self, answer: Any) -> frozenset[Any]:
        inside = isinstance(answer, str) and re.fullmatch(r"\s*[{\[(](.*\S.*)[}\])]\s*", answer)
        return super().read(re.sub(r"[)}]\s*,\s*[({]", ",", inside[1]) if inside else answer)


class Vertex(Number):
    kinds = ("node",)


class PathForm(ListOf):
    """Vertex numbers in a list, or joined as the player writes them: 0–1–3."""

    def __init__(self) -> None:
        super().__init__(Vertex(), '"0, 2, 5" or "0-2-5"')

    def read(self, answer: Any) -> tuple[Any, ...]:
        return super().read(re.sub(r"[-–→>]+", " ", answer) if isinstance(answer, str) else answer)


class EdgeForm(GraphForm):
    """One edge of a DFS code."""

    kinds = ()

    def read(self, answer: Any) -> Any:
        parts = answer
        if isinstance(answer, str):
            text = re.sub(r"(?<![^\s,])[–−](?![^\s,])", "-", answer.strip(" ()[]"))
            parts = re.split(r"\s*,\s*" if "," in text else r"\s+", text)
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


def _graph(answer: Any) -> Labelled:
    """From text, networkx, or the pair (labels, edges) that code questions use."""
    match answer:
        case str():
            return Labelled.parse(answer)
        case [[*labels], [*edges]] if _simple(len(labels), edges):
            return Labelled(tuple(labels), tuple(map(tuple, edges)))
    if hasattr(answer, "is_directed"):
        return labelled(answer, "the graph")
    raise Unreadable(f"{quote(answer)} is not a graph written as text")


def _simple(size: int, edges: list[Any]) -> bool:
    """Whether these are (u, v, label), each between its own two of the vertices."""
    if not all(isinstance(edge, list | tuple) and len(edge) == 3 for edge in edges):
        return False
    if not all(type(v) is int and 0 <= v < size for edge in edges for v in edge[:2]):
        return False
    return len({frozenset((u, v)) for u, v, _ in edges if u != v}) == len(edges)


def _one(labels: Word, text: Any) -> Any:
    found = labels.read(text)
    if len(found) != 1:
        raise Unreadable(f"{quote(text)} is not a label in the data")
    return found[0]
