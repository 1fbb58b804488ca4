"""Banks for Moodle and Canvas, read back and scored by each host's rules."""

import re
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

import hosts
import nbformat
import pytest
from lxml import etree

from tracemine.asking import ListOf, MapOf, Number
from tracemine.asking.entries import entry_for
from tracemine.course.exam.command import FORMATS
from tracemine.course.exam.tasks import picked
from tracemine.course.exam.variants import Exam
from tracemine.course.master import Master

MASTERS = sorted((Path(__file__).parents[1] / "solutions").glob("*.ipynb"))
HOSTS = {"moodle": hosts.moodle, "qti": hosts.canvas}
both = pytest.mark.parametrize("host", HOSTS)


def imported(path, host, folder, size=1, seed="seed", picks=()):
    """Each task with its question as the host has it, and what was left out."""
    exam = Exam(picked([Master(path)], picks), size, seed)
    left_out = FORMATS[host](exam, folder, Namespace())
    groups = HOSTS[host](folder).values()
    assert {len(group) for group in groups} == {size}
    by_name = {question.name: question for group in groups for question in group}
    variants = [replace(exam, apart=True).variant(n + 1) for n in range(size)]
    pairs = [
        (task, by_name.pop(f"{task.name} {variant.mark}"))
        for variant in variants
        for task in variant.tasks
        if task.name not in left_out
    ]
    assert not by_name
    return pairs, left_out


def response(question, shown, value):
    """What a student who has worked out this value would tick or enter, as far as they can."""
    form, entry = question.form, entry_for(question.form)
    if shown.kind == "boxes":
        if isinstance(form, Number):
            numbers = {"": value}
        elif isinstance(form, ListOf):
            numbers = dict(zip(form.labels, value, strict=False))
        else:
            numbers = {entry.part.write(pattern): count for pattern, count in value.items()}
        if "Enter 0" in shown.text:
            numbers = dict.fromkeys(shown.parts, 0) | numbers
        return {k: f"{x:.0f}" if x == round(x) else f"{x:.3g}" for k, x in numbers.items()}
    if shown.kind == "menus":
        parts = [*map(entry.part.write, value), *["(nothing)"] * len(shown.parts)]
        return dict(zip(shown.parts, parts, strict=False))
    if question.name == "choice":
        return {text for text in shown.options() if text in value or text.lower() in value}
    if question.name == "slip":
        return {f"Line {value[0]} should say: {form.lines[value[0]].form.write(value[1])}"}
    if shown.kind == "one":
        return {form.write(value)}
    parts = entry.split(value)
    texts = {f"{k}: {x}" for k, x in parts.items()} if isinstance(form, MapOf) else set(parts)
    return (texts or {"None of these"}) & set(shown.options())


def check(task, shown, host):
    """The key earns full marks, no named mistake does, and nor does ticking everything."""
    assert shown.points == task.problem.points
    assert task.prompt in hosts.seen(shown.text)
    for markup in shown.text, shown.general:
        assert not re.search("<svg|<style|class=|data:|tracemine-file", markup)
        assert task.problem.setting.student_id not in markup
    assert all(etree.fromstring(data).tag.endswith("svg") for data in shown.files.values())
    assert (shown.kind == "essay") == (task.problem.kind == "written")
    if shown.kind == "essay":
        return
    question = task.problem.question
    key = response(question, shown, question.key)
    assert shown.score(key)[0] == 1
    if task.problem.trace:
        assert task.problem.trace[-1].note in hosts.seen(shown.general)
    if shown.kind == "several":
        assert shown.score(shown.options())[0] == 0
    if shown.kind in ("one", "several"):
        assert len(set(shown.options())) == len(shown.options())
    for feedback, wrong in question.mistakes.items():
        if question.form.strict.same(wrong, question.key):
            continue
        given = response(question, shown, wrong)
        share, beside, below = shown.score(given)
        if shown.kind == "boxes" and share == 1:  # it differs only in what has no box
            assert {label: given[label] for label in shown.parts} == key
            continue
        assert share < 1, feedback
        marks_it = given - key if isinstance(given, set) else host == "moodle"
        assert feedback in (beside if marks_it else beside + below)


@both
@pytest.mark.parametrize("path", MASTERS, ids=lambda path: path.stem)
def test_each_master_reads_back(path, host, tmp_path):
    pairs, left_out = imported(path, host, tmp_path)
    sources = picked([Master(path)], [])
    assert set(left_out) == {s.name for s in sources if s.problem.kind in ("code", "build")}
    for task, shown in pairs:
        check(task, shown, host)


