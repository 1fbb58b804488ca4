"""Panels that every depth-first miner's view uses: where the recursion stands, and its finds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import htpy as h

from ..data.items import Item
from ..itemsets.calls import Call
from ..itemsets.found import Mark
from ..words import braces, plural
from .panels import Panel, State

CHIPS = 16


@dataclass(frozen=True)
class Scene:
    """A moment in the innermost call."""

    call: Call
    filling: int | None = None  # the row or list now being added to its database
    returned: Mark | None = None  # what had been found when it handed back its results

    @property
    def mark(self) -> Mark:
        call = self.call
        if self.filling is not None:
            return call.start, call.found_before
        return self.returned or (call.start + len(call.items), call.found_before + call.found_here)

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
    return h.span(class_=["tm-chip", style])[
        str(name), count is not None and h.small[f" {count:,} {sign}".rstrip()]
    ]


def chips(some: Iterable[h.Node], total: int = 0) -> h.Node:
    """Chips that flow like text, and how many are left out."""
    shown = list(some)
    more = total > len(shown) and h.span(".tm-more")[f"{total - len(shown):,} more"]
    return h.p(".tm-chips")[shown or (not more and h.span(".tm-more")["none"]), more]


def finds(scene: Scene, call: Call, entries: Sequence[int], total: int) -> h.Node:
    """Some finds as a call knows them, without its prefix; the innermost call's are lit."""
    run, found = call.run, call.run.found
    news = scene.call.start if scene.call.parent and scene.filling is None else len(found.items)
    return chips(
        (
            chip(
                braces(run.named(found.itemset(entry, call.start)), most=5),
                found.counts[entry],
                "lit" if entry >= news else "",
            )
            for entry in entries
        ),
        total,
    )


def found_panel(scene: Scene) -> Panel:
    end, total = scene.mark
    root = scene.call.stack[0]
    latest = range(end)[-(CHIPS if root.run.plain else CHIPS // 4) :]
    return Panel(f"Found so far: {plural(total, 'itemset')}", finds(scene, root, latest, total))
