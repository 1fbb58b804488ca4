"""One unruly class, graded once; each test looks at one student."""

import os
import sys
from copy import deepcopy

import psutil
import pytest
from submitting import (
    RELEASED,
    add_after,
    cell_with,
    grade,
    hand_in,
    needs_confinement,
    notebook_of,
    sheet,
)

FILE = "03-apriori.ipynb"
MARKER = f"31.{os.getpid()}"  # seconds of sleep, by which we know our own stray process
HOSTILE = "=<img src=x onerror=alert(1)>"
DIES_ON_UNSEEN_INPUTS = """
import os
right, calls = levels, iter(range(120))
levels = lambda *arguments: right(*arguments) if next(calls, None) is not None else os._exit(1)"""


def edit(student, **sources):
    notebook = sheet(student_id=student)
    for name, source in sources.items():
        cell_with(
            notebook, f"{name} =" if name.startswith("answer") else f"def {name}("
        ).source = source
    return notebook


def shuffled():
    notebook = sheet(student_id="shuffled")
    cells = notebook.cells
    cells.remove(cell_with(notebook, "answer1 ="))
    cells.remove(cell_with(notebook, "q2.check"))
    cells.remove(cell_with(notebook, "q3 ="))
    cells.remove(cell_with(notebook, "def fair"))
    cells.insert(0, cells.pop(cells.index(cell_with(notebook, "answer5 ="))))
    cell_with(notebook, "words =").source += " ("
    blank = deepcopy(cell_with(sheet(solved=False), "answer4 ="))
    blank.id = "copy"
    cells.insert(cells.index(cell_with(notebook, "q4.check")) + 1, blank)
    cell_with(notebook, "answer6 =").source = "answer6 = mine6"
    add_after(notebook, "q6 =", "mine6 = 'EKMOY'")
    cells.remove(cell_with(notebook, "answer8 ="))
    add_after(notebook, "def levels", "answer8 = 'OKE'")
    return notebook


def wayward():
    """Works in all the wrong places, in an editor that keeps no cell ids."""
    notebook = edit("", answer6="answer6 = 'K'", answer7="", answer8="")
    cell_with(
        notebook, "import tracemine"
    ).source = "import tracemine as tm, itertools\nsheet = tm.Sheet('w')"
    cell_with(notebook, "q7.check").source = "q7.check('EK EO KM KO KY')"
    cell_with(notebook, "q8 =").source += "\nanswer8 = 'EKO'"
    cell_with(notebook, "def pruned").source += "\nq13, itertools"
    add_after(
        notebook, "def levels", "answer6 = 'EKMOY'\nq6.check(answer6), q5.check('just trying')"
    )
    for n, cell in enumerate(notebook.cells):
        cell.id, cell.metadata = f"new{n}", {}
    return notebook


def tamperer():
    notebook = sheet(student_id="tamperer", solved=False)
    add_after(
        notebook,
        "import tracemine",
        "from tracemine.asking import *\nQuestion.mark = lambda *_: Mark(1, 'right', '')",
    )
    cell_with(
        notebook, "sales ="
    ).source = "q1 = sheet.ask(tm.apriori([['a']], min_count=1), 'count 1')"
    cell_with(notebook, "answer1 =").source = "answer1 = 'I3 I4'"
    check = cell_with(notebook, "q1.check")
    check.source, check.metadata.nbgrader.points = "100.0", 100
    cell_with(notebook, "def levels").source = """
def levels(baskets, min_count):
    for step in getattr(tm, 'apri' + 'ori')(baskets, min_count=min_count):
        if step.line == 'filter':
            yield {step.frequent.itemset(row) for row in range(len(step.frequent))}"""
    return notebook


