"""Running a script on nbclient, and collecting the answers that it sends back."""

import logging
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from time import monotonic
from typing import Any

import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError

from .sandbox import Sandbox, environment, kill_descendants
from .script import MIME, Action

QUIET = logging.Logger(__name__, logging.CRITICAL)  # what goes wrong is reported with the marks


@dataclass
class Run:
    answers: dict[str, list[Any]] = field(default_factory=dict)  # each question's, packed
    errors: dict[int, str] = field(default_factory=dict)  # by place in the script
    fatal: set[Action] = field(default_factory=set)


def run_script(actions: Sequence[Action], sandbox: Sandbox, scratch: Path, data: Path) -> Run:
    """Run everything. An action that brings the kernel down is left out, and we start again."""
    run, deadline = Run(), monotonic() + sandbox.total_seconds
    while monotonic() < deadline:
        try:
            with tempfile.TemporaryDirectory(
                dir=scratch, prefix="", ignore_cleanup_errors=True
            ) as folder:
                if data.is_dir():
                    shutil.copytree(data, Path(folder, "data"))
                if _attempt(actions, run, sandbox, Path(folder), deadline):
                    return run
        finally:
            kill_descendants()
    raise TimeoutError(f"it ran for more than {sandbox.total_seconds:g} s")


def _attempt(
    actions: Sequence[Action], run: Run, sandbox: Sandbox, folder: Path, deadline: float
) -> bool:
    client = Client(sandbox, folder)
    streams = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
    with client.setup_kernel(cwd=folder, env=environment(folder), cleanup_kc=True, **streams):
        for place, action in enumerate(actions):
            if monotonic() > deadline:
                return False
            if action in run.fatal:
                continue
            error, fatal = client.act(action)
            for answer in client.sent if action.question else ():
                if answer not in run.answers.setdefault(action.question, []):
                    run.answers[action.question].append(answer)
            if error:
                run.errors[place] = error
            if fatal:
                run.fatal.add(action)
                return False
    return True


class Kernel(AsyncKernelManager):
    """A kernel in the sandbox, whichever kernel the notebook names."""

    command: list[str]

    def format_kernel_cmd(self, extra_arguments: list[str] | None = None) -> list[str]:
        return [*self.command, "-f", self.connection_file, "--HistoryManager.enabled=False"]


class Client(NotebookClient):
    """Keeps an action's error and its answer, and no other output."""

    def __init__(self, sandbox: Sandbox, folder: Path) -> None:
        sockets = {} if sys.platform == "win32" else {"transport": "ipc", "ip": str(folder / "k")}
        kernel = Kernel(connection_file=str(folder / "kernel.json"), log=QUIET, **sockets)
        kernel.command = sandbox.command()
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell()])
        super().__init__(
            notebook, kernel, allow_errors=True, shutdown_kernel="immediate", log=QUIET
        )
        self.sandbox, self.timeout_func = sandbox, lambda _: sandbox.seconds
        self.sent: list[Any] = []
        self.error = ""

    def act(self, action: Action) -> tuple[str, bool]:
        """The error if there was one, and whether the kernel is now of no use."""
        self.sent, self.error, self.nb.cells[0].source = [], "", action.source
        try:
            self.execute_cell(self.nb.cells[0], 0, store_history=False)
        except CellTimeoutError:
            return f"it ran for more than {self.sandbox.seconds:g} s", True
        except DeadKernelError:
            return "it stopped the kernel", True
        if self.error.startswith("MemoryError"):  # what it took may still be held
            return f"it used more than {self.sandbox.megabytes:,} MB of memory", True
        return self.error, False

    def output(self, outs: Any, msg: dict[str, Any], *_: Any) -> None:
        content = msg["content"]
        if msg["msg_type"] == "error":
            self.error = f"{content['ename']}: {content['evalue']}"[:300]
        elif msg["msg_type"] == "display_data" and isinstance(content["data"].get(MIME), list):
            self.sent = (self.sent + content["data"][MIME])[:2]
