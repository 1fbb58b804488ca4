from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tracemine as tm
from tracemine.mining.limits import least_count


@given(st.integers(1, 10**6), st.integers(1, 10**6))
def test_a_support_exactly_on_the_threshold_is_kept(a, b):
    count, total = sorted((a, b))
    assert (
        least_count(total, None, count / total)
        == least_count(total, None, Fraction(count, total))
        == count
    )


def test_a_float32_threshold_means_what_it_prints():
    assert least_count(100, None, np.float32(0.07)) == 7


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"min_support": 2}, "min_count=2"),
        ({"min_support": 0}, r"\(0, 1\]"),
        ({"min_support": 60}, "min_support=0.6"),
        ({"min_support": float("nan")}, r"\(0, 1\]"),
        ({"min_count": 0.4}, "min_support=0.4"),
        ({"min_count": True}, "whole number"),
        ({"min_count": "2"}, "whole number"),
        ({"min_count": 2, "min_support": 0.5}, "exactly one"),
        ({"min_count": 2, "max_size": 0}, "max_size"),
    ],
)
def test_bad_thresholds_get_advice(options, advice):
    with pytest.raises(tm.InputError, match=advice):
        tm.apriori([["a"]], **options)


@pytest.mark.parametrize(
    ("baskets", "advice"),
    [
        (["tea", "jam"], "strings, not baskets"),
        ("baskets.csv", "read_transactions"),
        ([1, 2], "not a basket"),
        ([[["tea"]]], "hashable"),
        ([{"tea": 0}], "mapping"),
        (np.eye(3, dtype=bool), "one-hot"),
        (None, "Expected baskets"),
    ],
)
def test_what_is_not_baskets_gets_advice(baskets, advice):
    with pytest.raises(tm.InputError, match=advice):
        tm.Transactions(baskets)


def test_missing_values_are_no_items_and_an_empty_basket_counts():
    db = tm.Transactions([["tea", float("nan")], [None, pd.NA, pd.NaT, ""], []])
    assert (db.items, len(db), db.support("tea")) == (("tea",), 3, 1 / 3)


def test_named_baskets_keep_their_ids():
    for baskets in ({"x": ["a"], "y": "a b".split()}, pd.Series({"x": ["a"], "y": ["a", "b"]})):  # noqa: SIM905
        assert tm.Transactions(baskets).holding({"a", "b"}) == ["y"]


def test_each_line_of_text_may_be_written_its_own_way():
    assert set(tm.Transactions.from_text("a b\na, b\n{b, a}\n\n")) == {frozenset("ab")}


@given(st.lists(st.sets(st.sampled_from(["a", "b c", "<a,b>", 'say "x"']), min_size=1)))
def test_text_reads_back(baskets):
    db = tm.Transactions(baskets)
    assert list(db.from_text(db.to_text())) == baskets
