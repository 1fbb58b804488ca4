"""The token game: one case played on a net, by force where need be."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tracemine.data.log import Activity
from tracemine.words import listing, plural

from .net import PetriNet


class Tally(NamedTuple):
    produced: int
    consumed: int
    missing: int
    remaining: int

    @property
    def fitness(self) -> float:
        if not (self.produced and self.consumed):
            return float("nan")
        return (1 - self.missing / self.consumed) / 2 + (1 - self.remaining / self.produced) / 2


class Game:
    """A marking, and the count of the tokens that led to it."""

    def __init__(self, net: PetriNet) -> None:
        self.net, self.tokens = net, [0] * len(net)
        self.produced = self.consumed = 0
        self.missing: list[int] = []  # a place for each token that had to be made up
        self.unknown: list[Activity] = []  # the events that the net has no transition for
        self.give(net.sources)

    def take(self, places: Sequence[int]) -> None:
        self.consumed += len(places)
        for p in places:
            if self.tokens[p]:
                self.tokens[p] -= 1
            else:
                self.missing.append(p)

    def give(self, places: Sequence[int]) -> None:
        self.produced += len(places)
        for p in places:
            self.tokens[p] += 1

    def play(self, activities: Iterable[Activity]) -> "Game":
        """Fire each activity's transition, enabled or not."""
        takes, gives = self.net.takes, self.net.gives
        for activity in activities:
            if activity in takes:
                self.take(takes[activity])
                self.give(gives[activity])
            else:
                self.unknown.append(activity)
        return self

    def finish(self) -> "Game":
        self.take(self.net.sinks)
        return self

    @property
    def tally(self) -> Tally:
        return Tally(self.produced, self.consumed, len(self.missing), sum(self.tokens))

    @property
    def fits(self) -> bool:
        return not (self.missing or self.unknown or any(self.tokens))

    @property
    def deviations(self) -> list[str]:
        """What went wrong in a finished game, in words."""
        places = self.net.places
        return [
            *(f"{activity} is not in the net" for activity in dict.fromkeys(self.unknown)),
            *(f"{n:,} missing in {places[p]}" for p, n in Counter(self.missing).items()),
            *(f"{n:,} remaining in {places[p]}" for p, n in enumerate(self.tokens) if n),
        ]

    def names(self, places: Sequence[int]) -> str:
        """Tokens in these places, as in a sentence."""
        names = listing([self.net.places[p].name for p in places], most=4)
        return f"{plural(len(places), 'token')} ({names})" if places else "no token"
