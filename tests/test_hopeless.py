"""A search that must pass `max_patterns` is refused early, and no other is."""

import random

import networkx as nx
import numpy as np
import pytest

import tracemine as tm
from tracemine.episodes import counting
from tracemine.graphs.gspan import bound, search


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
