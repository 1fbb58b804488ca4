"""What makes our sheets' marks mean something, and the bank that they draw from."""

from itertools import permutations
from statistics import fmean

import pytest
from submitting import SOLUTIONS

import tracemine as tm
from tracemine.bank import Dice, build_question, topics
from tracemine.bank.builds import BUILDS
from tracemine.course.master import Master

SHEETS = sorted(path.stem for path in SOLUTIONS.glob("*.ipynb"))
IDS = ["ada", "bo", "s1234567", "zoë", "7"]
TOPICS = {topic.name: topic for topic in topics() if topic.lesson}


@pytest.mark.parametrize("name", SHEETS)
def test_a_sheet_is_mostly_the_students_own_and_copying_earns_little(name):
    master = Master(SOLUTIONS / f"{name}.ipynb")
    everything = [*master.anonymous.values(), *master.written.values()]
    drawn = sum(problem.points for problem in everything if problem.personal)
    assert drawn >= sum(problem.points for problem in everything) / 2
    assert any(problem.kind == "build" for problem in everything)
    assert any(problem.kind == "by hand" and not problem.personal for problem in everything)
    assert master.cells[-1].source == "sheet.total()"
    assert not any("def fair" in cell.source for cell in master.cells)

    def earned(problems, answers):
        problems[0].setting.answers.clear()
        return sum(one.score(one.mark(x)) for one, x in zip(problems, answers, strict=True)) / drawn

    own = {one: [p for p in master.problems(one).values() if p.personal] for one in IDS}
    answers = {one: list(map(tm.course.solve, own[one])) for one in IDS}
    assert [earned(own[one], answers[one]) for one in IDS] == [1] * len(IDS)
    assert fmean(earned(own[a], answers[b]) for a, b in permutations(IDS, 2)) <= 0.25


@pytest.mark.parametrize("name", TOPICS)
def test_a_topics_draws_differ_but_have_the_same_parts(name):
    draws = [TOPICS[name].draw(Dice(seed)) for seed in (1, 2, 3, 1)]
    data = [repr(draw.trace.arguments) for draw in draws]
    assert len(set(data)) == 3 and data[0] == data[-1]
    assert len({tuple(draw.parts) for draw in draws}) == 1
    for question in (question for draw in draws for question in draw.questions.values()):
        assert question.mark(question.form.write(question.key)).share == 1


@pytest.mark.parametrize("name", sorted(BUILDS))
def test_a_build_question_varies_and_its_example_meets_it(name):
    questions = [build_question(name, Dice(seed)) for seed in range(4)]
    assert len({question.prompt for question in questions}) > 2
    for question in questions:
        assert question.mark(question.form.write(question.key)).share == 1
        for junk in "none", "?", 0, [], [[]], [1, 2], {"a": 1}, "A " * 999:
            assert question.mark(junk).share == 0
