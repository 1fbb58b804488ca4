"""Items and itemsets as chips, which flow like text."""

from collections.abc import Iterable
from typing import Any

import htpy as h

from .panels import State
from .picks import Pick, clickable


def chip(name: Any, count: int | None = None, style: str = "", pick: Pick | None = None) -> h.Node:
    """The styles are lit, done and dropped."""
    sign = State.DROPPED.sign if style == "dropped" and count is not None else ""
    return h.span(clickable(pick), class_=["tm-chip", style, {"phrase": " " in str(name)}])[
        str(name), count is not None and h.small[f" {count:,} {sign}".rstrip()]
    ]


def chips(some: Iterable[h.Node], total: int = 0) -> h.Node:
    """Some chips, and how many of a total are left out."""
    shown = list(some)
    more = total > len(shown) and h.span(".tm-more")[f"{total - len(shown):,} more"]
    return h.p(".tm-chips")[shown or (not more and h.span(".tm-more")["none"]), more]
