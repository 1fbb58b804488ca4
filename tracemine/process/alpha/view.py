"""Views of alpha: rows become cases, cases a footprint, and the footprint a net."""

from collections.abc import Sequence
from itertools import pairwise, product

from tracemine.data.log import Activity, Log, spell_case
from tracemine.process.footprint import Footprint, Pair
from tracemine.process.footprint_view import around
from tracemine.process.net import PetriNet, spell_pair
from tracemine.process.net_view import MOST_ARCS, Marks, brief, net_picture, plan
from tracemine.views.panels import Panel, Row, State, table, view, window

from . import steps
from .pairs import Sides

PAGE = 6  # rows beside a net, so that the net is in sight


def rows_panel(log: Log, done: int | None = None) -> Panel:
    """The rows as they came, with the one at `done` lit."""
    events = log.rows.argsort()
    page = window(len(events), done or 0, size=12)
    rows = [
        Row(
            [
                r + 1,
                str(log.ids[log.owners[e]]),
                *brief(log.activities)([log.activities[log.codes[e]]]),
            ],
            State.IDLE if done is not None and r > done else State.PLAIN,
            r == done,
        )
        for r, e in zip(page, events[page.start : page.stop], strict=True)
    ]
    return Panel("Rows", table(["row", "case", "activity"], rows, len(events), page.start))


def cases_panel(log: Log, upto: int, lit: int | None = None) -> Panel:
    """The cases, with the events of the rows before `upto`."""
    page, rows = window(len(log), lit or 0), []
    for c in page:
        read = log.rows[log.starts[c] : log.starts[c + 1]] < upto
        case = [activity for activity, seen in zip(log[c], read, strict=True) if seen]
        rows.append(
            Row([str(log.ids[c]), spell_case(brief(log.activities)(case), 28)], lit=c == lit)
        )
    return Panel("Cases", table(["case", "activities"], rows, len(log), page.start))


def variants_panel(log: Log, lit: Sequence[int] = ()) -> Panel:
    page = window(len(log.variants), lit[0] if lit else 0, PAGE)
    variants = ((v, log.variants[v]) for v in page)
    rows = (
        Row([len(x.cases), spell_case(brief(log.activities)(x.activities), 22)], lit=v in lit)
        for v, x in variants
    )
    return Panel("Variants", table(["cases", "variant"], rows, len(log.variants), page.start))


def footprint_panel(footprint: Footprint, lit: Sequence[Pair] = (), keyed: bool = True) -> Panel:
    signs = around(footprint.activities, lambda a, b: footprint[a, b], lit, keyed=keyed)
    return Panel("Footprint", signs)


def pairs_panel(
    footprint: Footprint, pairs: Sequence[Sides], made: int, lit: int | None = None
) -> Panel:
    """The first `made` maximal pairs."""
    page = window(len(pairs), lit or 0, PAGE)
    rows = [
        Row([f"p{n + 1}", spell_pair(*map(brief(footprint.activities), pairs[n]))], lit=n == lit)
        for n in page
        if n < made
    ]
    return Panel("Maximal pairs", table(["place", "(A, B)"], rows, made, page.start))


def _cells(footprint: Footprint, sides: Sides) -> list[Pair]:
    inputs, outputs = (sorted(side, key=footprint.code.__getitem__) for side in sides)
    return list(product(inputs, outputs))


def net_board(footprint: Footprint, net: PetriNet, made: int) -> list[Panel]:
    """The net with its start, its end and the first `made` places between them."""
    pairs = [(place.inputs, place.outputs) for place in net.places[1:-1]]
    new = [net.places[made]] if made else [*net.places[:1], *net.places[-1:]]
    lit = [thing for place in new for thing in (place, *place.inputs, *place.outputs)]
    marks = Marks({0: 1}, lit=lit, hidden=net.places[made + 1 : -1], fading=made < len(pairs))
    keyed = len(net.arcs) > MOST_ARCS or not plan(net)[2]  # or else the key is under the net
    return [
        pairs_panel(footprint, pairs, len(pairs), made - 1 if made else None),
        footprint_panel(footprint, _cells(footprint, pairs[made - 1]) if made else [], keyed),
        Panel("Petri net", net_picture(net, marks), wide=True),
    ]


@view.register
def view_opened(step: steps.Opened) -> list[Panel]:
    return [rows_panel(step.log), cases_panel(step.log, 0)]


@view.register
def view_filed(step: steps.Filed) -> list[Panel]:
    log, row = step.log, int(step.log.rows[step.event])
    return [rows_panel(log, row), cases_panel(log, row + 1, int(log.owners[step.event]))]


@view.register
def view_grouped(step: steps.Grouped) -> list[Panel]:
    return [rows_panel(step.log), cases_panel(step.log, len(step.log.codes))]


@view.register
def view_followed(step: steps.Followed | steps.Scanned) -> list[Panel]:
    parent, at = (step.parent, [step.variant]) if isinstance(step, steps.Scanned) else (step, [])
    log, seen = parent.log, parent.first_seen

    def sign(a: Activity, b: Activity) -> str:
        return ">" if (a, b) in seen and all(seen[a, b] <= v for v in at) else "·"

    pairs = [pair for v in at for pair in pairwise(log.variants[v].activities)]
    lit = sorted(pairs, key=lambda pair: -seen[pair])  # the new ones first
    return [variants_panel(log, at), Panel("Row > column", around(log.activities, sign, lit))]


@view.register
def view_compared(step: steps.Compared) -> list[Panel]:
    log, footprint, cells = step.log, step.footprint, [(step.a, step.b), (step.b, step.a)]
    code = footprint.code

    def sign(a: Activity, b: Activity) -> str:
        if sorted([code[a], code[b]]) <= [code[step.a], code[step.b]]:
            return footprint[a, b]
        return ">" if footprint.follows[code[a], code[b]] else "·"

    showing = [
        v for v, x in enumerate(log.variants) if not {*cells}.isdisjoint(pairwise(x.activities))
    ]
    return [variants_panel(log, showing), Panel("Footprint", around(log.activities, sign, cells))]


@view.register
def view_related(step: steps.Related) -> list[Panel]:
    return [variants_panel(step.log), footprint_panel(step.footprint)]


@view.register
def view_grown(step: steps.Grown) -> list[Panel]:
    footprint, pairs = step.parent.footprint, step.parent.pairs
    lit = _cells(footprint, pairs[step.index])
    return [
        pairs_panel(footprint, pairs, step.index + 1, step.index),
        footprint_panel(footprint, lit),
    ]


@view.register
def view_paired(step: steps.Paired) -> list[Panel]:
    return [
        pairs_panel(step.footprint, step.pairs, len(step.pairs)),
        footprint_panel(step.footprint),
    ]


@view.register
def view_framed(step: steps.Framed | steps.Placed) -> list[Panel]:
    return net_board(step.footprint, step.net, getattr(step, "index", 0))
