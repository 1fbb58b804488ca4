"""Panels and tables. All markup is built with htpy, which escapes text and attributes."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from enum import StrEnum
from functools import singledispatch
from typing import Any, NamedTuple

import htpy as h

from tracemine.tracing import Lazy, Shown, Snapshot, Step, Table
from tracemine.tracing.shown import PREVIEW_ROWS
from tracemine.words import ordered, spell

from .paging import ROWS, in_frame, page_of
from .picks import Pick, clickable


class State(StrEnum):
    """How a thing stands. Each state has a colour, and a sign or outline that needs no colour."""

    PLAIN = "plain"
    IDLE = "idle"  # not reached
    OPEN = "open"  # undecided
    KEPT = "kept"
    DROPPED = "dropped"  # looked at, and fell short
    PRUNED = "pruned"  # ruled out without a look

    @property
    def sign(self) -> str:
        return {"kept": "✓", "dropped": "✗", "pruned": "⊘", "open": "?"}.get(self, "")


class Panel(NamedTuple):
    """A titled part of a frame. If none is marked as the picture, the last one is.

    Several pictures stand abreast if they are `main`, and otherwise one above another.
    """

    title: str
    body: h.Node
    wide: bool = False  # the picture, across the frame, with the other panels in a row below
    main: bool = False  # the picture, with the other panels in a column beside it


class Row(NamedTuple):
    cells: Sequence[Any]  # values, or markup made by htpy
    state: State = State.PLAIN
    lit: bool = False  # what this step is about
    pick: Pick | None = None


def paged(
    headers: Sequence[Any],
    total: int,
    row: Callable[[int], Row | Sequence[Any]],
    lit: int | Collection[int] | None = None,
    *,
    size: int | None = None,
    filled: int | None = None,
) -> h.Node:
    """A table of any length, at the page of its first lit row. `row(i)` gives a row or its cells.

    `size` and `filled` are as in `page_of`.
    """
    lit = () if lit is None else lit if isinstance(lit, Collection) else [lit]
    page, rows = page_of(total, next(iter(lit), 0), size, filled), []
    for i in page.places:
        one = cells if isinstance(cells := row(i), Row) else Row(cells)
        rows.append(one._replace(lit=one.lit or i in lit))
    return h.fragment[table(headers, rows), page.pager()]


def table(headers: Sequence[Any], rows: Iterable[Row], total: int = 0) -> h.Node:
    """Some rows, perhaps the first of a `total`. In a frame, a long table should be `paged`."""
    body = [
        h.tr(clickable(row.pick), class_=[row.state, {"lit": row.lit}])[map(_cell, row.cells)]
        for row in rows
    ]
    head = h.thead[h.tr[(h.th(scope="col")[_content(header)] for header in headers)]]
    foot = f"1–{len(body):,} of {total:,}" if total > len(body) else "" if body else "none"
    return h.fragment[h.table[head, h.tbody[body]], foot and h.p(".tm-more")[foot]]


def _content(value: Any) -> h.Node:
    return value if isinstance(value, h.BaseElement | h.Fragment) else spell(value)


def _cell(value: Any) -> h.Node:
    return h.td(class_={"number": isinstance(value, int | float)})[_content(value)]


def badge(state: State, words: str) -> h.Node:
    """A state in words, with its sign."""
    return h.span(class_=["tm-badge", state])[f"{state.sign} {words}".strip()]


def legend(meanings: Mapping[State, str]) -> h.Node:
    return h.p(".tm-legend")[[badge(state, words) for state, words in meanings.items()]]


@singledispatch
def view(step: Step) -> list[Panel]:
    """The panels that picture a step. With no view of its own, a step shows its fields."""
    return [Panel(name, show(value)) for name, value in vars(step).items()]


@view.register
def view_snapshot(step: Snapshot) -> list[Panel]:
    panels = []
    for value in step.values:
        titled = isinstance(value, Mapping) and value and all(map(_is_frame, value.values()))
        parts = value.items() if titled else [("", value)]
        panels += [Panel(str(title), show(part)) for title, part in parts]
    return panels


def _is_frame(value: Any) -> bool:
    return hasattr(value, "iloc")


@singledispatch
def show(value: Any) -> h.Node:
    """Any value as markup; a family registers its own data and results to draw them.

    Name the class, as in `@show.register(Graphs)`: singledispatch cannot resolve `h.Node`.
    """
    if not _is_frame(value):
        return h.p[spell(value)[:500]]
    frame = value.to_frame() if value.ndim == 1 else value
    rows = Lazy(len(frame), lambda i: next(frame.iloc[[i], :ROWS].itertuples(name=None)))
    cut = len(frame.columns) > ROWS and h.p(".tm-more")[f"{ROWS} of {len(frame.columns):,} columns"]
    return h.fragment[show(Table([frame.index.name or "", *frame.columns[:ROWS]], rows)), cut or ""]


@show.register(Table)
def show_table(value: Table) -> h.Node:
    if in_frame():
        return paged(value.headers, len(value.rows), value.rows.__getitem__)
    return table(value.headers, map(Row, value.rows[:PREVIEW_ROWS]), len(value.rows))


@show.register(Shown)
def show_shown(value: Shown) -> h.Node:
    preview = value.preview
    return h.fragment[h.p[value.summary], show(preview) if preview and len(preview.rows) else ""]


@show.register(dict)
def show_dict(value: dict) -> h.Node:
    return show(Table(["key", "value"], list(value.items())))


@show.register(list)
@show.register(set)
def show_set(value: Any) -> h.Node:
    members = value if isinstance(value, list) else ordered(value)
    return show(Table(["value"], [[member] for member in members]))
