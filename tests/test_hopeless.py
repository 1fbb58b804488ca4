"""A search that must pass `max_patterns` is refused early, and no other is."""

import random
from functools import partial

import networkx as nx
import numpy as np
import pytest

import tracemine as tm
from tracemine.episodes import counting
from tracemine.graphs.gspan import bound, search
from tracemine.itemsets.closed import run as closed_run
from tracemine.itemsets.closed.bound import closed_at_least
from tracemine.itemsets.conditional import calls

ALL_BUT_ONE = [set(range(20)) - {n} for n in range(20)]


def molecule(dice, atoms):
    graph = nx.Graph((v, dice.randrange(v)) for v in range(1, atoms))
    graph.add_edge(*dice.sample(range(atoms), 2))
    nx.set_node_attributes(graph, {v: dice.choice("CCN") for v in graph}, "label")
    nx.set_edge_attributes(graph, {edge: dice.choice("--=") for edge in graph.edges}, "label")
    return graph


@pytest.mark.parametrize("seed", range(8))
def test_the_bound_on_subgraphs_is_never_too_high(seed):
    dice = random.Random(seed)
    graphs = [molecule(dice, 9) for _ in range(3)]
    options = {"min_count": 1 + seed % 2, "max_size": dice.choice([None, 5])}
    found = tm.gspan(graphs + graphs[:1], **options).result
    proof = bound.Bound(most=2 ** max(map(len, found.codes)) - 1)
    assert 10 < proof.at_least(found.codes) <= len(found)
    whole = (bound.fingerprints(code, np.ones((len(code), 1), bool)).item() for code in found.codes)
    assert proof.seen <= set(whole)


def test_one_large_subgraph_is_enough_to_refuse(monkeypatch):
    monkeypatch.setattr(search, "LOOK_AHEAD", 50_000)
    trace, steps = tm.gspan([molecule(random.Random(1), 30)], min_count=1, max_patterns=5000), []
    with pytest.raises(tm.TooManyPatterns, match="Raise the threshold"):
        steps.extend(iter(trace))
    assert len(steps) < 2000


@pytest.mark.parametrize("parallel", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_the_bound_on_episodes_is_never_too_high(seed, parallel):
    dice = random.Random(seed)
    events = [(dice.choice("abcd"), dice.randrange(9)) for _ in range(10)]
    options = {"min_count": dice.randint(1, 6), "max_size": dice.choice([None, 2])}
    found = tm.winepi(events, window=6, parallel=parallel, **options).result
    assert 0 < counting.implied(found.search) <= len(found)


def test_one_busy_stretch_is_enough_to_refuse():
    steps = []
    with pytest.raises(tm.TooManyPatterns, match="Raise the threshold"):
        steps.extend(iter(tm.winepi(list(map(str, range(110))), window=50, min_count=2)))
    assert len(steps) < 8


def test_the_bound_on_episodes_can_be_exact():
    found = tm.winepi("abcab", window=7, min_count=3).result
    assert counting.implied(found.search) == len(found) == 27


def baskets(seed):
    dice = random.Random(seed)
    rows = [dice.sample(range(30), dice.randint(1, 11)) for _ in range(12)]
    return rows + dice.choices(rows, k=6), dice.randint(1, 3), dice.choice([None, 4, 5])


@pytest.mark.parametrize("miner", ["apriori", "dhp", "eclat", "closed_itemsets"])
@pytest.mark.parametrize("seed", range(10))
def test_itemsets_that_just_fit_are_not_refused(miner, seed, monkeypatch):
    monkeypatch.setattr(calls, "MANY_CALLS", 2)
    rows, count, size = baskets(seed)
    mine = partial(getattr(tm, miner), rows, min_count=count, max_size=size)
    many = len(mine().result)
    assert len(mine(max_patterns=many).result) == many
    with pytest.raises(tm.TooManyPatterns):
        len(mine(max_patterns=many - 1).result)


def test_a_node_is_not_foreseen_with_its_own_ancestor():
    tree = {f"top {n}": [n] for n in range(7)}
    mine = partial(tm.multilevel, [range(7)], tree, min_count=1, across=True)
    assert len(mine(max_patterns=3000).result) == 3**7 - 1


def steps_until_refused(trace):
    steps = []
    with pytest.raises(tm.TooManyPatterns, match="Raise the threshold"):
        steps.extend(iter(trace))
    return len(steps)


@pytest.mark.parametrize("miner", [tm.apriori, tm.dhp])
def test_perfect_extensions_are_enough_to_refuse(miner):
    assert steps_until_refused(miner([range(24)] * 2, min_count=2)) < 12  # at the triples


@pytest.mark.parametrize("miner", [tm.eclat, tm.fp_growth, tm.depth_first])
def test_a_long_recursion_counts_ahead(miner, monkeypatch):
    monkeypatch.setattr(calls, "MANY_CALLS", 20)
    assert steps_until_refused(miner(ALL_BUT_ONE, min_count=14, max_patterns=5000)) < 300


@pytest.mark.parametrize("seed", range(10))
def test_the_bound_on_closed_itemsets_is_exact_up_to_64_baskets_and_never_too_high(seed):
    rows, count, _ = baskets(seed)
    few, many = (
        tm.closed_itemsets(x, min_count=count)
        for x in (rows, [row for more in range(5) for row in baskets(seed + more)[0]])
    )
    assert closed_at_least(few[0].run.search, 10**6) == len(few.result)
    assert 0 < closed_at_least(many[0].run.search, 10**6) <= len(many.result)


@pytest.mark.parametrize("miner", [tm.closed_itemsets, tm.maximal_itemsets])
def test_the_longest_baskets_are_enough_to_refuse(miner, monkeypatch):
    monkeypatch.setattr(closed_run, "MANY_BATCHES", 3)
    monkeypatch.setattr(closed_run, "LONG_SEARCH", 50_000)
    assert steps_until_refused(miner(ALL_BUT_ONE, min_count=10, max_patterns=50_000)) < 4


@pytest.mark.parametrize("miner", [tm.closed_itemsets, tm.maximal_itemsets])
def test_the_frequent_pairs_foretell_a_long_search_under_max_size(miner, monkeypatch):
    monkeypatch.setattr(closed_run, "MANY_BATCHES", 1)
    monkeypatch.setattr(closed_run, "LONG_SEARCH", 300)  # there are 190 pairs, which is over half
    with pytest.raises(tm.TooManyPatterns, match="It had found 0,"):
        len(miner(ALL_BUT_ONE, min_count=10, max_size=2, max_patterns=300))
    assert (
        len(tm.closed_itemsets(ALL_BUT_ONE, min_count=10, max_size=1, max_patterns=300).result)
        == 20
    )


def test_under_max_size_they_refuse_only_a_long_search(monkeypatch):
    monkeypatch.setattr(closed_run, "MANY_BATCHES", 1)
    monkeypatch.setattr(closed_run, "LONG_SEARCH", 1000)
    few = tm.closed_itemsets(ALL_BUT_ONE, min_count=10, max_size=2, max_patterns=1000)
    assert len(few.result) == 20 + 190
    twice = [[*basket, *(-1 - item for item in basket)] for basket in ALL_BUT_ONE]  # sizes double
    with pytest.raises(tm.TooManyPatterns, match=r"up to 5 items .* too long.*max_patterns=10_000"):
        len(tm.closed_itemsets(twice, min_count=10, max_size=5, max_patterns=1000))
    assert (
        len(tm.closed_itemsets(twice, min_count=10, max_size=5, max_patterns=10_000).result) == 210
    )
