"""Rule miners, Partition, multilevel: plain code agrees with kernels, and steps with results."""

import random

import numpy as np
import pytest
from transcript import picture

import tracemine as tm
from tracemine.cleaning import algorithm as cleaning
from tracemine.episodes.rules.confidence import Measure
from tracemine.episodes.timeline import Timeline
from tracemine.graphs.rules import algorithm as graph_rules
from tracemine.itemsets.apriori import covers
from tracemine.itemsets.partition import algorithm as partition
from tracemine.mining.part_rules import PartsTried
from tracemine.rules.arcs.grid import Grid
from tracemine.rules.association import algorithm as association
from tracemine.rules.association import splits
from tracemine.rules.association.steps import Tested as RulesTested
from tracemine.rules.multilevel.algorithm import extend, related

ex = tm.examples
SEEDS = range(12)


@pytest.mark.parametrize("seed", SEEDS)
def test_rules_are_grown_and_tested_as_the_plain_code_does(seed):
    dice = random.Random(seed)
    db = tm.Transactions(dice.sample("abcdef", dice.randint(3, 6)) for _ in range(12))
    itemsets, minimum = tm.apriori(db, min_count=2).result, dice.choice([0.5, 0.6, 0.75])
    trace = tm.association_rules(itemsets, min_confidence=minimum)
    tried = {
        step.candidates[row]
        for step in trace
        if isinstance(step, RulesTested)
        for row in range(len(step.candidates))
    }
    candidates, strong = set(), set()
    for whole in itemsets:
        kept = {frozenset()}
        while rules := {(whole - y, y) for y in association.grow(whole, kept)}:
            kept = {y for x, y in rules if association.is_strong(x, y, db.count, minimum)}
            candidates |= rules
            strong |= {(whole - y, y) for y in kept}
    assert tried == candidates
    assert {rule.sides for rule in trace.result} == strong


@pytest.mark.parametrize("seed", SEEDS)
def test_episodes_are_counted_as_the_plain_code_does(seed):
    dice = random.Random(seed)
    events = [(dice.choice("abc"), dice.randint(0, 18)) for _ in range(20)]
    episodes = tm.minepi(events, window=6, min_count=2)
    for step in tm.episode_rules(episodes, min_confidence=0, part_window=dice.randint(1, 6)):
        if isinstance(step, PartsTried):
            mined = zip(step.trial.parts, step.trial.both, step.trial.alone, strict=True)
            assert step.run.by_hand(step.trial) == {p: (n, m) for p, n, m in mined if m}
    for order in "a, b -> c", "a, a -> b", "a -> b, a -> a", [("a", "b"), ("c", "b")]:
        trace = tm.partial_order_support(events, order, window=dice.randint(2, 9))
        assert trace.questions["support windows"].key == trace.result.count


@pytest.mark.parametrize("seed", SEEDS)
def test_the_largest_rectangle_is_the_plain_code_s(seed):
    dice = random.Random(seed)
    table = {name: dice.choices(range(5), k=90) for name in "xy"}
    table["hit"] = dice.choices("yn", [3, 1], k=90)
    trace = tm.arcs(table, x="x", y="y", target="hit=y", min_count=1, min_confidence=0.6)
    grid = trace.result.grid
    marked = {(i, j): grid.hits[i, j] for i, j in np.argwhere(grid.strong).tolist()}
    for step in trace[3:-1]:
        cells = step.largest_rectangle(marked)
        assert cells == {cell for cell in marked if step.rectangles[-1].holds(*cell)}
        marked = {cell: hits for cell, hits in marked.items() if cell not in cells}
    assert not marked


def test_multilevel_extends_and_leaves_out_as_the_plain_code_does():
    db, hierarchy = ex.electronics_sales, ex.electronics
    result = tm.multilevel(db, hierarchy, min_count=2, across=True).result
    extended = [extend(transaction, hierarchy) for transaction in db]
    assert list(result.run.extended) == extended
    every = tm.apriori(extended, min_count=2).result
    assert dict(result) == {x: n for x, n in every.items() if not related(x, hierarchy)}


def exceeds(part, whole, fraction):
    return part / whole > fraction


def one_less_for_the_whole(counts):
    def broken(self, whole, parts):
        both, alone = counts(self, whole, parts)
        return [n - 1 for n in both], alone

    return broken


def together():
    return tm.winepi(ex.mannila_events, window=5, min_count=10, parallel=True)


