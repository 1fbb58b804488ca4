"""A step: an immutable record of one thing an algorithm did."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, TypeVar, dataclass_transform

from tracemine.asking import Question

T = TypeVar("T")


class Verdict(NamedTuple):
    """What became of a pattern, and why."""

    status: str  # "never generated", "pruned", "infrequent", "kept", ...
    reason: str
    substep: int | None = None  # the fine step at which it happened


@dataclass_transform(frozen_default=True, eq_default=False)
class Step:
    """Subclasses become frozen dataclasses, and override only what they have to say.

    Everything here is worked out when asked for, so a run nobody watches pays for none of it.
    """

    line: ClassVar[str] = ""  # the tag of its line in the pseudocode

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, eq=False, repr=False)(cls)

    @property
    def note(self) -> str:
        """One sentence on what happened and why, in terms of the actual items."""
        raise NotImplementedError(f"{type(self).__name__} needs a note")

    @property
    def costs(self) -> Mapping[str, int]:
        """What this step adds to the textbook's costs, such as {"scans": 1}."""
        return {}

    @property
    def path(self) -> Sequence[str]:
        """Where a recursion stands, outermost first."""
        return ()

    @property
    def task(self) -> Hashable:
        """Which one it is part of, if a run has tasks that need nothing from each other."""
        return None

    def substeps(self) -> Sequence["Step"]:
        """The fine steps that lead up to this one."""
        return ()

    def questions(self) -> Iterable[Question]:
        """What a student could predict just before seeing this step."""
        return ()

    @property
    def lead_in(self) -> "Step | None":
        """What a quiz shows while it asks those, if the step before points at something else."""
        return None

    def why(self, pattern: Any) -> Verdict | None:
        """The pattern's fate, if this step settles it."""
        return None

    def __repr__(self) -> str:
        return f"{type(self).__name__}: {self.note}"


class Snapshot(Step):
    """What a plain `yield "a note", table, ...` becomes."""

    text: str
    values: tuple[Any, ...]
    tag: str

    @classmethod
    def of(cls, yielded: Any, tag: str) -> "Snapshot":
        parts = yielded if isinstance(yielded, tuple) else (yielded,)
        if not parts or not isinstance(parts[0], str):
            parts = ("", *parts)
        return cls(parts[0], deepcopy(parts[1:]), tag)  # the generator may go on changing them

    @property
    def note(self) -> str:
        return self.text

    @property
    def line(self) -> str:  # type: ignore[override]
        return self.tag


class Lazy(Sequence[T]):
    """A sequence whose members are made on demand, so that the millionth is as near as the first.

    >>> squares = Lazy(10**9, lambda i: i * i)
    >>> squares[-1], squares[:3]
    (999999998000000001, [0, 1, 4])
    """

    def __init__(self, length: int, make: Callable[[int], T]) -> None:
        self._indices, self._make = range(length), make

    def __len__(self) -> int:
        return len(self._indices)

    def __iter__(self) -> Iterator[T]:
        return map(self._make, self._indices)

    def __getitem__(self, index: Any) -> Any:
        chosen = self._indices[index]
        return list(map(self._make, chosen)) if isinstance(chosen, range) else self._make(chosen)
