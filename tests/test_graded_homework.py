"""Grading under terms and checks of form, written answers, whose id it is, and the pages."""

import base64
import csv
import json
import re
import shutil
from copy import deepcopy

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from submitting import ANSWER, QUESTION, grade, hand_in, master_of, notebook_of, rows
from test_question_kinds import CELLS, SOLVED, released

import tracemine as tm
from tracemine.course import solve
from tracemine.course.grading.grade import Grade, Marked
from tracemine.course.grading.gradebook import Gradebook
from tracemine.course.grading.ledger import Ledger
from tracemine.course.grading.report import write_pages
from tracemine.course.grading.results import Result
from tracemine.course.grading.roster import Roster
from tracemine.course.grading.script import edition_of, reads_a_key
from tracemine.course.grading.submissions import Cell, Submission, find_submissions
from tracemine.course.grading.written import MarkSheet
from tracemine.course.master import Master

SHEET, ANSWER1, ANSWER2, PROSE = 1, 3, 6, 9  # places in CELLS
PNG = base64.b64encode(b"\x89PNG a drawing").decode()
GUESSES = "for answer2 in (['x', 'y'], 'w'):\n    if q2.check(answer2): break"


def answered(blank, student, **sources):
    notebook = deepcopy(blank)
    notebook.cells[0].source = f"student_id = {student!r}"
    for name, source in sources.items():
        notebook.cells[globals()[name]].source = source
    return notebook


def graded(folder, notebooks, *options):
    for student, notebook in notebooks.items():
        hand_in(folder / "class" / student / "x.ipynb", notebook)
    table = grade(folder / "class", folder / "out", "--solutions", folder / "solutions", *options)
    return {row["student"]: row for row in table}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("homework")


@pytest.fixture(scope="module")
def grades(folder):
    """A class under the third of three releases, with one sheet from the second."""
    released(folder)
    old, new = released(folder, term="2026"), released(folder, term="2027", checks="form")
    master = Master(folder / "solutions/a.ipynb")

    def right(student, term="2027", blank=new, **sources):
        key = f"answer1 = {solve(master.problems(student, term)['q1'])!r}"
        return answered(
            blank, student, **{"ANSWER1": key, "ANSWER2": "answer2 = ['x', 'y']"} | sources
        )

    def then(notebook, source):
        notebook.cells.append(new_code_cell(source))
        return notebook

    plain = "import tracemine as tm\nsheet = tm.Sheet(student_id)"
    notebooks = {
        "ada": right("ada", PROSE="Because <b>so</b>."),
        "late": then(right("late", "2026", old), "q2.check('w')"),
        "last": then(right("last"), "q2.check('w'); q1.check(...)"),
        "editor": right("editor", "", SHEET=plain),
        "peeker": then(right("peeker", SHEET=plain[:-1] + ", term='2027')"), "q1.check('none')"),
        "guesser": right("guesser", ANSWER2=GUESSES),
        "unchecked": then(right("unchecked", ANSWER2="answer2 = 'w'"), "answer2 = ['x', 'y']"),
        "afterwards": then(right("afterwards", ANSWER2="answer2 = ..."), "answer2 = ['x', 'y']"),
        "lost": right("lost", ANSWER2="answer2 = list(q2.question.key)"),
        "below": right("below"),
        "replaced": right("replaced"),
        "pasted": right("pasted", PROSE="![it](attachment:image.png)"),
    }
    del notebooks["lost"].cells[ANSWER2 - 1], notebooks["lost"].cells[SHEET]
    notebooks["below"].cells.insert(PROSE + 1, new_markdown_cell("Typed below."))
    notebooks["replaced"].cells[PROSE] = new_markdown_cell("In a new cell.")
    for n, cell in enumerate(notebooks["replaced"].cells):  # by an editor that keeps no ids
        cell.id, cell.metadata = f"new{n}", {}
    notebooks["pasted"].cells[PROSE].attachments = {"image.png": {"image/png": PNG}}
    hand_in(folder / "class/unchecked/y.ipynb", right("unchecked", ANSWER1="answer1 = ..."))
    return graded(folder, notebooks)


