"""Frequent episodes in one long sequence of events."""

from .search import level_wise

__all__ = ["level_wise"]
