"""An algorithm, and the trace of one call of it, which can be replayed from any step."""

import functools
import inspect
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from threading import RLock
from typing import Any, Generic, TypeVar

from tracemine.asking import Question
from tracemine.errors import InputError
from tracemine.words import ordered

from . import pseudocode
from .progress import run_out
from .shown import Shown
from .step import Snapshot, Step

R = TypeVar("R")
Steps = Generator[Any, None, R]  # what an algorithm's generator is: steps, then a result

WINDOW = 128  # steps kept; going back further runs the generator again


Freezer = Callable[[Any], Any]


class Algorithm(Generic[R]):
    """A generator function, its pseudocode, and how to freeze its input."""

    __name__: str

    def __init__(
        self, generator: Callable[..., Steps[R]], text: str, freezers: Mapping[str, Freezer]
    ) -> None:
        if not inspect.isgeneratorfunction(generator):
            raise TypeError(f"@algorithm needs a generator, and {generator.__name__} has no yield")
        functools.update_wrapper(self, generator)
        self.generator: Callable[..., Steps[R]] = generator
        self.freezers = freezers
        self.signature = inspect.signature(generator)
        self._text = text

    @cached_property
    def pseudocode(self) -> list[pseudocode.Line]:
        return (
            pseudocode.parse(self._text) if self._text else pseudocode.from_source(self.generator)
        )

    def __call__(self, *args: Any, **kwargs: Any) -> "Trace[R]":
        try:
            given = self.signature.bind(*args, **kwargs).arguments
        except TypeError as error:
            usage = ", ".join(self.signature.parameters)
            raise TypeError(f"{self.__name__}({usage}): {error}; give options by name") from None
        return Trace(self, {name: self._freeze(name, value) for name, value in given.items()})

    def start(self, arguments: Mapping[str, Any]) -> Steps[R]:
        """A fresh run, on copies of whatever the generator could change."""
        fresh = {k: v if k in self.freezers else _copy(v) for k, v in arguments.items()}
        call = self.bound(fresh)
        return self.generator(*call.args, **call.kwargs)

    def bound(self, arguments: Mapping[str, Any]) -> inspect.BoundArguments:
        return inspect.BoundArguments(self.signature, dict(arguments))

    def _freeze(self, name: str, value: Any) -> Any:
        return self.freezers.get(name, _copy)(value.result if isinstance(value, Trace) else value)

    def __repr__(self) -> str:
        return f"<algorithm {self.__name__}>"


def _copy(value: Any) -> Any:
    """A copy of plain data; anything else, such as an executor, is shared."""
    if isinstance(value, Iterator):
        value = list(value)
    return deepcopy(value) if isinstance(value, tuple) or hasattr(value, "copy") else value


class Rerun(functools.partial):
    """What a result keeps of its trace: the call, and none of the steps, which may be large."""

    def __reduce__(self) -> Any:
        return type(None), ()  # a pickled result leaves it behind


class Trace(Shown, Generic[R]):
    """The steps of one call. Iterate it, index it, ask it `why`, or just take its `result`."""

    def __init__(self, algorithm: Algorithm[R], arguments: Mapping[str, Any]) -> None:
        self.algorithm, self.arguments = algorithm, arguments
        self._run: Steps[R] | None = None
        self._window: deque[Step] = deque(maxlen=WINDOW)  # the steps just before `_next`
        self._next = 0
        self._length: int | None = None
        self._lock = RLock()  # a kernel may serve widgets and cells from different threads
        self.get(0)  # bad arguments fail here, at the call

    def get(self, index: int) -> Step | None:
        """The step at an index, or None past the end."""
        with self._lock:
            if self._length is not None and index >= self._length:
                return None
            if index < self._next - len(self._window):
                self._rewind()
            while index >= self._next:
                if not self._advance():
                    return None
            return self._window[index - self._next]

    def _start(self) -> Steps[R]:
        return self.algorithm.start(self.arguments)

    def _rewind(self) -> None:
        self._run, self._next = None, 0
        self._window.clear()

    def _advance(self) -> bool:
        """Take one more step, if there is one."""
        try:
            run = self._run = self._run or self._start()
            step = next(run)
            if not isinstance(step, Step):
                step = Snapshot.of(step, tag=str(run.gi_frame.f_lineno))  # type: ignore[attr-defined]
            self._window.append(step)
            self._next += 1
        except StopIteration as stop:
            self._result, self._length = stop.value, self._next
            if isinstance(stop.value, Shown) and stop.value._rerun is None:
                vars(stop.value)["_rerun"] = Rerun(Trace, self.algorithm, self.arguments)
            return False
        except BaseException:  # an error or an interrupt kills a generator, so forget this run
            self._rewind()
            raise
        return True

    def _from(self, start: int) -> Iterator[Step]:
        for index in count(start):
            if (step := self.get(index)) is None:
                return
            yield step

    def __iter__(self) -> Iterator[Step]:
        return self._from(0)

    def __len__(self) -> int:
        with self._lock:
            if self._length is None:
                run_out(iter(self._advance, False), self.algorithm.__name__)
        return self._length or 0

    def __bool__(self) -> bool:
        return True  # without this, `if trace` would run it to the end

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return [self[i] for i in range(len(self))[index]]
        step = self.get(range(len(self))[index] if index < 0 else index)
        if step is None:
            raise IndexError(f"this trace has {len(self)} steps")
        return step

    @property
    def result(self) -> R:
        """What the algorithm returns."""
        len(self)
        return self._result

    @cached_property
    def costs(self) -> Counter[str]:
        """The textbook's costs of the whole run."""
        total: Counter[str] = Counter()
        for step in self:
            total.update(step.costs)
        return total

    @cached_property
    def questions(self) -> dict[str, Question]:
        """Everything the steps can ask, by name."""
        return {question.name: question for step in self for question in step.questions()}

    def why(self, pattern: Any) -> "Why":
        """The step that kept or dropped a pattern, and the reason."""
        if isinstance(pattern, Iterator):
            pattern = list(pattern)
        for index, step in enumerate(self):
            if verdict := step.why(pattern):
                return Why(self, index, verdict.substep, verdict.status, verdict.reason)
        raise InputError(f"No step of {self.algorithm.__name__} decides {pattern!r}.")

    @property
    def summary(self) -> str:
        call = self.algorithm.bound(self.arguments)
        options = [f"{name}={_brief(value)}" for name, value in call.kwargs.items()]
        return f"{self.algorithm.__name__}({', '.join([*map(_brief, call.args), *options])})"


def _brief(value: Any) -> str:
    """An argument in a few characters, the same on every run."""
    if isinstance(value, Shown):
        return f"<{value.summary.partition(':')[0]}>"
    if isinstance(value, list | tuple | set | frozenset) and len(value) <= 4:
        members = value if isinstance(value, list | tuple) else ordered(value)
        if len(text := ", ".join(map(_brief, members))) <= 60:
            return f"[{text}]"
    if isinstance(value, str | int | float | None) and len(repr(value)) <= 60:
        return repr(value)
    return f"<{type(value).__name__}>"


@dataclass(frozen=True, repr=False)
class Why(Shown):
    """A pattern's fate. In a notebook, the player opened at the step that settled it."""

    trace: Trace[Any]
    index: int
    substep: int | None
    status: str
    reason: str

    @property
    def step(self) -> Step:
        step = self.trace[self.index]
        return step if self.substep is None else step.substeps()[self.substep]

    @property
    def summary(self) -> str:
        return f"{self.status.capitalize()}: {self.reason}"
