"""A labelled graph as plain data, and on one line of text, much as chemists write molecules.

`S-C-C(=O)-N` is a chain with a branch. `C@1-C-C-@1` is a ring: `@1` marks a vertex, and a later
edge to `@1` goes back to it. Edge labels other than - = # are written `-[label]-`, a dot starts
another component, and a label that is not one word goes in double quotes.
"""

import json
import re
from collections.abc import Hashable
from typing import Any, NamedTuple

from tracemine.errors import InputError
from tracemine.tracing import Shown

from .items import is_missing

Label = Any  # hashable
BONDS = ("-", "=", "#")
INTEGER = re.compile(r"0|[1-9][0-9]{0,17}")
WORD = r'\w+|"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*"'
TOKEN = re.compile(rf"-\[\s*(?P<edge>{WORD})\s*\]-|(?P<vertex>{WORD})|(?P<mark>@\d+)|\S")


class Labelled(NamedTuple):
    """Vertex v has labels[v]; an edge is (u, v, label)."""

    labels: tuple[Label, ...]
    edges: tuple[tuple[int, int, Label], ...]

    def neighbours(self) -> list[dict[int, Label]]:
        """For each vertex, the label of the edge to each of its neighbours."""
        near: list[dict[int, Label]] = [{} for _ in self.labels]
        for u, v, label in self.edges:
            near[u][v] = near[v][u] = label
        return near

    def depth_first(self) -> dict[int, int | None]:
        """Each vertex's parent in a depth-first forest, in the order of their discovery."""
        near = self.neighbours()
        parents: dict[int, int | None] = {}
        # Start at the end of a chain, where there is one, for text with few brackets.
        leaves = [v for v in (0, *reversed(range(len(near)))) if near and len(near[v]) == 1]
        roots = [*leaves[:1], *range(len(near))]
        stack: list[tuple[int, int | None]] = [(v, None) for v in reversed(roots)]
        while stack:
            v, parent = stack.pop()
            if v not in parents:
                parents[v] = parent
                stack += [(w, v) for w in sorted(near[v], reverse=True)]
        return parents

    @property
    def connected(self) -> bool:
        return list(self.depth_first().values()).count(None) == 1

    def __str__(self) -> str:
        near, parents = self.neighbours(), self.depth_first()
        turn = {v: n for n, v in enumerate(parents)}
        rings = {v: [w for w in near[v] if turn[w] < turn[v] and w != parents[v]] for v in turn}
        marked = sorted({w for ends in rings.values() for w in ends}, key=turn.__getitem__)
        marks = {v: f"@{n}" for n, v in enumerate(marked, 1)}
        texts: dict[int, str] = {}
        for v in reversed(parents):  # children before their parents
            arms = [_bond(near[v][w]) + marks[w] for w in rings[v]]
            arms += [_bond(near[v][w]) + texts.pop(w) for w in sorted(near[v]) if parents[w] == v]
            branches = "".join(f"({arm})" for arm in arms[:-1]) + "".join(arms[-1:])
            texts[v] = _word(self.labels[v]) + marks.get(v, "") + branches
        return ".".join(reversed(texts.values())) or "."

    @classmethod
    def parse(cls, text: str) -> "Labelled":
        """The graph that a line of text spells.

        >>> ring = Labelled.parse("C@1-C=N-@1")
        >>> ring.labels, ring.edges, str(ring)
        (('C', 'C', 'N'), ((0, 1, '-'), (1, 2, '='), (2, 0, '-')), 'C@1-C=N-@1')
        """
        labels: list[Label] = []
        edges: dict[frozenset[int], tuple[int, int, Label]] = {}
        marks: dict[str, int] = {}
        branches: list[int] = []
        at = bond = None  # the vertex we stand at, and the edge that waits for its other end
        for token in TOKEN.finditer(re.sub(r'(".*?")|[–−]', lambda m: m[1] or "-", text)):
            word, resting = token[0], at is not None and bond is None
            if token["vertex"] and not resting:
                labels.append(_label(word))
                to = len(labels) - 1
            elif word in marks and bond is not None:
                to = marks[word]
            elif at is not None and resting and word not in marks and token["mark"]:
                marks[word] = to = at
            elif resting and (token["edge"] or word in BONDS):
                bond = _label(token["edge"]) if token["edge"] else word
                continue
            elif at is not None and resting and word == "(":
                branches.append(to := at)
            elif resting and word == ")" and branches:
                to = branches.pop()
            elif word == "." and bond is None and not branches:
                at = None
                continue
            else:
                raise _fault(text, f"{word!r} is out of place, at character {token.start() + 1}")
            if at is not None and bond is not None:
                if at == to or frozenset((at, to)) in edges:
                    raise _fault(text, f"the edge to {word} is a self-loop or a second edge")
                edges[frozenset((at, to))] = (at, to, bond)
            at, bond = to, None
        if bond is not None or branches:
            raise _fault(text, "it ends in the middle of an edge or a branch")
        return cls(tuple(labels), tuple(edges.values()))


def _fault(text: str, reason: str) -> InputError:
    return InputError(
        f"{text[:60]!r} is not a graph: {reason}. Write a chain as S-C-C(=O)-N, and a ring as "
        "C@1-C-C-@1."
    )


def _label(word: str) -> Hashable:
    return json.loads(word) if word.startswith('"') or INTEGER.fullmatch(word) else word


def _word(label: Label) -> str:
    text = str(label)
    bare = re.fullmatch(r"\w+", text) and _label(text) == label
    return text if bare else json.dumps(text, ensure_ascii=False)


def _bond(label: Label) -> str:
    return label if label in BONDS else f"-[{_word(label)}]-"


class Drawn(Shown):
    """A single graph that a notebook draws."""


def labelled(graph: Any, name: str = "The pattern") -> Labelled:
    """A networkx graph or a line of text as plain data. If no edge has a label, each gets "-"."""
    if isinstance(graph, Labelled):
        return graph
    if isinstance(graph, str):
        return Labelled.parse(graph)
    if not hasattr(graph, "is_directed"):
        raise InputError(f"{name} is not a networkx graph, or text such as 'C-C=O': {graph!r:.60}.")
    if graph.is_directed():
        raise InputError(f"{name} is directed. To ignore directions, use graph.to_undirected().")
    if graph.is_multigraph():
        raise InputError(f"{name} is a multigraph. To merge parallel edges, use nx.Graph(graph).")
    nodes, edges = dict(graph.nodes(data="label")), list(graph.edges(data="label"))
    if all(label is None for _, _, label in edges):
        edges = [(u, v, "-") for u, v, _ in edges]
    for node, label in nodes.items():
        if _unusable(label):
            raise InputError(
                f"{name} has no usable label on node {node!r}. Give each node a string or a "
                "number, as in nx.set_node_attributes(graph, 'C', 'label')."
            )
    for u, v, label in edges:
        if u == v:
            raise InputError(
                f"{name} has a self-loop at node {u!r}. To drop them, use "
                "graph.remove_edges_from(list(nx.selfloop_edges(graph)))."
            )
        if _unusable(label):
            raise InputError(f"{name} has no usable label on edge {(u, v)}. Label all or none.")
    place = {node: n for n, node in enumerate(nodes)}
    return Labelled(tuple(nodes.values()), tuple((place[u], place[v], x) for u, v, x in edges))


def _unusable(label: Label) -> bool:
    return not isinstance(label, Hashable) or is_missing(label)
