"""How soon a threshold that is far too low is refused, and with how much memory.

python benchmarks/hopeless.py [word ...]

Each call has a process of its own. Words choose the calls that contain one of them.
"""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor

from harness import data

import tracemine as tm

CALLS = [  # miner, file, options
    *(
        (miner, name, {"min_count": 2})
        for miner in ("apriori", "dhp", "partition", "eclat", "fp_growth", "depth_first")
        for name in ("chess.dat", "retail.dat")
    ),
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
    ("gspan", "MUTAG.txt", {"min_count": 2}),
]
READERS = {"winepi": "events", "minepi": "events", "prefixspan": "sequences", "gsp": "sequences"}
READERS |= {"gspan": "graphs"}


def attempt(miner: str, name: str, options: dict) -> str:
    source = getattr(tm, f"read_{READERS.get(miner, 'transactions')}")(data(name))
    start = time.process_time()
    try:
        outcome = f"{len(getattr(tm, miner)(source, **options).result):,} patterns"
    except tm.TooManyPatterns as refusal:
        outcome = str(refusal)[:60]
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024  # on Linux
    return f"{time.process_time() - start:.1f} s of CPU, {megabytes} MB: {outcome}"


if __name__ == "__main__":
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for call in CALLS:
            if any(word in str(call) for word in sys.argv[1:] or [""]):
                print(*call, pool.submit(attempt, *call).result(), flush=True)
