"""Pictures of Petri nets, with their tokens."""

import textwrap
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import htpy as h

from tracemine.data.log import Activity
from tracemine.data.short_names import short_names
from tracemine.views.drawing import LINE, WIDTH, Box, clip, drawing, node, text
from tracemine.views.layers import Layout, layered
from tracemine.views.paging import in_frame
from tracemine.views.panels import State, show
from tracemine.views.picks import Pick, clickable

from .log_view import names_key
from .net import PetriNet, Place

RADIUS = 10
SILENT = 9, 24  # the size of a silent transition
MOST_ARCS = 400  # beyond this a picture says less than the table of places
BUSY = 40  # beyond this many arcs, the others fade so that the lit ones stand out
SHRINK = 0.82  # the smallest scale at which text can still be read
Labels = dict[Activity, list[str]]
LabelledLayout = tuple[Layout, Labels, dict[Activity, str]]  # and the short names, if used


class Marks(NamedTuple):
    """What to draw on a net. Places go by their index."""

    tokens: Mapping[int, int] = {}
    missing: Mapping[int, int] = {}
    remaining: Mapping[int, int] = {}
    lit: Collection[Any] = ()  # places and transitions; so is each arc between two of them
    hidden: Collection[Place] = ()
    fading: bool = True  # whether a busy net fades around what is lit
    picks: bool = False  # whether `why` knows the places
    escaping: Collection[Activity] = ()


def full_labels(activities: Sequence[Activity], across: int = 14) -> Labels:
    """Each name in a few lines. It is cut short only if that leaves it unlike the others."""
    alike = Counter(clip(str(a), 60) for a in activities)
    names = {a: cut if alike[cut := clip(str(a), 60)] == 1 else str(a) for a in activities}
    return {a: textwrap.wrap(name, across) or [""] for a, name in names.items()}


def label_size(lines: Sequence[str]) -> tuple[float, float]:
    return max(26, 10 + 6.5 * max(map(len, lines))), max(26, LINE * len(lines) + 8)


def canvas(width: float, height: float, label: str, *parts: h.Node) -> h.Node:
    """A drawing that shrinks a little to fit, and scrolls if it would have to shrink a lot."""
    picture = drawing(width, height, label, *parts)
    if in_frame():  # the stage sees to that
        return picture
    inner = h.div(style=f"min-width: {SHRINK * width:.0f}px")[picture]
    return h.div(style="overflow-x: auto")[inner]


def fit_labels(
    activities: Sequence[Activity], lay_out: Callable[[Labels], Layout]
) -> LabelledLayout:
    """A layout with full names if that fits, or else with short names and their key."""
    labels = full_labels(activities)
    if (layout := lay_out(labels)).width * SHRINK <= WIDTH:
        return layout, labels, {}
    names = short_names(tuple(activities))
    labels = {a: [name] for a, name in names.items()}
    return lay_out(labels), labels, names


@lru_cache(maxsize=8)
def net_layout(net: PetriNet) -> LabelledLayout:
    def lay_out(labels: Labels) -> Layout:
        sources_first = sorted(net.places, key=lambda place: bool(place.inputs))
        sizes: dict[Any, Any] = dict.fromkeys(sources_first, (2 * RADIUS, 2 * RADIUS + 2 * 11))
        sizes |= {t: label_size(lines) for t, lines in labels.items()}
        sizes |= dict.fromkeys(net.silent, SILENT)
        return layered(sizes, net.arcs, joins=net.transitions)

    return fit_labels(net.activities, lay_out)


def net_picture(net: PetriNet, marks: Marks) -> h.Node:
    if len(net.arcs) > MOST_ARCS:
        return [
            h.p[f"With {len(net.arcs):,} arcs, the net is too large to draw."],
            show(net.preview),
        ]
    (layout, labels, names), lit, hidden = net_layout(net), set(marks.lit), set(marks.hidden)
    arcs = [arc for arc in net.arcs if hidden.isdisjoint(arc)]
    quiet = "faint" * (marks.fading and len(arcs) > BUSY and any(map(lit.issuperset, arcs)))
    parts = [
        layout.arrow(arc, "lit" if lit.issuperset(arc) else quiet)
        for arc in sorted(arcs, key=lit.issuperset)
    ]
    parts += [
        node(layout.boxes[t], labels[t], lit=t in lit, tip=str(t), pick=Pick(str(t), "item"))
        for t in net.activities
    ]
    tops = (layout.boxes[t].top for t in net.activities if t in marks.escaping)
    parts += [text(x, y - 8, "escapes", "small halo missing") for x, y in tops]
    parts += [
        h.Element("g")(".silent")[node(layout.boxes[t], [], lit=t in lit, tip=f"{t}, silent")]
        for t in net.silent
    ]
    parts += [
        _place(place, p, layout.boxes[place], marks)
        for p, place in enumerate(net.places)
        if place not in hidden
    ]
    backward = any(route[-1][0] < route[0][0] for route in layout.routes.values())
    remarks = "A dashed arc runs from right to left. " * backward
    remarks += "A filled bar is a silent transition." * bool(net.silent)
    remark = h.p(".tm-legend.tm-key")[remarks.strip()] if remarks else ""
    picture = canvas(layout.width, layout.height, f"A Petri net with {net.summary}", parts)
    return [picture, names_key(names), remark]


def _place(place: Place, p: int, box: Box, marks: Marks) -> h.Node:
    x, y, tokens = box.x, box.y, marks.tokens.get(p, 0)
    missing, remaining = marks.missing.get(p, 0), marks.remaining.get(p, 0)
    state = State.DROPPED if missing else State.OPEN if remaining else State.PLAIN
    centre = {"cx": f"{x:.1f}", "cy": f"{y:.1f}"}
    inside = text(x, y, str(tokens), "strong") if tokens > 1 else ""
    known = marks.picks and place.inputs and place.outputs
    pick = Pick(place.name, "pattern" if known else "place")
    both = bool(missing and remaining)
    return [
        h.Element("g")(clickable(pick), class_=["node", state, {"lit": place in marks.lit}])[
            h.Element("circle")(centre, r=RADIUS), inside
        ],
        h.Element("circle")(".token", centre, r=4) if tokens == 1 else "",
        text(x, y + RADIUS + 7, clip(place.name, 9), "small faint halo"),
        text(x - both, y - RADIUS - 7, f"−{missing:,}", "small halo missing" + " end" * both)
        if missing
        else "",
        text(x + both, y - RADIUS - 7, f"+{remaining:,}", "small halo remaining" + " start" * both)
        if remaining
        else "",
    ]


@show.register(PetriNet)
def show_petri_net(net: PetriNet) -> h.Node:
    return h.fragment[h.p[net.summary], net_picture(net, Marks(dict.fromkeys(net.sources, 1)))]
