"""The token game: how things stand once a case, or the start of one, is played on a net."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from tracemine.data.log import Activity
from tracemine.process.net import PetriNet
from tracemine.words import listing, plural, spell


class TokenCounts(NamedTuple):
    produced: int
    consumed: int
    missing: int
    remaining: int

    @property
    def fitness(self) -> float:
        if not (self.produced and self.consumed):
            return float("nan")
        return (1 - self.missing / self.consumed) / 2 + (1 - self.remaining / self.produced) / 2

    @property
    def formula(self) -> str:
        """The fitness, with its working."""
        p, c, m, r = self
        return f"½(1 − {m:,}/{c:,}) + ½(1 − {r:,}/{p:,}) = {spell(self.fitness)}"


class Game(NamedTuple):
    """The state of the token game. Places go by their index in the net."""

    net: PetriNet
    tokens: tuple[int, ...]  # the marking: how many are in each place
    produced: int
    consumed: int
    missing: tuple[int, ...]  # a place for each token that had to be made up, in order
    unknown: tuple[Activity, ...]  # the events that the net has no transition for

    @property
    def tally(self) -> TokenCounts:
        return TokenCounts(self.produced, self.consumed, len(self.missing), sum(self.tokens))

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

    def spell_tokens(self, places: Sequence[int]) -> str:
        """Tokens in these places, as in a sentence."""
        names = listing([self.net.places[p].name for p in places], most=4)
        return f"{plural(len(places), 'token')} ({names})" if places else "no token"


class Play(Protocol):
    """`play` in algorithm.py. A step calls it again to see the game after fewer events."""

    def __call__(
        self, net: PetriNet, activities: Iterable[Activity], finish: bool = ...
    ) -> Game: ...
