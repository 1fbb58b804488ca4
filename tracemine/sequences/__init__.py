"""Sequential patterns and strings."""

from .alignment import fill_and_trace

__all__ = ["fill_and_trace"]
