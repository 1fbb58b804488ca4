"""A partial-order episode: a directed acyclic graph of event types."""

import re
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import chain, pairwise, product
from typing import Any

from tracemine.data.items import Item
from tracemine.errors import InputError
from tracemine.tracing import Shown
from tracemine.words import ordered


@dataclass(frozen=True, repr=False)
class PartialOrder(Shown):
    """Nodes that are event types, and edges that say which comes strictly before which."""

    labels: tuple[Item, ...]  # in an order in which every edge runs forward
    edges: tuple[tuple[int, int], ...]

    @classmethod
    def of(cls, order: Any) -> "PartialOrder":
        """From a text such as "A, B -> C", (before, after) pairs, or a networkx DiGraph.

        >>> PartialOrder.of("A, B -> C") == PartialOrder.of([("A", "C"), ("B", "C")])
        True
        """
        if isinstance(order, cls):
            return order
        labels, edges = _graph(order)
        before = {node: [a for a, b in edges if b == node] for node in labels}
        try:
            nodes = list(TopologicalSorter(before).static_order())
        except CycleError:
            raise InputError(
                "These edges form a cycle, so no event can come first. To use an event type twice, "
                'write a text such as "a -> b -> a".'
            ) from None
        if not nodes:
            raise InputError('An episode needs at least one event, as in "A, B -> C".')
        places = sorted({(nodes.index(a), nodes.index(b)) for a, b in edges})
        return cls(tuple(labels[node] for node in nodes), tuple(places))

    def before(self, node: int) -> list[int]:
        return [a for a, b in self.edges if b == node]

    def turns(self, done: tuple[int, ...] = ()) -> Iterator[tuple[int, ...]]:
        """Orders in which to match the nodes: enough to let any two of a type take either turn."""
        nodes = range(len(self.labels))
        ready = [n for n in nodes if n not in done and set(self.before(n)) <= set(done)]
        if not ready:
            yield done
        left = [self.labels[n] for n in nodes if n not in done]
        alone = [n for n in ready if left.count(self.labels[n]) == 1]
        roles = {(self.labels[n], *map(tuple, self._neighbours(n))): n for n in reversed(ready)}
        for node in alone[:1] or roles.values():  # nodes with the same role can swap places
            yield from self.turns((*done, node))

    def _neighbours(self, node: int) -> tuple[list[int], list[int]]:
        return self.before(node), [b for a, b in self.edges if a == node]

    @property
    def stages(self) -> list[list[int]]:
        """The nodes, by the length of the longest path that leads to them."""
        depth: list[int] = []
        for node in range(len(self.labels)):
            depth.append(max((depth[a] + 1 for a in self.before(node)), default=0))
        return [[n for n, d in enumerate(depth) if d == k] for k in range(max(depth) + 1)]

    @property
    def summary(self) -> str:
        stages = self.stages
        if set(self.edges) == {edge for a, b in pairwise(stages) for edge in product(a, b)}:
            return " → ".join(", ".join(str(self.labels[n]) for n in stage) for stage in stages)
        edges = [f"{self.labels[a]} → {self.labels[b]}" for a, b in self.edges]
        linked = set(chain.from_iterable(self.edges))
        alone = [str(label) for node, label in enumerate(self.labels) if node not in linked]
        return "; ".join(edges + alone)


def _graph(order: Any) -> tuple[dict[Hashable, Item], list[tuple[Any, Any]]]:
    if isinstance(order, str):
        parts = re.split(r"->|→", order)
        names = [re.split(r"\s*,\s*", part.strip()) for part in parts]
        if not all(map(all, names)):
            raise InputError(f'Cannot read the episode {order!r}. Write it like "A, B -> C".')
        stages = [[(k, j) for j in range(len(stage))] for k, stage in enumerate(names)]
        edges = [edge for a, b in pairwise(stages) for edge in product(a, b)]
        return {(k, j): names[k][j] for k, j in chain.from_iterable(stages)}, edges
    if hasattr(order, "is_directed") and order.is_directed():
        return {n: data.get("label", n) for n, data in order.nodes(data=True)}, list(order.edges())
    pairs = list(order) if isinstance(order, Iterable) else [order]
    if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
        raise InputError(
            'Give the episode as a text such as "A, B -> C", as (before, after) pairs, or as a '
            "networkx DiGraph."
        )
    pairs = ordered(map(tuple, pairs))
    return {node: node for node in chain.from_iterable(pairs)}, pairs
