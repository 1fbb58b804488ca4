"""What the process miners' entries in the problem bank share."""

from tracemine.bank import Dice

# The cases of a process from a to z. In each, x and y are parallel, and u and v make a choice.
SHAPES = [
    "axyuz ayxuz avz",
    "auxyz auyxz avz",
    "axyz ayxz auvz",
    "axyuz ayxuz axyvz ayxvz",
    "auxyz auyxz avxyz avyxz",
]


def variants(dice: Dice) -> list[list[str]]:
    """Every way through a process of six activities, which alpha can find again from them."""
    names = dict(zip("auvxyz", dice.shuffled(dice.letters(6)), strict=True))
    return [[names[x] for x in case] for case in dice.shuffled(dice.choice(SHAPES).split())]
