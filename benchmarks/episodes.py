"""WinEpi and MinEpi against a plain-Python count by the definition; then a million events.

python benchmarks/episodes.py [--all]
"""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from harness import data, race, report

import tracemine as tm

WORKLOADS = [  # miner, minimum count, window, episodes, sum of their counts
    ("winepi", 100, 5, 67, 23_212),
    ("winepi", 100, 10, 908, 277_261),
    ("minepi", 20, 5, 178, 14_586),
    ("minepi", 20, 10, 2_561, 170_622),
]
LARGEST = ("minepi", 20, 15, 33_307, 2_242_675)  # plain Python needs minutes for it
Pairs = list[tuple[Any, int]]
Episode = tuple[Any, ...]


def earliest_end(at: dict[int, set[Any]], episode: Episode, start: int, window: int) -> int | None:
    """When the episode is first complete, in the window that starts here."""
    matched = 0
    for time in range(start, start + window):
        if episode[matched] in at.get(time, ()):
            matched += 1
            if matched == len(episode):
                return time
    return None


def plain(miner: str, pairs: Pairs, min_count: int, window: int) -> Counter[Episode]:
    """Level by level, each candidate tried wherever it might occur; empty windows are skipped."""
    at, times = defaultdict(set), defaultdict(set)
    for kind, time in pairs:
        at[time].add(kind)
        times[kind].add(time)

    def count(episode: Episode) -> int:
        starts = times[episode[0]]
        if miner == "minepi":  # of the starts that share an end, one is minimal
            return len({earliest_end(at, episode, s, window) for s in starts} - {None})
        windows = {start - back for start in starts for back in range(window)}
        return sum(earliest_end(at, episode, s, window) is not None for s in windows)

    found: Counter[Episode] = Counter()
    candidates: list[Episode] = [(kind,) for kind in times]
    while candidates:
        frequent = {episode: n for episode in candidates if (n := count(episode)) >= min_count}
        found.update(frequent)
        longer = (episode + (kind,) for episode in frequent for kind in times)  # noqa: RUF005
        candidates = [episode for episode in longer if episode[1:] in frequent]
    return found


def ours(miner: str, pairs: Pairs, min_count: int, window: int) -> Any:
    return getattr(tm, miner)(pairs, window=window, min_count=min_count).result


def checked(mine: Callable[[], Any], expected: tuple[int, int]) -> None:
    result = mine()
    assert (len(result), sum(result.values())) == expected


def timings(
    workloads: list[tuple[str, int, int, int, int]],
) -> Iterator[tuple[str, dict[str, float]]]:
    pairs = list(tm.read_events(data("OpenSSH_2k.spmf")))
    for miner, count, window, episodes, total in workloads:
        contenders = {
            name: partial(checked, partial(mine, miner, pairs, count, window), (episodes, total))
            for name, mine in [("tracemine", ours), ("plain Python", plain)]
        }
        yield f"{miner}, OpenSSH {count}, window {window}", race(contenders)


def million(window: int) -> dict[str, float]:
    """A million events of 50 types, one a tick, at a threshold that prunes nothing."""
    dice = random.Random(1)
    pairs = [(dice.randrange(50), time) for time in range(1_000_000)]
    options = {"window": window, "min_count": 10, "max_size": 3}
    return race(
        {
            "winepi": lambda: tm.winepi(pairs, **options).result,
            "winepi, parallel": lambda: tm.winepi(pairs, parallel=True, **options).result,
            "minepi": lambda: tm.minepi(pairs, **options).result,
        },
        rounds=1,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true", help="add MinEpi at window 15")
    workloads = [*WORKLOADS, LARGEST] if parser.parse_args().all else WORKLOADS
    report(timings(workloads), ["tracemine"])
    found = tm.minepi(tm.read_events(data("OpenSSH_2k.spmf")), window=15, min_count=20).result
    seconds = race({"rules": lambda: tm.episode_rules(found, min_confidence=0.8).result})["rules"]
    print(f"episode_rules on {len(found):,} episodes: {seconds:.3g} s")
    for window in (10, 20):
        for name, seconds in million(window).items():
            print(f"{name}, a million events to size 3, window {window}: {seconds:.3g} s")
