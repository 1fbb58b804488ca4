"""Token replay (Rozinat & van der Aalst, 2008): how well does a log fit a net?

Play each case on the net. Where a transition lacks a token, make one up and go on. The tokens
made up, and those left over, say how far the case strays and where.

No log shows a silent transition firing, so those are first filled in where they help.
"""

from collections.abc import Iterable, Sequence

from tracemine.data.log import Activity, Log
from tracemine.process.markings import Runner
from tracemine.process.net import PetriNet
from tracemine.tracing import Steps, algorithm

from .game import Game
from .result import Conformance
from .steps import FitnessComputed, StartMarked, VariantReplayed, VariantsListed

BORROWED = (Runner.search,)  # shown below: how route() finds the silent transitions

PSEUDOCODE = """
for each variant:                     # prepare
  put a token in start                # begin
  for each activity:
    take a token from each input      # fire
      (if there is none: missing)     # fire
    put a token in each output        # fire
  take the token from end             # finish
  any others are remaining            # finish
fitness = ½(1 − m/c) + ½(1 − r/p)     # sum
"""


@algorithm(PSEUDOCODE, log=Log, net=PetriNet)
def token_replay(log: Log, net: PetriNet) -> Steps[Conformance]:
    """The tokens produced, consumed, missing and remaining when a log is played on a net.

    >>> result = token_replay([["a", "c"]], "-> a; a -> b; b -> c; c ->").result
    >>> result.produced, result.consumed, result.missing, result.remaining
    (3, 3, 1, 1)
    """
    yield VariantsListed(log, net)

    games, runner = [], Runner(net)
    for v, variant in enumerate(log.variants):  # cases of one variant all play alike
        route = runner.route(variant.activities)  # with silent transitions between them
        games.append(game := play(net, route))
        replayed = VariantReplayed(log, v, route, game, play)
        yield StartMarked(replayed)  # the net before the case
        yield replayed  # and after it

    result = Conformance(log, net, games)  # p, c, m and r, summed over all the cases
    yield FitnessComputed(result, play)
    return result


def play(net: PetriNet, activities: Iterable[Activity], finish: bool = True) -> Game:
    """The token game for one case. Each activity's transition fires, enabled or not."""
    tokens = [0] * len(net.places)
    produced = consumed = 0
    missing, unknown = [], []

    def fire(inputs: Sequence[int], outputs: Sequence[int]) -> None:
        nonlocal produced, consumed
        for place in inputs:
            if tokens[place] > 0:
                tokens[place] -= 1
            else:
                missing.append(place)  # make one up, and consume that
        for place in outputs:
            tokens[place] += 1
        consumed += len(inputs)
        produced += len(outputs)

    fire(inputs=[], outputs=net.sources)  # a token appears in start
    for activity in activities:
        if activity in net.input_places:
            fire(net.input_places[activity], net.output_places[activity])
        else:
            unknown.append(activity)  # the net has no such transition, so no token moves
    if finish:
        fire(inputs=net.sinks, outputs=[])  # take the token from end; any others are remaining
    return Game(net, tuple(tokens), produced, consumed, tuple(missing), tuple(unknown))
