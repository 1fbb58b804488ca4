"""Closed and maximal itemsets against pyfim, from a list of lists to the result."""

from functools import partial

import fim
from harness import data, race, report
from itemsets import Baskets, baskets

import tracemine as tm

WORKLOADS = [  # file, minimum count, kind, itemsets
    ("mushroom.dat", 82, "closed", 51_640),
    ("mushroom.dat", 82, "maximal", 6_768),
    ("BMS1.dat", 30, "maximal", 11_371),
    ("retail.dat", 9, "maximal", 75_200),
    ("groceries.csv", 5, "closed", 46_267),
    ("T10I4D100K.dat", 100, "closed", 26_806),
    ("T10I4D100K.dat", 100, "maximal", 4_054),
    ("chess.dat", 1918, "closed", 98_392),
    ("chess.dat", 1500, "maximal", 16_303),
    ("adult.csv", 500, "closed", 159_850),
    ("adult.csv", 500, "maximal", 7_665),
]


def mine(rows: Baskets, count: int, kind: str, expected: int) -> None:
    assert len(getattr(tm, f"{kind}_itemsets")(rows, min_count=count).result) == expected


def timings(name: str, count: int, kind: str, expected: int) -> tuple[str, dict[str, float]]:
    if name == "adult.csv":
        rows = [list(row) for row in tm.Transactions.from_table(data(name), bins=5)]
    else:
        rows = baskets(name)
    ours = partial(mine, rows, count, kind, expected)
    peer = partial(fim.fpgrowth, rows, target=kind[0], supp=-count)
    return f"{name} {count}, {kind}", race({"tracemine": ours, "pyfim": peer})


if __name__ == "__main__":
    report((timings(*workload) for workload in WORKLOADS), ["tracemine"])
