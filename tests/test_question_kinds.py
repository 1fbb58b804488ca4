"""Draws, builds, slips, choices and written questions; terms; and the sheet around them."""

import gc

import nbformat
import pytest
from submitting import hand_in

import tracemine as tm
from tracemine.bank.entries import TOPICS
from tracemine.course import probe, solve
from tracemine.course.master import Master
from tracemine.course.release import release


def data(draw):
    return repr(draw.trace.arguments)


def test_a_draw_depends_on_the_id_the_term_and_its_number_alone():
    sheet = tm.Sheet("ada")
    draws = [
        sheet.draw("apriori"),
        sheet.draw("apriori", 2),
        tm.Sheet("bo").draw("apriori"),
        tm.Sheet("ada", term="Spring").draw("apriori"),
    ]
    assert len(set(map(data, draws))) == 4
    assert data(sheet.draw(tm.apriori)) == data(tm.Sheet(" ADA").draw("apriori")) == data(draws[0])
    with pytest.raises(tm.InputError, match="Did you mean 'apriori'"):
        sheet.draw("Apriory")


def test_an_instructors_own_topic_is_drawn_like_ours(monkeypatch):
    monkeypatch.setitem(TOPICS, "my pairs", None)  # so that it is taken out again

    @tm.bank.problem("my pairs")
    def pairs(dice):
        trace = tm.apriori(dice.baskets(dice.letters(3), 4), min_count=2)
        return trace if len(tm.bank.keys(trace)["frequent 2"]) == 1 else None

    sheet = tm.Sheet("ada")
    assert len(sheet.ask(sheet.draw("my pairs"), "frequent 2").question.key) == 1


def test_built_data_is_marked_by_running_the_algorithm():
    q = tm.Sheet("ada").build("apriori")
    assert "5 baskets of the items B, M, T, V" in q.prompt and "makes {B, M, V}" in q.prompt
    braced = "{B,M}, {B,M}, {B,T,V}, {B,T,V}, {T}"
    for answer in "BM; BM; BVT; BVT; T", ["B M", "BM", "B T V", "btv", "T"], braced:
        assert q.mark(answer).share == 1
    assert q.mark("BMV; BMV; BT; BT; T")[:3] == (
        0,
        "wrong",
        "Not right. {M, V} is frequent, so it gives no reason to prune {B, M, V}.",
    )
    assert q.mark("AB; BM").status == "unreadable"


@pytest.mark.parametrize("student", range(8))
def test_a_slip_is_the_first_line_that_differs_from_the_run(student):
    q = tm.Sheet(student + 1).slip("apriori")
    run = tm.apriori(q.data["db"], min_count=q.data["min_count"]).questions.values()
    marks = [
        asked.mark(said) for asked, (*_, said) in zip(run, q.data["working"].rows, strict=False)
    ]
    line, mark = next((n, mark) for n, mark in enumerate(marks, 1) if mark.share < 1)
    said = q.data["working"].rows[line - 1][2]
    assert mark.mistake and mark.mistake in q.mark(solve(q)).feedback
    assert [q.mark(x).share for x in (line, f"line {line}: {said}", line % len(marks) + 1)] == [
        0.25,
        0.25,
        0,
    ]


def test_a_slips_working_comes_after_all_that_is_given():
    q = tm.Sheet("ada").slip("frequent_substrings")
    for shown in repr(q), q._repr_html_():
        assert shown.index(q.data["text"]) < shown.index("their answer")
    assert "drawn from your id" in repr(tm.Sheet().slip("frequent_substrings"))


def test_a_slips_lines_go_in_the_order_of_the_parts():
    first, second, *_ = tm.Sheet("ada").slip("gspan").data["working"].rows
    assert "single edges" in first[1] and "2 edges" in second[1]


def test_a_code_question_shows_answers_in_order_as_a_list():
    def draw(dice):
        return {"db": dice.baskets("ABC", 6), "min_count": 4, "parts": 2}

    q = tm.Sheet().code(
        "Write minimums(lengths, min_count).", tm.partition, draw, returns="minimums"
    )
    assert q.listed[1] == "should return [2, 2]"


