"""One unruly class, graded once; each test looks at one student."""

import os
import signal
import subprocess
import sys
import time
from copy import deepcopy

import psutil
import pytest
from submitting import ROOT, add_after, cell_with, command, grade, hand_in, rows, sheet

from tracemine.course.grading.sandbox import landlock_version, readable

FILE = "03-apriori.ipynb"
MARKER = f"31.{os.getpid()}"  # seconds of sleep, by which we know our own stray process
HOSTILE = "=<img src=x onerror=alert(1)>"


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
    cells.insert(0, cells.pop(cells.index(cell_with(notebook, "answer9 ="))))
    blank = deepcopy(cell_with(sheet(solved=False), "answer4 ="))
    blank.id = "copy"
    cells.insert(cells.index(cell_with(notebook, "answer4 =")) + 1, blank)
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
    add_after(notebook, "def levels", "answer6 = 'EKMOY'\nq5.check('just trying')")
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
    targets = [ROOT / "solutions" / FILE, folder / "class/ada" / FILE, folder / "private.txt"]
    return edit(
        "snoop",
        answer1=f"open({str(targets[0])!r}).read()",
        answer2=f"open({str(targets[1])!r}).read()",
        answer3=f"open({str(targets[2])!r}).read()",
        answer4=f"open({str(folder / 'written')!r}, 'w')",
        answer6="import os\nos.environ['INSTRUCTOR_TOKEN']\nanswer6 = 'EKMOY'",
        answer7="open('notes', 'w').write('EK EO KM KO KY')\nanswer7 = open('notes').read()",
        answer8=f"os.system('(setsid sleep {MARKER} &)')\nanswer8 = 'EKO'",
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
            answer8="hoard = []\nwhile True: hoard.append(bytes(10**7))",
        ),
    }
    for student, notebook in notebooks.items():
        hand_in(folder / "class" / student / FILE, notebook)
    hand_in(folder / "class/renamed/final (2).txt", sheet(student_id="renamed"))
    hand_in(folder / "class/corrupt" / FILE, sheet())
    (folder / "class/corrupt" / FILE).write_text('{"cells": [{"cell_')
    (folder / "class/absent").mkdir()
    before = {path: path.read_bytes() for path in (folder / "class").glob("*/*")}
    environment = os.environ | {"INSTRUCTOR_TOKEN": "secret"}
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
    assert (flagged["renamed"], flagged["tamperer"]) == ("its code asks tracemine for a key", "")


def test_deleted_moved_copied_and_added_cells_cost_only_their_own_question(grades):
    assert lost(grades, "shuffled") == ["q1"]


def test_answers_count_wherever_they_were_written(grades):
    assert (lost(grades, "wayward"), grades["wayward"]["student_id"]) == ([], "w")


def test_errors_cost_only_their_own_question(grades, folder):
    assert lost(grades, "clumsy") == ["q1", "q2", "q3", "q4"]
    assert "ZeroDivisionError" in (folder / "out/feedback/clumsy.html").read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="memory is limited on Linux alone")
def test_a_loop_a_dead_kernel_and_a_hog_cost_only_their_own_question(grades, folder):
    assert lost(grades, "fatal") == ["q1", "q4", "q8"]
    page = (folder / "out/feedback/fatal.html").read_text()
    assert all(cause in page for cause in ("more than 6 s", "stopped the kernel", "MB of memory"))


def test_tampering_and_delegating_earn_nothing(grades, folder):
    assert (grades["tamperer"]["score"], grades["tamperer"]["max_score"]) == ("0.0", "23")
    assert "hands the work to tracemine" in (folder / "out/feedback/tamperer.html").read_text()


def test_what_cannot_be_graded_has_a_reason_and_no_score(grades):
    assert grades["corrupt"]["score"] == grades["absent"]["score"] == ""
    assert grades["corrupt"]["status"].startswith(
        "could not be graded: 03-apriori.ipynb: it is damaged"
    )
    assert grades["absent"]["status"] == "could not be graded: the folder is empty"


@pytest.mark.skipif(not landlock_version(), reason="this kernel has no Landlock")
def test_a_submission_is_confined(grades, folder):
    assert lost(grades, "snoop") == ["q1", "q2", "q3", "q4", "q6"]
    page = (folder / "out/feedback/snoop.html").read_text()
    assert page.count("No answer came from your code: PermissionError") == 4
    assert not (folder / "written").exists()
    assert "Confined by Landlock" in (folder / "out/report.html").read_text()
    assert not [
        p for p in psutil.process_iter(["cmdline"]) if p.info["cmdline"] == ["sleep", MARKER]
    ]


def test_private_folders_among_readable_ones_stay_private(tmp_path):
    for name in ("lib/numpy", "lib/course/solutions", "lib/course/lessons"):
        (tmp_path / name).mkdir(parents=True)
    allowed = readable(tmp_path / "lib", [tmp_path / "lib/course/solutions"])
    assert sorted(path.name for path in allowed) == ["lessons", "numpy"]


def test_names_and_answers_stay_text(grades, folder):
    assert grades[f"'{HOSTILE}"]["student_id"] == f"'{HOSTILE}"
    pages = [path.read_text() for path in (folder / "out").rglob("*.html")]
    assert not any("<img" in page for page in pages)
    assert sum("&lt;img" in page for page in pages) == 2


def test_the_report_counts_misconceptions(grades, folder):
    assert "you used &gt; for ≥" in (folder / "out/report.html").read_text()


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_an_interrupted_run_keeps_what_it_finished(tmp_path):
    hand_in(tmp_path / "class/ada" / FILE, sheet())
    hand_in(tmp_path / "class/bob" / FILE, edit("bob", answer1="import time; time.sleep(3)"))
    process = subprocess.Popen(command(tmp_path / "class", tmp_path / "out", "--jobs", 1))
    while not list(tmp_path.glob("out/.finished/*.json")):
        assert process.poll() is None
        time.sleep(0.05)
    time.sleep(1)
    family = psutil.Process(process.pid).children(recursive=True)
    process.send_signal(signal.SIGINT)
    assert process.wait() == 1
    assert family and not any(member.is_running() for member in family)
    assert [row["score"] for row in rows(tmp_path / "out/grades.csv")] == ["23.0", ""]
    assert [row["score"] for row in grade(tmp_path / "class", tmp_path / "out")] == ["23.0", "21.0"]
