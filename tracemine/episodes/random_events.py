"""What the episode miners' entries in the problem bank share."""

from collections.abc import Sequence

from tracemine.bank import Data, Dice
from tracemine.data.events import Events


def scattered(dice: Dice, kinds: Sequence[str], ticks: int) -> list[tuple[str, int]]:
    """These events in any order, each at a time of its own, over exactly so many ticks."""
    start = dice.integer(1, 9)
    between = dice.sample(range(start + 1, start + ticks - 1), len(kinds) - 2)
    times = [start, *sorted(between), start + ticks - 1]
    return list(zip(dice.shuffled(kinds), times, strict=True))


def events_form(a: str, b: str) -> Data:
    """Reads events of these two types."""
    return Data(Events([a, b]), f'"{b}@1 {a}@4 {a}@5", each event with its time')
