"""The inputs that a code question is tried on, chosen by what they tell apart."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sized
from functools import cached_property, partial
from itertools import chain, islice, zip_longest
from typing import Any, NamedTuple

from tracemine.asking import Question
from tracemine.bank import Dice
from tracemine.errors import InputError
from tracemine.tracing import Trace
from tracemine.words import ordered

Arguments = Callable[[Dice], Mapping[str, Any]]  # the arguments of one call of the algorithm

DRAWS = 200  # calls of the algorithm, at most, for one pool of cases
POOL = 240  # cases to choose from
PRACTICE, UNSEEN = 120, 40


class Case(NamedTuple):
    arguments: tuple[Any, ...]
    questions: list[Question]  # what the function should return, or yield in turn

    @property
    def exposes(self) -> frozenset[str]:
        """The named mistakes that give another answer on it."""
        return frozenset(name for question in self.questions for name in question.exposed)

    @property
    def kind(self) -> Hashable:
        """What it tells apart: the mistakes that it exposes, and how much of a key it has."""
        last = self.questions[-1].key
        return (
            self.exposes,
            len(self.questions),
            min(len(last), 2) if isinstance(last, Sized) else 1,
        )

    @property
    def telling(self) -> bool:
        """Whether it takes work. Returning nothing at all is right on some inputs."""
        return any(q.key for q in self.questions)


class Cases:
    """The questions on one topic that an algorithm asks, over many draws of its arguments."""

    def __init__(
        self, algorithm: Callable[..., Trace[Any]], draw: Arguments, topic: str, generator: bool
    ) -> None:
        self.algorithm, self.draw, self.topic, self.generator = algorithm, draw, topic, generator

    def stream(self, seed: object) -> Iterator[Case]:
        """Cases as they are drawn, with no input twice."""
        dice, seen = Dice(seed), set()
        for _ in range(DRAWS):
            arguments = self.draw(dice)
            questions = self.algorithm(**arguments).questions.values()
            asked = [q for q in questions if q.topic == self.topic]
            whole = [Case(tuple(arguments.values()), asked)] if asked else []
            for case in whole if self.generator else [Case(q.given, [q]) for q in asked]:
                if (text := literal(case.arguments)) not in seen:
                    seen.add(text)
                    yield case

    @cached_property
    def practice(self) -> list[Case]:
        """What students are tried on: every kind, rare or common, with the smallest input first."""
        if not (pool := list(islice(self.stream("practice"), POOL))):
            raise InputError(f"No draw gave a question on the topic {self.topic!r}.")
        chosen = islice(_by_turns(pool), PRACTICE)
        return sorted(chosen, key=lambda case: len(literal(case.arguments)))

    def unseen(self, seed: object) -> list[Case]:
        """Other inputs of the same kinds, chosen in the same way."""
        shown = [case.arguments for case in self.practice]
        kinds = {case.kind for case in self.practice}
        fresh = (c for c in self.stream(seed) if c.arguments not in shown)
        pool = list(islice((c for c in fresh if c.kind in kinds), POOL * UNSEEN // PRACTICE))
        return list(islice(_by_turns(pool), UNSEEN))


def _by_turns(pool: Collection[Case]) -> Iterator[Case]:
    """One case of each kind, then a second of each, and so on."""
    kinds = defaultdict(list)
    for case in pool:
        kinds[case.kind].append(case)
    return filter(None, chain.from_iterable(zip_longest(*kinds.values())))


def literal(value: Any, brief: bool = False) -> str:
    """Plain data as Python that can be pasted, the same under every hash seed.

    In `brief`, a frozenset is written as a set.

    >>> literal(([{"b", "a"}], frozenset())), literal([frozenset("ba")], brief=True)
    ("([{'a', 'b'}], frozenset())", "[{'a', 'b'}]")
    """
    write = partial(literal, brief=brief)
    if isinstance(value, dict):
        return "{" + ", ".join(f"{write(k)}: {write(v)}" for k, v in value.items()) + "}"
    if isinstance(value, set | frozenset):
        frozen = isinstance(value, frozenset) and not brief
        members = "{" + ", ".join(map(write, ordered(value))) + "}" if value else ""
        return f"frozenset({members})" if frozen else members or "set()"
    if isinstance(value, list | tuple):
        members = ", ".join(map(write, value))
        return (
            f"[{members}]" if isinstance(value, list) else f"({members}{',' * (len(value) == 1)})"
        )
    return repr(value)
