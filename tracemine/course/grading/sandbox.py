"""The process that a submission runs in: `python -m` this module starts a confined kernel."""

import ctypes
import json
import os
import signal
import site
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil

LINUX = sys.platform == "linux"
FILE_SIZE = 100 * 2**20  # bytes
SYSTEM = """/bin /lib /lib64 /usr/bin /usr/lib /usr/lib64 /usr/local/lib /usr/share /nix/store
    /etc/alternatives /etc/fonts /etc/ld.so.cache /etc/localtime /etc/mime.types /etc/passwd
    /dev/urandom /proc/cpuinfo /proc/meminfo /proc/self /proc/stat /sys/devices/system/cpu"""
PR_SET_PDEATHSIG, PR_SET_CHILD_SUBREAPER = 1, 36  # from <linux/prctl.h>


class Sandbox(NamedTuple):
    seconds: int = 20  # for one cell
    megabytes: int = 2048
    confined: bool = True
    private: tuple[str, ...] = ()  # unreadable even if they lie among Python's own files

    @property
    def total_seconds(self) -> float:
        return 15 * self.seconds + 60

    def command(self) -> list[str]:
        return [sys.executable, "-P", "-m", __name__, json.dumps(self)]

    def describe(self) -> str:
        """What is in force on this machine."""
        abi = landlock_version() if self.confined else 0
        limits = f"{self.seconds:g} s a cell" + (
            f", {self.megabytes:,} MB of memory" if LINUX else ""
        )
        if not abi:
            return f"Not confined: submissions could read and write your files. Limits: {limits}."
        barred = ["reading outside Python's files", "writing outside its own folder"]
        barred += ["TCP connections"] * (abi >= 4) + ["signals to other processes"] * (abi >= 6)
        return (
            f"Confined by Landlock (ABI {abi}), which barred {', '.join(barred)}. Limits: {limits}."
        )


def landlock_version() -> int:
    """The kernel's Landlock ABI, or 0 if it has none."""
    if not LINUX:
        return 0
    import py_landlock

    try:
        return py_landlock.get_abi_version()
    except py_landlock.LandlockError:
        return 0


def environment(folder: Path) -> dict[str, str]:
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
    }


def adopt_orphans() -> None:
    """Keep every descendant in sight, however it detaches, and be told if our parent dies."""
    if LINUX:
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGTERM, 0, 0, 0)


def kill_descendants() -> None:
    while descendants := psutil.Process().children(recursive=True):
        for process in descendants:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        psutil.wait_procs(descendants, timeout=1)


def readable(path: Path, private: list[Path]) -> Iterator[Path]:
    """A path, less the private ones in it. Landlock can only allow, so we allow what is beside."""
    if not path.exists() or (path := path.resolve()) in private:
        return
    if any(secret.is_relative_to(path) for secret in private):
        for child in path.iterdir():
            if not child.is_symlink():
                yield from readable(child, private)
    else:
        yield path


def confine(private: list[Path]) -> None:
    from py_landlock import AccessFs, Landlock

    package = Path(__file__).parents[2]  # not the checkout around it, which has the solutions
    libraries = [
        Path(p) for p in sys.path if p and Path(p).name in ("site-packages", "dist-packages")
    ]
    installs = [
        Path(prefix, part)
        for prefix in (sys.prefix, sys.base_prefix)
        for part in ("bin", "lib", "lib64", "pyvenv.cfg")
    ]
    rules = Landlock(strict=False)  # an older kernel enforces what it can
    for root in [*map(Path, SYSTEM.split()), *installs, *libraries, package]:
        for path in readable(root, private):
            listing = AccessFs.READ_DIR if path.is_dir() else AccessFs(0)
            rules.add_path_rule(path, access=AccessFs.READ_FILE | AccessFs.EXECUTE | listing)
    rules.add_path_rule(os.devnull, access=AccessFs.READ_FILE | AccessFs.WRITE_FILE)
    rules.add_path_rule(Path.cwd(), access=~(AccessFs.MAKE_CHAR | AccessFs.MAKE_BLOCK))
    rules.apply()


def main(settings: Any, *arguments: str) -> None:
    sandbox = Sandbox(*json.loads(settings))
    if LINUX:
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (sandbox.megabytes << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_FSIZE, (FILE_SIZE,) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sandbox.confined and landlock_version():
        confine([Path(path) for path in sandbox.private])
    sys.modules["debugpy"] = None  # type: ignore[assignment]  # slow to import, and of no use here
    from ipykernel.kernelapp import IPKernelApp  # only now, as Landlock binds no earlier thread

    IPKernelApp.launch_instance([*arguments, "--IPKernelApp.capture_fd_output=False"])


if __name__ == "__main__":
    main(*sys.argv[1:])
