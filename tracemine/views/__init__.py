"""Panels, tables, SVG and layout, from which each algorithm builds its pictures.

An algorithm's `view.py` registers its views with `@view.register`, and `frame` finds it.
"""

from .drawing import Box, arrow, curve, drawing, node, text
from .layout import tree_layout
from .paging import window
from .panels import Panel, Row, State, badge, legend, paged, show, table, view

__all__ = [
    "Box",
    "Panel",
    "Row",
    "State",
    "arrow",
    "badge",
    "curve",
    "drawing",
    "legend",
    "node",
    "paged",
    "show",
    "table",
    "text",
    "tree_layout",
    "view",
    "window",
]
