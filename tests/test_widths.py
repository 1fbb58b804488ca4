"""Numbers past 32 bits. These tests matter most under Pyodide: see `tools/pyodide/run`."""

import random
from collections import Counter

import pytest
import walk

import tracemine as tm

LONG = 2**33


@pytest.mark.parametrize("miner", [tm.winepi, tm.minepi])
def test_late_times_and_long_windows(miner):
    def run():
        events = [(kind, (n + 200) * LONG) for n, kind in enumerate("abab")]
        return miner(events, window=2 * LONG, min_count=2)

    assert run().result["a", "b"] == (2 * LONG if miner is tm.winepi else 2)
    walk.check_trace(run)
    walk.check_trace(lambda: tm.episode_rules(run(), min_confidence=0.1))


def test_a_partial_order_in_late_times():
    def run():
        return tm.partial_order_support([("a", LONG), ("b", LONG + 1)], "a -> b", window=3)

    assert run().result.count == 2
    walk.check_trace(run)


def test_more_substrings_than_the_root_of_32_bits():
    text = "".join(random.Random(1).choices([chr(0x4E00 + n) for n in range(256)], k=10**6))
    triples = Counter(text[i : i + 3] for i in range(len(text) - 2))
    found = tm.frequent_substrings(text, min_count=3, max_size=3).result
    assert {s: n for s, n in found.items() if len(s) == 3} == {
        s: n for s, n in triples.items() if n >= 3
    }


def test_sequences_times_items_past_32_bits():
    db = tm.Sequences([[n, n, n + 1] for n in range(70_000)])
    assert db.item_counts.tolist() == [1, *[2] * 69_999, 1]


def test_long_waits():
    log = tm.Log.from_rows([(case, a, n * LONG) for case in "xy" for n, a in enumerate("ab")])
    assert tm.directly_follows(log).result.waits["a", "b"].tolist() == [LONG, LONG]
