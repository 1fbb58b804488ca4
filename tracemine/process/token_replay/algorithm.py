"""Token replay (Rozinat & van der Aalst, 2008): how well does a log fit a net?

Play each case on the net. Where a transition lacks a token, make one up and go on. The tokens
made up, and those left over, say how far the case strays and where.
"""

from tracemine.data.log import Log
from tracemine.process.net import PetriNet
from tracemine.process.tokens import Game
from tracemine.tracing import Steps, algorithm

from .result import Conformance
from .steps import Prepared, Replayed, Summed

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
    yield Prepared(log, net)

    games = []
    for v, variant in enumerate(log.variants):  # cases of one variant all play alike
        game = Game(net)
        game.play(variant.activities)
        game.finish()
        games.append(game)
        yield Replayed(log, v, game)

    result = Conformance(log, net, games)
    yield Summed(result)
    return result
