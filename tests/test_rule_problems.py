"""The bank's entries on rules: answers worked by hand, and what a miss is told."""

import pytest

import tracemine as tm
from tracemine.bank import Dice, build_question, topic
from tracemine.rules.arcs.problems import on_grid
from tracemine.views.frame import frame
from tracemine.views.picks import picks_in


@pytest.mark.parametrize(
    "name", ["association_rules", "correlation", "multilevel", "redundancy", "arcs", "bins"]
)
def test_every_part_but_a_verdict_has_a_mistake_that_shows(name):
    for seed in range(5):
        for part, question in topic(name).draw(Dice(seed)).questions.items():
            marks = [question.mark(question.form.write(x)) for x in question.mistakes.values()]
            assert any(mark.mistake for mark in marks) or "verdict" in part


def test_a_slip_in_the_expected_counts_costs_once():
    sheet = tm.Sheet("ada")
    trace = tm.correlation({"both": 30, "x_only": 10, "y_only": 20, "neither": 40})
    expected, lift, chi_square = (sheet.ask(trace, x) for x in ("expected", "lift", "chi_square"))
    own = "25/25 + 25/15 + 100/30 + 100/30"
    assert lift.mark(1.2).share == chi_square.mark(own).share == 0
    assert expected.mark("25, 15, 30, 30").share == 0.5
    assert lift.mark(1.2).share == chi_square.mark(own).share == lift.mark(1.5).share == 1


def test_a_cell_marked_in_error_costs_once():
    cells = {(0, 0): (2, 2), (1, 0): (3, 4), (2, 0): (1, 1)}
    trace = on_grid(cells, ("age", "cars", "TV"), min_count=2, min_confidence=0.5)
    sheet = tm.Sheet("ada")
    strong, rectangle, merged = (sheet.ask(trace, x) for x in ("strong", "rectangle 1", "merged 1"))
    assert merged.mark("6/7, 6/7").share == 0
    assert strong.mark("a1 b1 c1").mistake
    assert rectangle.mark("a1 b1 c1").share == merged.mark("6/7, 6/7").share == 1


# The answers to the builds of Dice(0), and for each some near misses with what they are told.
BUILT = {
    "association_rules": (
        "N W S; N W; N W; W S; S; N; N",
        {
            "N W S; N W; N W; W S; S; N; S": "{S} → {W} has a confidence of 2/4, not 2/3.",
            "N; W; S; W S; W S; W; N": "No basket holds the antecedent of {N, W} → {S}",
            "N W; N": "It has 2 baskets, not 7. No basket holds S.",
        },
    ),
    "correlation": (
        "33, 17, 231, 19",
        {
            "66, 34, 100, 100": "The lift is 1.193, not 0.75.",
            "66, 34, 462, 38": "It has 600 transactions, not 300.",
            "0, 0, 0, 300": "The confidence is undefined",
            "16.5, 8.5, 247.5, 27.5": "four whole numbers",
        },
    ),
    "independence": ([80, 80, 120, 120], {"100 100 100 100": "all-confidence is 0.5, not 0.4."}),
    "multilevel": (
        "hake dill leek; eel thyme leek; hake thyme; eel dill; eel",
        {
            "hake dill leek; eel thyme leek; hake thyme; eel dill; eel leek": "{eel, leek} is a",
            "hake dill leek; eel thyme leek; hake thyme kale; eel dill kale; eel": "keeps leek",
            "hake dill; eel; eel; eel; leek": "fewer than 4 baskets. {leek} is infrequent",
            "fish herb": "'fish' is not among",
        },
    ),
    "arcs": (
        "c1 c2 c3 c4 d1 d2 d3 d4 a1 a2 b3 b4 a4",
        {
            "c1 c2 c3 c4 d1 d2 d3 d4 b1 b2 b3 a1 a4": "rectangles of 9, 2, 1 and 1 cells, not 8,",
            "a3 b3": "It marks a3.",
            "a1 b1": "runs from a1 to b1, so it misses d1.",
        },
    ),
}


@pytest.mark.parametrize("name", BUILT)
def test_a_build_takes_another_answer_than_its_own_and_says_what_a_miss_did(name):
    question, (right, misses) = build_question(name, Dice(0)), BUILT[name]
    assert question.read(right) != question.key and question.mark(right).share == 1
    for answer, told in misses.items():
        mark = question.mark(answer)
        assert mark.share == 0 and told in mark.feedback


@pytest.mark.parametrize(("minimum", "asked"), [(0.6, True), (0.75, False)])
def test_a_quiz_asks_about_no_rule_that_is_struck_out_already(minimum, asked):
    baskets = ["PQRS"] * 3 + ["PQS", "PQS", "QR", "QR", "QRS"]
    found = tm.apriori(list(map(set, baskets)), min_count=3)
    trace = tm.association_rules(found, min_confidence=minimum, from_itemset="PQRS")
    assert ("prune 4 3" in trace.questions) == asked


def test_one_cell_too_many_costs_only_its_share():
    question = topic("arcs").draw(Dice(1)).trace.questions["strong"]
    extra = min(set(question.among) - question.key)
    assert question.mark([*question.key, extra]).share == len(question.key) / (
        len(question.key) + 1
    )


def test_a_rule_is_asked_about_beside_its_own_picture():
    redundancy = topic("redundancy").draw(Dice(1)).trace
    timed = topic("timed_rules").draw(Dice(1)).trace
    for trace, name in [(redundancy, "expected"), (timed, "confidence")]:
        asked = [(at, q) for at, step in enumerate(trace) for q in step.questions()]
        asked = [(at, q.prompt) for at, q in asked if q.topic == name]
        assert len(asked) > 1
        for at, prompt in asked:
            shown = {pick.text for pick in picks_in(frame(trace[at - 1], [], {}))}
            assert shown and all(rule in prompt for rule in shown)
