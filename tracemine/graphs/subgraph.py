"""The networkx graphs in a result. Only results import this, as networkx is slow to load."""

import networkx as nx

from ..data.graphs import labelled
from .result import Drawn


class Subgraph(Drawn, nx.Graph):
    """A networkx graph that prints as a line of text, and is drawn in a notebook."""

    @property
    def summary(self) -> str:
        return str(labelled(self))

    def __str__(self) -> str:
        return self.summary
