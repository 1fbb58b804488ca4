"""What a project on a real log needs: filters, a readable map, and nets from other tools."""

import random
import re
import runpy
from pathlib import Path

import networkx as nx
import pytest

import tracemine as tm
from tracemine.player.map_explorer import MapExplorer
from tracemine.process.directly_follows.result import Detail
from tracemine.process.directly_follows.simplify import simplify
from tracemine.process.footprint import END, START
from tracemine.views.frame import panels

ROOT = Path(__file__).parent.parent
ORDERS = tm.examples.orders_log
PNML = """<?xml version="1.0" encoding="UTF-8"?>
<pnml xmlns="http://www.pnml.org/version-2009/grammar/pnml"><net id="n"><page id="g">
<place id="i"><initialMarking><text>1</text></initialMarking></place>
<transition id="t"><name><text> pay </text></name></transition>
<page id="h"><place id="o"><name><text>done</text></name></place>
<transition id="u"><name/></transition></page>
<arc id="1" source="i" target="t"/><arc id="2" source="t" target="o"/>
<arc id="3" source="i" target="u"/><arc id="4" source="u" target="o"></arc>
</page></net></pnml>"""


def test_filters_keep_ids_and_times():
    assert ORDERS.filter(end="cancel").to_frame()["time"].tolist() == [5, 7, 27]
    assert ORDERS.filter(variants=1).ids == (1, 3)
    assert [len(ORDERS.filter(variants=share)) for share in (0.4, 0.41, 1.0)] == [2, 3, 5]
    assert ORDERS.filter(activities=2).activities == ("check", "order")
    assert ORDERS.filter(activities=["fix"]).ids == (2, 5)
    assert ORDERS.filter(without=["order", "check"], start=["fix", "cancel"]).ids == (2, 4, 5)
    assert ORDERS.filter(without="fix")[1] == ("order", "check", "check", "pack", "ship")
    assert ORDERS.filter(start="ship").summary.startswith("0 cases, 0 events, 0 activities")
    assert list(tm.Log([[], ["a"], []]).filter(variants=1)) == [(), ()]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"end": "shipp"}, "Did you mean 'ship'"),
        ({"variants": 0}, "whole"),
        ({"variants": 80.0}, "0.8"),
    ],
)
def test_a_filter_that_cannot_be_meant(options, message):
    with pytest.raises(tm.InputError, match=message):
        ORDERS.filter(**options)


def test_long_names_differ_in_a_preview_and_have_a_key():
    first = "Determine whether the request needs advice from another department"
    log = tm.Log([[first, "Check document one"], [first, "Check document two"]])
    _, _, one, two, key = repr(log).split("\n")
    assert one != two and "Check document two" in key
    assert "Check document two" in log._repr_mimebundle_()["text/html"]


def test_a_map_is_connected_at_every_setting_and_whole_at_the_top():
    for seed in range(40):
        rng = random.Random(seed)
        cases = [rng.choices(range(12), range(1, 13), k=rng.randint(1, 6)) for _ in range(15)]
        rows = [(c, a, rng.random()) for c, case in enumerate(cases) for a in case]
        graph = tm.directly_follows(tm.Log.from_rows(rows)).result
        for detail in Detail(0, 0), Detail(None, None), Detail(rng.random(), rng.random()):
            shown = simplify(graph, detail)
            drawn = nx.DiGraph(shown.arcs)
            assert nx.descendants(drawn, START) & nx.ancestors(drawn, END) == {*shown.activities}
            assert graph.bottleneck in shown.arcs and graph.log.commonest[0] in shown.activities
        assert set(simplify(graph, Detail(1, 1)).arcs) > set(graph)


def test_the_sliders_redraw_the_map():
    graph = tm.directly_follows(ORDERS, by="mean").result
    assert "application/vnd.jupyter.widget-view+json" in graph._repr_mimebundle_()
    explorer = MapExplorer(graph)
    assert "fix → check" in explorer.picture.value
    assert "1× · mean 20 units" in explorer.picture.value
    explorer.sliders[0].value = 0
    assert "fix → check" not in explorer.picture.value and "paths=" not in explorer.words.value
    assert [s.description for s in explorer.sliders] == ["activities: 5 of 6", "paths: 4 of 6"]


def test_the_barest_map_starts_and_ends_as_most_cases_do():
    graph = tm.directly_follows([list("abbbc")] * 3 + [list("bb")]).result
    assert {(START, "a"), ("c", END)} <= {*simplify(graph, Detail(0, 0)).arcs}


def test_pnml_comes_back_as_it_was_written(tmp_path):
    for miner in tm.alpha, tm.inductive:
        net = miner(tm.examples.repairs_log).result
        net.to_pnml(tmp_path / "net.pnml")
        read = tm.read_net(tmp_path / "net.pnml")
        assert (read.places, read.transitions) == (net.places, net.transitions)


