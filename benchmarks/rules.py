"""From baskets to rules, beside rusket and mlxtend; then multilevel mining and binning.

TRACEMINE_DATA=folder python benchmarks/rules.py
"""

import warnings
from functools import partial
from typing import Any

import pandas as pd
import rusket
from harness import data, race, report
from mlxtend import frequent_patterns
from mlxtend.preprocessing import TransactionEncoder

import tracemine as tm

# The file, the minimum count and confidence, the number of rules and the sum of their counts.
WORKLOADS = [
    ("groceries.csv", 10, 0.5, 5_829, 94_853),
    ("chess.dat", 2557, 0.9, 349_298, 929_457_208),
]
Baskets = list[list[str]]


def baskets(name: str) -> Baskets:
    return [sorted(map(str, basket)) for basket in tm.read_transactions(data(name))]


def ours(rows: Baskets, count: int, confidence: float) -> Any:
    return tm.association_rules(tm.apriori(rows, min_count=count), min_confidence=confidence).result


def ours_to_frame(rows: Baskets, count: int, confidence: float) -> Any:
    return ours(rows, count, confidence).to_frame()


def with_rusket(rows: Baskets, count: int, confidence: float) -> Any:
    one_hot = rusket.from_transactions(rows)
    found = rusket.fpgrowth(one_hot, min_support=(count - 0.5) / len(rows), use_colnames=True)
    return rusket.association_rules(found, len(rows), metric="confidence", min_threshold=confidence)


def with_mlxtend(rows: Baskets, count: int, confidence: float) -> Any:
    encoder = TransactionEncoder().fit(rows)
    one_hot = pd.DataFrame(encoder.transform(rows), columns=encoder.columns_)
    found = frequent_patterns.fpgrowth(one_hot, (count - 0.5) / len(rows), use_colnames=True)
    return frequent_patterns.association_rules(found, len(rows), min_threshold=confidence)


CONTENDERS = {
    ".result": ours,
    ".to_frame()": ours_to_frame,
    "rusket": with_rusket,
    "mlxtend": with_mlxtend,
}


def timings(name: str, count: int, confidence: float, *expected: int) -> tuple[str, Any]:
    rows = baskets(name)
    rules = ours(rows, count, confidence)
    assert (len(rules), rules.counts.sum()) == expected
    runs = {who: partial(run, rows, count, confidence) for who, run in CONTENDERS.items()}
    for who in ("rusket", "mlxtend"):  # they lose a few rules that are exactly on the threshold
        assert 0.95 * len(rules) <= len(runs[who]()) <= len(rules), who
    return f"{name} {count}, {confidence}", race(runs)


def multilevel() -> None:
    db, hierarchy = tm.read_transactions(data("groceries.csv")), data("groceries_hierarchy.csv")
    found = tm.multilevel(db, hierarchy, min_count=[492, 197, 10]).result
    assert [len(found.level(n)) for n in (1, 2, 3)] == [69, 238, 13_492]


def adult() -> None:
    db = tm.Transactions.from_table(data("adult.csv"), bins=4)
    assert len(tm.apriori(db, min_support=0.1).result) == 9_108


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    report((timings(*workload) for workload in WORKLOADS), [".result", ".to_frame()"])
    for name, seconds in race({"multilevel groceries": multilevel, "binned adult": adult}).items():
        print(f"{name}, from the files: {seconds:.3g} s")
