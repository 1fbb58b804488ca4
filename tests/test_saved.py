"""Results saved as CSV: readable, safe in a spreadsheet, and equal when read back."""

import csv
import re
from datetime import date

import networkx as nx
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tracemine as tm
from tracemine import InputError, load_result, save_result
from tracemine.saving import notation

BASKETS = [["tea", "007", 7], ["tea", "007"], ["tea", "a, {b}"], ["tea", "a, {b}", 7], ["NA"]]
EVENTS = [(event, time) for time, event in enumerate("abcabbac")]
LOG = [list("ABCD"), list("ACBD"), list("EF")]


def molecule(*atoms):
    graph = nx.path_graph(len(atoms))
    nx.set_node_attributes(graph, dict(enumerate(atoms)), "label")
    nx.set_edge_attributes(graph, 1, "label")
    return graph


def itemsets(min_count=2):
    return tm.apriori(BASKETS, min_count=min_count)


def subgraphs():
    return tm.gspan([molecule(*"CCO"), molecule(*"CCON")], min_count=1)


def timed_log():
    times = pd.to_datetime(["2024-01-01 09:00", "2024-01-02 09:30"])
    return tm.read_log(pd.DataFrame({"case": 1, "activity": ["A", "B"], "time": times}))


RESULTS = {
    "itemsets": itemsets,
    "no itemsets": lambda: itemsets(9),
    "predicates": lambda: tm.apriori(pd.DataFrame({"a b": ["yes"], "c": ["no"]}), min_count=1),
    "rules": lambda: tm.association_rules(itemsets(), min_confidence=0),
    "no rules": lambda: tm.association_rules(itemsets(9), min_confidence=1),
    "correlation": lambda: tm.correlation(BASKETS, "tea", "NA"),
    "multilevel": lambda: tm.multilevel(
        [["tea", "jam"]], {"tea": "drink", "jam": "food"}, min_count=1
    ),
    "winepi": lambda: tm.winepi(EVENTS, window=3, min_count=2),
    "minepi": lambda: tm.minepi(EVENTS, window=3, min_count=2),
    "episode rules": lambda: tm.episode_rules(RESULTS["winepi"](), min_confidence=0.1),
    "minepi rules": lambda: tm.episode_rules(RESULTS["minepi"](), min_confidence=0.1),
    "partial order": lambda: tm.partial_order_support(EVENTS, "a, b -> c", window=3),
    "sequences": lambda: tm.prefixspan([[{"a", "b"}, "c"], ["a", "c"]], min_count=1),
    "substrings": lambda: tm.frequent_substrings("007 =1\n007 =1\n", min_count=2),
    "alignment": lambda: tm.align("HEAG", "PAW"),
    "edit distance": lambda: tm.edit_distance("kitten", "sitting"),
    "subgraphs": subgraphs,
    "graph rules": lambda: tm.graph_rules(subgraphs(), min_confidence=0.1),
    "net": lambda: tm.alpha(LOG),
    "footprint": lambda: tm.footprint(LOG),
    "replay": lambda: tm.token_replay([list("ABD")], tm.alpha(LOG)),
    "net with silent transitions": lambda: tm.inductive(tm.examples.repairs_log),
    "precision": lambda: tm.precision([list("ABD")], tm.alpha(LOG)),
    "durations": lambda: tm.directly_follows(timed_log()),
}


@pytest.mark.parametrize("kind", RESULTS)
def test_every_kind_of_result_reads_back_equal(tmp_path, kind):
    trace = RESULTS[kind]()
    result = getattr(trace, "result", trace)
    loaded = load_result(save_result(trace, tmp_path / "a.csv"))
    assert loaded == result
    assert result == loaded
    assert loaded != RESULTS["rules" if kind == "itemsets" else "itemsets"]().result
    assert len(loaded) == len(result.to_frame())
    assert "a.csv" in repr(loaded)
    again = save_result(loaded, tmp_path / "b.csv")
    assert again.read_bytes() == (tmp_path / "a.csv").read_bytes()


