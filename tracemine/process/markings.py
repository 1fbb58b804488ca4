"""Where a net's tokens can be after some activities, when silent transitions may fire unseen.

A net with silent transitions may have several ways to do the same activities, so we follow them
all at once. Only silent transitions that bear on the next activity are tried (a *stubborn set*,
Valmari 1991): the others can as well fire later, and their orders are far too many to list.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from tracemine.data.log import Activity
from tracemine.errors import InputError

from .net import PetriNet

Marking = tuple[int, ...]  # the number of tokens in each place
MOST_TRIED, LONGEST = 50_000, 1_000  # markings, and silent firings, on the way to one activity
TRIED_ASTRAY = 200  # markings, in a case that has deviated: its stray tokens multiply them


class Way(NamedTuple):
    """How a marking is reached from one of the markings before it."""

    origin: int  # which of those
    silent: tuple[Activity, ...]  # what fires before the activity


class State:
    """The markings that a case may be in, and whether it has fitted so far."""

    def __init__(self, markings: tuple[Marking, ...], fits: bool) -> None:
        self.markings, self.fits = markings, fits
        self.next: dict[int, tuple[State, list[Way]]] = {}  # by transition, once worked out


class Runner:
    """Runs cases on a net, and remembers each move, since cases share most of theirs."""

    def __init__(self, net: PetriNet) -> None:
        self.net, self.index = net, {t: n for n, t in enumerate(net.transitions)}
        self.end = len(net.transitions)  # one more transition, which empties the sinks
        self.inputs = [*net.input_places.values(), list(net.sinks)]
        self.outputs = [*net.output_places.values(), []]
        silent = [self.index[t] for t in net.silent]
        self.givers = [[t for t in silent if p in self.outputs[t]] for p in range(len(net))]
        self.takers = [[t for t in silent if p in self.inputs[t]] for p in range(len(net))]
        self.state, self.allowed = cache(State), cache(self._allowed)
        self._onward = cache(self._worth_firing)
        self.start = self.state((tuple(int(p in net.sources) for p in range(len(net))),), True)

    def after(self, state: State, activity: Activity) -> State:
        """The state once an activity of the net has fired, enabled or not."""
        return self._move(state, self.index[activity])[0]

    def _allowed(self, state: State) -> frozenset[Activity]:
        """The activities that can come next."""
        return frozenset(a for a in self.net.activities if any(self.ways(state.markings, a)))

    def ways(self, markings: Sequence[Marking], activity: Activity) -> Iterator[Marking]:
        """The markings to which an activity can lead from these, with no token missing."""
        return (after for after, _ in self.search(markings, self.index[activity], True))

    def route(self, activities: Sequence[Activity]) -> tuple[Activity, ...]:
        """A case, with silent transitions between its events so that it fits, if any can."""
        if not self.net.silent:
            return tuple(activities)
        state, moves = self.start, []
        for t in [*map(self.index.get, activities), self.end]:
            state, ways = (state, []) if t is None else state.next.get(t) or self._move(state, t)
            moves.append(ways)
        at = min(range(len(state.markings)), key=lambda n: sum(state.markings[n]))
        backward: list[Activity] = []
        for activity, ways in zip([None, *activities[::-1]], moves[::-1], strict=True):
            backward.append(activity)
            if ways:
                at, silent = ways[at]
                backward += silent[::-1]
        return tuple(backward[:0:-1])

    def _move(self, state: State, goal: int) -> tuple[State, list[Way]]:
        if goal not in state.next:
            search = self.search(state.markings, goal, state.fits)
            found: dict[Marking, Way] = {}
            for after, way in search if state.fits else islice(search, 1):
                found.setdefault(after, way)
            fits = state.fits and bool(found)
            found = found or {self._fire(state.markings[0], goal): Way(0, ())}
            markings = tuple(sorted(found, reverse=True))  # so that equal states are one
            state.next[goal] = self.state(markings, fits), [found[m] for m in markings]
        return state.next[goal]

    def search(
        self, markings: Sequence[Marking], goal: int, whole: bool
    ) -> Iterator[tuple[Marking, Way]]:
        """Breadth first through silent transitions: each marking in which firing `goal` ends."""
        ways = {marking: Way(n, ()) for n, marking in enumerate(markings)}
        for marking in islice(queue := list(ways), None if whole else TRIED_ASTRAY):
            origin, silent = way = ways[marking]
            for t, after in self._onward(marking, goal):
                if t == goal:
                    yield after, way
                elif after not in ways:
                    ways[after] = Way(origin, (*silent, self.net.transitions[t]))
                    queue.append(after)
            if len(queue) > MOST_TRIED or len(silent) > LONGEST:
                raise InputError(
                    "This net's silent transitions reach too many markings to search, as they do "
                    "if they can pile up tokens. Mend the net, or mine a simpler one with noise=."
                )

    def _worth_firing(self, marking: Marking, goal: int) -> list[tuple[int, Marking]]:
        """What can fire of the goal, what it waits for and their rivals, with where it leads."""
        enabled = []
        for t in (wanted := [goal]):
            for place in self.inputs[t]:
                if not marking[place]:
                    others = self.givers[place]
                    break
            else:
                enabled.append((t, self._fire(marking, t)))
                places = range(len(marking)) if t == self.end else self.inputs[t]
                others = [rival for p in places if marking[p] for rival in self.takers[p]]
            for other in others:
                if other not in wanted:
                    wanted.append(other)
        return enabled

    def _fire(self, marking: Marking, t: int) -> Marking:
        after = list(marking)
        for p in self.inputs[t]:
            after[p] -= after[p] > 0
        for p in self.outputs[t]:
            after[p] += 1
        return tuple(after)
