"""A progress bar that only long runs get, or pay for."""

from collections.abc import Iterator
from time import monotonic
from typing import Any

PATIENCE = 2.0  # seconds


def with_progress(steps: Iterator[Any], name: str) -> Iterator[Any]:
    """The same steps; once they have taken a while, a bar counts them until they end."""
    deadline = monotonic() + PATIENCE
    for done, step in enumerate(steps, 1):
        yield step
        if monotonic() > deadline:
            from tqdm import tqdm

            class Bar(tqdm):
                monitor_interval = 0  # its watcher is a thread, and a browser has none

            with Bar(steps, desc=name, unit=" steps", initial=done, leave=False) as bar:
                yield from bar
            return
