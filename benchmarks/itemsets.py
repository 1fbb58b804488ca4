"""Itemset miners against their peers, from a list of lists to the result.

python benchmarks/itemsets.py apriori eclat --peers pyfim mlxtend
"""

import argparse
import warnings
from collections.abc import Iterator
from functools import partial
from typing import Any

from harness import data, race, report

import tracemine as tm

WORKLOADS = [  # file, minimum count, itemsets, sum of their counts
    ("groceries.csv", 10, 13_492, 339_547),
    ("chess.dat", 2238, 48_731, 117_572_401),
    ("chess.dat", 1918, 254_944, 537_258_268),
    ("mushroom.dat", 813, 574_431, 578_184_444),
    ("retail.dat", 89, 7_589, 1_859_296),
    ("retail.dat", 18, 67_186, 3_823_304),
    ("T10I4D100K.dat", 100, 27_532, 6_659_711),
    ("BMS1.dat", 36, 461_521, 17_524_929),
]
Baskets = list[list[Any]]


def baskets(name: str) -> Baskets:
    lines = data(name).read_text().splitlines()
    if name.endswith(".csv"):
        return [line.split(",") for line in lines]
    return [list(map(int, line.split())) for line in lines]


def pyfim(rows: Baskets, count: int) -> Any:
    import fim

    return fim.fpgrowth(rows, supp=-count)


def pyfim_eclat(rows: Baskets, count: int) -> Any:
    import fim

    return fim.eclat(rows, supp=-count)


def mlxtend(rows: Baskets, count: int) -> Any:
    """Its `fpgrowth`, with sparse input on sparse data; its `apriori` runs out of memory."""
    import pandas as pd
    from mlxtend.frequent_patterns import fpgrowth
    from mlxtend.preprocessing import TransactionEncoder

    encoder = TransactionEncoder().fit(rows)
    if len(encoder.columns_) > 1000:
        frame = pd.DataFrame.sparse.from_spmatrix(encoder.transform(rows, sparse=True))
    else:
        frame = pd.DataFrame(encoder.transform(rows))
    return fpgrowth(frame, min_support=(count - 0.5) / len(rows))


PEERS = {"pyfim": pyfim, "pyfim-eclat": pyfim_eclat, "mlxtend": mlxtend}


def mine(miner: str, rows: Baskets, count: int, expected: tuple[int, int]) -> None:
    result = getattr(tm, miner)(rows, min_count=count).result
    assert (len(result), result.counts.sum()) == expected, miner


def timings(miners: list[str], peers: list[str]) -> Iterator[tuple[str, dict[str, float]]]:
    for peer in peers:
        PEERS[peer]([[1, 2]], 1)  # so that no import is timed
    for name, count, patterns, total in WORKLOADS:
        rows = baskets(name)
        ours = {miner: partial(mine, miner, rows, count, (patterns, total)) for miner in miners}
        yield f"{name} {count}", race(ours | {p: partial(PEERS[p], rows, count) for p in peers})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("miners", nargs="+")
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=list(PEERS))
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    report(timings(options.miners, options.peers), options.miners)
