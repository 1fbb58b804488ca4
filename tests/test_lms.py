"""Downloads and gradebooks from Canvas and Moodle."""

import csv
import io
import zipfile
from dataclasses import replace

import nbformat
import pytest
from submitting import RELEASED, ROOT, grade, sheet

import tracemine as tm
from tracemine.course.grading import files as reading
from tracemine.course.grading.grade import Grade, Marked
from tracemine.course.grading.gradebook import Gradebook
from tracemine.course.grading.results import Result
from tracemine.course.grading.submissions import Submission, find_submissions
from tracemine.course.master import Master

NAME = "02-itemsets"
SOLVED = nbformat.writes(sheet(NAME))
CANVAS = (
    "Student,ID,SIS Login ID,Section,Quiz (7),02-itemsets (8),Current Score\r\n"
    "    Points Possible,,,,5.00,50.00,(read only)\r\n"
    '"One, Student",11,s1,A,-1,,80\r\n'
    '"Two, Student",12,s2,=A,3.50,,70\r\n'
    '"Three, Student",13,s3,A,,4,\r\n'
)


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def found(tmp_path, files):
    masters = [Master(RELEASED / f"{NAME}.ipynb")]
    return find_submissions(zipped(tmp_path / "all.zip", files), masters, tmp_path / "out")


@pytest.mark.parametrize(
    ("path", "student"),
    [
        ("onestudent_11_900_02-itemsets-1.ipynb", "onestudent (11)"),
        ("one_student_LATE_11_900_week_2_3_.ipynb", "one_student (11)"),
        ("submissions/onestudent_11_900_x.ipynb", "onestudent (11)"),
        ("Student One_5_assignsubmission_file/x.ipynb", "Student One (5)"),
        ("Student One_5_assignsubmission_file_/x.ipynb", "Student One (5)"),
        ("Student One_5_assignsubmission_file_x.ipynb", "Student One (5)"),
        ("Team Red_5_assignsubmission_file/x.ipynb", "Team Red (5)"),
        ("Default group_assignsubmission_file/x.ipynb", "Default group"),
        ("anon_Ab3xZ_900_x.ipynb", "anon (Ab3xZ)"),
        ("LATE_anon_Ab3xZ_900_week_2_3_x.ipynb", "anon (Ab3xZ)"),
        ("Zoe\u0308/x.ipynb", "Zoë"),
        ("ada/week_2.ipynb", "ada"),
        ("ada/exercises/x.ipynb", "ada"),
        ("ada.ipynb", "ada"),
    ],
)
def test_who_handed_it_in(tmp_path, path, student):
    (submission,) = found(tmp_path, {path: SOLVED, "__MACOSX/._x.ipynb": "?"})
    assert (submission.student, submission.exercise, submission.late) == (
        student,
        NAME,
        "LATE" in path,
    )


@pytest.mark.parametrize(
    "layout", ["class/{}.ipynb", "week/class/{}/x.ipynb", "{}/exercises/x.ipynb"]
)
def test_a_folder_around_the_class_is_no_student(tmp_path, layout):
    files = {layout.format(name): nbformat.writes(sheet(NAME, name)) for name in ("ada", "bob")}
    inner = zipped(io.BytesIO(), files).getvalue()
    for download in (files, {"submissions.zip": inner}):
        assert [s.student for s in found(tmp_path, download)] == ["ada", "bob"]


def test_a_students_own_zip_is_opened_and_its_lessons_ignored(tmp_path):
    lesson = (ROOT / "lessons" / f"{NAME}.ipynb").read_bytes()
    inner = zipped(
        io.BytesIO(), {f"exercises/{NAME}.ipynb": SOLVED, f"lessons/{NAME}.ipynb": lesson}
    )
    (submission,) = found(tmp_path, {"onestudent_11_900_work.zip": inner.getvalue()})
    assert (submission.lms_id, submission.exercise) == ("11", NAME)


def test_a_zip_writes_nothing_and_has_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "FILE_LIMIT", 2**20)
    files = {"../escaped.ipynb": SOLVED, "big/x.ipynb": bytes(2**21), "essay/x.pdf": "%PDF"}
    assert [s.fault for s in found(tmp_path, files)] == [
        "", "x.ipynb: it is larger than 1 MB", "no exercise sheet among: x.pdf",
    ]  # fmt: skip
    assert not (tmp_path.parent / "escaped.ipynb").exists()
    with pytest.raises(tm.InputError, match="more than 1 MB"):
        list(reading._unzip(zipped(io.BytesIO(), dict.fromkeys("abc", bytes(2**19))), "", 2**20))


def test_canvas_from_download_to_upload(tmp_path):
    files = {"one_11_1_a.ipynb": SOLVED, "two_12_2_a.ipynb": "{", "gone_99_3_a.ipynb": SOLVED}
    (tmp_path / "book.csv").write_bytes(CANVAS.encode())
    grade(
        zipped(tmp_path / "all.zip", files), tmp_path / "out", "--gradebook", tmp_path / "book.csv"
    )
    assert (tmp_path / "out/gradebook.csv").read_bytes().decode() == CANVAS.replace(
        "-1,,", "-1,50,"
    )
    report = (tmp_path / "out/report.html").read_text()
    for line in ["gone (99): not matched", "(12): could not be graded", "(13): no submission"]:
        assert line in report


