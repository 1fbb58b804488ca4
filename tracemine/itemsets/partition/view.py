"""Views of Partition: the parts side by side, and the candidates with their count in each."""

from collections.abc import Sequence

import htpy as h

from tracemine.data.transactions import Itemset
from tracemine.tracing import Lazy
from tracemine.views.chips import chip, chips
from tracemine.views.itemsets import database_panel, pick_of, row_pick
from tracemine.views.paging import page_of
from tracemine.views.panels import Panel, Row, State, badge, paged, view
from tracemine.words import braces

from . import steps
from .parts import Blocks, Split

CARDS = 3
ROWS, CHIPS = 5, 20  # to a page of a card


def parts_panel(
    split: Split, local: Sequence[Blocks], current: int | None = None, lit: Itemset | None = None
) -> Panel:
    """Each part with what it has found, and perhaps with the holders of an itemset lit."""
    db = split.search.db

    def card(i: int) -> h.Node:
        span = split.spans[i]

        def row(place: int) -> Row:
            basket = db[t := span[place]]
            holds = lit is not None and lit <= basket
            return Row([str(db.tids[t]), braces(basket, most=5)], lit=holds, pick=row_pick(db, t))

        finds: h.Node = ""
        if i < len(local):
            found = split.itemsets(local[i])
            page = page_of(len(found), 0, CHIPS)
            some = (found[place] for place in page.places)
            marked = (chip(braces(x), style="lit" * (x == lit), pick=pick_of(x)) for x in some)
            finds = [h.h5["frequent here"], chips(marked), page.pager()]
        return h.div(class_=["tm-card", {"current": i == current}])[
            h.h4[f"Part {i + 1}, minimum {split.minimums[i]:,}"],
            paged(["tid", "items"], len(span), row, size=ROWS),
            finds,
        ]

    page = page_of(split.parts, current or 0, CARDS)
    cards = h.div(".tm-cards.parts")[map(card, page.places)]
    return Panel("Parts", [cards, page.pager("parts")], main=True)


def candidates_panel(
    step: steps.OnParts, title: str, itemsets: Sequence[Itemset], focus: int | None = None
) -> Panel:
    """A page of itemsets. After the second scan, those up to the focus have their counts."""
    split, columns = step.split, step.split.parts * (step.split.parts <= CARDS)

    def row(i: int) -> Row:
        pick = pick_of(itemset := itemsets[i])
        if not isinstance(step, steps.OnCounts) or (focus is not None and i > focus):
            return Row([itemset, *[""] * (columns + 1), badge(State.OPEN, "")], pick=pick)
        counts = step.counts[:, split.index(step.candidates, itemset)].tolist()
        kept = itemset in step.result
        state = badge(State.KEPT, "frequent") if kept else badge(State.DROPPED, "infrequent")
        return Row([itemset, *counts[:columns], sum(counts), state], pick=pick)

    headers = ["itemset", *(f"part {i + 1}" for i in range(columns)), "total", ""]
    return Panel(title, paged(headers, len(itemsets), row, focus))


@view.register
def view_started(step: steps.Started) -> list[Panel]:
    return [database_panel(step.split.search.db)]


@view.register
def view_divided(step: steps.Divided) -> list[Panel]:
    return [candidates_panel(step, "Candidates", []), parts_panel(step.split, [])]


@view.register
def view_mined(step: steps.Mined) -> list[Panel]:
    parts = parts_panel(step.split, step.local, current=len(step.local) - 1)
    return [candidates_panel(step, "Candidates", []), parts]


@view.register
def view_united(step: steps.United | steps.Recounted) -> list[Panel]:
    itemsets = step.split.itemsets(step.candidates)
    return [
        candidates_panel(step, "Candidates", itemsets),
        parts_panel(step.split, step.local),
    ]


@view.register
def view_totalled(step: steps.Totalled) -> list[Panel]:
    scan, itemsets = step.scan, step.scan.split.itemsets(step.scan.candidates)
    return [
        candidates_panel(scan, "Candidates", itemsets, step.index),
        parts_panel(scan.split, scan.local, lit=itemsets[step.index]),
    ]


@view.register
def view_finished(step: steps.Finished) -> list[Panel]:
    itemsets = Lazy(len(step.result), lambda i: step.result.pattern(len(step.result) - 1 - i))
    panel = candidates_panel(step, "Result, largest first", itemsets)
    return [panel, parts_panel(step.split, step.local)]
