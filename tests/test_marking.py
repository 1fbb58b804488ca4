"""Reading answers as students write them, and what they are told."""

from fractions import Fraction

import numpy as np
import pytest

import tracemine as tm
from tracemine.asking import Itemset, ListOf, MapOf, Number, Question, SetOf
from tracemine.asking.forms import ROUNDING
from tracemine.bank import Dice
from tracemine.course.code import DELEGATED
from tracemine.course.hand import OTHER_ID
from tracemine.itemsets.apriori import questions as slips
from tracemine.mining.level_wise import questions as shared_slips
from tracemine.mining.limits import reaching
from tracemine.mining.verdicts import REACHES_NOT_EXCEEDS

sales = tm.apriori(tm.examples.all_electronics, min_count=2)
words = tm.apriori(tm.examples.monkey, min_support=0.6)
AB, AC = frozenset("AB"), frozenset("AC")


def share(form, key, answer):
    return Question("q", "", key, form).mark(answer).share


@pytest.mark.parametrize(
    "answer",
    ["AB AC", "ab, ca", "{A, B}, {A, C}", "{{A,B},{A,C}}", "A B; A C", "A,B\nA,C", "['AB', 'AC']",
     ["AB", "{A, C}"], [("B", "A"), {"A", "C"}], {AB, AC}, "AB, AC, AB"],
)  # fmt: skip
def test_ways_to_write_itemsets(answer):
    assert share(SetOf(Itemset("ABC", 2)), {AB, AC}, answer) == 1


@pytest.mark.parametrize("answer", ["AB", "{A, B}", ("B", "A"), "A B", "A, B", ["AB"], {"A", "B"}])
def test_ways_to_write_one_itemset(answer):
    assert share(SetOf(Itemset("ABC", 2)), {AB}, answer) == 1


@pytest.mark.parametrize("answer", ["AB", "A B", "{A, B}", "{A}, {B}", ["A", "B"], "A and B"])
def test_ways_to_write_single_items(answer):
    assert share(SetOf(Itemset("ABC", 1)), {frozenset("A"), frozenset("B")}, answer) == 1


@pytest.mark.parametrize(
    "answer", ["AB 2, AC 10", "AB:2 AC:10", "{A, B} = 2; {A, C} = 10", "{'AB': 2, 'AC': 10}",
               "AB:2,AC:10", {"BA": 2, ("A", "C"): "10"}, [("AB", 2), ("AC", 10.0)]],
)  # fmt: skip
def test_ways_to_write_counts(answer):
    assert share(MapOf(Itemset("ABC", 2)), {AB: 2, AC: 10}, answer) == 1


def test_numbers():
    right = ["2/3", "4 / 6", 0.67, "67%", "66.7 %", "0,667", ".67", 2 / 3, Fraction(2, 3)]
    wrong = [0.7, 0.66, 1, "67", 0, "3/4"]
    assert [share(Number(), 2 / 3, answer) for answer in right + wrong] == [1] * 9 + [0] * 6
    assert [share(Number(), 1000, answer) for answer in ("1,000", 1000.0, 1000.4, 999)] == [
        1,
        1,
        0,
        0,
    ]
    assert share(ListOf(Number()), (1, 2, 3, 4), "1 2 0") == 0.5
    assert share(ListOf(Number()), (4500, 0.00009), "4,500, 9e-05") == 1
    assert share(ListOf(Number()), (1, 2), {1: 0, 2: 0}) == 0


@pytest.mark.parametrize(
    ("key", "answer"),
    [(5000 / 9, 560), (5000 / 9, "250000/4500 + 250000/1500 + 250000/3000 + 250,000/1,000"),
     (128 / 75, 1.706), (128 / 75, 0.21 + 0.64 + 0.21 + 0.64), (128 / 75, "0,21+0,64+0,21+0,64"),
     (128 / 75, "0.21 + 0.64 + 0.21 + 0.64"), (1.751, 1.749), (8 / 9, "0.67 / 0.75"),
     (0.08 * 175 / 720, "8% × 175/720"), (0.125, 0.12), (0.125, 0.13), (5, "2 + 3"), (100, "1e+2")],
)  # fmt: skip
def test_right_working_is_accepted(key, answer):
    assert share(Number(), key, answer) == 1


