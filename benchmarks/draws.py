"""How long the bank takes to draw a problem.

python benchmarks/draws.py
"""

from collections.abc import Callable
from functools import partial
from time import process_time
from typing import Any

from tracemine.bank import Dice, build_question, topics
from tracemine.bank.builds import BUILDS

DRAWS = 40


def p95(draw: Callable[[Dice], Any]) -> float:
    times = []
    for seed in range(DRAWS):
        start = process_time()
        draw(Dice(seed))
        times.append(process_time() - start)
    return sorted(times)[DRAWS * 95 // 100]


if __name__ == "__main__":
    entries = {topic.name: topic.draw for topic in topics()}
    entries |= {f"build {name}": partial(build_question, name) for name in BUILDS}
    print("| seconds | p95 |\n|---|---:|")
    for name, draw in entries.items():
        print(f"| {name} | {p95(draw):.3f} |", flush=True)
