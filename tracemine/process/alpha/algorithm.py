"""The alpha algorithm (van der Aalst, Weijters & Maruster, 2004): from a log to a Petri net.

If b can follow a but a never follows b, then b waits for a, and a place between them says so.
Activities that exclude one another share a place; those that run in parallel each have their own.
"""

from tracemine.data.log import Log
from tracemine.options import whole_number
from tracemine.process.footprint import Footprint
from tracemine.process.net import PetriNet, Place
from tracemine.tracing import Steps, algorithm

from .pairs import maximal_pairs
from .steps import Followed, Framed, Grouped, Opened, Paired, Placed, Related

PSEUDOCODE = """
group the rows by case                # group
a > b  if b directly follows a        # follow
a → b  if a > b but not b > a         # relate
a ∥ b  if both; a # b if neither     # relate
find the maximal pairs (A, B):        # pair
  a → b across, and # within          # pair
a transition for each activity        # frame
add a start and an end place          # frame
add a place for each (A, B)           # place
"""


@algorithm(PSEUDOCODE, log=Log)
def alpha(log: Log, *, max_places: int = 10_000) -> Steps[PetriNet]:
    """The Petri net that alpha discovers in a log.

    >>> alpha([["order", "pay"], ["order", "cancel"]]).result
    3 places, 3 transitions, 6 arcs
    place  inputs         outputs
    start  {}             {order}
    p1     {order}        {cancel, pay}
    end    {cancel, pay}  {}
    """
    most = whole_number("max_places", max_places)
    yield Opened(log)
    yield Grouped(log)

    footprint = Footprint.of_log(log)
    yield Followed(log, footprint)
    yield Related(log, footprint)

    pairs = maximal_pairs(footprint, most)
    yield Paired(footprint, tuple(pairs))

    between = [Place(f"p{n}", a, b) for n, (a, b) in enumerate(pairs, 1)]
    start, end = Place("start", frozenset(), log.firsts), Place("end", log.lasts, frozenset())
    net = PetriNet([start, *between, end] if log.activities else [], log.activities)
    yield Framed(log, footprint, net)
    for n in range(1, len(between) + 1):
        yield Placed(footprint, net, n)
    return net
