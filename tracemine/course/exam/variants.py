"""An exam, and its variants, which nobody can draw without its seed."""

import hmac
import os
import signal
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from tqdm import tqdm

from tracemine.bank import Dice

from .tasks import Source, Task

T = TypeVar("T")


class Variant(NamedTuple):
    mark: str  # "07-FMT": its number, and letters that tell it from another exam's seventh
    tasks: list[Task]


@dataclass(frozen=True)
class Exam:
    sources: Sequence[Source]
    size: int  # how many variants
    seed: str = field(repr=False)
    title: str = "Exam"
    jobs: int | None = None  # processes; by default, one a core
    apart: bool = False  # whether each question has its own data, so that none answers another

    def variant(self, number: int) -> Variant:
        """The first is 1. Its draws do not depend on the size, or on what else was picked."""
        runs, tasks = {}, []
        for source in self.sources:
            secret = self._secret(f"{source.name if self.apart else source.master.name}/{number}")
            if secret not in runs:  # as a term, it also shuffles the options of a choice
                runs[secret] = source.master.run(secret, term=secret)
            tasks.append(source.task(runs[secret]))
        return Variant(f"{number:03}-{Dice(self._secret(f'mark {number}')).letters(3)}", tasks)

    def _secret(self, purpose: str) -> str:
        return hmac.new(self.seed.encode(), purpose.encode(), "sha256").hexdigest()

    def each(self, work: Callable[[Variant], T]) -> list[T]:
        """What `work` makes of each variant, in order, on every core and with a progress bar.

        `work` is a module's function or a partial of one, and gives something that pickles.
        """
        jobs = min(self.jobs or os.cpu_count() or 1, self.size)
        pool = ProcessPoolExecutor(jobs, initializer=_start, initargs=(self, work))
        try:
            made = pool.map(_make, range(1, self.size + 1))
            return list(tqdm(made, total=self.size, unit="variant", leave=False))
        finally:
            pool.shutdown(cancel_futures=True)


_job: tuple[Exam, Callable[[Variant], Any]]  # of a worker, which so reads each master only once


def _start(exam: Exam, work: Callable[[Variant], Any]) -> None:
    global _job
    _job = exam, work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command decides when to stop


def _make(number: int) -> Any:
    exam, work = _job
    return work(exam.variant(number))
