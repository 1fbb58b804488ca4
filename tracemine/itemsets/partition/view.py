"""Views of Partition: the parts side by side, and the candidates with their count in each."""

from collections.abc import Sequence
from typing import Any

import htpy as h

from tracemine.data.transactions import Itemset
from tracemine.itemsets.conditional.view import chip, chips
from tracemine.tracing import Lazy
from tracemine.views.itemsets import database_panel
from tracemine.views.paging import window
from tracemine.views.panels import Panel, Row, State, badge, paged, table, view
from tracemine.words import braces

from . import steps
from .parts import Blocks, Split

CARDS = 4


def parts_panel(
    split: Split, local: Sequence[Blocks], current: int | None = None, lit: Itemset | None = None
) -> Panel:
    """Each part with what it has found, and perhaps with the holders of an itemset lit."""
    db = split.search.db

    def card(i: int) -> h.Node:
        span = split.spans[i]
        rows = (
            Row([str(db.tids[t]), braces(db[t], most=5)], lit=lit is not None and lit <= db[t])
            for t in span[: len(window(len(span), size=4))]
        )
        finds: h.Node = ""
        if i < len(local):
            found = split.itemsets(local[i])
            some = found[: 24 if len(found) <= 24 else 6]
            marked = (chip(braces(x), style="lit" * (x == lit)) for x in some)
            finds = [h.h5["frequent here"], chips(marked, len(found))]
        return h.div(class_=["tm-card", {"current": i == current}])[
            h.h4[f"Part {i + 1}, minimum {split.minimums[i]:,}"],
            table(["tid", "items"], rows, len(span)),
            finds,
        ]

    page = range(split.parts)[(current or 0) // CARDS * CARDS :][:CARDS]
    title = f"Parts {page.start + 1}–{page.stop} of {split.parts:,}"
    cards = h.div(".tm-cards.buckets")[map(card, page)]
    return Panel(title if len(page) < split.parts else "Parts", cards, wide=True)


def candidates_panel(
    step: steps.OnParts, title: str, itemsets: Sequence[Itemset], focus: int | None = None
) -> Panel:
    """A page of itemsets. After the second scan, those up to the focus have their counts."""
    split, columns = step.split, step.split.parts * (step.split.parts <= CARDS)

    def row(i: int) -> list[Any]:
        itemset = itemsets[i]
        if not isinstance(step, steps.OnCounts) or (focus is not None and i > focus):
            return [itemset, *[""] * (columns + 1), badge(State.OPEN, "candidate")]
        counts = step.counts[:, split.index(step.candidates, itemset)].tolist()
        kept = itemset in step.result
        state = badge(State.KEPT, "frequent") if kept else badge(State.DROPPED, "infrequent")
        return [itemset, *counts[:columns], sum(counts), state]

    headers = ["itemset", *(f"part {i + 1}" for i in range(columns)), "total", "state"]
    return Panel(title, paged(headers, len(itemsets), row, focus, size=6))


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
