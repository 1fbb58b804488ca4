"""Numbers past 32 bits. These tests matter most under Pyodide: see `tools/pyodide/run`."""

import ast
import random
import re
from collections import Counter
from pathlib import Path

import pytest
import walk

import tracemine as tm

LONG = 2**33


def unnamed_widths(source):
    """The lines that give NumPy the type `int`, or that make a key by a shift and not by `pack`."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(func, args, keywords) if re.search(r"^np\.|\.astype$", ast.unparse(func)):
                if "int" in map(ast.unparse, [*args, *(k.value for k in keywords)]):
                    yield node.lineno
            case ast.keyword("dtype", ast.Name("int")) | ast.Attribute(ast.Name("np"), "int_"):
                yield node.lineno
            case ast.BinOp(left, ast.LShift(), ast.Constant(32)):
                if not re.search(r"^\d+$|np\.int64\)$", ast.unparse(left)):
                    yield node.lineno


def test_every_width_is_named():
    bad = "np.zeros(3, int)\nx.astype(int)\nx.sum(dtype=int)\nnp.int_\nrows << 32 | x\n"
    good = "np.zeros(3, np.int64)\n1 << 32\nx.astype(np.int64) << 32\nisinstance(x, int)"
    assert set(unnamed_widths(bad + good)) == {1, 2, 3, 4, 5}
    found = [
        f"{path}:{line}"
        for path in Path(tm.__file__).parent.rglob("*.py")
        for line in unnamed_widths(path.read_text(encoding="utf-8"))
    ]
    assert not found, "see tracemine/data/arrays.py"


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