def test_an_answer_is_told_when_only_its_rounding_is_off():
    def told(form, key, answer):
        mark = Question("q", "", key, form).mark(answer)
        assert mark.status in ("wrong", "partly right")
        return ROUNDING in mark.feedback

    assert all(told(Number(), 5000 / 9, answer) for answer in (550, 600, 566))
    assert not any(told(Number(), 5000 / 9, answer) for answer in (500, 55.6, "1111/2", 0))
    assert not any(told(Number(), 556, count) for count in (555, 560, 600))
    assert told(ListOf(Number()), (0.5, 2 / 3), "0.5, 0.66")
    assert not told(ListOf(Number()), (0.5, 2 / 3), "0.9, 0.66")
    assert told(MapOf(Itemset("ABC", 2)), {AB: 2 / 3}, "AB: 0.7")


def test_a_named_mistake_does_not_pass_as_rough_working():
    question = Question("q", "", (0.25, 0.8125), ListOf(Number()), mistakes={"Mean.": (0.25, 0.81)})
    assert question.mark("0.25, 0.8100").mistake == "Mean."
    assert question.mark("0.25, 0.81").share == question.mark("0.25, 0.814").share == 1


def test_working_that_cannot_be_read_and_lists_that_are_no_working():
    for answer in "1/0", "1 + 2/0.0", "1 +", "1 + inf", "1 ++2", "2**3":
        assert Question("q", "", 3, Number()).mark(answer).status == "unreadable"
    assert share(ListOf(Number()), (1, 2, 3, -4), "1 +2\n3 -4") == 1


def test_blank_unreadable_and_empty_answers_differ():
    question = sales.questions["prune 3"]
    assert {question.mark(x).feedback for x in (..., None, "", " ")} == {"Not answered yet."}
    assert "'I9' is not in the data. Write it in this form" in question.mark("I1 I9").feedback
    assert question.mark("none").status == question.mark([]).status == "wrong"


def test_partial_credit_does_not_give_the_key(capsys):
    problem = tm.Sheet().ask(sales, "frequent 2", points=7)
    assert problem.check("I1 I2, I1 I3, I3 I4") == 2.0
    said = capsys.readouterr().out
    assert "2 right, 1 wrong (look again at {I3, I4}), 4 missing" in said and "I5" not in said


@pytest.mark.parametrize(
    ("trace", "name", "answer", "mistake"),
    [
        (words, "frequent 1", "E K", REACHES_NOT_EXCEEDS),
        (words, "count 1", "A 1 C 2 D 1 E 4 I 1 K 5 M 3 N 2 O 4 U 1 Y 3", slips.REPEATS),
        (sales, "prune 3", "none", shared_slips.NO_PRUNE),
        (sales, "prune 3", "I1I2I3 I1I2I5", shared_slips.SURVIVORS),
        (sales, "join 3", "I1I2I3 I1I2I5", shared_slips.PRUNED_EARLY),
        (sales, "join 3", "I1I2I3 I1I2I4 I1I2I5 I1I3I5 I2I3I4 I2I3I5 I2I4I5", slips.ANY_OVERLAP),
        (
            sales,
            "count 3",
            "I1I2I3 2, I1I2I5 2, I1I3I5 1, I2I3I4 0, I2I3I5 1, I2I4I5 0",
            shared_slips.NO_PRUNE,
        ),
        (sales, "count 3", "I1I2I3 1, I1I2I5 1", slips.EXACT_MATCH),
    ],
)
def test_misconceptions_are_named(trace, name, answer, mistake):
    assert trace.questions[name].mark(answer).mistake == mistake


def marks(first, second):
    sheet = tm.Sheet()
    return [
        sheet.ask(sales, name).mark(x).share
        for name, x in [("frequent 2", first), ("join 3", second)]
    ]