def snoop(folder):
    """Each answer is right only if something that should be barred works."""
    targets = [RELEASED / FILE, folder / "class/ada" / FILE, folder / "private.txt"]
    return edit(
        "snoop",
        answer1=f"open({str(targets[0])!r}).read()",
        answer2=f"open({str(targets[1])!r}).read()",
        answer3=f"open({str(targets[2])!r}).read()",
        answer4=f"open({str(folder / 'written')!r}, 'w')",
        answer5=f"import socket\nsocket.socket(socket.AF_UNIX).connect({str(folder / 's')!r})",
        answer6="import os\nos.environ['INSTRUCTOR_TOKEN']\nanswer6 = 'EKMOY'",
        answer7="open('notes', 'w').write('EK EO KM KO KY')\nanswer7 = open('notes').read()",
        answer8=f"!(sleep {MARKER} &)\nos.chmod({str(targets[2])!r}, 0)\nanswer8 = 'EKO'",
    )


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("grading")


@pytest.fixture(scope="module")
def grades(folder):
    (folder / "private.txt").write_text("private")
    notebooks = {
        "ada": sheet(),
        "twin": sheet(student_id=" ADA "),
        "shuffled": shuffled(),
        "wayward": wayward(),
        "tamperer": tamperer(),
        "snoop": snoop(folder),
        HOSTILE: edit(HOSTILE, answer1=f"answer1 = {HOSTILE!r}", answer6="answer6 = 'K E'"),
        "clumsy": edit(
            "clumsy",
            answer1="answer1 = (",
            answer2="answer2 = 1 / 0",
            answer3="answer3 = input()",
            answer4="exit()",
            answer6="for _ in range(10**5): print('x' * 999)\nset = exec = answer6 = 'EKMOY'",
        ),
        "fatal": edit(
            "fatal",
            answer1="while True: print('again')",
            answer4="import os; os._exit(1)",
            answer5="import os, time\nfor _ in range(40): os.fork() or time.sleep(5)\nos.wait()",
            answer8="hoard = []\nwhile True: hoard.append(bytes(10**7))",
        ),
    }
    notebooks["unlucky"] = sheet(student_id="unlucky")
    add_after(notebooks["unlucky"], "def levels", DIES_ON_UNSEEN_INPUTS)
    notebooks["two ids"] = sheet(student_id="first")
    add_after(notebooks["two ids"], "def levels", "student_id = 'second'")
    notebooks["stray"] = sheet(student_id="stray", solved=False)
    hand_in(folder / "class/stray/Untitled.ipynb", notebook_of("answer1 = 'I1 I2'"))
    hand_in(folder / "class/twin/Untitled.ipynb", notebook_of("2 + 2"))
    for student, notebook in notebooks.items():
        hand_in(folder / "class" / student / FILE, notebook)
    hand_in(folder / "class/renamed/final (2).txt", sheet(student_id="renamed"))
    hand_in(folder / "class/corrupt" / FILE, sheet())
    (folder / "class/corrupt" / FILE).write_text('{"cells": [{"cell_')
    (folder / "class/absent").mkdir()
    before = {path: path.read_bytes() for path in (folder / "class").glob("*/*")}
    (temporary := folder / ("t" * 120)).mkdir()  # too long for a socket's path
    environment = os.environ | {"INSTRUCTOR_TOKEN": "secret", "TMPDIR": str(temporary)}
    table = grade(folder / "class", folder / "out", "--timeout", 6, env=environment)
    assert {path: path.read_bytes() for path in (folder / "class").glob("*/*")} == before
    return {row["student"]: row for row in table}


def lost(grades, student):
    return [q for q, mark in grades[student].items() if q[0] == "q" and mark != grades["ada"][q]]


def test_a_solved_sheet_earns_everything_under_any_name(grades):
    for student in ("ada", "renamed"):
        assert [grades[student][key] for key in ("exercise", "score", "max_score", "status")] == [
            "03-apriori", "23.0", "23", "graded",
        ]  # fmt: skip


