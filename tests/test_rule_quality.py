"""Telling rules that matter: simpler rivals, the odds ratio, phi and Fisher's exact test."""

import math
import random

import numpy as np
import pytest
from scipy import stats

import tracemine as tm


def table(*cells):
    return tm.correlation(dict(zip(["both", "x_only", "y_only", "neither"], cells, strict=True)))


def rules_of(db, min_count=2, **options):
    return tm.association_rules(tm.apriori(db, min_count=min_count), **options).result


def test_productive_takes_any_association_rules():
    found = tm.multilevel(tm.examples.laptop_sales, tm.examples.electronics, min_support=0.01)
    rules = tm.association_rules(found, min_confidence=0).result
    assert 0 < len(rules.productive()) <= len(rules.where(min_lift=1))
    assert not rules[:0].productive()
    with pytest.raises(tm.InputError, match="min_improvement"):
        rules.productive(5)
    with pytest.raises(KeyError):
        rules_of(tm.examples.abcd, min_confidence=1).simpler("B -> C")


@pytest.mark.parametrize("seed", range(40))
def test_the_measures_agree_with_scipy(seed):
    rng = random.Random(seed)
    low, high = rng.choice([(1, 4), (1, 60), (1, 900), (90_000, 91_000)])
    a, b, c, d = cells = [rng.randint(low, high) for _ in range(4)]
    rule, test = table(*cells).result, stats.fisher_exact([[a, b], [c, d]])
    assert rule.fisher_p_value == pytest.approx(test.pvalue, rel=1e-6, abs=1e-300)
    assert rule.odds_ratio == pytest.approx(test.statistic)
    x, y = np.repeat([1, 1, 0, 0], cells), np.repeat([1, 0, 1, 0], cells)
    assert rule.phi == pytest.approx(np.corrcoef(x, y)[0, 1])


def test_empty_cells():
    assert table(3, 0, 1, 2).result.odds_ratio == math.inf
    everywhere = table(3, 2, 0, 0).result
    assert math.isnan(everywhere.odds_ratio) and math.isnan(everywhere.phi)
    assert everywhere.fisher_p_value == 1
    assert table(10**6, 0, 0, 10**6).result.fisher_p_value == 0


def test_rules_have_them_on_request():
    rules = rules_of(tm.examples.all_electronics, min_confidence=0.3)
    frame = rules.to_frame("phi", "fisher_p_value")
    assert list(frame) == [*rules.to_frame(), "phi", "fisher_p_value"]
    assert frame["fisher_p_value"].tolist() == [rule.fisher_p_value for rule in rules]
    assert rules.top(1, by="fisher_p_value")[0].fisher_p_value == frame["fisher_p_value"].min()
    assert len(rules.where(min_phi=0.3)) == (frame["phi"] >= 0.3).sum() > 0

    shares = tm.apriori(tm.examples.abcd, min_count=2).result.to_frame()[["itemsets", "support"]]
    uncounted = tm.association_rules(shares, min_confidence=0.5).result
    assert math.isnan(uncounted[0].fisher_p_value)
    with pytest.raises(tm.InputError, match="total="):
        uncounted.where(max_fisher_p_value=0.05)


def test_a_preview_shows_the_measures_that_chose_its_rules():
    itemsets = tm.apriori(tm.examples.all_electronics, min_count=2)
    rules = tm.association_rules(itemsets, min_confidence=0.7).result
    chosen = rules.where(min_phi=0.1, min_lift=1).top(3, by="cosine")[:2]
    assert list(chosen.preview.headers)[4:] == ["lift", "phi", "cosine"]
    assert list(rules.preview.headers)[4:] == ["lift"]
