"""The hints that say how to write an answer about transactions."""

import re

import pytest

import tracemine as tm
from tracemine.itemsets.fp_growth.questions import ALPHABETICAL, OWN_COUNT


@pytest.mark.parametrize(
    ("miner", "name"),
    [(tm.dhp, "reduce 2"), (tm.depth_first, "database I3"), (tm.eclat, "vertical")],
)
def test_a_hint_writes_tids_as_the_data_does(miner, name):
    question = miner(tm.examples.all_electronics, min_count=2).questions[name]
    hint = re.match('"(.*?)"', question.form.example)[1]
    assert question.mark(hint.replace("X", "I1").replace("Y", "I2")).status != "unreadable"


def test_a_mistaken_tree_is_written_in_its_own_order():
    tree = tm.fp_growth([["A", "B"], ["B"], ["A", "B"]], min_count=2).questions["tree"]
    assert tree.form.write(tree.key) == "B A: 2; B: 3"
    assert tree.form.write(tree.mistakes[ALPHABETICAL]) == "A: 2; A B: 2; B: 1"


def test_a_path_that_is_given_its_own_count_is_named():
    base = tm.fp_growth(tm.examples.abcd, min_count=2).questions["base D"]
    assert base.mark("B C: 3, B: 4, C: 1").mistake == OWN_COUNT
