"""Petri nets that model a process: one transition for each activity, and perhaps silent ones."""

import csv
import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from typing import Any, NamedTuple, Self

from tracemine.data.log import Activity
from tracemine.errors import InputError
from tracemine.mining.results import Columns, Tabular
from tracemine.readers.files import FilePath, as_path
from tracemine.tracing import Shown
from tracemine.words import braces, ordered, plural

UNQUOTED = r'(?=(?:[^"]*"[^"]*")*[^"]*$)'  # an even number of quotation marks lies ahead
PAIR = re.compile(r"(\w*)[:\s(]*\{(.*)\}[\s,→>-]*\{(.*)\}\)?")  # a place as it is printed


@dataclass(frozen=True)
class Silent:
    """A transition that stands for no activity, so that no log shows it firing."""

    number: int

    def __repr__(self) -> str:
        return f"τ{self.number}"


class Place(NamedTuple):
    """A place, with the transitions that put a token in it and those that take one out."""

    name: str
    inputs: frozenset[Activity]
    outputs: frozenset[Activity]

    def __str__(self) -> str:
        return self.name


def spell_pair(inputs: Iterable[Activity], outputs: Iterable[Activity]) -> str:
    return f"({braces(inputs, most=4)}, {braces(outputs, most=4)})"


class PetriNet(Tabular):
    """A net, from its places: {name: (inputs, outputs)}, a list of such pairs, or text.

    A case starts with a token in each place that has no inputs, and should end with one in each
    place that has no outputs. `transitions` adds activities that touch no place.

    >>> net = PetriNet("start: -> order; p: order -> pay, cancel; end: pay, cancel ->")
    >>> net.summary, net.transitions
    ('3 places, 3 transitions, 6 arcs', ('cancel', 'order', 'pay'))
    """

    places: tuple[Place, ...]
    transitions: tuple[Activity, ...]  # the activities, then the silent ones
    tree: Any = None  # the ProcessTree that it was made from, if the inductive miner made it

    def __new__(cls, places: Any = (), transitions: Iterable[Activity] = ()) -> Self:
        if isinstance(places, cls):
            return (
                cls(places.places, [*places.transitions, *transitions]) if transitions else places
            )
        if isinstance(places, str | PathLike) and str(places).endswith((".pnml", ".pnml.gz")):
            raise InputError("That is a path, not a net. For a file, use read_net.")
        if isinstance(places, str):
            return cls(cls.from_text(places), transitions)
        if not isinstance(places, Iterable) or isinstance(places, Shown):
            raise InputError("Expected a net: alpha(log), or places such as {'p': (['a'], ['b'])}.")
        named = (
            places.items()
            if isinstance(places, Mapping)
            else (
                (p.name, p[1:]) if isinstance(p, Place) else (f"p{n}", p)
                for n, p in enumerate(places)
            )
        )
        net = object.__new__(cls)
        net.places = tuple(_place(name, sides) for name, sides in named)
        arcs = (activity for place in net.places for activity in place.inputs | place.outputs)
        net.transitions = tuple(ordered({*arcs, *transitions}))
        if len({place.name for place in net.places}) < len(net.places):
            raise InputError("Two places have the same name. Rename one.")
        if net.places and not (net.sources and net.sinks):
            raise InputError(
                "A net needs a place with no inputs, where a case starts, and one with no "
                "outputs, where it ends, such as 'start: -> a' and 'end: z ->'."
            )
        return net

    @classmethod
    def from_text(cls, text: str) -> Self:
        """A place a line (or between semicolons), as `name: inputs -> outputs`.

        Names of places are optional, and commas part the activities. A line that starts with
        `transitions:` lists those that touch no place. τ1, τ2 and so on are silent.
        """
        places, loose = list[Place](), list[Activity]()
        for line in filter(str.strip, re.split(rf"[\n;]{UNQUOTED}", text)):
            if pair := PAIR.fullmatch(line.strip()):
                line = f"{pair[1] + ':' if pair[1] else ''}{pair[2]} -> {pair[3]}"
            *name, body = re.split(f":{UNQUOTED}", line, maxsplit=1)
            sides = [_transitions(side) for side in re.split(f"(?:->|→){UNQUOTED}", body)]
            title = ", ".join(_names(name[0])) if name else f"p{len(places)}"
            if title == "transitions" and len(sides) == 1:
                loose += sides[0]
            elif len(sides) == 2:
                places.append(Place(title, frozenset(sides[0]), frozenset(sides[1])))
            else:
                raise InputError(f"{line.strip()[:60]!r} is not a place. Write 'p1: a, b -> c'.")
        return cls(places, loose)

    def to_text(self) -> str:
        lines = [f"{_text([p.name])}: {_text(p.inputs)} -> {_text(p.outputs)}" for p in self.places]
        if loose := [
            t for t in self.transitions if not self.input_places[t] and not self.output_places[t]
        ]:
            lines.append(f"transitions: {_text(loose)}")
        return "".join(line.replace(":  ->", ": ->").rstrip() + "\n" for line in lines)

    def __eq__(self, other: Any) -> bool:
        if not isinstance(other, PetriNet):
            return NotImplemented
        return (self.places, self.transitions) == (other.places, other.transitions)

    def __hash__(self) -> int:
        return hash(self.places)

    def __len__(self) -> int:
        return len(self.places)

    @cached_property
    def silent(self) -> tuple[Silent, ...]:
        return tuple(t for t in self.transitions if isinstance(t, Silent))

    @cached_property
    def activities(self) -> tuple[Activity, ...]:
        """The transitions that are not silent."""
        return tuple(t for t in self.transitions if not isinstance(t, Silent))

    @cached_property
    def arcs(self) -> tuple[tuple[Hashable, Hashable], ...]:
        """Pairs (transition, place) and (place, transition)."""
        into = [(t, place) for place in self.places for t in ordered(place.inputs)]
        return (*into, *((place, t) for place in self.places for t in ordered(place.outputs)))

    @cached_property
    def sources(self) -> tuple[int, ...]:
        """The initial marking. Here and below, places go by their index in `places`."""
        return tuple(p for p, place in enumerate(self.places) if not place.inputs)

    @cached_property
    def sinks(self) -> tuple[int, ...]:
        """The final marking."""
        return tuple(p for p, place in enumerate(self.places) if not place.outputs)

    @cached_property
    def input_places(self) -> dict[Activity, list[int]]:
        """The places from which each transition takes a token."""
        return self._by_transition([place.outputs for place in self.places])

    @cached_property
    def output_places(self) -> dict[Activity, list[int]]:
        """The places in which each transition puts a token."""
        return self._by_transition([place.inputs for place in self.places])

    def _by_transition(self, sides: Sequence[frozenset[Activity]]) -> dict[Activity, list[int]]:
        places: dict[Activity, list[int]] = {t: [] for t in self.transitions}
        for p, side in enumerate(sides):
            for t in side:
                places[t].append(p)
        return places

    def to_pnml(self, path: FilePath) -> None:
        """Save the net as PNML, with its initial and final markings, for ProM or pm4py."""
        from .pnml import pnml

        document = pnml(
            self.places, self.activities, self.silent, self.arcs, self.sources, self.sinks
        )
        as_path(path).write_bytes(document)

    @property
    def summary(self) -> str:
        silent = f" ({len(self.silent):,} silent)" * bool(self.silent)
        return (
            f"{plural(len(self), 'place')}, {plural(len(self.transitions), 'transition')}{silent}, "
            f"{plural(len(self.arcs), 'arc')}"
        )

    def columns(self) -> Columns:
        return {
            "place": lambda p: self.places[p].name,
            "inputs": lambda p: _plain(self.places[p].inputs),
            "outputs": lambda p: _plain(self.places[p].outputs),
        }