@pytest.mark.parametrize("separator", ",;")
def test_moodle_keeps_every_other_cell(tmp_path, separator):
    text = (
        "\ufeffIdentifier,Full name,Grade,Maximum Grade,Last modified (grade),Feedback comments\n"
        "Participant 5,Étudiant Un,,100.00,-,\n"
        "Participant 55,Student Two,,100.00,-,Well argued\n"
    ).replace(",", separator)
    (tmp_path / "book.csv").write_text(text, encoding="utf-8")
    marked = Grade(["id"], [Marked("q1", "", "", 7.5, 10, "", "", "")])
    results = [
        Result(Submission(name, number, "", exercise=NAME, lms="Moodle"), marked, 10, [])
        for name, number in [("Étudiant Un", "5"), ("Student Two", "55")]
    ]
    assert Gradebook(tmp_path / "book.csv", [NAME], None).fill(
        results, 10, tmp_path / "copy.csv"
    ) == ["copy.csv: the scores are in 'Grade', scaled to its maximum"]
    expected = text.replace(separator * 2, f"{separator}75{separator}")
    expected = expected.replace(f"{separator}\n", f"{separator}Scored 7.5 of 10 on {NAME}.\n")
    assert (tmp_path / "copy.csv").read_text(encoding="utf-8") == expected


def test_a_column_of_other_grades_is_never_assumed(tmp_path):
    (tmp_path / "book.csv").write_text(
        "ID;Student;Midterm (7)\n;Points\u00a0Possible;20\n5;One;9,5\n", "utf-8"
    )
    with pytest.raises(tm.InputError, match="--column"):
        Gradebook(tmp_path / "book.csv", [NAME], None)
    marked = Grade(["id"], [Marked("q1", "", "", 7.25, 10, "", "", "")])
    results = [Result(Submission("one", "5", "", exercise=NAME, lms="Canvas"), marked, 10, [])]
    notes = Gradebook(tmp_path / "book.csv", [NAME], "7").fill(results, 10, tmp_path / "copy.csv")
    assert notes[1:] == ["One (5): was 9,5, now 14.5"]
    assert (tmp_path / "copy.csv").read_text("utf-8").endswith("5;One;14,5\n")


def test_an_unclear_column_is_asked_for(tmp_path):
    (tmp_path / "book.csv").write_text(CANVAS)
    with pytest.raises(tm.InputError, match=r"--column.*'Quiz \(7\)'"):
        Gradebook(tmp_path / "book.csv", ["03-apriori"], None)
    assert Gradebook(tmp_path / "book.csv", ["03-apriori"], "quiz").column == 4