# A call, a pattern that is only just kept, how to spoil the miner, and what its row then shows.
BREAKS = {
    "association_rules": (
        lambda: tm.association_rules(tm.apriori(ex.monkey, min_count=3), min_confidence=0.8),
        "K -> E",
        (splits, "reaches", lambda _: exceeds),
        "{K} → {E} | 4/5 = 80% | ✗ weak",
    ),
    "episode_rules": (
        lambda: tm.episode_rules(together(), min_confidence=0.5),
        "A -> AB",
        (Measure, "counts", one_less_for_the_whole),
        "{A} ⇒ {A, B} | 9 / 20 = 0.45 | ✗ weak",
    ),
    "graph_rules": (
        lambda: tm.graph_rules(tm.gspan(ex.rule_molecules, min_count=4), min_confidence=0.8),
        ("C=O", "N-C(=O)-S"),
        (graph_rules, "reaches", lambda _: exceeds),
        "C=O ⇒ O=C(-N)-S | 4 / 5 = 0.8 | ✗ weak",
    ),
    "partition": (
        lambda: tm.partition(ex.all_electronics, min_count=4),
        ["I1", "I2"],
        (partition, "count", lambda count: lambda *args: count(*args) - 1),
        "{I1, I2} | 1 | 1 | 2 | ✗ infrequent",
    ),
}


@pytest.mark.parametrize("miner", BREAKS)
def test_a_broken_kernel_shows_in_the_note_the_picture_and_why(miner, monkeypatch):
    call, pattern, (owner, attribute, spoil), row = BREAKS[miner]
    sound, found = call().why(pattern), len(call().result)
    assert sound.status == "kept"
    assert row not in picture(sound.step)

    monkeypatch.setattr(owner, attribute, spoil(getattr(owner, attribute)))
    why = call().why(pattern)
    assert len(call().result) < found
    assert why.status in ("weak", "infrequent")
    assert why.step.note == why.reason != sound.reason
    assert row in picture(why.step)


def with_one_more_miss(tally):
    def broken(*args):
        rows, hits = tally(*args)
        return rows + 1, hits

    return broken


TWO_HITS = {"x": [1, 2], "y": [1, 1], "hit": ["y", "y"]}

# A call, what to ask `why` about, and how to spoil the kernel.
OTHER_BREAKS = {
    "arcs": (
        lambda: tm.arcs(TWO_HITS, x="x", y="y", target="hit=y", min_count=1, min_confidence=0.6),
        (2, 1),
        (Grid, "tally", with_one_more_miss),
    ),
    "correlation": (
        lambda: tm.correlation(ex.abcd, "A", "C"),
        "lift",
        (tm.Transactions, "count", lambda count: lambda *args: count(*args) - 1),
    ),
    "partial_order_support": (
        lambda: tm.partial_order_support("abc", "a, b -> c", window=3),
        1,
        (Timeline, "first", lambda first: lambda self, code, at: first(self, code, at + 1)),
    ),
    "clean": (
        lambda: tm.clean([["Tea"], ["tea"]]),
        ["tea"],
        (cleaning, "spelling", lambda _: str.strip),
    ),
}


@pytest.mark.parametrize("name", OTHER_BREAKS)
def test_a_broken_kernel_shows_where_nothing_is_searched_for(name, monkeypatch):
    call, pattern, (owner, attribute, spoil) = OTHER_BREAKS[name]

    def seen():
        trace = call()
        why = trace.why(pattern)
        return repr(trace.result), why.reason, [step.note for step in trace], picture(why.step)

    sound = seen()
    monkeypatch.setattr(owner, attribute, spoil(getattr(owner, attribute)))
    assert all(before != after for before, after in zip(sound, seen(), strict=True))


def test_a_broken_count_shows_in_multilevel(monkeypatch):
    def call():
        return tm.multilevel([["fig", "egg"]] * 2, {"food": ["fig", "egg"]}, min_count=2)

    sound = call().why({"fig", "egg"})
    assert sound.status == "kept"
    assert "{egg, fig} | 2" in picture(sound.step)
    monkeypatch.setattr(covers.Covers, "overlaps", lambda self, left, right: 0 * left)
    monkeypatch.setattr("tracemine.itemsets.apriori.counting.is_sparse", lambda singles: False)
    why = call().why({"fig", "egg"})
    assert {"fig", "egg"} not in call().result
    assert why.status == "infrequent"
    assert "is in 0 transactions" in why.reason
    assert why.step.note != sound.step.note
    assert "{egg, fig} | 2" not in picture(why.step)
