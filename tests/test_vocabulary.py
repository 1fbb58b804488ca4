"""One tokeniser reads look-ups, `why` and answers."""

import pickle

import pytest

import tracemine as tm
from tracemine.asking import Unreadable, Word
from tracemine.vocabulary import Vocabulary
from tracemine.words import spell

NAMES = [list("abc"), ["I1", "I12", "I2"], ["ice cream", "ice", "nuts, salted"], [1, 12, 2]]
NAMES += [["e-mail", "tea (green)", "R&D"], ["Tea", "tea", "TEA"]]


@pytest.mark.parametrize("names", NAMES, ids=str)
def test_what_a_result_prints_it_reads(names):
    rows = [names, names]
    for trace in [
        tm.apriori(rows, min_count=2),
        tm.winepi(list(zip(names, range(3), strict=True)), window=3, min_count=1),
        tm.winepi([(name, 1) for name in names], window=3, min_count=1, parallel=True),
        tm.prefixspan([[names[0], set(names[1:])]], min_count=1),
    ]:
        assert len(trace.result) == 7
        for pattern, (cell, *_) in zip(trace.result, trace.result.preview.rows, strict=True):
            text = spell(cell)
            assert trace.result[text] == trace.result[pattern], text
            assert trace.why(text).summary == trace.why(pattern).summary, text


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("tea jam", ("tea", "jam")),
        ('{"tea", 12}', ("tea", 12)),
        ("['tea', 'jam']", ("tea", "jam")),
        ("green tea, jam", ("green tea", "jam")),
        ("teajam", ("teajam",)),
        ("tea-jam", ("tea-jam",)),
        ("Tea", ("Tea",)),
        ("121", ("121",)),
        ("-1", ("-1",)),
        ("1+", ("1+",)),
    ],
)
def test_a_look_up_does_not_guess(text, items):
    assert Vocabulary(["tea", "jam", 1, 12]).read(text) == items


def test_an_answer_may_be_in_any_case_and_run_together():
    assert Word(["tea", "jam", 12]).read("TEAjam and 12") == ("tea", "jam", 12)
    with pytest.raises(Unreadable, match="'egg' is not in the data"):
        Word(["tea"]).read("tea egg")
    with pytest.raises(Unreadable):
        Word(["Tea", "TEA"]).read("tea")


def test_a_vocabulary_is_a_tuple_that_pickles():
    items = tm.examples.abcd.items
    assert items.code["B"] == 1 and pickle.loads(pickle.dumps(items)) == tuple("ABCD")
