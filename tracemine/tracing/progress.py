"""A progress bar that only long runs get."""

from collections.abc import Iterable, Iterator, Sequence
from contextvars import ContextVar
from time import monotonic
from typing import Any, TypeVar

T = TypeVar("T")

PATIENCE = 2.0  # seconds


class Progress:
    def __init__(self, name: str) -> None:
        self.name, self.deadline = name, monotonic() + PATIENCE
        self.steps, self.part = 0, ""  # the steps done, and how far the next has come
        self.bar: Any = None

    def show(self) -> None:
        if self.bar is not None:
            self.bar.set_postfix_str(self.part, refresh=False)
            self.bar.update(self.steps - self.bar.n)
        elif monotonic() > self.deadline:
            from tqdm import tqdm

            class Bar(tqdm):
                monitor_interval = 0  # its watcher is a thread, and a browser has none

            options: dict[str, Any] = {"unit": " steps", "leave": False, "miniters": 0}
            self.bar = Bar(desc=self.name, initial=self.steps, postfix=self.part, **options)


RUNNING: ContextVar[Progress | None] = ContextVar("progress", default=None)


def run_out(steps: Iterator[Any], name: str) -> None:
    """Take all the steps. Once they have taken a while, a bar counts them until they end."""
    progress = Progress(name)
    outer = RUNNING.set(progress)
    try:
        for _ in steps:
            progress.steps += 1
            progress.show()
    finally:
        RUNNING.reset(outer)
        if progress.bar is not None:
            progress.bar.close()


def watched(many: Iterable[T]) -> Iterator[T]:
    """Small things, of unknown number. The bar appears, and its clock runs, while they are made."""
    progress = RUNNING.get()
    for number, one in enumerate(many):
        if number % 10_000 == 0 and progress:
            progress.show()
        yield one


def in_parts(parts: Sequence[T]) -> Iterator[T]:
    """The parts of one step's work. The bar counts those of the outermost such loop."""
    progress = RUNNING.get()
    if progress is None or len(parts) < 2:
        yield from parts
        return
    outer = progress.part
    try:
        for number, part in enumerate(parts, 1):
            progress.part = outer or f"part {number:,} of {len(parts):,}"
            progress.show()
            yield part
    finally:
        progress.part = outer