def marks(row):
    return float(row["q1"]), float(row["q2"]), row["flags"]


def test_a_sheet_is_marked_under_its_own_term_and_that_terms_rule(grades):
    assert marks(grades["ada"]) == (2, 1, "")
    assert marks(grades["late"]) == (2, 1, "marked under an earlier term: 2026")


def test_the_last_answer_counts_and_no_check_or_second_copy_tells_what_is_right(grades):
    assert marks(grades["last"]) == marks(grades["guesser"]) == (2, 0, "")
    assert marks(grades["afterwards"]) == (2, 1, "")
    assert marks(grades["unchecked"]) == (
        2, 0, "fullest of 2 copies: x.ipynb; changed after its last check: q2",
    )  # fmt: skip


def test_editing_the_term_and_checks_out_gains_nothing(grades):
    for q1, _, flags in map(marks, [grades["editor"], grades["peeker"]]):
        assert q1 == 0 and flags.startswith("not as released")


def test_a_cell_that_is_put_back_has_the_sheets_term_and_no_key(grades):
    q1, q2, flags = marks(grades["lost"])
    assert (q1, q2) == (2, 0) and flags.startswith("put back from the master")


def test_written_answers_are_found_wherever_they_were_put(grades, folder):
    found = {row["student"]: row["answer"] for row in rows(folder / "out/written.csv")}
    (image,) = (folder / "out/images").iterdir()
    assert {student: text for student, text in found.items() if text} == {
        "ada": "Because <b>so</b>.",
        "below": "Typed below.",
        "pasted": f"![it](images/{image.name})",
        "replaced": "In a new cell.",
    }
    page = (folder / "out/written.html").read_text()
    assert (
        "Says why [1.5]" in page and "&lt;b&gt;so" in page and f'src="images/{image.name}' in page
    )
    assert PNG in (folder / "out/feedback/pasted.html").read_text()
    assert marks(grades["replaced"]) == (2, 1, "")
    assert [grades["ada"][x] for x in ("score", "max_score", "q3", "status")] == [
        "3.0", "4.5", "", "not finished: mark q3 in written.csv",
    ]  # fmt: skip
    assert grades["last"]["status"] == "graded"


def test_feedback_has_the_students_own_data_and_reading_but_no_key(grades, folder):
    master = Master(folder / "solutions/a.ipynb")
    page = (folder / "out/feedback/peeker.html").read_text()
    question = master.problems("peeker")["q1"]
    assert question._repr_html_().partition("</h3>")[2].partition("<p><small>")[0] in page
    assert 'name="viewport"' in page and "Read as" in page
    assert solve(question) not in page
    assert "SECRET" not in (folder / "out/feedback/last.html").read_text()


def test_a_term_written_in_the_master_is_followed_too(tmp_path):
    def term_of(notebook):
        hand_in(tmp_path / "class/ada/x.ipynb", notebook)
        master = Master(tmp_path / "solutions/a.ipynb")
        return edition_of(
            find_submissions(tmp_path / "class", [master], tmp_path / "out")[0], master
        )

    none = released(tmp_path)
    path = tmp_path / "solutions/a.ipynb"
    path.write_text(path.read_text().replace("(student_id)", "(student_id, term='One')"))
    first = released(tmp_path)
    path.write_text(path.read_text().replace("'One'", "'Two', checks='form'"))
    invented = answered(first, "ada", SHEET="sheet = tm.Sheet(student_id, term='mine')")
    assert term_of(first) == ("one", "marks")
    assert term_of(none) == term_of(invented) == ("two", "form")


def save(path, table, encoding="utf-8", **dialect):
    with path.open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, table[0], **dialect)
        writer.writeheader()
        writer.writerows(table)