def filled(tmp_path, book, scores, exercises=(NAME,), typed="id"):
    """A gradebook's rows and notes, given the score out of 10 of each file in a download."""
    (tmp_path / "book.csv").write_text(book, encoding="utf-8")
    results = []
    for path, score in scores.items():
        (submission,) = found(tmp_path, {path: SOLVED})
        marked = Grade([typed], [Marked("q1", "", "", score, 10, "", "", "")])
        results += [Result(replace(submission, exercise=x), marked, 10, []) for x in exercises]
    gradebook = Gradebook(tmp_path / "book.csv", exercises, None)
    notes = gradebook.fill(results, 10 * len(exercises), tmp_path / "copy.csv")
    with (tmp_path / "copy.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file)), "\n".join(notes)


TEAMS = """Identifier,Full name,Group,Grade,Maximum grade
Participant 5,Student Five,Team Blue,,10.00
Participant 6,Student Six,Team Red,,10.00
Participant 7,Student Seven,Team Red,,10.00
Participant 8,Student Eight,Default group,,10.00
Participant 9,Student Nine,R&D_1,,10.00
"""
ALONE = (
    "Identifier,Full name,Email address,Grade,Maximum grade\nParticipant 5,Zoë Five,z@x.test,,10\n"
)
BLIND = "Identifier,Grade,Maximum grade\nParticipant 5,,10\n"


@pytest.mark.parametrize(
    ("book", "folders", "grades"),
    [
        (TEAMS, ["Team Red_5"], ["", "1", "1", "", ""]),
        (TEAMS, ["Default group", "Ramp;D 1_6", "Team Blue_7"], ["3", "", "", "1", "2"]),
        (TEAMS, ["Team Green_5", "Team Red_1", "Team Red_2"], [""] * 5),
        (TEAMS, ["Team Red-Student Six_6", "Team Red-Student Five_5"], ["", "1", "", "", ""]),
        (ALONE, ["Zoe\u0308 Five_5"], ["1"]),
        (ALONE, ["Five Zoë_5"], ["1"]),
        (ALONE, ["Team Red_5"], [""]),
        (ALONE, ["Zoë Five_6"], [""]),
        (ALONE, ["Zoë Fivers_5", "Oe_5"], [""]),
        (TEAMS.replace("Team Red", "Group 1.1"), ["Group 11_3"], [""] * 5),
        (BLIND, ["Participant_5"], ["1"]),
        (BLIND, ["Team Red_5"], [""]),
    ],
)
def test_a_moodle_row_is_filled_only_when_every_clue_agrees(tmp_path, book, folders, grades):
    scores = {f"{name}_assignsubmission_file/x.ipynb": n for n, name in enumerate(folders, 1)}
    rows, notes = filled(tmp_path, book, scores)
    assert [row["Grade"] for row in rows] == grades
    assert any(grades) or "not matched" in notes


@pytest.mark.parametrize(
    ("path", "typed", "grade"),
    [
        ("Zoe\u0308 Five/x.ipynb", "id", "7"),
        ("Z@X.test/x.ipynb", "z@x.test", "7"),
        ("Other One/x.ipynb", "z@x.test", ""),  # it holds her id
        ("zoefive_5_900_x.ipynb", "id", ""),  # Canvas's numbers are not Moodle's
    ],
)
def test_other_clues(tmp_path, path, typed, grade):
    rows, _ = filled(
        tmp_path, ALONE + "Participant 6,Other One,o@x.test,,10\n", {path: 7}, typed=typed
    )
    assert [row["Grade"] for row in rows] == [grade, ""]


def test_a_utf8_name_that_its_zip_does_not_declare(tmp_path):
    path = zipped(tmp_path / "all.zip", {"zoXX_11_900_x.ipynb": SOLVED})
    path.write_bytes(path.read_bytes().replace(b"zoXX_", "zoë_".encode()))
    masters = [Master(RELEASED / f"{NAME}.ipynb")]
    assert [s.student for s in find_submissions(path, masters, tmp_path / "out")] == ["zoë (11)"]


def test_a_moodle_scale_is_refused_and_a_locked_grade_stays(tmp_path):
    with pytest.raises(tm.InputError, match="graded on a scale"):
        filled(tmp_path, 'Identifier,Grade,Scale\nParticipant 5,,"Fail\nPass"\n', {})
    book = "Identifier,Grade,Maximum grade,Grade can be changed\nParticipant 5,2,10,No\n"
    rows, notes = filled(tmp_path, book, {"Participant_5_assignsubmission_file/x.ipynb": 7})
    assert rows[0]["Grade"] == "2" and "locked in Moodle" in notes


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Scored 1 of 20 on quiz and week two.", "{}"),
        ("<p>Scored 1.5 of 30 on a, v1.2 and b.</p>", "<p>{}</p>"),
        ("Scored 1 of 10 on quiz. Come and see me.", "{} Come and see me."),
        ("Scored well.", "Scored well."),
    ],
)
def test_a_regrade_renews_our_comment_and_keeps_the_instructors(tmp_path, before, after):
    book = f'Identifier,Grade,Maximum grade,Feedback comments\nParticipant 5,1,10,"{before}"\n'
    scores = {"Participant_5_assignsubmission_file/x.ipynb": 7}
    (row,), _ = filled(tmp_path, book, scores, ["quiz", "week two"])
    assert row["Feedback comments"] == after.format("Scored 14 of 20 on quiz and week two.")


SPLIT_NAMES = """LastName,FirstName,ID,SIS Login ID,Section,02-itemsets (8)
    Points Possible,,,,,{}
One,Student,11,s1,A,
Two,Student,12,s2,A,N/A
Three,Student,13,s3,A,
"""


@pytest.mark.parametrize(
    ("possible", "path", "grades", "said"),
    [
        (20, "onestudent_11_900_x.ipynb", ["14", "N/A", ""], "(13): no submission"),
        (20, "Student Three/x.ipynb", ["", "N/A", "14"], "scaled to its maximum"),
        (0, "onestudent_11_900_x.ipynb", ["7", "N/A", ""], "unscaled, out of 10"),
        (20, "twostudent_12_900_x.ipynb", ["", "N/A", ""], "(12): N/A in Canvas"),
        (20, "teamred_11_900_x.ipynb", ["14", "N/A", ""], "(13): no file under this name"),
        (20, "threestudent_11_900_x.ipynb", ["", "N/A", ""], "but not its name"),
        (20, "three_11_03_itemsets.ipynb", ["", "N/A", ""], "but not its name"),
        (20, "LATE_anon_11_900_x.ipynb", ["", "N/A", ""], "grading is anonymous"),
    ],
)
def test_canvas_rows(tmp_path, possible, path, grades, said):
    rows, notes = filled(tmp_path, SPLIT_NAMES.format(f"{possible}.00"), {path: 7})
    assert [row["02-itemsets (8)"] for row in rows[1:]] == grades
    assert said in notes
