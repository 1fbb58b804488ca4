"""Apriori's steps on the lectures' examples, and its kernels against the definition."""

import random
import re
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from transcript import read_frame
from walk import check_hash_seeds, check_trace

import tracemine as tm
from tracemine.itemsets import level
from tracemine.itemsets.apriori import candidates, counting, covers
from tracemine.views.frame import frame

ex = tm.examples
baskets = st.lists(st.sets(st.sampled_from("ABCDEF")), max_size=8)


def spelt(itemsets):
    return " ".join(sorted(("".join(sorted(s)) for s in itemsets), key=lambda s: (len(s), s)))


def by_definition(rows, min_count):
    subsets = (c for row in rows for k in range(len(row)) for c in combinations(row, k + 1))
    return {s: n for s, n in Counter(map(frozenset, subsets)).items() if n >= min_count}


def test_abcd_shows_the_counts_after_each_transaction():
    def counts(scan):
        return " ".join(str(scan.fate(frozenset(item)).count) for item in "ABCD")

    trace = tm.apriori(ex.abcd, min_count=2)
    assert list(map(counts, trace[1].substeps())) == [
        "0 1 1 0",
        "0 2 2 0",
        "1 2 3 1",
        "2 3 4 2",
        "2 4 4 3",
    ]
    assert trace[1].substeps()[2].note == (
        "Transaction 3, {A, C, D}, holds A, C and D, so their counts rise by one."
    )
    assert list(trace.questions["count 2"].key.values()) == [1, 2, 2, 3, 2, 2]
    assert trace.questions["count 3"].key == {frozenset("ACD"): 2, frozenset("BCD"): 1}
    assert spelt(trace.result) == "A B C D AC AD BC BD CD ACD"
    assert spelt(trace.result.closed()) == "B C D BC BD ACD"
    assert spelt(trace.result.maximal()) == "BC BD ACD"
    assert trace.result.holding("BD") == [4, 5]


def test_market_baskets_cost_41_against_13():
    db = ex.market_baskets
    assert db.count({"Milk", "Bread", "Diaper"}) == 2
    assert tm.brute_force(db, min_count=3, max_size=3).costs["candidates counted"] == 41
    assert tm.apriori(db, min_count=3).costs["candidates counted"] == 13
    assert len(tm.apriori(db, min_count=2).result) == 17


def test_all_electronics():
    trace = tm.apriori(ex.all_electronics, min_count=2)
    assert list(trace.result.values()) == [6, 7, 6, 2, 2, 4, 4, 2, 4, 2, 2, 2, 2]
    assert [len(trace.questions[name].key) for name in ("join 3", "prune 3")] == [6, 4]


def test_the_repeated_o_counts_once():
    result = tm.apriori(ex.monkey, min_support=0.6).result
    assert spelt(result) == "E K M O Y EK EO KM KO KY EKO"
    assert list(result.values()) == [4, 5, 3, 3, 3, 4, 3, 3, 3, 3, 3]


@pytest.mark.parametrize(
    ("items", "status", "reason", "line"),
    [
        ("I3 I4 I5", "never generated", "{I3, I4} is not frequent: its count is 0", "join"),
        ("I1 I3 I5", "pruned", "holds {I3, I5}", "prune"),
        ("I1 I4", "infrequent", "1 short", "filter"),
        ("I1 I2 I5", "kept", "exactly the minimum", "filter"),
        ("I1 I9", "never generated", "No transaction holds 'I9'", "start"),
        ("I1 I2 I3 I4 I5", "never generated", "its subset {I1, I4} has count 1", "return"),
    ],
)
def test_why(items, status, reason, line):
    why = tm.apriori(ex.all_electronics, min_count=2).why(items.split())
    assert (why.status, why.step.line) == (status, line)
    assert reason in why.reason


@given(baskets, st.integers(1, 3))
def test_why_agrees_with_the_definitions(rows, min_count):
    trace, frequent = tm.apriori(rows, min_count=min_count), by_definition(rows, min_count)
    for itemset in by_definition([set().union(*rows)], 1):
        without = [len(itemset) == 1 or itemset - {x} in frequent for x in sorted(itemset)]
        fate = (
            "infrequent" if all(without) else "pruned" if all(without[-2:]) else "never generated"
        )
        why = trace.why(itemset)
        assert why.status == ("kept" if itemset in frequent else fate)
        assert why.substep is None or why.step.note == why.reason


