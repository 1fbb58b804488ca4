"""What the views of the depth-first miners share: where the recursion stands, and its finds."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations, islice, pairwise

import htpy as h

from tracemine.data.items import Item
from tracemine.views.chips import chip, chips
from tracemine.views.drawing import SIDE
from tracemine.views.itemsets import database_panel, glue_for, item_pick, pick_of
from tracemine.views.lattice import Cell, lattice
from tracemine.views.paging import page_of
from tracemine.views.panels import Panel, Row, State, paged, view
from tracemine.words import braces, listing, plural

from . import steps
from .calls import Call, Layout
from .itemset_trie import Progress

CHIPS = 30
CARDS = 4
LATTICE = 5  # the most letters whose finds are drawn as a lattice
FEW = 12  # with more items than this, a card leaves out the infrequent ones
PAGE = 8  # rows in a card; the ten transactions of the tid-list example are all on show


@dataclass(frozen=True)
class Scene:
    """A moment in the innermost call."""

    call: Call
    filling: int | None = None  # the row or list now being added to its database
    returned: Progress | None = None  # what had been found when it handed back its results
    paused: Progress | None = None  # what has been found, if it stands between two turns,
    upcoming: Call | None = None  # and the call that it makes next, of which nothing shows yet

    def known_to(self, call: Call) -> Progress:
        """The finds that a call knows of: not those of a call that it is waiting for."""
        child = self.child(call)
        if self.returned and child in (None, self.call):
            return self.returned
        if self.paused and not child:
            return self.paused
        if child or self.filling is not None:
            return Progress((child or call).start, (child or call).found_before)
        return Progress(call.start + len(call.frequent), call.found_before + call.found_here)

    def child(self, call: Call) -> Call | None:
        return None if call is self.call else self.call.stack[call.depth + 1]

    def goes_on_in(self, call: Call) -> bool:
        """Whether the next database is made from this call's, so that a quiz asks on its card."""
        return call is (self.call.parent if self.returned and self.call.parent else self.call)

    def counted(self, call: Call) -> bool:
        return call is not self.call or self.filling is None

    def styles(self, call: Call) -> dict[Item, str]:
        """How a call's frequent items stand: "done", "lit" on its turn, or "" before that."""
        child = self.child(call) or self.upcoming
        over = (self.returned or self.paused) and call.recurses
        turn = child.turn if child else 0 if over else len(call.branches)
        styles = dict.fromkeys(call.frequent, "") | dict.fromkeys(call.branches[turn + 1 :], "done")
        if child and not (self.upcoming and child is not self.upcoming):  # a quiz lights one turn
            styles[child.item] = "lit done" if self.returned and child is self.call else "lit"
        return styles


BOARDS: dict[Layout, Callable[[Scene], list[Panel]]] = {}  # each miner's view adds its own


def finds(scene: Scene, call: Call, own: bool = True) -> h.Node:
    """What has been handed back to a call so far, the news lit, and perhaps its own items too."""
    end, total = scene.known_to(call)
    start, total = call.start, total - call.found_before
    if not own:
        start, total = start + len(call.frequent), total - call.found_here
    news = scene.call.start if scene.returned and scene.call.parent is call else end
    size = CHIPS if call.run.as_lectured or not call.parent else CHIPS // 6
    page = page_of(end - start, max(0, end - start - 1), size)
    shown: list[h.Node] = []
    for entry in (start + place for place in page.places):
        # One entry stands for many itemsets if it has perfect extensions.
        for itemset, count in islice(call.itemsets([entry]), CHIPS if call.run.as_lectured else 4):
            pick = pick_of(itemset | call.prefix)
            shown.append(chip(braces(itemset, most=6), count, "lit" * (entry >= news), pick))
    paging = page.pager("" if total == end - start else "groups")
    return [chips(shown, 0 if paging else total), paging]


def found_panel(scene: Scene) -> Panel:
    root = scene.call.stack[0]
    title = f"Result so far: {plural(scene.known_to(root).itemsets, 'itemset')}"
    items = root.run.order
    letters = 1 < len(items) <= LATTICE and not glue_for(items) and root.run.layout != "tree"
    drawn = letters and scene.counted(root)
    return Panel(title, found_lattice(scene, root) if drawn else finds(scene, root))


def found_lattice(scene: Scene, root: Call) -> h.Node:
    """Every itemset of the frequent items, with those found so far, and the way to this call."""
    items, found = root.run.order, dict(root.itemsets(range(scene.known_to(root).entries)))
    way = [call.prefix for call in (scene.upcoming or scene.call).stack[1:]]

    def cell(names: tuple[Item, ...]) -> Cell:
        count = found.get(itemset := frozenset(names))
        state = State.KEPT if count else State.OPEN if itemset in way else State.IDLE
        remark, lit = f"{count:,}" if count else "", itemset in way[-1:]
        return Cell(itemset, ["".join(map(str, names))], state, remark, lit, pick_of(itemset))

    subsets = [list(combinations(items, size + 1)) for size in range(len(items))]
    tree = [(frozenset(names[1:]), frozenset(names)) for level in subsets for names in level]
    levels = [list(map(cell, level)) for level in subsets]
    edges = {"mesh": tree, "lit": list(pairwise(way))}
    return lattice(levels, edges, "The itemsets found", f"{max(found.values(), default=0):,}", SIDE)


def cards_panel(scene: Scene, database: Callable[[Scene, Call], h.Node], style: str = "") -> Panel:
    """The calls in progress side by side, each with its database and what came back to it."""

    def card(call: Call) -> h.Node:
        optional = scene.counted(call) and call.optional
        leaving = bool(scene.returned and call is scene.call and call.parent)
        # A call hands back its own frequent items, and all that it has received.
        first = call.start if leaving else call.start + len(call.frequent)
        any_finds = call.depth > 0 and scene.known_to(call).entries > first
        return h.div(class_=["tm-card", {"current": call is scene.call}])[
            h.h4["← " * leaving, call.title],
            database(scene, call),
            h.p[f"in every row: {listing(optional, most=3)}"] if optional else "",
            any_finds
            and [h.h5["hands back" if leaving else "received"], finds(scene, call, leaving)],
        ]

    stack = scene.call.stack
    page = page_of(len(stack), len(stack) - 1, CARDS)
    key = h.p(".tm-legend")[
        chip("its turn", style="lit"),
        chip("done and removed", style="done"),
        chip(f"infrequent {State.DROPPED.sign}", style="dropped"),
    ]
    cards = h.div(class_=["tm-cards", style])[(card(stack[depth]) for depth in page.places)]
    return Panel("The recursion", [cards, page.pager("calls"), key], main=True)


@view.register
def view_started(step: steps.Started) -> list[Panel]:
    db = step.run.db

    def row(i: int) -> Row:
        return Row([str(db.items[i])], pick=item_pick(db.items[i]))

    return [Panel("Items", paged(["item"], len(db.items), row)), database_panel(db)]


@view.register
def view_entered(step: steps.Entered) -> list[Panel]:
    return BOARDS[step.call.run.layout](Scene(step.call))


@view.register
def view_paused(step: steps.Paused) -> list[Panel]:
    scene = Scene(step.call, paused=step.progress, upcoming=step.upcoming)
    return BOARDS[step.call.run.layout](scene)


@view.register
def view_returned(step: steps.Returned) -> list[Panel]:
    return BOARDS[step.call.run.layout](Scene(step.call, returned=step.progress))


@view.register
def view_finished(step: steps.Finished) -> list[Panel]:
    return BOARDS[step.call.run.layout](Scene(step.call, returned=step.call.run.found.progress))