def master_of(folder, setting, *questions):
    cells = [f"import tracemine as tm\nsheet = tm.Sheet(student_id)\n{setting}"]
    for n, question in enumerate(questions, 1):
        solution = f"### BEGIN SOLUTION\na{n} = tm.course.solve(q{n})\n### END SOLUTION"
        cells += [f"q{n} = {question}", solution, f"q{n}.check(a{n})"]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    nbformat.write(notebook, folder / "own.ipynb")
    return folder / "own.ipynb"


ODD = ["a}b", "~", "#", "<b>", "[x]", "[box1]", "{1:SA:=x}", "{#1}", "=&amp;\\}", "______"]


@both
def test_odd_items_stay_text(host, tmp_path):
    setting = f"odd = {ODD!r}\ndb = [odd[:2], odd[1:6], odd[4:], odd[::2], odd[1::2], odd[:2]]"
    path = master_of(
        tmp_path,
        setting,
        'sheet.ask(tm.apriori(db, min_count=2), "count 1")',
        'sheet.ask(tm.apriori(db, min_count=3), "frequent 1")',
        'sheet.ask(tm.fp_growth(db, min_count=2), "order", mistakes={" ".join(odd): odd})',
        'sheet.choice(odd[3], right={odd[0]: ""}, wrong={x: "Not " + x for x in odd[1:]})',
    )
    pairs, left_out = imported(path, host, tmp_path)
    assert not left_out
    for task, shown in pairs:
        check(task, shown, host)
    counts, _, order, choice = (shown for _, shown in pairs)
    assert set(counts.parts) == {f"{{{item}}}" for item in ODD}
    assert set(order.options("Place 1")) == {*ODD, "(nothing)"}
    assert set(choice.options()) == set(ODD)
    assert all(item in hosts.seen(x) for item in ODD for x in (counts.text, counts.general))


@both
def test_edge_cases_of_ticks_and_long_data(host, tmp_path):
    path = master_of(
        tmp_path,
        'db = [set("ABCDEF")] * 30 + [{"G", "last"}] * 30',
        'sheet.ask(tm.apriori(db, min_count=2), "frequent 2")',  # 16 are right
        'sheet.ask(tm.apriori([{"A", "B"}, {"A"}, {"B"}], min_count=2), "frequent 2")',  # none is
        'sheet.choice("Which?", right=dict.fromkeys("abc", ""), wrong={"d": "No."})',
    )
    pairs, left_out = imported(path, host, tmp_path)
    assert not left_out
    for task, shown in pairs:
        check(task, shown, host)
    assert hosts.seen(pairs[0][1].text).count("{G, last}") == 30
    assert pairs[1][1].score({"None of these"})[0] == 1


def test_a_question_that_canvas_would_cut_is_left_out(tmp_path):
    ask = 'sheet.ask(tm.apriori([["A", "B"]] * {}, min_count=2), "frequent 1")'
    path = master_of(tmp_path, "", ask.format(3), ask.format(700))
    assert imported(path, "qti", tmp_path)[1] == {"own:2": "its data is longer than Canvas allows"}


@both
def test_a_measure_has_a_tolerance_and_a_count_has_none(host, tmp_path):
    path = master_of(
        tmp_path,
        'db = [["A", "B"], ["A", "B"], ["A"]]\n'
        "rules = tm.association_rules(tm.apriori(db, min_count=2).result, min_confidence=0.5)",
        'sheet.ask(rules, next(name for name in rules.questions if name.startswith("conf")))',
        'sheet.ask(tm.edit_distance("A", "B"), "row 1")',
    )
    (_, measures), (_, counts) = imported(path, host, tmp_path)[0]
    given = ["0.67", ".667", "0.666", "0.6667", "0.7", "0.66"]
    shares = [measures.score({"{A} → {B}": x, "{B} → {A}": "1.0"})[0] for x in given]
    assert shares == [1, 1, 1, 1, 0.5, 0.5]
    assert [counts.score({"1,1": x})[0] for x in ("1", "1.0", "1.004")] == [1, 1, 0]


@both
def test_a_question_stands_alone_and_answers_no_other(host, tmp_path):
    pairs, _ = imported(MASTERS[1], host, tmp_path, size=2, picks=["2-3"])
    (_, first), (join, second) = pairs[:2]
    (earlier,) = join.earlier
    assert earlier.form.write(earlier.key) in hosts.seen(second.text)
    assert "8 transactions" in second.text and "minimum count: 3" in second.text
    assert "worked out" not in first.text and "costs you only once" not in first.text
    assert len({repr(task.data["db"]) for task, _ in pairs}) == 4
