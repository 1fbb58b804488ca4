"""PrefixSpan and GSP against their peers, from a list of lists to the result; then long strings.

python benchmarks/sequences.py --peers rusket prefixspan
"""

import argparse
import random
from collections.abc import Iterator
from functools import partial
from typing import Any

from harness import data, race, report

import tracemine as tm

WORKLOADS = [  # file, minimum count, patterns, sum of their counts
    ("SIGN.spmf", 146, 9_718, 1_864_760),
    ("LEVIATHAN.spmf", 117, 33_387, 6_579_678),
    ("kosarak10k.spmf", 30, 5_458, 326_932),
    ("short", 200, 983, 572_124),
]
Rows = list[list[int]]


def rusket(rows: Rows, count: int) -> Any:
    from rusket import PrefixSpan

    return PrefixSpan(rows, count).mine()


def prefixspan(rows: Rows, count: int) -> Any:
    from prefixspan import PrefixSpan

    return PrefixSpan(rows).frequent(count)


OURS = {"tm.prefixspan": tm.prefixspan, "tm.gsp": tm.gsp}
PEERS = {"rusket": rusket, "prefixspan": prefixspan}


def mine(miner: Any, rows: Rows, count: int, expected: tuple[int, int]) -> None:
    result = miner(rows, min_count=count).result
    assert (len(result), result.counts.sum()) == expected


def load(name: str) -> Rows:
    if name == "short":  # 20,000 sequences of 70 items, the commonest by Zipf's law
        dice, weights = random.Random(1), [1 / rank for rank in range(1, 71)]
        return [dice.choices(range(70), weights, k=dice.randint(3, 12)) for _ in range(20_000)]
    lines = data(name).read_text().splitlines()
    return [[item for item in map(int, line.split()) if item >= 0] for line in lines]


def timings(peers: list[str]) -> Iterator[tuple[str, dict[str, float]]]:
    for name, count, patterns, total in WORKLOADS:
        rows = load(name)
        ours = {who: partial(mine, f, rows, count, (patterns, total)) for who, f in OURS.items()}
        yield f"{name} {count}", race(ours | {p: partial(PEERS[p], rows, count) for p in peers})


def strings() -> dict[str, float]:
    dice, letters = random.Random(1), "ACDEFGHIKLMNPQRSTVWY"
    a, b = ("".join(dice.choices(letters, k=5000)) for _ in range(2))
    matrix = {(x, y): 6 if x == y else dice.randint(-4, 1) for x in letters for y in letters}
    dna = "".join(dice.choices("ACGT", k=1_000_000))
    return race(
        {
            "edit_distance, 5,000 letters each": lambda: tm.edit_distance(a, b).result,
            "lcs": lambda: tm.lcs(a, b).result,
            "align": lambda: tm.align(a, b, matrix=matrix, gap=8).result,
            "align, local": lambda: tm.align(a, b, matrix=matrix, gap=8, local=True).result,
            "frequent_substrings, 1,000,000 letters, count 10": lambda: (
                tm.frequent_substrings(dna, min_count=10).result
            ),
        }
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=list(PEERS))
    peers = parser.parse_args().peers
    for peer in peers:
        PEERS[peer]([[1]], 1)  # so that importing it is not timed
    report(timings(peers), OURS)
    for name, seconds in strings().items():
        print(f"{name}: {seconds:.3g} s")
