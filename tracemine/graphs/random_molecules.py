"""What the graph miners' entries in the problem bank share."""

from collections.abc import Sequence

from tracemine.bank import Dice
from tracemine.data.graph_notation import Labelled

ATOMS = "BCFNOPS"
NOTHING = Labelled((), ())


def grown(dice: Dice, atoms: Sequence[str], core: Labelled = NOTHING) -> Labelled:
    """A molecule with these atoms added, each bonded to one that is there already."""
    labels = (*core.labels, *atoms)
    new = range(max(1, len(core.labels)), len(labels))
    return Labelled(labels, (*core.edges, *((dice.integer(0, v - 1), v, "-") for v in new)))
