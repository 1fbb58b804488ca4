"""How soon a threshold that is far too low is refused, and with how much memory.

python benchmarks/hopeless.py [word ...]

Each call has a process of its own. Words choose the calls that contain one of them.
"""

import resource
import sys
import time
import warnings
from concurrent.futures import ProcessPoolExecutor

from harness import data

import tracemine as tm

SHOP, TABLE = "online_retail.csv.gz", "adult.csv"
CALLS = [  # miner, file, options
    *(
        (miner, name, {"min_count": count})
        for miner in ("apriori", "dhp", "partition", "eclat", "fp_growth", "depth_first")
        for name, count in [("chess.dat", 2), ("retail.dat", 2), ("T10I4D100K.dat", 2), (SHOP, 30)]
    ),
    *(
        (miner, name, {"min_count": count})
        for miner in ("closed_itemsets", "maximal_itemsets")
        for name, count in [("chess.dat", 300), (SHOP, 2), (SHOP, 20)]
    ),
    ("closed_itemsets", TABLE, {"min_count": 2}),  # only just too low: there are 6,043,915
    ("maximal_itemsets", TABLE, {"min_count": 2}),  # as low, but its result fits
    ("closed_itemsets", "chess.dat", {"min_count": 2}),
    ("closed_itemsets", SHOP, {"min_count": 2, "max_size": 3}),
    ("closed_itemsets", SHOP, {"min_count": 2, "max_size": 2}),
    ("maximal_itemsets", SHOP, {"min_count": 2, "max_size": 2}),
    ("multilevel", "groceries.csv", {"min_count": 1}),
    ("multilevel", "groceries.csv", {"min_count": 2, "across": True}),
    ("association_rules", "groceries.csv", {"min_count": 2, "min_confidence": 0.1}),
    ("association_rules", "chess.dat", {"min_count": 1400, "min_confidence": 0.99}),
    ("association_rules", "retail.dat", {"min_count": 4, "min_confidence": 0.1}),
    ("winepi", "OpenSSH_2k.spmf", {"min_count": 2, "window": 100}),
    ("winepi", "OpenSSH_2k.spmf", {"min_count": 2, "window": 300, "parallel": True}),
    ("winepi", "OpenSSH_2k.spmf", {"min_count": 200, "window": 100}),
    ("minepi", "OpenSSH_2k.spmf", {"min_count": 2, "window": 100}),
    ("minepi", "OpenSSH_2k.spmf", {"min_count": 50, "window": 100}),
    *(
        (miner, name, {"min_count": count, "max_gap": gap})
        for miner in ("prefixspan", "gsp")
        for name, count, gap in [
            ("SIGN.spmf", 2, None),
            ("SIGN.spmf", 10, None),
            ("SIGN.spmf", 2, 5),
            ("LEVIATHAN.spmf", 5, None),
            ("LEVIATHAN.spmf", 2, 5),
            ("kosarak10k.spmf", 5, None),
            ("kosarak10k.spmf", 2, 3),
        ]
    ),
    ("gspan", "Compound_422.txt", {"min_count": 2}),
    ("gspan", "Compound_422.txt", {"min_count": 10}),
    ("gspan", "Chemical_340.txt", {"min_count": 2}),
    ("gspan", "Compound_422.txt", {"min_count": 20}),
    ("gspan", "MUTAG.txt", {"min_count": 2}),
    *(  # only just too low
        ("gspan", name, {"min_count": count})
        for name, count in [("MUTAG.txt", 17), ("Compound_422.txt", 26), ("Chemical_340.txt", 7)]
    ),
]
READERS = {"winepi": "events", "minepi": "events", "prefixspan": "sequences", "gsp": "sequences"}
READERS |= {"gspan": "graphs"}


def attempt(miner: str, name: str, options: dict) -> str:
    warnings.simplefilter("ignore")
    read = getattr(tm, f"read_{READERS.get(miner, 'transactions')}")
    if name == TABLE:
        given = [tm.Transactions.from_table(data(name), bins=10, binning="frequency")]
    else:
        columns = {"basket": "InvoiceNo", "item": "StockCode"} if name == SHOP else {}
        given = [read(data(name), **columns)]
    if miner == "multilevel":
        given.append(data("groceries_hierarchy.csv"))
    if miner == "association_rules":
        given = [tm.apriori(*given, min_count=options.pop("min_count"))]
    start = time.process_time()
    try:
        outcome = f"{len(getattr(tm, miner)(*given, **options).result):,} patterns"
    except tm.TooManyPatterns as refusal:
        outcome = str(refusal)[:60]
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024  # on Linux
    return f"{time.process_time() - start:.1f} s of CPU, {megabytes} MB: {outcome}"


if __name__ == "__main__":
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for call in CALLS:
            if any(word in str(call) for word in sys.argv[1:] or [""]):
                print(*call, pool.submit(attempt, *call).result(), flush=True)