def test_a_choice_gives_each_options_feedback_and_nothing_for_ticking_all():
    sheet = tm.Sheet()
    one = sheet.choice(
        "Which?", right={"tea": "It is hot."}, wrong={"jam": "It is sweet.", "egg": ""}
    )
    letter = solve(one)
    assert f"({letter}) tea" in repr(one)
    assert {one.mark(x).feedback for x in (letter, f"({letter.upper()})", "Tea")} == {
        "Right. It is hot."
    }
    assert one.mark("jam")[1:] == ("wrong", "Not right. It is sweet.", "It is sweet.")
    assert one.mark("a, b").status == one.mark("d").status == "unreadable"
    some = sheet.choice("Which?", right={"tea": "", "jam": ""}, wrong={"egg": "", "ham": ""})
    assert [some.mark(x).share for x in ("abcd", ["tea"], ["tea", "jam", "egg"], solve(some))] == [
        0,
        0.5,
        0.5,
        1,
    ]
    truth = sheet.choice("Tea is jam.", right={False: ""}, wrong={True: "No."})
    assert [truth.mark(x).share for x in (False, "false", "F", "no", True)] == [1, 1, 1, 1, 0]


def test_a_question_shows_the_same_data_when_its_cell_is_run_again():
    sheet, trace = tm.Sheet(), tm.apriori([["tea", "jam"], ["tea"]], min_count=1)
    shown = [repr(sheet.ask(trace, name)) for name in ("count 1", "count 1", "count 2", "count 1")]
    assert ["{jam, tea}" in text for text in shown] == [True, True, False, True]


def join_question():
    return tm.Sheet().code(
        "Write join(frequent).",
        tm.apriori,
        lambda dice: {"db": dice.baskets("ABC", 4), "min_count": 1},
        returns="join",
    )


def test_a_function_that_prints_its_answer_is_told_to_return_it(capsys):
    mark = join_question().mark(print)
    assert (mark.status, capsys.readouterr().out) == ("unreadable", "")
    assert mark.feedback.endswith("back with return.")


def test_a_mistake_is_named_only_if_it_explains_most_of_the_inputs_that_would_show_it():
    q = tm.Sheet().code(
        "Write keep(counts, minimum).",
        tm.apriori,
        lambda dice: {"db": dice.baskets("ABCD", 5), "min_count": 2},
        returns="frequent",
    )
    assert "> for ≥" in q.mark(lambda counts, n: [s for s in counts if counts[s] > n]).mistake
    mark = q.mark(lambda counts, n: [s for s in counts if counts[s] > n and len(counts) == 1])
    counts, minimum = q.failed
    assert list(counts.values()) == [minimum] and not mark.mistake


def test_a_function_that_fails_is_told_the_line_and_the_input():
    q = join_question()

    def join(frequent):
        return frequent[0]

    assert (
        "should return {{'A', 'B', 'C'}}" in repr(q)
        and "frozenset(" not in repr(q) + q.mark(join).feedback
    )
    assert f"line {join.__code__.co_firstlineno + 1}: return frequent[0]" in q.mark(join).feedback
    with pytest.raises(TypeError):
        join(*q.failed)


def test_an_old_trace_that_is_collected_meanwhile_is_no_help_from_tracemine():
    trace = tm.apriori([["tea"]], min_count=1)
    garbage = [[trace]]
    garbage[0].append(garbage[0])  # a cycle, which only the collector frees
    del trace

    def tidy():
        garbage.clear()
        gc.collect()

    assert probe.attempt(tidy, [probe.pack(())], 0) == [{"value": None}]


SOLVED = "### BEGIN SOLUTION\n{}\n### END SOLUTION".format
CELLS = [
    'student_id = ""\n' + SOLVED('student_id = "instructor"'),
    "import tracemine as tm\nsheet = tm.Sheet(student_id)",
    'q1 = sheet.ask(sheet.draw("apriori"), "pairs", points=2)\nq1',
    "answer1 = ...\n" + SOLVED("answer1 = tm.course.solve(q1)"),
    "q1.check(answer1)",
    'q2 = sheet.choice("Pick.", right={"x": "SECRET", "y": ""}, wrong={"w": "", "z": ""})\nq2',
    "answer2 = ...\n" + SOLVED("answer2 = ['x', 'y']"),
    "q2.check(answer2)",
    'q3 = sheet.written("Why?", {"Says why": 1.5})\nq3',
    None,
    "sheet.total()",
]


