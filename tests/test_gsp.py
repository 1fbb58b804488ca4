"""GSP finds what PrefixSpan finds, which `test_sequences.py` holds to the definition."""

import random

import pytest
import walk

import tracemine as tm
from tracemine.sequences.gsp import counting, steps

BOOK = tm.examples.textbook_sequences


@pytest.mark.parametrize("max_gap", [None, 0, 1, 10**30])
@pytest.mark.parametrize("seed", range(20))
def test_gsp_finds_what_prefixspan_finds(seed, max_gap):
    dice = random.Random(seed)
    items, sizes = dice.choice(["abcd", ["a", 1, (2, 3), 0.5]]), dice.choice([[1], [1, 1, 2, 3]])
    db = [
        [set(dice.sample(items, dice.choice(sizes))) for _ in range(dice.randint(0, 6))]
        for _ in range(dice.randint(1, 6))
    ]
    options = {"min_count": 2, "max_gap": max_gap, "max_size": dice.choice([None, 2, 4])}
    trace, expected = tm.gsp(db, **options), tm.prefixspan(db, **options).result
    assert dict(trace.result) == dict(expected)
    assert len(trace.result) == len(expected)
    for _ in range(8):
        pattern = [set(dice.sample(items, dice.choice(sizes))) for _ in range(dice.randint(1, 3))]
        assert (trace.why(pattern).status == "kept") == (pattern in expected)


@pytest.mark.parametrize(("name", "least"), [("SIGN", 146), ("kosarak10k", 30)])
def test_real_sequences(real_data, name, least):
    db = tm.read_sequences(real_data / f"{name}.spmf")
    found, expected = (miner(db, min_count=least).result for miner in (tm.gsp, tm.prefixspan))
    assert len(found) > 5000 and found == expected


def test_the_textbook_example():
    trace = tm.gsp(BOOK, min_count=2)
    assert (len(trace.result), sum(trace.result.values())) == (53, 125)
    assert len(trace[3].patterns) == 6 * 6 + 15
    assert trace.result.to_frame().columns.tolist() == ["pattern", "support", "count"]
    statuses = [trace.why(pattern).status for pattern in ("(ab)dc", "ae", "aab", "gab")]
    assert statuses == ["kept", "infrequent", "infrequent", "never generated"]
    assert trace.why("bab").status == "pruned"


def test_a_limit_on_gaps_spares_a_pattern_whose_inner_element_cannot_go():
    trace = tm.gsp(["abc", "abc"], min_count=2, max_gap=0)
    assert [trace.why(pattern).status for pattern in ("ac", "abc")] == ["infrequent", "kept"]


def test_the_scan_adds_up_to_the_counts():
    for step in tm.gsp(BOOK, min_count=3, max_gap=1):
        if step.line == "count":
            scans = list(step.substeps())
            held = [sum(pattern in scan.lit for scan in scans) for pattern in step.patterns]
            assert held == step.round.counts.tolist()
            assert held == [scans[-1].so_far(pattern) for pattern in step.patterns]


@pytest.mark.parametrize("db", [["a(ab)c", "(ab)c", "bac"], [], [[]], [["<b>", 1, {2, "x"}]] * 2])
def test_every_step_draws(db):
    walk.check_trace(lambda: tm.gsp(db, min_count=2))


def test_hash_seeds():
    walk.check_hash_seeds("tm.gsp(['a(ab)c', '(ab)c', 'bac'], min_count=2)")


def test_slips_are_named_and_carried_forward():
    trace = tm.gsp(["(ab)", "(ab)a", "b"], min_count=2)
    join = trace.questions["join 2"]
    assert join.mark("aa, ab, ba, bb, (ab)").share == 1
    assert join.mark("aa, ab, ba, bb").mistake == steps.NO_ELEMENTS
    assert join.mark("ab, ba, (ab)").mistake == steps.NO_REPEATS
    assert join.follow(join.form.read("b")) == join.form.read("bb")


def test_limits(monkeypatch):
    with pytest.raises(tm.TooManyPatterns, match="more than 52 frequent"):
        len(tm.gsp(BOOK, min_count=2, max_patterns=52))
    assert len(tm.gsp(BOOK, min_count=2, max_patterns=53).result) == 53
    monkeypatch.setattr(counting, "MAX_PATTERNS", 100)
    with pytest.raises(tm.TooManyPatterns, match="Use prefixspan"):
        len(tm.gsp(BOOK, min_count=2, max_patterns=100))
    with pytest.raises(tm.InputError, match="max_gap"):
        tm.gsp(BOOK, min_count=2, max_gap=-1)