def _plain(transitions: frozenset[Activity]) -> frozenset[Activity]:
    return frozenset(str(t) if isinstance(t, Silent) else t for t in transitions)


def _place(name: Hashable, sides: Any) -> Place:
    if not isinstance(sides, list | tuple) or len(sides) != 2:
        raise InputError(f"Place {name} must be a pair (inputs, outputs), not {sides!r:.60}.")
    inputs, outputs = (
        frozenset(side if isinstance(side, Iterable) and not isinstance(side, str) else [side])
        - {None, ""}
        for side in sides
    )
    if not inputs and not outputs:
        raise InputError(f"Place {name} has no arcs. Give it an input or an output, or remove it.")
    return Place(str(name), inputs, outputs)


def _names(text: str) -> list[str]:
    cells = next(csv.reader([text.strip()], skipinitialspace=True))
    return [cell.strip() for cell in cells if cell.strip()]


def _transitions(text: str) -> list[Activity]:
    return [Silent(int(x[1:])) if re.fullmatch(r"τ\d+", x) else x for x in _names(text)]


def _text(activities: Iterable[Activity]) -> str:
    names = map(str, ordered(activities))
    quoted = (
        '"' + n.replace('"', '""') + '"' if re.search('[,;:"→\n]|->', n) else n for n in names
    )
    return ", ".join(quoted)