def test_pnml_with_pages_a_namespace_and_a_blank_name(tmp_path):
    (path := tmp_path / "net.pnml").write_text(PNML)
    assert tm.read_net(path).to_text() == "i: -> pay, τ1\ndone: pay, τ1 ->\n"
    path.write_text(PNML.replace("<name/>", ""))
    assert tm.read_net(path).activities == ("pay", "u")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("</arc>", "<inscription><text>2</text></inscription></arc>", "line 8 must be a plain"),
        ("</arc>", '<type value="inhibitor"/></arc>', "plain arc"),
        ("<text>1", "<text>2", "initial marking"),
        ("<name/>", "<name><value>pay</value></name>", "called 'pay'"),
        ('target="u"', 'target="o"', "does not join"),
        ('<place id="o"', '<place id="i"', "the id 'i'"),
        ("<pnml ", "<!DOCTYPE pnml><pnml ", "DOCTYPE"),
        ("</pnml>", "", "Cannot read net.pnml"),
        ("</pnml>", "<net/></pnml>", "one <net>, not 2"),
    ],
)
def test_pnml_that_would_be_misread_is_refused(tmp_path, old, new, message):
    (path := tmp_path / "net.pnml").write_text(PNML.replace(old, new))
    with pytest.raises(tm.InputError, match=message):
        tm.read_net(path)


def test_a_real_log_fits_with_no_noise_and_is_as_well_modelled_as_by_pm4py_with_some(real_data):
    log = tm.read_log(real_data / "receipt.csv")
    assert not tm.token_replay(log, tm.inductive(log)).result.deviating
    net = tm.inductive(log, noise=0.2)
    assert tm.token_replay(log, net).result.fitness >= 0.945
    assert tm.precision(log, net).result.value >= 0.27


def test_the_lesson_shows_what_its_code_finds_in_the_real_log(real_data, capsys):
    if not (real_data / "receipt.csv").exists():
        pytest.fail("TRACEMINE_DATA has no receipt.csv, and a test must not download it")
    tool, found = runpy.run_path(str(ROOT / "tools/permits.py")), {}
    drawn, text = dict(tool["figures"](found)), tool["TEXT"]
    assert set(drawn) == set((ROOT / "lessons/figures").glob("permits-*"))
    for path, picture in drawn.items():
        saved = path.read_text(encoding="utf-8")
        same = saved.partition("</style>")[2] == picture.partition("</style>")[2] != ""
        assert same, f"{path.name} is out of date: run tools/permits.py"
    assert capsys.readouterr().out == "".join(re.findall(r"(?s)```text\n(.*?)```", text))

    log, usual, graph = found["log"], found["usual"], found["graph"]
    for phrase in [
        f"{len(log):,} applications",
        f"{len(log.activities)} activities and {len(log.variants)} variants",
        f"{len(graph)} arcs among",
        f"{len(usual.variants)} commonest variants, which hold {len(usual) / len(log):.0%}",
        f"{graph.measures[graph.bottleneck]['total'] / graph.total_wait:.0%} of all the waiting",
        "wait from {:.3} to {:.3}".format(*graph.bottleneck),
    ]:
        assert phrase in text


def test_the_made_up_claims_give_up_their_process_once_the_noise_is_set_aside():
    log = tm.examples.claims_log()
    net = tm.inductive(log.filter(variants=0.9), noise=0.2).result
    assert str(net.tree) == (
        "→(register, ∧(check policy, →(inspect, estimate)), "
        "↺(decide, ×(ask lawyer, ask more)), ×(→(approve, pay), reject), close)"
    )
    assert tm.precision(log, tm.inductive(log).result).result.value < 0.5
    assert tm.directly_follows(log).result.bottleneck == ("approve", "pay")


def test_a_quiz_that_counts_an_arc_shows_every_event():
    case = ["submit", *["review", "revise"] * 4, "accept"]
    cases = panels(next(iter(tm.directly_follows([case]))))[0]
    assert ", ".join(case) in str(cases.body)


def test_why_takes_names_as_the_tables_print_them():
    log = [["ER Registration", "ER Triage", "Release A"], ["ER Registration", "Release A"]]
    found = tm.inductive(log)
    assert "⟨ER Reg, ER Tri, Rel A⟩" in repr(tm.Log(log))
    assert tm.precision(log, found).why("⟨ER Reg, ER Tri⟩").status == "precise"
    assert tm.token_replay(log, found).why("⟨ER Reg, Rel A⟩").status == "fits"
    assert found.why("ER Reg, ER Triage").status == found.why("ER Reg -> ER Tri").status
    assert found.why("ER Reg, ER Triage").status == "sequence"


def test_a_net_equals_itself_read_back(tmp_path):
    net = tm.inductive(tm.examples.repairs_log).result
    net.to_pnml(path := tmp_path / "net.pnml")
    assert tm.read_net(path) == net != tm.alpha(tm.examples.repairs_log).result
    with pytest.raises(tm.InputError, match="read_net"):
        tm.token_replay(tm.examples.repairs_log, str(path))
