"""The level-wise miners: plain code agrees with the kernels, and steps show what was mined."""

import random

import pytest
from transcript import picture

import tracemine as tm
from tracemine.episodes import level as episode_level
from tracemine.itemsets.apriori import candidates, counting, covers
from tracemine.itemsets.rows import Rows
from tracemine.mining.level_wise import Filtered, Joined, Pruned
from tracemine.sequences.gsp import counting as gsp_counting
from tracemine.strings.substrings.counting import Scanner

ex = tm.examples


def baskets(dice):
    items = range(dice.choice([5, 8, 30]))
    weights = [1 / (1 + item) for item in items]
    return [dice.choices(items, weights, k=dice.randint(0, 7)) for _ in range(dice.randint(1, 40))]


def events(dice):
    return [(dice.choice(["a", "b", "c", 1]), dice.randint(0, 15)) for _ in range(16)]


def sequences(dice):
    return [[dice.sample("abc", dice.choice([1, 1, 2])) for _ in range(4)] for _ in range(4)]


DRAWS = {
    "apriori": lambda dice: tm.apriori(baskets(dice), min_count=2),
    "dhp": lambda dice: tm.dhp(baskets(dice), min_count=2, buckets=dice.choice([3, 7, 50])),
    "serial": lambda dice: tm.winepi(events(dice), window=5, min_count=3),
    "parallel": lambda dice: tm.winepi(events(dice), window=4, min_count=4, parallel=True),
    "gsp": lambda dice: tm.gsp(sequences(dice), min_count=2, max_gap=dice.choice([None, 0, 1])),
    "minepi": lambda dice: tm.minepi(events(dice), window=6, min_count=2),
}


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.parametrize("miner", DRAWS)
def test_the_kernels_join_prune_and_count_as_the_plain_code_does(miner, seed, monkeypatch):
    monkeypatch.setattr(candidates, "BATCH", [4, 1000][seed % 2])
    monkeypatch.setattr(counting, "is_sparse", lambda singles: seed % 3 == 0 < len(singles))
    for step in DRAWS[miner](random.Random(seed)):
        round, run = step.round, step.run
        below = round.below and set(round.below.frequent)
        if isinstance(step, Joined):
            assert set(round.joined) == run.join(below)
            assert all(set(run.parents(pattern)) <= below for pattern in round.joined)
        elif type(step) is Pruned:
            assert set(round.candidates) == set(run.prune(set(round.joined), below))
        elif isinstance(step, Filtered):
            counts = round.counted(range(len(round.candidates)))
            assert counts == {pattern: run.count(pattern) for pattern in counts}
        assert [step.patterns.row(p) for p in step.patterns] == list(range(len(step.patterns)))


@pytest.mark.parametrize("seed", range(15))
def test_dhp_hashes_sieves_and_reduces_as_its_plain_code_does(seed):
    trace = DRAWS["dhp"](random.Random(seed))
    run = trace[0].run
    table, left = run.table, dict(enumerate(run.db))
    counts = run.hash_pairs(run.db, table.bucket)
    assert table.counts.tolist() == [counts[bucket] for bucket in range(table.size)]
    for step in trace:
        if step.line == "sieve":
            assert set(step.round.candidates) == run.sieve(step.patterns, table.bucket, counts, 2)
        if step.line == "reduce":
            left = run.reduce(left, set(step.round.frequent))
            assert list(left) == run.database.remains[step.round.size].places.tolist()


@pytest.mark.parametrize("seed", range(8))
def test_brute_force_and_substrings_count_as_their_plain_code_does(seed):
    dice = random.Random(seed)
    text = "".join(dice.choices("abc", k=40))
    for step in tm.brute_force(baskets(dice), min_count=2, max_size=3)[1:-1]:
        mined = step.round.counted(range(len(step.patterns)))
        assert mined == step.run.count_all(step.run.db, step.round.size)
    for step in tm.frequent_substrings(text, min_count=2)[1:-1]:
        round = step.round
        plain = step.run.count_all(text, round.size, round.below and round.below.frequent)
        assert round.counted(range(len(step.patterns))) == plain