@pytest.mark.parametrize("kind", ["itemsets", "rules", "winepi", "sequences", "substrings"])
def test_the_frame_reads_back_exactly(tmp_path, kind):
    result = RESULTS[kind]().result
    loaded = load_result(save_result(result, tmp_path / "a.csv"))
    pd.testing.assert_frame_equal(loaded.to_frame(), result.to_frame(), check_exact=True)


def test_loaded_patterns_can_be_looked_up_and_made_into_rules(tmp_path):
    loaded = load_result(save_result(itemsets(), tmp_path / "a.csv"))
    assert (loaded[{"tea", "007"}], loaded["tea"], loaded[7], loaded.total) == (2, 4, 2, 5)
    assert {"tea", "NA"} not in loaded
    rules = tm.association_rules(loaded.to_frame(), min_confidence=0).result
    assert set(map(str, rules)) == set(map(str, RESULTS["rules"]().result))
    sequences = load_result(save_result(RESULTS["sequences"](), tmp_path / "b.csv"))
    assert sequences[["a", {"c"}]] == 2


def test_rows_chosen_from_a_frame_can_be_saved(tmp_path):
    frame = RESULTS["rules"]().result.to_frame().query("lift > 1")[["antecedents", "lift"]]
    loaded = load_result(save_result(frame, tmp_path / "a.csv"))
    assert loaded.to_frame().equals(frame.reset_index(drop=True))


ATOMS = st.text() | st.text("a1 ,:;\"{}⟨⟩[]=\\'") | st.integers() | st.floats(allow_nan=False)
NAMES = st.sampled_from(["True", "nan", "inf", "None", "graph", "time", "1e5", None, False])


@settings(max_examples=200)
@given(
    st.recursive(
        ATOMS | NAMES, lambda inner: st.frozensets(inner) | st.tuples(inner, inner), max_leaves=6
    )
)
def test_any_pattern_reads_back_with_its_types(value):
    text = notation.write(value)
    assert notation.read(text) == value
    assert notation.write(notation.read(text)) == text


def test_no_cell_is_a_formula_whichever_separator_a_spreadsheet_expects(tmp_path):
    hostile = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "a;=1", "a\n=1", "'=1"]
    frame = pd.DataFrame({"=name": hostile, "sets": [frozenset([text]) for text in hostile]})
    path = save_result(frame, tmp_path / "a.csv")
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    for separator in ",;\t":
        for row in csv.reader(path.read_text("utf-8-sig").splitlines(), delimiter=separator):
            assert not any(re.match(r"\s*[=+@-]", cell) for cell in row)
    assert load_result(path).to_frame().to_dict("list") == frame.to_dict("list")


# As release 0.1 wrote them. Every later release must read them: add cases, and never edit one.
ITEMSETS_0_1 = (
    '\ufeffitemsets,support,count\r\n{tea},0.8,4\r\n"{7, ""007"", ""a\\u003b b"", café}",0.4,2\r\n'
)
OTHERS_0_1 = (
    "\ufeffantecedents,consequents,graph,conviction,wait,kept\r\n"
    '"⟨{a, b}, {c}⟩","⟨a, 1.5⟩","graph{0: C, 1: O, ⟨0, 1⟩: 2}",inf,'
    '"duration""1 days 00:30:00""",True\r\n'
)


def test_files_from_release_0_1_still_read(tmp_path):
    (tmp_path / "a.csv").write_bytes(ITEMSETS_0_1.encode())
    loaded = load_result(tmp_path / "a.csv")
    assert loaded == {frozenset(["tea"]): 4, frozenset([7, "007", "a; b", "café"]): 2}
    assert save_result(loaded, tmp_path / "b.csv").read_bytes() == ITEMSETS_0_1.encode()

    (tmp_path / "a.csv").write_bytes(OTHERS_0_1.encode())
    left, right, graph, *rest = load_result(tmp_path / "a.csv").to_frame().iloc[0]
    assert (left, right) == (({"a", "b"}, {"c"}), ("a", 1.5))
    assert dict(graph.nodes(data="label")) == {0: "C", 1: "O"}
    assert list(graph.edges(data="label")) == [(0, 1, 2)]
    assert rest == [float("inf"), pd.Timedelta(hours=24.5), True]


