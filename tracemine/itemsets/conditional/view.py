"""What the views of the depth-first miners share: where the recursion stands, and its finds."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any

import htpy as h

from tracemine.data.items import Item
from tracemine.views.itemsets import database_panel
from tracemine.views.panels import Panel, State, view
from tracemine.words import braces, listing, plural

from . import steps
from .calls import Call, Layout
from .itemset_trie import Progress

CHIPS = 20
CARDS = 4
FEW = 12  # with more items than this, a card leaves out the infrequent ones
PAGE = 7  # so that the ten transactions of the tid-list example are all on show


@dataclass(frozen=True)
class Scene:
    """A moment in the innermost call."""

    call: Call
    filling: int | None = None  # the row or list now being added to its database
    returned: Progress | None = None  # what had been found when it handed back its results

    def known_to(self, call: Call) -> Progress:
        """The finds that a call knows of: not those of a call that it is waiting for."""
        child = self.child(call)
        if self.returned and child in (None, self.call):
            return self.returned
        if child or self.filling is not None:
            return Progress((child or call).start, (child or call).found_before)
        return Progress(call.start + len(call.frequent), call.found_before + call.found_here)

    def child(self, call: Call) -> Call | None:
        return None if call is self.call else self.call.stack[call.depth + 1]

    def counted(self, call: Call) -> bool:
        return call is not self.call or self.filling is None

    def styles(self, call: Call) -> dict[Item, str]:
        """How a call's frequent items stand: "done", "lit" on its turn, or "" before that."""
        child, over = self.child(call), self.returned and call.recurses
        turn = child.turn if child else 0 if over else len(call.branches)
        styles = dict.fromkeys(call.frequent, "") | dict.fromkeys(call.branches[turn + 1 :], "done")
        if child:
            styles[child.item] = "lit done" if self.returned and child is self.call else "lit"
        return styles


BOARDS: dict[Layout, Callable[[Scene], list[Panel]]] = {}  # each miner's view adds its own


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
    end, total = scene.known_to(call)
    start, total = call.start, total - call.found_before
    if not own:
        start, total = start + len(call.frequent), total - call.found_here
    most = CHIPS if call.run.as_lectured else CHIPS // 5
    news = scene.call.start if scene.returned and scene.call.parent is call else end
    every = [
        chip(braces(itemset, most=5), count, "lit" * (entry >= news))
        for entry in range(start, end)[-most:]
        for itemset, count in islice(call.itemsets([entry]), most)
    ]
    return chips(every[-most:], total)


def found_panel(scene: Scene) -> Panel:
    root = scene.call.stack[0]
    title = f"Result so far: {plural(scene.known_to(root).itemsets, 'itemset')}"
    return Panel(title, finds(scene, root))


def cards_panel(scene: Scene, database: Callable[[Scene, Call], h.Node]) -> Panel:
    """The calls in progress side by side, each with its database and what came back to it."""

    def card(call: Call) -> h.Node:
        handed = call.depth > 0 and scene.known_to(call).entries > call.start + len(call.frequent)
        optional = scene.counted(call) and call.optional
        leaving = scene.returned and call is scene.call and call.parent
        return h.div(class_=["tm-card", {"current": call is scene.call}])[
            h.h4["← " * bool(leaving), call.title],
            database(scene, call),
            h.p[f"in every row: {listing(optional, most=3)}"] if optional else "",
            handed and [h.h5["handed back"], finds(scene, call, own=False)],
        ]

    stack = scene.call.stack
    hidden = f", without the outer {len(stack) - CARDS}" if len(stack) > CARDS else ""
    key = h.p(".tm-legend")[
        chip("its turn", style="lit"),
        chip("done and removed", style="done"),
        chip(f"infrequent {State.DROPPED.sign}", style="dropped"),
    ]
    cards = h.div(".tm-cards")[map(card, stack[-CARDS:])]
    return Panel(f"The recursion{hidden}", [cards, key], wide=True)


@view.register
def view_started(step: steps.Started) -> list[Panel]:
    return [database_panel(step.run.db), Panel("Result so far: 0 itemsets", chips([]))]


@view.register
def view_entered(step: steps.Entered) -> list[Panel]:
    return BOARDS[step.call.run.layout](Scene(step.call))


@view.register
def view_returned(step: steps.Returned) -> list[Panel]:
    return BOARDS[step.call.run.layout](Scene(step.call, returned=step.progress))


@view.register
def view_finished(step: steps.Finished) -> list[Panel]:
    return BOARDS[step.call.run.layout](Scene(step.call, returned=step.call.run.found.progress))
