"""Grading into a folder that holds grades already, and against a master that has changed."""

import os
import signal
import subprocess
import sys
import time

import nbformat
import psutil
import pytest
from submitting import ANSWER, QUESTION, command, hand_in, master_of, notebook_of, rows

from tracemine.course.release import release

FROM_FILE = QUESTION.replace('[["tea", "jam"], ["tea"]]', "tm.read_transactions('data/till.csv')")
BOOK = "Student,ID,SIS Login ID,week (1)\nPoints Possible,,,3\nAda,1,ada,\n"


class Course:
    """An instructor's folder with small masters."""

    def __init__(self, folder):
        self.folder, self.out = folder, folder / "out"

    def set(self, name, question=QUESTION):
        master_of(self.folder, question, ANSWER, "q.check(a)", name=name)
        release(self.folder / "solutions", self.folder / "exercises")

    def answer(self, name, **answers):
        for student, source in answers.items():
            notebook = nbformat.read(self.folder / f"exercises/{name}-sheet.ipynb", 4)
            notebook.cells[1].source = f"student_id = {student!r}\n{source}"
            hand_in(self.folder / name / student / "x.ipynb", notebook)

    def command(self, name, *options):
        masters = "--solutions", self.folder / "solutions"
        return command(self.folder / name, self.out, *masters, "--jobs", 1, *options)

    def grade(self, name, *options, **popen):
        run = subprocess.run(self.command(name, *options), capture_output=True, **popen)
        return (run.stdout + run.stderr).decode("cp1252" if popen else "utf-8")

    def interrupt(self, name):
        """Stop the command when it has finished one sheet and is running the next."""
        process = subprocess.Popen(self.command(name))
        while not (
            list(self.out.glob(".finished/*.json"))
            and len(family := psutil.Process(process.pid).children(recursive=True)) > 1
        ):
            assert process.poll() is None
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 1
        assert not any(member.is_running() for member in family)

    def column(self, title):
        return [row[title] for row in rows(self.out / "grades.csv")]


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_an_interrupt_loses_no_grade_and_keeps_none_from_before_the_data_was_corrected(course):
    till = course.folder / "solutions/data/till.csv"
    till.parent.mkdir(parents=True)
    till.write_text("tea,jam\ntea,jam\n")
    course.set("week", FROM_FILE)
    course.answer("week", ada="a = 'tea'", bob="import time; time.sleep(1); a = 'tea'")
    course.interrupt("week")
    assert course.column("score") == ["1.5", ""]

    till.write_text("tea,jam\ntea\n")
    assert "ada, week: was 1.5, now 3" in course.grade("week")
    assert course.column("score") == ["3.0", "3.0"]

    course.interrupt("week")
    assert course.column("score") == ["3.0", "3.0"]
    assert course.column("flags")[1] == "kept from an earlier run (grading was interrupted)"
    assert "3 / 3" in (course.out / "feedback/bob.html").read_text()


def test_next_weeks_sheet_joins_last_weeks_and_no_output_is_stale(course):
    course.set("week")
    course.set("week2", QUESTION + "\nq")
    course.answer("week", ada="a = 'tea'", bob="a = 'jam'", gone="a = 'tea'")
    course.answer("week2", ada="a = 'tea jam'")
    (course.folder / "book.csv").write_text(BOOK)
    course.grade("week", "--gradebook", course.folder / "book.csv")
    filled = (course.out / "gradebook.csv").read_text()

    # In a spreadsheet, the instructor drops a student, raises a mark and adds a column.
    header, ada, bob, _ = (course.out / "grades.csv").read_text("utf-8-sig").splitlines()
    lines = [f"{header},seen", f"{ada},", bob.replace("0.0", "1", 1) + ",=appeal"]
    (course.out / "grades.csv").write_text("\n".join(lines).replace(",", ";"))

    assert "earlier/gradebook-1.csv" in course.grade("week2")
    columns = map(course.column, ["student", "exercise", "score", "flags"])
    assert list(zip(*columns, strict=True)) == [
        ("ada", "week", "3.0", ""), ("ada", "week2", "1.5", ""), ("bob", "week", "1", ""),
    ]  # fmt: skip
    assert course.column("seen") == ["", "", "'=appeal"]
    assert not (course.out / "gradebook.csv").exists()
    assert (course.out / "earlier/gradebook-1.csv").read_text() == filled
    assert sorted(page.stem for page in (course.out / "feedback").iterdir()) == ["ada", "bob"]
    page = (course.out / "feedback/ada.html").read_text()
    assert "week: 3 / 3" in page and "week2: 1.5 / 3" in page


