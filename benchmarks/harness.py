"""Timing side by side: each contender in turn, in one process, best of a few rounds."""

import gc
import os
import statistics
import time
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

os.environ["TQDM_DISABLE"] = "1"  # no progress bars among the figures


def data(name: str) -> Path:
    """A file of real data, from the folder that TRACEMINE_DATA names."""
    return Path(os.environ["TRACEMINE_DATA"]) / name


def race(contenders: Mapping[str, Callable[[], Any]], rounds: int = 5) -> dict[str, float]:
    """Each contender's best time in seconds. Those that take over two seconds run once."""
    best = dict.fromkeys(contenders, float("inf"))
    for turn in range(rounds):
        for name, run in contenders.items():
            if turn == 0 or best[name] < 2:
                gc.collect()
                start = time.perf_counter()
                run()
                best[name] = min(best[name], time.perf_counter() - start)
    return best


def report(rows: Iterable[tuple[str, Mapping[str, float]]], ours: Iterable[str]) -> None:
    """A Markdown table of seconds, then how many times as fast as each peer we are."""
    table = []
    for workload, times in rows:
        if not table:
            print("| seconds |", " | ".join(times), "|\n|---|" + "---:|" * len(times))
        print(f"| {workload} |", " | ".join(f"{t:.3g}" for t in times.values()), "|", flush=True)
        table.append(times)
    ours = list(ours)
    for name in ours:
        for peer in (peer for peer in table[0] if peer not in ours):
            ratios = [times[peer] / times[name] for times in table]
            mean = statistics.geometric_mean(ratios)
            print(f"{name}: {mean:.2f} times as fast as {peer} (worst {min(ratios):.2f})")
