"""Limits on time in sequential patterns, and the rules among such patterns."""

import random
from collections import Counter
from datetime import timedelta
from itertools import combinations, pairwise, product

import pandas as pd
import pytest
import walk
from transcript import picture

import tracemine as tm
from tracemine.sequences.prefixspan import projection
from tracemine.sequences.rules import algorithm, steps

SHOP = tm.examples.shoe_shop
CLOCKS = [  # how a day is written, and a limit of three days
    (lambda day: pd.Timestamp("2024-02-25 09:30") + timedelta(days=day), "3D"),
    (lambda day: f"2024-03-{day + 1:02}", timedelta(hours=72)),
    (lambda day: day * 2**33, f"{3 * 2**33} ticks"),
    (lambda day: day / 10, "0.3 ticks"),
]


def counts_within_three_days(rows):
    counts = Counter()
    for customer in {row[0] for row in rows}:
        baskets = {}
        for _, day, item in (row for row in rows if row[0] == customer):
            baskets.setdefault(day, set()).add(item)
        parts = {
            day: [frozenset(s) for n in (1, 2, 3) for s in combinations(basket, n)]
            for day, basket in baskets.items()
        }
        chosen = (days for k in range(len(parts)) for days in combinations(sorted(parts), k + 1))
        near = (days for days in chosen if all(b - a <= 3 for a, b in pairwise(days)))
        counts.update({pattern for days in near for pattern in product(*map(parts.get, days))})
    return counts


@pytest.mark.parametrize("seed", range(16))
def test_patterns_and_rules_follow_the_definition(seed, monkeypatch):
    if seed >= 8:  # as on a large database
        monkeypatch.setattr(projection, "FEW_ITEMS", 0)
    dice, (time, gap) = random.Random(seed), CLOCKS[seed % 4]
    rows = [(dice.randrange(5), dice.randrange(12), dice.choice("aaabbbcd")) for _ in range(30)]
    rows.append((0, 5, "rare"))
    frame = pd.DataFrame([(s, time(day), x) for s, day, x in rows], columns=["id", "time", "item"])
    counts = counts_within_three_days(rows)
    frequent = {pattern: n for pattern, n in counts.items() if n >= 2}
    cuts = {
        (p[:k], p[k:]): n / counts[p[:k]] for p, n in frequent.items() for k in range(1, len(p))
    }
    for miner in tm.prefixspan, tm.gsp:
        found = miner(frame, min_count=2, max_gap=gap).result
        assert dict(found) == frequent
        assert all(len(found.matches(pattern)) == n for pattern, n in frequent.items())
        rules = tm.sequence_rules(found, min_confidence=0.6).result
        assert dict(zip(rules, rules.confidences, strict=True)) == {
            r: c for r, c in cuts.items() if c >= 0.6
        }


def shop_rules(gap="5D"):
    return tm.sequence_rules(tm.prefixspan(SHOP, min_count=7, max_gap=gap), min_confidence=0.7)


def test_the_lectures_rule(tmp_path):
    rules = shop_rules().result
    assert rules.confidence({"shoes", "socks"}, "polish") == 0.7
    assert shop_rules(None).result.confidence("(shoes socks)", "polish") == 0.9
    assert "(shoes socks) => polish" not in shop_rules("119h").result
    fates = ["(socks shoes) => polish", "socks => polish", "polish => shoes", ("shoes", [])]
    assert [rules.why(rule).status for rule in fates] == ["kept", "weak", *["never generated"] * 2]
    assert tm.load_result(tm.save_result(rules, tmp_path / "rules.csv")) == rules


def test_a_number_counts_elements_even_where_there_are_times():
    assert tm.gsp(SHOP, min_count=2, max_gap=0).result["(shoes socks) polish"] == 7
    assert tm.gsp(SHOP, min_count=2, max_gap=1).result["(shoes socks) polish"] == 9


def test_the_times_that_readers_keep(tmp_path):
    (path := tmp_path / "spade.txt").write_text("1 10 2 a b\n1 15 1 c\n2 10 1 a\n2 16 1 c\n")
    assert tm.prefixspan(tm.read_sequences(path), min_count=1, max_gap="5 ticks").result["ac"] == 1
    frame = pd.DataFrame({"id": [1, 1], "time": [9, 2], "item": ["c", "a>b"]})
    assert tm.read_sequences(frame, split=">").times.tolist() == [2, 2, 9]
    assert tm.read_sequences(frame, time=False, exact=True).times is None


@pytest.mark.parametrize(
    ("db", "gap", "advice"),
    [
        (["ab"], "5D", "no times"),
        (SHOP, "5", "such as"),
        (SHOP, "-1D", "such as"),
        (SHOP, "soon", "such as"),
        (pd.DataFrame({"id": [1], "time": [3], "item": ["a"]}), "5D", "5 ticks"),
    ],
)
def test_a_bad_limit_says_what_to_do(db, gap, advice):
    with pytest.raises(tm.InputError, match=advice):
        tm.prefixspan(db, min_count=1, max_gap=gap)


def test_rules_need_sequential_patterns():
    with pytest.raises(tm.InputError, match="prefixspan or gsp"):
        tm.sequence_rules(SHOP, min_confidence=0.5)


def test_every_step_draws():
    walk.check_trace(shop_rules)
    walk.check_trace(lambda: tm.sequence_rules(tm.gsp([], min_count=1), min_confidence=1))
    for miner in tm.prefixspan, tm.gsp:
        walk.check_trace(lambda miner=miner: miner(SHOP, min_count=10, max_gap="5D"))


def test_a_broken_comparison_shows_in_the_steps(monkeypatch):
    def seen():
        why = shop_rules().why("(shoes socks) => polish")
        return len(why.trace.result), why.status, why.step.note, picture(why.step)

    sound = seen()
    monkeypatch.setattr(algorithm, "reaches", lambda part, whole, least: part / whole > least)
    assert all(before != after for before, after in zip(sound, seen(), strict=True))


def test_mistakes_are_named():
    question = shop_rules().questions["confidence (shoes socks) => polish"]
    assert question.mark("7/10").share == 1
    assert question.mark("7/12").mistake == steps.SUPPORT
    assert question.mark("7/11").mistake == steps.BY_THE_RIGHT
    assert question.mark("11/10").mistake == steps.SIDES_DIVIDED