def test_a_file_saved_again_by_a_european_spreadsheet_reads(tmp_path):
    (tmp_path / "a.csv").write_text("itemsets;support;count;kept\n{jam, tea};0,4;2;TRUE\n")
    assert load_result(tmp_path / "a.csv").to_frame().iloc[0].tolist() == [
        {"jam", "tea"},
        0.4,
        2,
        True,
    ]


def test_what_cannot_be_saved_or_loaded_is_refused(tmp_path):
    path = save_result(itemsets(), tmp_path / "a.csv")
    for result, target in [
        (tm.apriori([[date(2024, 1, 1)]], min_count=1), path),
        ([1, 2], path),
        (itemsets(), tmp_path / "a.xlsx"),
        (itemsets(), tmp_path / "absent" / "a.csv"),
    ]:
        with pytest.raises(InputError):
            save_result(result, target)
    assert load_result(path) == itemsets().result
    for rows in "{tea},0.5,1\nTotal,0.5,1", "{tea},0.5,1\n{jam},NA,1":
        path.write_text(f"itemsets,support,count\n{rows}\n")
        with pytest.raises(InputError, match="line 3"):
            load_result(path)
    path.write_text("itemsets,count\n{tea},1\n{jam,2\n")
    with pytest.raises(InputError, match=r"line 3: '\{jam' under 'itemsets'"):
        load_result(path)


@pytest.mark.parametrize(
    ("label", "cell"),
    [("=", 'graph""C=O""'), (2, "C-[2]-O"), ("a;b", "u003b"), (1.5, "⟨0, 1⟩: 1.5"), (-1, ": -1")],
)
def test_a_graph_is_saved_as_it_prints_if_its_labels_allow(tmp_path, label, cell):
    graph = molecule("C", "O")
    nx.set_edge_attributes(graph, label, "label")
    path = save_result(tm.gspan([graph], min_count=1), tmp_path / "a.csv")
    assert cell in path.read_text("utf-8")
    assert list(load_result(path).to_frame().graph[0].edges(data="label")) == [(0, 1, label)]


def parallel():
    return tm.winepi(EVENTS, window=3, min_count=2, parallel=True)


@pytest.mark.parametrize(
    ("mine", "keys"),
    [
        (itemsets, ["tea", {"tea", "007"}, "{007, tea}", "NA", "nope"]),
        (parallel, [("b", "a"), ("a", "b"), "ba", {"a", "c"}, "cc"]),
        (RESULTS["winepi"], [("b", "a"), "ab", "⟨a, b⟩", "cc"]),
        (RESULTS["sequences"], ["ac", "(ab)c", ["a", "c"], "⟨(ab)⟩", "ca"]),
        (RESULTS["substrings"], ["007", "7 =", "x"]),
        (subgraphs, [molecule(*"OC"), molecule(*"NOC"), "O-[1]-C", molecule(*"NC")]),
        (RESULTS["durations"], [("A", "B"), ("B", "A")]),
        (RESULTS["footprint"], [("A", "B"), ("B", "A"), ("B", "C"), ("A", "Z")]),
    ],
)
def test_a_loaded_result_answers_the_same_look_ups(tmp_path, mine, keys):
    result = getattr(trace := mine(), "result", trace)
    loaded = load_result(save_result(result, tmp_path / "a.csv"))
    assert loaded == result
    assert [loaded.get(key) for key in keys] == [result.get(key) for key in keys]
    assert loaded.get(keys[0]) is not None and keys[-1] not in loaded


def test_loaded_rules_are_found_by_their_sides(tmp_path):
    rules = RESULTS["rules"]().result
    loaded = load_result(save_result(rules, tmp_path / "a.csv"))
    for key in 0, "tea -> 007", ({"007"}, {"tea"}), rules[3]:
        assert (loaded[key].count, loaded[key].lift) == (rules[key].count, rules[key].lift)
        assert loaded[key].antecedent == rules[key].antecedent
    assert "tea -> 007" in loaded and "tea -> NA" not in loaded
