"""The hints that say how to write an answer about transactions."""

import re

import pytest

import tracemine as tm


@pytest.mark.parametrize(
    ("miner", "name"),
    [(tm.dhp, "reduce 2"), (tm.depth_first, "database I3"), (tm.eclat, "vertical")],
)
def test_a_hint_writes_tids_as_the_data_does(miner, name):
    question = miner(tm.examples.all_electronics, min_count=2).questions[name]
    hint = re.match('"(.*?)"', question.form.example)[1]
    assert question.mark(hint.replace("X", "I1").replace("Y", "I2")).status != "unreadable"