def test_marks_come_back_from_a_spreadsheet_and_outlast_regrades(tmp_path):
    plain = new_markdown_cell("Why?\n" + SOLVED("So."), metadata={"nbgrader": {"points": 2}})
    master = notebook_of(QUESTION, ANSWER, "q.check(a)")
    master.cells.append(plain)
    hand_in(tmp_path / "solutions/a.ipynb", master)
    blank = released(tmp_path)
    (book := tmp_path / "book.csv").write_text("Student,ID,a (1)\nPoints Possible,,5\n007,1,\n")
    table = tmp_path / "out/written.csv"

    def regrade(text):
        notebook = deepcopy(blank)
        notebook.cells[1].source = "student_id = '007'; a = 'tea'"
        notebook.cells[-1].source += text
        row = graded(tmp_path, {"007": notebook}, "--gradebook", book)["007"]
        return row["score"], row["flags"][:7], rows(tmp_path / "out/gradebook.csv")[1]["a (1)"]

    assert regrade(" Thus.") == ("3.0", "", "")
    assert "left as it is, and not finished" in (tmp_path / "out/report.html").read_text()
    comment = '- Près du but;\n"why", though?'
    edits = {"student": "7", "mark": "1,5", "comment": comment, "marker": "Al"}
    save(table, marked := [rows(table)[0] | edits], "cp1252")
    with pytest.raises(tm.InputError, match="as CSV UTF-8"):
        MarkSheet(table.parent, [])
    save(table, marked, delimiter=";")
    assert regrade("\nThus.\n") == ("4.5", "", "4.5")
    assert "Près du but;\n" in (tmp_path / "out/feedback/007.html").read_text("utf-8")
    assert rows(table)[0]["marker"] == "Al"

    save(table, [rows(table)[0] | {"mark": "", "comment": ""}])  # a second marker's copy
    ledger = Ledger(table.parent)
    assert MarkSheet(table.parent, ledger.results).applied(ledger.results)[0].grade.score == 4.5

    table.unlink()
    assert regrade(" Otherwise.") == regrade(" Otherwise.") == ("4.5", "changed", "4.5")
    assert rows(table)[0]["comment"] == f"'{comment}"

    save(table, [rows(table)[0] | {"changed": "", "mark": "2"}])
    shutil.rmtree(tmp_path / "class/007")  # the mark goes in, though only another is graded
    row = graded(tmp_path, {"bob": blank})["007"]
    assert (row["score"], row["status"], row["flags"]) == ("5.0", "graded", "")


def result(student, *marks, ids=(), **fields):
    return Result(
        Submission(student, fields.pop("number", ""), "", exercise="a", **fields),
        Grade(ids, marks),
        2,
        [],
    )


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda row: [row | {"mark": "good"}], "line 2: the mark 'good' is not a number"),
        (lambda row: [row | {"mark": "-1"}], "is not a number from 0 up"),
        (lambda row: [row | {"mark": "2.5"}], "more than 2"),
        (lambda row: [row | {"ref": ""}], "its ref"),
        (lambda row: [row, row | {"mark": "1"}], "line 3: this answer has another row"),
        (lambda row: [{k: v for k, v in row.items() if k != "mark"}], "lost its column 'mark'"),
    ],
)
def test_a_fault_in_the_table_of_marks_is_named(tmp_path, edit, message):
    results = [result("ada", Marked("q1", "Why?", "So.", 0, 2, "to be marked", "", "", "written"))]
    MarkSheet(tmp_path, []).save(results)
    save(tmp_path / "written.csv", edit(rows(tmp_path / "written.csv")[0]))
    with pytest.raises(tm.InputError, match=f"Nothing was changed.*{message}"):
        MarkSheet(tmp_path, results)


def test_an_id_that_is_not_the_students_and_a_shared_build_are_flagged(tmp_path):
    cells = [*CELLS[:2], 'q1 = sheet.build("apriori")', *CELLS[3:5]]
    blank = released(tmp_path, cells)
    key = solve(Master(tmp_path / "solutions/a.ipynb").problems("instructor")["q1"])
    (tmp_path / "roster.csv").write_text("Name;Student ID\nbob;b1\ncy;instructor\n")
    notebooks = {
        "bob": answered(blank, "instructor", ANSWER1=f"answer1 = {key!r}"),
        "cy": answered(blank, "instructor", ANSWER1=f"answer1 = {key.split(';')[::-1]}"),
    }
    table = graded(tmp_path, notebooks, "--roster", tmp_path / "roster.csv")
    assert [row["flags"] for row in table.values()] == [
        "same id as cy; same built answer to q1 as cy; not this student's id: instructor",
        "same id as bob; same built answer to q1 as bob",
    ]


