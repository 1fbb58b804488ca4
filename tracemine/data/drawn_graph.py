"""The networkx graphs that we hand out. Import this late, as networkx is slow to load."""

import networkx as nx

from .graph_notation import Drawn, labelled


class DrawnGraph(Drawn, nx.Graph):
    """A networkx graph that prints as a line of text, and is drawn in a notebook."""

    @property
    def summary(self) -> str:
        return str(labelled(self))

    def __str__(self) -> str:
        return self.summary