def test_a_spreadsheets_changes_and_a_blank_copy_lose_nothing(course):
    course.set("week")
    course.answer("week", **{"007": "a = 'tea jam'", "ada": "a = 'jam'", "bob": "a = 'tea'"})
    course.grade("week")
    table = course.out / "grades.csv"
    saved = table.read_text("utf-8-sig").replace(",", ";").replace("007", "7")
    table.write_text(saved.replace("1.5", "1,5").replace("0.0", "2,5", 1))  # ada has appealed

    course.answer("week", bob="a = ...", late="student_id = 'ada'; a = 'tea'")
    (course.folder / "book.csv").write_text(BOOK)
    course.grade("week", "--gradebook", course.folder / "book.csv")
    assert course.column("student") == ["007", "ada", "bob", "late"]
    assert course.column("score") == ["1.5", "2.5", "3.0", "3.0"]
    assert course.column("flags")[1:3] == [
        "same id as late; set by hand (the marks add up to 0)",
        "kept from an earlier run (this run's copy is blank)",
    ]
    assert (course.out / "gradebook.csv").read_text().endswith("Ada,1,ada,2.5\n")
    assert "week: 2.5 / 3" in (course.out / "feedback/ada.html").read_text()


def test_a_table_from_the_first_release_is_kept_and_any_other_file_is_left_alone(course):
    course.set("week")
    course.answer("week", ada="a = 'tea'")
    course.out.mkdir()
    (table := course.out / "grades.csv").write_text("name,mark\nAda,9\n")
    assert "Nothing was changed" in course.grade("week")
    assert table.read_text() == "name,mark\nAda,9\n"

    header = "student,exercise,score,max_score,status,student_id,flags,q1"
    table.write_text(f"\ufeff{header}\nada,02-itemsets,2.0,12,graded,ada,late,2.0\n", "utf-8")
    course.grade("week")
    assert table.read_text("utf-8-sig").splitlines() == [
        f"{header},q",
        "ada,02-itemsets,2.0,12,graded,ada,late,2.0,",
        "ada,week,3.0,3,graded,ada,,,3.0",
    ]


def test_only_a_change_that_matters_is_flagged(course):
    helper = 'def fair(trace):\n    """{}"""\n    return trace.questions\n'
    course.set("week", helper.format("Old words.") + QUESTION)
    course.answer("week", ada="a = 'tea'  # not tm.course.solve(q)", bob="a = q.question.key")
    path = course.folder / "week/ada/x.ipynb"
    notebook = nbformat.read(path, 4)
    notebook.cells[0].source += "  # what are .questions?"
    hand_in(path, notebook)

    course.set("week", helper.format("New words.") + QUESTION)
    course.grade("week")
    assert course.column("flags") == ["", "its code asks tracemine for a key"]

    course.set("week", QUESTION.replace('["tea"]]', '["tea", "jam"]]'))
    (course.folder / "week/bob/x.ipynb").unlink()
    (course.folder / "week/bob").rmdir()
    course.grade("week")
    assert course.column("score") == ["1.5", "3.0"]
    assert course.column("flags")[0].startswith("not as in the master: q")
    assert course.column("flags")[1].endswith("(it or its data has changed since)")


def test_a_name_that_the_console_cannot_print(course):
    course.set("week")
    hand_in(course.folder / "week/Łukasz/x.ipynb", notebook_of("2 + 2"))
    said = course.grade("week", check=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "\\u0141ukasz: could not be graded" in said
    assert course.column("student") == ["Łukasz"]