def released(folder, cells=CELLS, **options):
    if not (master := folder / "solutions/a.ipynb").exists():
        prose = nbformat.v4.new_markdown_cell(SOLVED("Because."))
        cells = [nbformat.v4.new_code_cell(cell) if cell else prose for cell in cells]
        hand_in(master, nbformat.v4.new_notebook(cells=cells))
    return nbformat.read(release(master.parent, folder / "exercises", **options)[0], 4)


def run(notebook, **variables):
    """The variables after a student has given these, and run all cells."""
    scope = {}
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        exec(cell.source, scope)
        scope |= variables
    return scope


def test_a_released_sheet_shows_its_questions_and_ends_with_the_total(tmp_path):
    notebook = released(tmp_path)
    shown = [cell for cell in notebook.cells if cell.get("outputs")]
    assert [cell.outputs[0].data["text/plain"].splitlines()[0] for cell in shown] == [
        "Question 1 (2 points)",
        "Question 2 (1 point)",
        "Question 3 (1.5 points)",
        "Total: 0 of 3 points.",
    ]
    assert all(cell.metadata.jupyter.source_hidden for cell in [notebook.cells[1], *shown])
    assert "Because" not in nbformat.writes(notebook)
    assert notebook.cells[-2].metadata.nbgrader.points == 1.5
    scope = run(notebook, student_id="ada", answer2=["x", "y"])
    scope["q2"].check("w")
    assert scope["sheet"].total().lines()[:2] == [
        "Total: 1 of 3 points.",
        "Still blank: question 1.",
    ]


def test_a_term_has_its_own_draws_until_another_is_released(tmp_path):
    keys = [
        solve(run(released(tmp_path, **options), student_id="ada")["q1"])
        for options in ({}, {"term": 'Ada\'s "2027" (1)'}, {}, {"term": ""})
    ]
    assert keys[0] == keys[3] != keys[1] == keys[2]
    master = Master(tmp_path / "solutions/a.ipynb")
    assert [solve(master.problems("ada", term)["q1"]) for term in master.terms] == keys[:2]


def test_the_id_cell_and_the_sheet_may_be_written_in_other_ways(tmp_path):
    setup = "import tracemine as tm  # Sheet(week 1)\nsheet = tm.Sheet(str(student_id.strip()))"
    notebook = released(tmp_path, ['student_id = ""  # here', setup, *CELLS[2:]], term="May")
    assert notebook.cells[0].metadata.editable
    assert run(notebook, student_id="ada")["sheet"].setting[:2] == ("ada", "may")


def test_a_question_never_stands_under_another_ones_data():
    sheet = tm.Sheet("ada")
    mine = sheet.draw("apriori")
    asked = [sheet.ask(mine, "pairs"), sheet.ask(mine, "join"), sheet.slip("apriori")]
    assert [bool(q.data) for q in [*asked, sheet.ask(mine, "prune")]] == [True, False, True, True]


def test_checks_of_form_say_nothing_of_what_is_right(tmp_path, capsys):
    notebook = released(tmp_path, checks="form")
    assert "SECRET" not in nbformat.writes(notebook)
    scope = run(notebook, student_id="ada")
    q1, q2 = scope["q1"], scope["q2"]
    assert q2.signature == Master(tmp_path / "solutions/a.ipynb").anonymous["q2"].signature
    capsys.readouterr()
    assert [q1.check(solve(q1)), q1.check("none"), q2.check("ab"), q1.check("?")] == [None] * 4
    told = capsys.readouterr().out.splitlines()
    assert ["Read as" in line for line in told] == [True, True, True, False]
    assert not any("ight" in line for line in told)
    assert scope["sheet"].total().lines()[1] == "Could not be read: question 1."


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([*CELLS, 'again = sheet.draw("apriori")'], r"sheet.draw\('apriori', 2\)"),
        ([cell for cell in CELLS if cell], "Markdown cell"),
        (['student_id = ""\n' + CELLS[1], *CELLS[2:]], "a cell of its own"),
        ([*CELLS, *['sheet.personal(lambda d: tm.lcs("ab", d.letters(3)))'] * 2], "number=2"),
        ([*CELLS, 'sheet.personal(lambda d: d.letters(1), lambda x: {}["prune3"])'], "'prune3'"),
        ([*CELLS, 'sheet.choice("?", **{"right": {"a": ""}, "wrong": {"b": ""}})'], "write out"),
    ],
)
def test_a_master_that_would_make_a_bad_sheet_is_refused(tmp_path, cells, message):
    with pytest.raises(tm.InputError, match=message):
        released(tmp_path, cells, checks="form")