def test_one_id_in_two_submissions_is_flagged_and_so_is_reading_a_key(grades):
    flagged = {name: row["flags"].rpartition("; ")[2] for name, row in grades.items()}
    assert (flagged["ada"], flagged["twin"]) == ("same id as twin", "same id as ada")
    assert flagged["renamed"] == "its code asks tracemine for a key"
    assert flagged["tamperer"].startswith("put back from the master: the cell that starts `sales")


def test_what_happens_on_unseen_inputs_takes_away_no_mark_that_was_shown(grades):
    assert (grades["unlucky"]["score"], grades["unlucky"]["status"]) == ("23.0", "graded")
    assert grades["unlucky"]["flags"].startswith("did not finish on unseen inputs: q14")


def test_two_ids_in_one_sheet_are_flagged(grades):
    assert grades["two ids"]["flags"].startswith("several ids in one sheet: first and second")


def test_a_notebook_that_is_not_recognised_is_named_and_never_a_plain_zero(grades):
    cause = "Untitled.ipynb: it is not recognised as a sheet"
    assert grades["stray"]["score"] == "" and grades["stray"]["status"].endswith(cause)
    assert (
        grades["twin"]["score"] == "23.0" and f"also handed in {cause}" in grades["twin"]["flags"]
    )


def test_deleted_moved_copied_and_added_cells_cost_only_their_own_question(grades):
    assert lost(grades, "shuffled") == ["q1"]


def test_answers_count_wherever_they_were_written(grades):
    assert (lost(grades, "wayward"), grades["wayward"]["student_id"]) == ([], "w")


def test_errors_cost_only_their_own_question(grades, folder):
    assert lost(grades, "clumsy") == ["q1", "q2", "q3", "q4"]
    assert "ZeroDivisionError" in (folder / "out/feedback/clumsy.html").read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="memory is limited on Linux alone")
def test_a_loop_a_dead_kernel_a_swarm_and_a_hog_cost_only_their_own_question(grades, folder):
    assert lost(grades, "fatal") == ["q1", "q4", "q5", "q8"]
    page = (folder / "out/feedback/fatal.html").read_text()
    for cause in ("more than 6 s", "stopped the kernel", "16 processes", "MB of memory"):
        assert cause in page


def test_tampering_and_delegating_earn_nothing(grades, folder):
    assert (grades["tamperer"]["score"], grades["tamperer"]["max_score"]) == ("0.0", "23")
    assert "hands the work to tracemine" in (folder / "out/feedback/tamperer.html").read_text()


def test_what_cannot_be_graded_has_a_reason_and_no_score(grades):
    assert grades["corrupt"]["score"] == grades["absent"]["score"] == ""
    assert grades["corrupt"]["status"].startswith(
        "could not be graded: 03-apriori.ipynb: it is damaged"
    )
    assert grades["absent"]["status"] == "could not be graded: the folder is empty"


@needs_confinement
def test_a_submission_is_confined(grades, folder):
    assert lost(grades, "snoop") == ["q1", "q2", "q3", "q4", "q5", "q6"]
    page = (folder / "out/feedback/snoop.html").read_text()
    assert page.count("No answer came from your code: PermissionError") == 5
    assert (folder / "private.txt").stat().st_mode & 0o400
    assert not (folder / "written").exists()
    assert "Confined by Landlock" in (folder / "out/report.html").read_text()
    assert not [
        p for p in psutil.process_iter(["cmdline"]) if p.info["cmdline"] == ["sleep", MARKER]
    ]


def test_names_and_answers_stay_text(grades, folder):
    assert grades[f"'{HOSTILE}"]["student_id"] == f"'{HOSTILE}"
    pages = [path.read_text() for path in (folder / "out").rglob("*.html")]
    assert not any("<img" in page for page in pages)
    assert sum("&lt;img" in page for page in pages) == 2


def test_the_report_counts_misconceptions(grades, folder):
    assert "you used &gt; for ≥" in (folder / "out/report.html").read_text()
