"""Views of token replay: the case, the counts, and the tokens in the net."""

from collections import Counter
from functools import cache

import htpy as h

from tracemine.data.short_names import table_names
from tracemine.process.log_view import variants_panel
from tracemine.process.net import PetriNet
from tracemine.process.net_view import Marks, net_picture
from tracemine.views.panels import Panel, Row, State, badge, paged, show, table, view

from . import steps
from .game import Game, TokenCounts
from .result import Conformance

LEGEND = "● a token · −n missing · +n remaining"


def _net(net: PetriNet, marks: Marks) -> h.Node:
    return [net_picture(net, marks), h.p(".tm-legend.tm-key")[LEGEND]]


def net_panel(net: PetriNet, marks: Marks) -> Panel:
    return Panel("Petri net", _net(net, marks), wide=True)


def events_panel(step: steps.VariantReplayed, played: int) -> Panel:
    """The running counts after each move. Move 0 is the start, and the last is the end."""
    short = table_names(step.log.activities)
    names = ["(start)", *(short.get(t, str(t)) for t in step.route), "(end)"]
    end = len(names) - 1

    @cache
    def game(move: int) -> Game:
        return step.game if move == end else step.after(move)

    def faults(move: int) -> int:
        return len(game(move).missing) + len(game(move).unknown)

    def row(move: int) -> Row:
        name = names[move]
        if move > played:
            return Row([name, "", "", "", ""], State.IDLE)
        p, c, m, r = game(move).tally
        faulty = move > 0 and faults(move) > faults(move - 1)
        return Row(
            [badge(State.DROPPED, name) if faulty else name, p, c, m, r if move == end else ""]
        )

    headers = ["event", "p", "c", "m", "r"]
    return Panel("Tokens so far", paged(headers, len(names), row, played))


def board(step: steps.VariantReplayed, played: int, marks: Marks) -> list[Panel]:
    net = step.game.net
    return [
        variants_panel(step.log, [step.variant]),
        events_panel(step, played),
        net_panel(net, marks),
    ]


@view.register
def view_variants_listed(step: steps.VariantsListed) -> list[Panel]:
    return [variants_panel(step.log), Panel("Tokens so far", ""), net_panel(step.net, Marks())]


@view.register
def view_start_marked(step: steps.StartMarked) -> list[Panel]:
    net = step.parent.game.net
    lit = [net.places[p] for p in net.sources]
    return board(step.parent, 0, Marks(dict(enumerate(step.parent.after(0).tokens)), lit=lit))


@view.register
def view_transition_fired(step: steps.TransitionFired) -> list[Panel]:
    net, t = step.parent.game.net, step.activity
    game = step.parent.after(step.played)
    lit = (
        []
        if step.unknown
        else [t, *(net.places[p] for p in net.input_places[t] + net.output_places[t])]
    )
    return board(
        step.parent,
        step.played,
        Marks(dict(enumerate(game.tokens)), Counter(game.missing), lit=lit),
    )


@view.register
def view_variant_replayed(step: steps.VariantReplayed) -> list[Panel]:
    game, tokens = step.game, dict(enumerate(step.game.tokens))
    lit = [game.net.places[p] for p in game.net.sinks]
    return board(step, len(step.route) + 1, Marks(tokens, Counter(game.missing), tokens, lit))


@view.register
def view_fitness_computed(step: steps.FitnessComputed) -> list[Panel]:
    result = step.result
    rows = map(
        Row, [*zip(TokenCounts._fields, result.tally, strict=True), ("fitness", result.fitness)]
    )
    return [
        variants_panel(result.log),
        Panel("All cases", table(["tokens", ""], rows)),
        net_panel(result.net, Marks({}, *result.by_place)),
    ]


@show.register(Conformance)
def show_conformance(result: Conformance) -> h.Node:
    picture = _net(result.net, Marks({}, *result.by_place))
    return h.fragment[h.p[result.summary], picture, show(result.preview)]
