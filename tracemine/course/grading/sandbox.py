"""The limits on a submission, and the processes that it runs in."""

import ctypes
import json
import os
import signal
import site
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from .confinement import confine

LINUX = sys.platform == "linux"
FILE_SIZE = 100 * 2**20  # bytes
PROCESSES, THREADS = 16, 128  # at one time
PR_SET_PDEATHSIG, PR_SET_CHILD_SUBREAPER = 1, 36  # from <linux/prctl.h>


class Sandbox(NamedTuple):
    seconds: int = 20  # for one cell
    megabytes: int = 2048
    confined: bool = True
    private: tuple[str, ...] = ()  # unreadable even if they lie among Python's own files

    @property
    def total_seconds(self) -> int:
        return 15 * self.seconds + 60

    def describe(self) -> str:
        limits = f"Limits: {self.seconds} s a cell, {self.megabytes:,} MB, {PROCESSES} processes."
        if not self.confined:
            return f"Not confined: submissions could read and write your files. {limits}"
        return f"Confined by Landlock and seccomp: no network, and none of your files. {limits}"

    def start(self, folder: Path) -> "subprocess.Popen[bytes]":
        """Start a Python for student code, which first calls `enter`."""
        return subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.shell", json.dumps(self)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=folder,
            env=_environment(folder),
            start_new_session=True,
        )

    def enter(self) -> None:
        """Put this process under the limits, for good."""
        if LINUX:
            import resource

            resource.setrlimit(resource.RLIMIT_AS, (self.megabytes << 20,) * 2)
            resource.setrlimit(resource.RLIMIT_CPU, (self.total_seconds,) * 2)
            resource.setrlimit(resource.RLIMIT_FSIZE, (FILE_SIZE,) * 2)
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if self.confined:
            confine([Path(path) for path in self.private])

    @property
    def out_of_memory(self) -> str:
        return f"it used more than {self.megabytes:,} MB of memory"

    def excess(self) -> str:
        """The limit that our descendants have passed between them, if any."""
        family = psutil.Process().children(recursive=True)
        if len(family) > PROCESSES:
            return f"it started more than {PROCESSES} processes"
        with suppress(psutil.Error):  # one has just ended
            if sum(process.num_threads() for process in family) > THREADS:
                return f"it started more than {THREADS} threads"
            if sum(process.memory_info().rss for process in family) > self.megabytes << 20:
                return self.out_of_memory
        return ""


def _environment(folder: Path) -> dict[str, str]:
    """All that a submission learns of the environment: what Python needs to start."""
    needed = ("SYSTEMROOT", "LD_LIBRARY_PATH", "PYTHONPATH")
    return {
        **{name: os.environ[name] for name in needed if name in os.environ},
        **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), str(folder)),
        **dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MALLOC_ARENA_MAX"), "1"),
        "PYTHONUSERBASE": site.getuserbase(),
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath]),
        "PYTHONHASHSEED": "0",  # the same marks on every run
        "PYTHONUTF8": "1",
        "MPLBACKEND": "agg",
        "PIP_NO_INDEX": "1",  # so that `!pip install` gives up at once
    }


def adopt_orphans() -> None:
    """Keep every descendant in sight, however it detaches, and be told if our parent dies."""
    if LINUX:
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGTERM, 0, 0, 0)


def kill_descendants() -> None:
    while descendants := psutil.Process().children(recursive=True):
        for process in descendants:
            with suppress(psutil.NoSuchProcess, ProcessLookupError):
                if LINUX and (group := os.getpgid(process.pid)) != os.getpgrp():
                    os.killpg(group, signal.SIGKILL)  # all at once, so that none forks ahead of us
                process.kill()
        psutil.wait_procs(descendants, timeout=1)
