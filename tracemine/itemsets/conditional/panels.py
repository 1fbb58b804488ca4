"""Panels that every depth-first miner's view uses: where the recursion stands, and its finds."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any

import htpy as h

from tracemine.data.items import Item
from tracemine.views.panels import Panel, State
from tracemine.words import braces, plural

from .calls import Call
from .itemset_trie import Mark

CHIPS = 20


@dataclass(frozen=True)
class Scene:
    """A moment in the innermost call."""

    call: Call
    filling: int | None = None  # the row or list now being added to its database
    returned: Mark | None = None  # what had been found when it handed back its results

    def reached(self, call: Call) -> Mark:
        """How far the finds go that a call knows of: not those of a call it is waiting for."""
        child = self.child(call)
        if self.returned and child in (None, self.call):
            return self.returned
        if child or self.filling is not None:
            return (child or call).start, (child or call).found_before
        return call.start + len(call.items), call.found_before + call.found_here

    def child(self, call: Call) -> Call | None:
        return None if call is self.call else self.call.stack[call.depth + 1]

    def counted(self, call: Call) -> bool:
        return call is not self.call or self.filling is None

    def styles(self, call: Call) -> dict[Item, str]:
        """How a call's frequent items stand: "done", "lit" on its turn, or "" before that."""
        child = self.child(call)
        turn = child.turn if child else 0 if self.returned and call.turns else len(call.live)
        live = call.run.named([call.items[i] for i in call.live])
        styles = dict.fromkeys(call.frequent, "") | dict.fromkeys(live[turn + 1 :], "done")
        if child:
            styles[child.name] = "lit done" if self.returned and child is self.call else "lit"
        return styles


def chip(name: Any, count: int | None = None, style: str = "") -> h.Node:
    sign = State.DROPPED.sign if style == "dropped" and count is not None else ""
    return h.span(class_=["tm-chip", style, {"phrase": " " in str(name)}])[
        str(name), count is not None and h.small[f" {count:,} {sign}".rstrip()]
    ]


def chips(some: Iterable[h.Node], total: int = 0) -> h.Node:
    """Chips that flow like text, and how many are left out."""
    shown = list(some)
    more = total > len(shown) and h.span(".tm-more")[f"{total - len(shown):,} more"]
    return h.p(".tm-chips")[shown or (not more and h.span(".tm-more")["none"]), more]


def finds(scene: Scene, call: Call, own: bool = True) -> h.Node:
    """What has been handed back to a call so far, the news lit, and perhaps its own items too."""
    end, total = scene.reached(call)
    start, total = call.start, total - call.found_before
    if not own:
        start, total = start + len(call.items), total - call.found_here
    most = CHIPS if call.run.plain else CHIPS // 5
    news = scene.call.start if scene.returned and scene.call.parent is call else end
    every = [
        chip(braces(itemset, most=5), count, "lit" * (entry >= news))
        for entry in range(start, end)[-most:]
        for itemset, count in islice(call.finds([entry]), most)
    ]
    return chips(every[-most:], total)


def found_panel(scene: Scene) -> Panel:
    root = scene.call.stack[0]
    return Panel(f"Result so far: {plural(scene.reached(root)[1], 'itemset')}", finds(scene, root))