def one_less(function):
    return lambda *args: function(*args) - 1


def one_less_first(function):
    def broken(*args):
        counts, *rest = function(*args)
        return counts - 1, *rest

    return broken


def one_less_counted(function):
    def broken(*args):
        level = function(*args)
        level.count[:] -= 1
        return level

    return broken


# A call, a pattern that is only just frequent, and a way to make the kernel undercount it.
BREAKS = {
    "apriori": (
        lambda: tm.apriori(ex.abcd, min_count=2),
        ("AC", "{A, C}"),
        (covers, "popcount", one_less),
    ),
    "brute force": (
        lambda: tm.brute_force(ex.abcd, min_count=2, max_size=2),
        ("AC", "{A, C}"),
        (covers, "popcount", one_less),
    ),
    "dhp": (
        lambda: tm.dhp(ex.abcd, min_count=2),
        ("AC", "{A, C}"),
        (Rows, "scan", one_less_first),
    ),
    "winepi": (
        lambda: tm.winepi(ex.winepi_events, window=4, min_count=3),
        ("cb", "⟨c, b⟩"),
        (episode_level.Search, "totals", one_less),
    ),
    "minepi": (
        lambda: tm.minepi(ex.minepi_events, window=5, min_count=2),
        ("abb", "⟨a, b, b⟩"),
        (episode_level.Search, "totals", one_less),
    ),
    "gsp": (
        lambda: tm.gsp(["ab", "ab", "ab", "a", "b"], min_count=3),
        ("ab", "⟨ab⟩"),
        (gsp_counting.Counter, "scan", one_less),
    ),
    "substrings": (
        lambda: tm.frequent_substrings("banana", min_count=2),
        ("n", "'n'"),
        (Scanner, "count", one_less_counted),
    ),
}


@pytest.mark.parametrize("miner", BREAKS)
def test_a_broken_kernel_shows_in_the_note_the_picture_and_why(miner, monkeypatch):
    call, (pattern, name), (owner, attribute, spoil) = BREAKS[miner]
    count, sound = call().result[pattern], call().why(pattern)
    assert sound.status == "kept"
    assert f"{name} | {count} | ✓" in picture(sound.step)

    monkeypatch.setattr(owner, attribute, spoil(getattr(owner, attribute)))
    why = call().why(pattern)
    assert pattern not in call().result
    assert why.status == "infrequent"
    assert why.step.note == why.reason != sound.reason
    assert f"{name} | {count - 1} | ✗" in picture(why.step)


def test_a_broken_prune_shows_too(monkeypatch):
    sound = candidates.Candidates._prune

    def drop_the_first(self, rows):
        return sound(self, rows)[:, self.size == 3 :]

    monkeypatch.setattr(candidates.Candidates, "_prune", drop_the_first)
    trace = tm.apriori(ex.abcd, min_count=2)
    assert "ACD" not in trace.result
    assert trace.why("ACD").status == "pruned"
    assert trace.questions["prune 3"].key == {frozenset("ACD")}
    assert "{A, C, D} |  | ⊘ [pruned lit]" in picture(trace.why("ACD").step)


def test_source_shows_the_whole_algorithm_without_its_imports():
    code = repr(tm.source(tm.apriori))
    assert code.startswith('"""Apriori')
    assert all(f"def {name}(" in code for name in ("join", "prune", "apriori"))
    assert "import" not in code
    assert repr(tm.source(baskets)).startswith("def baskets")


@pytest.mark.parametrize(
    ("function", "definition"),
    [(tm.dhp, "def prune("), (tm.correlation, "lift = "), (tm.is_subsequence, "def embed(")],
)
def test_source_shows_what_an_algorithm_borrows_too(function, definition):
    assert definition in repr(tm.source(function))