@pytest.mark.parametrize(
    ("name", "number", "typed", "flag"),
    [
        ("007", "", "007", ""),
        ("Zoë Five", "99", "7", ""),
        ("fivezoe", "99", "007", ""),
        ("zf", "", "8", "not this student's id: 8"),
        ("married name", "31", "7", ""),
        ("nobody", "", "7", "not on the roster"),
    ],
)
def test_a_roster_knows_a_student_by_any_of_its_columns(tmp_path, name, number, typed, flag):
    path = tmp_path / "roster.csv"
    text = "id,First name,Surname,mail,Canvas\n7,Zoë,Five,zf@x.test,31\n8,Al,Six,,\n"
    path.write_text(text, "utf-8")
    assert "".join(Roster(path).id_flags(result(name, ids=[typed], number=number))) == flag
    path.write_text("name,group\nAl,1\n")
    with pytest.raises(tm.InputError, match="student_id"):
        Roster(path)


@pytest.mark.parametrize(("typed", "flags"), [("b1", 0), ("bob", 0), ("instructor", 1), ("al", 1)])
def test_a_gradebook_knows_its_students_ids(tmp_path, typed, flags):
    (path := tmp_path / "book.csv").write_text(
        "Student,ID,SIS User ID,SIS Login ID,a (1)\nBob,1,b1,bob@x.test,\nAl,2,,al,\n"
    )
    bob = result("bob", ids=[typed], number="1", lms="Canvas")
    assert len(Gradebook(path, ["a"], None).id_flags(bob)) == flags


@pytest.mark.parametrize(
    ("source", "flagged"),
    [
        ("a = tm.bank.keys(trace)", True),
        ("from tracemine.bank import keys", True),
        ("from tracemine import bank as b", True),
        ("import tracemine.bank", True),
        ("q.mark('tea').share", True),
        ("from tracemine.course import solve", True),
        ("bank = {}; bank.keys(); tm.practice('apriori')", False),
        ("wanted = tm.bank.topics()", False),
    ],
)
def test_using_the_bank_is_asking_for_a_key(tmp_path, source, flagged):
    masters = master_of(tmp_path, QUESTION + "\nwanted = tm.bank.topics()", ANSWER, "q.check(a)")
    assert (
        reads_a_key(Master(masters / "mine.ipynb"), [Cell("", "", source)], marks_hidden=True)
        == flagged
    )


def test_the_report_starts_with_who_is_failing_and_says_who_made_each_mistake(tmp_path):
    outcomes = {"ada": (2, "right", ""), "bob": (0, "wrong", "SLIP"), "cy": (0, "unreadable", "")}
    results = [
        result(name, Marked("q1", "Which?", "x", score, 2, status, "", mistake))
        for name, (score, status, mistake) in outcomes.items()
    ]
    write_pages(results, "", [], tmp_path)
    text = " ".join(re.sub("<.*?>", " ", (tmp_path / "report.html").read_text()).split())
    assert re.search("under half marks .* bob .* cy .* q1 SLIP 1 bob Other students .* ada", text)
    assert "Right Partly right Wrong Unreadable Error Blank" in text
    assert "<td>1</td><td></td><td>1</td><td>1</td>" in (tmp_path / "report.html").read_text()


def test_grades_that_were_stored_with_fewer_fields_still_open(tmp_path):
    marked = ["q1", "Which?", "'tea'", 3.0, 3, "right", "Right.", ""]
    stored = [
        ["ada", "", "x", False, "a", [], "", ""],
        [["ada"], [marked], [], [], "", None],
        3,
        [],
    ]
    (tmp_path / ".details.json").write_text(json.dumps({"format": 1, "entries": [[[stored], "f"]]}))
    header = "student,exercise,score,max_score,status,student_id,flags"
    (tmp_path / "grades.csv").write_text(f"{header}\nada,a,3.0,3,graded,ada,\n")
    write_pages(Ledger(tmp_path).results, "", [], tmp_path)
    page = (tmp_path / "feedback/ada.html").read_text()
    assert "a: 3 / 3" in page and "Which?" in page and "tea" in page
