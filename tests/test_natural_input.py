"""Data as people first write it gives the intended result, or an error that says what to do."""

import pandas as pd
import pytest
from scipy import sparse

import tracemine as tm


def saved(tmp_path, text):
    (tmp_path / "data.csv").write_text(text)
    return tmp_path / "data.csv"


def test_a_table_of_children_and_parents():
    rows = [("fig", "fruit"), ("lime", "fruit"), ("fruit", "food"), ("bread", "food")]
    for table in rows, pd.DataFrame(rows, columns=["child", "parent"]):
        assert tm.multilevel([["fig"], ["lime"], ["bread"]], table, min_count=1).result["food"] == 3
    with pytest.raises(tm.InputError, match="cycle"):
        tm.Hierarchy([("a", "b"), ("b", "a")])


def test_a_hierarchy_with_no_header_loses_no_row(tmp_path):
    with pytest.raises(tm.InputError, match="row of names"):
        tm.Hierarchy(saved(tmp_path, "fig,fruit\nlime,fruit\nbread,bakery\n"))


def test_ids_and_lists_with_no_header_lose_no_basket(tmp_path):
    path = saved(tmp_path, 'T100,"I1,I2,I5"\nT200,"I2,I4"\nT300,"I2,I3"\n')
    with pytest.raises(tm.InputError, match="item='2', split=',', header=False"):
        tm.read_transactions(path)
    assert tm.read_transactions(path, item="2", split=",", header=False).count("I2") == 3
    with pytest.raises(tm.InputError, match="several items"):
        tm.read_transactions(path, basket="1", layout="baskets", header=False)


@pytest.mark.parametrize("cells", [("{tea, jam}", "{jam}"), ("['tea', 'jam']", "['jam']")])
def test_brackets_around_a_list_are_no_part_of_its_items(tmp_path, cells):
    path = saved(tmp_path, 'TID,Items\n1,"{}"\n2,"{}"\n'.format(*cells))
    assert list(tm.read_transactions(path, item="Items", split=",")) == [{"tea", "jam"}, {"jam"}]


def test_rows_of_events_are_not_taken_for_cases_or_sequences():
    for rows in [(1, "A"), (2, "A"), (1, "B")], [(1, "A", 1), (2, "A", 2), (1, "B", 3)]:
        with pytest.raises(tm.InputError, match="from_rows"):
            tm.alpha(rows)
    with pytest.raises(tm.InputError, match="rows of a table"):
        tm.Sequences([(1, 1, "a"), (1, 2, "b"), (2, 1, "a")])
    assert len(tm.Log([("a", "b", "c"), ("a", "c", "b"), ("e", "f", "g")])) == 3


def test_spaces_do_not_turn_the_textbooks_letters_into_words():
    spaced = ["a (abc) (ac) d (cf)", "(ad) c (bc) (ae)", "(ef) (ab) (df) c b", "e g (af) c b c"]
    assert len(tm.prefixspan(spaced, min_count=2).result) == 53
    assert list(tm.Sequences(["< a(ab)c >", "< ac >"])) == list(tm.Sequences(["a(ab)c", "ac"]))


def test_a_pattern_may_be_written_as_it_prints():
    rows = [["17", "24"]] * 2
    for pattern in {17, 24}, "{17, 24}":
        assert tm.apriori(rows, min_count=2).why(pattern).status == "kept"
    assert tm.prefixspan(rows, min_count=2).why([17, 24]).status == "kept"
    assert tm.winepi(rows[0], window=2, min_count=1).why([17, 24]).status == "kept"
    with pytest.raises(tm.InputError, match="flat"):
        tm.apriori(rows, min_count=2).why([{"17"}])


@pytest.mark.parametrize("dates", [("31.01", "01.02"), ("12.2023", "01.2024")])
def test_part_of_a_date_is_no_number(tmp_path, dates):
    with pytest.raises(tm.InputError, match="part of a date"):
        tm.read_log(saved(tmp_path, "case,activity,date\n1,order,{}\n1,pay,{}\n".format(*dates)))


def test_what_pandas_and_scipy_hand_over():
    frame = pd.DataFrame({"id": [7, 7, 8], "item": ["a", "b", "a"]})
    for container in tm.Transactions, tm.Sequences, tm.Log:
        assert list(map(len, container(frame.groupby("id")["item"]))) == [2, 1]
        with pytest.raises(tm.InputError, match="column of items"):
            container(frame.groupby("id"))
    assert list(tm.Events(frame["item"])) == [("a", 1), ("b", 2), ("a", 3)]
    with pytest.raises(tm.InputError, match="Name the items"):
        tm.Transactions(sparse.eye(2, format="csr"))