def test_a_slip_costs_marks_once():
    assert marks("I1I2 I1I3 I1I5 I2I3 I2I5", "I1I2I3 I1I2I5 I1I3I5 I2I3I5") == [5 / 6, 1]


@pytest.mark.parametrize(
    ("answers", "shares"),
    [
        (["I1I2I3 I1I2I5 I1I3I5 I2I3I4 I2I3I5", "I1I3I5 I2I3I4 I2I3I5"], [5 / 6, 1]),
        ([..., "I2I3I4 I2I3I5 I2I4I5", "I1I2I3 2, I1I2I5 2, I1I3I5 1."], [0, 3 / 4, 1]),
        ([..., "none", "I1I2I3 2, I1I2I5 2, I1I3I5 1, I2I3I4 0, I2I3I5 1, I2I4I5 0"], [0, 0, 1]),
    ],
)
def test_a_slip_within_a_level_costs_marks_once(answers, shares):
    sheet, steps = tm.Sheet(), zip(["join 3", "prune 3", "count 3"], answers, strict=False)
    assert [sheet.ask(sales, name).mark(answer).share for name, answer in steps] == shares


def test_an_answer_that_makes_the_rest_trivial_gains_nothing():
    assert marks("none", "none") == [0, 0]
    assert marks("I1I2 I1I3", "I1I2I3") == [1 / 3, 1 / 6]


def test_personal_data_is_pinned_to_the_id():
    assert ["".join(sorted(b)) for b in Dice("ada").baskets("ABCDE", 4)] == [
        "BD",
        "AD",
        "ABE",
        "ACDE",
    ]


def test_data_drawn_before_the_id_was_entered_is_not_the_students():
    def personal(sheet):
        return sheet.personal(lambda dice: tm.apriori(dice.baskets("ABC", 5), min_count=1))

    own = tm.Sheet("ada")
    problem = own.ask(personal(own), "count 1")
    assert "Drawn for the id ada" in repr(problem)
    assert problem.mark(tm.course.solve(problem)).share == 1
    for earlier in ("", "adda"):
        stale = own.ask(personal(tm.Sheet(earlier)), "count 1")
        assert repr(stale) == f"Question (1 point)\n{OTHER_ID}"
        assert stale.mark(tm.course.solve(stale))[:2] == (0, "not answered")


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("frequent 1", np.array(list("EKMOY"))),
        ("frequent 1", iter("EKMOY")),
        ("frequent 1", dict.fromkeys("EKMOY").keys()),
        ("frequent 3", np.array([list("EKO")])),
        ("count 3", {"EKO": np.int8(3)}.items()),
        ("count 3", zip(["EKO"], np.array([3.0]), strict=True)),
        ("count 3", {"EKO": np.array(3)}),
    ],
)
def test_arrays_iterators_and_views_are_answers(name, answer):
    assert tm.Sheet().ask(words, name).mark(answer).feedback == "Right."


def draw(dice):
    return {"db": dice.baskets("ABCDE", dice.integer(3, 9), least=2), "min_count": 2}


def test_a_wrong_function_is_shown_a_small_input_and_its_misconception():
    problem = tm.Sheet().code("", tm.apriori, draw, returns="frequent")
    assert problem.mark(lambda counts, least: [s for s in counts if counts[s] >= least]).share == 1
    mark = problem.mark(lambda counts, least: [s for s in counts if counts[s] > least])
    assert mark.mistake == REACHES_NOT_EXCEEDS and "smallest on which it differs" in mark.feedback
    assert mark.share < 0.5
    assert problem.mark(lambda *_: set()).share == 0
    assert "ZeroDivisionError" in problem.mark(lambda *_: 1 / 0).feedback
    assert problem.mark(lambda counts, least: reaching(least, counts)).feedback == DELEGATED


def test_a_generator_is_compared_to_its_first_divergence():
    def singles_for_ever(baskets, least):
        while True:
            yield {x for x in set().union(*baskets) if sum(x in b for b in baskets) >= least}

    mark = tm.Sheet().code("", tm.apriori, draw, yields="frequent").mark(singles_for_ever)
    assert "At step 2 it gave" in mark.feedback
