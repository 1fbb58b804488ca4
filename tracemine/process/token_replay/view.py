"""Views of token replay: the case, the counts, and the tokens in the net."""

from collections import Counter
from collections.abc import Sequence

import htpy as h

from tracemine.data.log import Activity
from tracemine.process.alpha.view import PAGE, variants_panel
from tracemine.process.net import PetriNet
from tracemine.process.net_view import Marks, net_picture
from tracemine.process.tokens import Game, Tally
from tracemine.views.drawing import clip
from tracemine.views.panels import Panel, Row, State, badge, show, table, view, window

from . import steps
from .result import Conformance

LEGEND = "● a token · −n missing · +n remaining"


def _net(net: PetriNet, marks: Marks) -> h.Node:
    return [net_picture(net, marks), h.p(".tm-legend.tm-key")[LEGEND]]


def net_panel(net: PetriNet, marks: Marks) -> Panel:
    return Panel("Petri net", _net(net, marks), wide=True)


def events_panel(net: PetriNet, activities: Sequence[Activity], played: int) -> Panel:
    """The running counts after each move. Move 0 is the start, and the last is the end."""
    moves = len(activities) + 2
    page = window(moves, played, PAGE)
    game, rows = Game(net).play(activities[: max(0, page.start - 1)]), []
    for n in page:
        name = (
            "(start)" if not n else "(end)" if n == moves - 1 else clip(str(activities[n - 1]), 20)
        )
        if n > played:
            rows.append(Row([name, "", "", "", ""], State.IDLE))
            continue
        faults = len(game.missing) + len(game.unknown)
        p, c, m, r = (
            game.finish() if n == moves - 1 else game.play(activities[n - 1 : n] if n else ())
        ).tally
        faulty = len(game.missing) + len(game.unknown) > faults
        cells = [
            badge(State.DROPPED, name) if faulty else name,
            p,
            c,
            m,
            r if n == moves - 1 else "",
        ]
        rows.append(Row(cells, lit=n == played))
    return Panel("Tokens so far", table(["event", "p", "c", "m", "r"], rows, moves, page.start))


def board(step: steps.Replayed, played: int, marks: Marks) -> list[Panel]:
    net = step.game.net
    return [
        variants_panel(step.log, [step.variant]),
        events_panel(net, step.activities, played),
        net_panel(net, marks),
    ]


@view.register
def view_prepared(step: steps.Prepared) -> list[Panel]:
    return [variants_panel(step.log), Panel("Tokens so far", ""), net_panel(step.net, Marks())]


@view.register
def view_begun(step: steps.Begun) -> list[Panel]:
    net = step.parent.game.net
    lit = [net.places[p] for p in net.sources]
    return board(step.parent, 0, Marks(dict.fromkeys(net.sources, 1), lit=lit))


@view.register
def view_fired(step: steps.Fired) -> list[Panel]:
    net, t = step.parent.game.net, step.activity
    game = Game(net).play(step.parent.activities[: step.played])
    lit = [] if step.unknown else [t, *(net.places[p] for p in net.takes[t] + net.gives[t])]
    return board(
        step.parent,
        step.played,
        Marks(dict(enumerate(game.tokens)), Counter(game.missing), lit=lit),
    )


@view.register
def view_replayed(step: steps.Replayed) -> list[Panel]:
    game, tokens = step.game, dict(enumerate(step.game.tokens))
    lit = [game.net.places[p] for p in game.net.sinks]
    return board(step, len(step.activities) + 1, Marks(tokens, Counter(game.missing), tokens, lit))


@view.register
def view_summed(step: steps.Summed) -> list[Panel]:
    result = step.result
    rows = map(Row, [*zip(Tally._fields, result.tally, strict=True), ("fitness", result.fitness)])
    return [
        variants_panel(result.log),
        Panel("All cases", table(["tokens", ""], rows)),
        net_panel(result.net, Marks({}, *result.by_place)),
    ]


@show.register(Conformance)
def show_conformance(result: Conformance) -> h.Node:
    picture = _net(result.net, Marks({}, *result.by_place))
    return h.fragment[h.p[result.summary], picture, show(result.preview)]
