"""Process mining: discovery, conformance and performance.

In this package a *place* is always a place of a Petri net. A *case* is one run of the process, and
a *variant* is a sequence of activities that some cases follow.
"""

from .footprint import Difference, Footprint
from .net import Place, Silent
from .tree import ProcessTree

__all__ = ["Difference", "Footprint", "Place", "ProcessTree", "Silent"]