@given(baskets, st.integers(1, 3))
def test_the_scan_adds_up_to_the_batch(rows, min_count):
    trace, tally = tm.apriori(rows, min_count=min_count), Counter()
    for step in trace:
        for scan in step.substeps() if step.line == "count" else ():
            tally.update(scan.held)
    assert {s: n for s, n in tally.items() if n >= min_count} == dict(trace.result)


@given(baskets, st.integers(1, 3), st.sampled_from([None, 1, 2]))
def test_closed_and_maximal_look_past_max_size(rows, min_count, max_size):
    every = by_definition(rows, min_count)
    result = tm.apriori(rows, min_count=min_count, max_size=max_size).result
    assert set(result.maximal()) == {s for s in result if not any(s < t for t in every)}
    assert set(result.closed()) == {
        s for s in result if not any(s < t and every[t] == every[s] for t in every)
    }


@pytest.mark.parametrize(("sparse", "wide"), [(False, 1), (False, 128), (True, 128)])
@pytest.mark.parametrize("cramped", [False, True])
def test_every_path_through_the_kernels(monkeypatch, sparse, wide, cramped):
    monkeypatch.setattr(covers, "WIDE", wide)
    monkeypatch.setattr(counting, "is_sparse", lambda singles: sparse and len(singles) > 0)
    if cramped:
        for module, name in [
            (candidates, "BATCH"),
            (level, "TABLE_SIZE"),
            (covers, "CACHE_WORDS"),
            (covers, "MEMORY_WORDS"),
        ]:
            monkeypatch.setattr(module, name, 5)
    for seed in range(4):
        dice = random.Random(seed)
        rows = [
            set(dice.choices(range(30), [1 / n for n in range(1, 31)], k=7)) for _ in range(300)
        ]
        trace = tm.apriori(rows, min_count=3 + seed)
        assert dict(trace.result.items()) == by_definition(rows, 3 + seed)
        last = max(trace.result, key=len)
        assert trace.why(last).step.note == trace.why(last).reason


@pytest.mark.parametrize("miner", [tm.apriori, tm.brute_force])
@pytest.mark.parametrize("db", [ex.abcd, [], [[]], [["<img onerror=x>", "<a,b>", 1]] * 2])
def test_every_step_draws(miner, db):
    check_trace(lambda: miner(db, min_count=2))


def test_a_large_input_asks_small_questions():
    dice = random.Random(1)
    trace = tm.apriori([dice.sample(range(40), 8) for _ in range(200)], min_count=3)
    assert {question.topic for question in trace.questions.values()} == {
        "frequent",
        "join",
        "prune",
    }
    assert all(len(question.key) <= 6 for question in trace.questions.values())


def test_hash_seeds():
    check_hash_seeds("tm.apriori(tm.examples.all_electronics, min_count=2)")


def test_the_many_candidates_of_a_basket_come_a_page_at_a_time():
    scan = tm.apriori([range(50)] * 2, min_count=2, max_size=1)[1].substeps()[0]
    shown = read_frame(frame(scan, [], {}))
    assert len(shown["Candidates C1 in this transaction"]) == 1 + 30 + 1  # and the pager


def test_the_lattice_leads_from_a_failure_to_each_superset_and_nowhere_else():
    step = tm.apriori(tm.examples.market_baskets, min_count=3).why("Coke").step
    edges = dict(re.findall(r'class="edge (\w+)" d="([^"]*)"', frame(step, [], {})))
    assert edges.keys() == {"doom", "trail"} and edges["doom"].count("M") == 5 + 10 + 10


def test_a_seventh_item_leaves_the_lattice_whole():
    last = tm.apriori([list("ABC"), list("ABCD"), list("EFG")], min_count=2)[-1]
    nodes = read_frame(frame(last, [], {}))["Lattice of the frequent items"]
    assert re.findall(r'" (\w+) [✓✗]', " ".join(nodes)) == [*"ABCDEFG", "AB", "AC", "BC", "ABC"]
