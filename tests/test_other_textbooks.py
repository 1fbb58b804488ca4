"""The options that make a run match another textbook's example."""

from collections import Counter
from itertools import combinations

import pytest
import walk

import tracemine as tm

# Han, Pei and Yin's database, and that of Leskovec, Rajaraman and Ullman's exercise on PCY.
HAN = [set(row) for row in ["facdgimp", "abcflmo", "bfhjo", "bcksp", "afcelpmn"]]
NAMES = "123 234 345 456 135 246 134 245 356 124 235 346"
ULLMAN = [list(map(int, name)) for name in NAMES.split()]


def test_ties_go_by_the_order_given():
    def run(order):
        return tm.fp_growth(HAN, min_count=3, order=order)

    for order, header in (None, "cfabmp"), ("fcabmp", "fcabmp"), (["p", "f"], "fcpabm"):
        assert run(order).questions["order"].key == tuple(header)
        assert run(order).result == tm.apriori(HAN, min_count=3).result
    assert run("f")[2].call.database.header["p"] == {tuple("fcamp"): 2, tuple("cbp"): 1}
    assert "Ties go in the order f, then by the alphabet." in run("f")[1].note
    walk.check_trace(lambda: run("fcabmp"))


def test_a_large_run_takes_the_order_too():
    trace = tm.fp_growth(HAN, min_count=1, order="pm")
    assert trace[0].run.large and trace[0].run.order[:6] == list("cfpmab")
    assert trace.result == tm.apriori(HAN, min_count=1).result


@pytest.mark.parametrize("order", ["fz", {"f", "c"}, 3])
def test_a_bad_order(order):
    with pytest.raises(tm.InputError, match="order"):
        tm.fp_growth(HAN, min_count=3, order=order)


def test_a_hash_of_ones_own():
    def run():
        return tm.dhp(ULLMAN, min_count=4, hash=lambda x, y: x * y, buckets=11)

    counts = Counter(x * y % 11 for row in ULLMAN for x, y in combinations(row, 2))
    question = run().questions["buckets"]
    assert question.key == tuple(counts[bucket] for bucket in range(11))
    assert "{3, 4} to 1," in question.prompt
    assert run().result == tm.apriori(ULLMAN, min_count=4).result
    walk.check_trace(run)


def test_a_hash_gets_the_items_in_order_even_where_the_rarest_go_first():
    rows, seen = [range(30), range(9), range(3)], set()
    trace = tm.dhp(rows, min_count=2, hash=lambda x, y: seen.add((x, y)) or -x, buckets=5)
    assert trace.result == tm.apriori(rows, min_count=2).result
    assert seen == set(combinations(range(30), 2))


@pytest.mark.parametrize(
    "options",
    [
        {"hash": max},
        {"hash": "x * y", "buckets": 3},
        {"hash": lambda x, y: x / y, "buckets": 3},
        {"hash": lambda pair: 0, "buckets": 3},
    ],
)
def test_a_bad_hash(options):
    with pytest.raises(tm.InputError, match="hash"):
        len(tm.dhp(ULLMAN, min_count=4, **options))
