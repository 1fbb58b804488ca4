"""Process mining: discovery, conformance and performance."""

from .footprint import Difference, Footprint
from .net import Place

__all__ = ["Difference", "Footprint", "Place"]
