"""The grader's side of the talk with `shell.py`: it sends cells, and watches the limits."""

import json
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread
from time import monotonic
from typing import Any

from .sandbox import Sandbox, kill_descendants

Message = dict[str, Any]

LONGEST_MESSAGE = 32 * 2**20  # bytes
STARTING = 60  # seconds for Python to start, on a busy machine
GLANCE = 0.05  # seconds between looks at the limits


class Stopped(Exception):
    """The student's process has ended or been ended. The message says why."""


class Runner:
    """A student's process, and a thread that ends it when it passes a limit."""

    def __init__(self, sandbox: Sandbox, folder: Path, listen: Callable[[Message], Any]) -> None:
        self.sandbox, self.listen, self.process = sandbox, listen, sandbox.start(folder)
        self.deadline, self.cause, self.closed = monotonic() + STARTING, "", Event()
        self.latest = self.deadline  # how far checks can put the deadline off
        self.watcher = Thread(target=self._watch, daemon=True)
        self.watcher.start()

    def _watch(self) -> None:
        while not self.cause and not self.closed.wait(GLANCE):
            late = monotonic() > self.deadline
            self.cause = (
                f"it ran for more than {self.sandbox.seconds} s" if late else self.sandbox.excess()
            )
        kill_descendants()

    def greet(self, questions: list[str]) -> None:
        try:
            fault = self._until_done() or self._until_done({"questions": questions})
        except Stopped:
            fault = f"Python did not start within {self.sandbox.megabytes:,} MB and {STARTING} s"
        if fault:
            raise RuntimeError(fault)

    def run(self, cell: str) -> str:
        """Run a cell, and give its error if it has one."""
        self.deadline = monotonic() + self.sandbox.seconds
        self.latest = monotonic() + 3 * self.sandbox.seconds
        if (error := self._until_done({"cell": cell})).startswith("MemoryError"):
            raise Stopped(self.sandbox.out_of_memory)  # what it took may still be held
        return error

    def _until_done(self, *opening: Message) -> str:
        for message in opening:
            self._send(message)
        while "done" not in (message := self._receive()):
            # A check takes longer here than it did for the student, so each restarts the clock.
            self.deadline = min(monotonic() + self.sandbox.seconds, self.latest)
            self._send(self.listen(message))
        self.listen(message)
        return str(message["done"])[:300]

    def _send(self, value: Any) -> None:
        assert self.process.stdin
        with suppress(OSError):  # the next `_receive` finds that it has gone
            self.process.stdin.write(json.dumps(value).encode() + b"\n")
            self.process.stdin.flush()

    def _receive(self) -> Message:
        assert self.process.stdout
        line = self.process.stdout.readline(LONGEST_MESSAGE)
        with suppress(ValueError, RecursionError):
            if isinstance(message := json.loads(line), dict):
                return message
        too_long = len(line) == LONGEST_MESSAGE
        raise Stopped(
            self.cause or ("its answer is too large" if too_long else "it stopped the kernel")
        )

    def close(self) -> None:
        self.closed.set()
        self.watcher.join()
        with suppress(OSError), self.process:
            pass  # leaving closes its pipes


@contextmanager
def running(
    sandbox: Sandbox, scratch: Path, data: Path, listen: Callable[[Message], Any]
) -> Iterator[Runner]:
    """A runner in a new folder with a copy of the data. `listen` replies to its messages."""
    with tempfile.TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True) as folder:
        if data.is_dir():
            shutil.copytree(data, Path(folder, "data"))
        runner = Runner(sandbox, Path(folder), listen)
        try:
            yield runner
        finally:
            runner.close()
