"""Room on paper for an answer. It is made from the form alone, so its size tells nothing."""

from collections.abc import Iterable, Sequence
from functools import singledispatch

import htpy as h

from tracemine.asking import Choice, Form, ListOf, MapOf, Number, SetOf
from tracemine.asking.options import Options
from tracemine.bank.builds import Built
from tracemine.bank.slips import Correction
from tracemine.episodes.forms import Confidences
from tracemine.graphs.forms import GraphsForm
from tracemine.itemsets.forms import Tree
from tracemine.strings.alignment.questions import Cells, Rows
from tracemine.strings.letters import visible

ACROSS, DOWN = 3, 5  # entries in a blank table


def lines(number: int) -> h.Node:
    return h.div(".lines")[[h.div] * number]


def box(height: int, advice: str = "") -> h.Node:
    return h.div(".box", style=f"height: {height}px")[advice]


def boxes(labels: Iterable[str]) -> h.Node:
    """A box under each label, at the end of some room to work in."""
    return h.div(".boxes")[[h.div[label, h.div] for label in labels]]


def ticks(options: Iterable[str], advice: str = "Tick one.") -> h.Node:
    return h.div(".ticks")[h.p(".advice")[advice], [h.div[h.span, h.p[x]] for x in options]]


def grid(down: Sequence[str], across: Sequence[str]) -> h.Node:
    head = h.tr[h.th, [h.th[label] for label in across]]
    return h.table(".grid")[head, [h.tr[h.th[label], [h.td] * len(across)] for label in down]]


@singledispatch
def room_for(form: Form) -> h.Node:
    """A form that is none of those below gets the room of the one that it extends."""
    return lines(2)


@room_for.register(Number)
def _for_number(form: Number) -> h.Node:
    return boxes(["answer"])


@room_for.register(Choice)
def _for_choice(form: Choice) -> h.Node:
    return ticks(form.words)


@room_for.register(Options)
def _for_options(form: Options) -> h.Node:
    options = ["true", "false"] if form.is_truth else form.lettered(form.labels)
    return ticks(options, "Tick all that apply.") if form.several else ticks(options)


@room_for.register(SetOf)
def _for_set(form: SetOf) -> h.Node:
    return lines(3)


@room_for.register(ListOf | Confidences)
def _for_list(form: ListOf | Confidences) -> h.Node:
    return boxes(form.labels) if form.labels else lines(2)


@room_for.register(MapOf)
def _for_map(form: MapOf) -> h.Node:
    """A blank table, with the narrow column for numbers or for the names of lists."""
    pair = [h.td, h.td(".narrow")][:: 1 if isinstance(form.values, Number) else -1]
    advice = h.p(".advice")["One entry to a row. Not every row need be used."]
    return [advice, h.div(".blank")[[h.table[[h.tr[pair]] * DOWN]] * ACROSS]]


@room_for.register(Tree)
def _for_tree(form: Tree) -> h.Node:
    return box(270, "Draw the tree with its counts, or list the paths.")


@room_for.register(GraphsForm)
def _for_graphs(form: GraphsForm) -> h.Node:
    return box(120, "Draw each one, or write it on a line.")


@room_for.register(Built)
def _for_data(form: Built) -> h.Node:
    return box(170)


@room_for.register(Correction)
def _for_correction(form: Correction) -> h.Node:
    return h.div(".correction")[boxes(["line"]), h.div["should say", lines(2)]]


@room_for.register(Cells)
def _for_row(form: Cells) -> h.Node:
    return boxes(f"column {j}" for j in range(1, form.width + 1))


@room_for.register(Rows)
def _for_alignment(form: Rows) -> h.Node:
    """The table to fill, and two rows that would hold the longest of all alignments."""
    a, b = (list(visible(str(text))) for text in (form.table.a, form.table.b))
    rows = h.div[h.p(".advice")["The alignment, from the left:"], grid(["", ""], [""] * len(a + b))]
    return h.div(".grids")[grid(["", *a], ["", *b]), rows]
