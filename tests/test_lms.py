"""Downloads and gradebooks from Canvas and Moodle."""

import io
import zipfile

import nbformat
import pytest
from submitting import ROOT, grade, sheet

import tracemine as tm
from tracemine.course.grading import submissions
from tracemine.course.grading.gradebook import Gradebook
from tracemine.course.grading.marking import Grade, Marked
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
    masters = [Master(ROOT / "solutions" / f"{NAME}.ipynb")]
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
    monkeypatch.setattr(submissions, "FILE_LIMIT", 2**20)
    files = {"../escaped.ipynb": SOLVED, "big/x.ipynb": bytes(2**21), "essay/x.pdf": "%PDF"}
    assert [s.fault for s in found(tmp_path, files)] == [
        "", "x.ipynb: it is larger than 1 MB", "no exercise sheet among: x.pdf",
    ]  # fmt: skip
    assert not (tmp_path.parent / "escaped.ipynb").exists()
    with pytest.raises(tm.InputError, match="more than 1 MB"):
        list(
            submissions._unzip(zipped(io.BytesIO(), dict.fromkeys("abc", bytes(2**19))), "", 2**20)
        )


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
    marked = Grade("id", [Marked("q1", "", "", 7.5, 10, "", "", "")])
    results = [
        Result(Submission("", number, "", exercise=NAME), marked, 10, []) for number in ("5", "55")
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
    marked = Grade("id", [Marked("q1", "", "", 7.25, 10, "", "", "")])
    results = [Result(Submission("", "5", "", exercise=NAME), marked, 10, [])]
    notes = Gradebook(tmp_path / "book.csv", [NAME], "7").fill(results, 10, tmp_path / "copy.csv")
    assert notes[1:] == ["One (5): was 9,5, now 14.5"]
    assert (tmp_path / "copy.csv").read_text("utf-8").endswith("5;One;14,5\n")


def test_an_unclear_column_is_asked_for(tmp_path):
    (tmp_path / "book.csv").write_text(CANVAS)
    with pytest.raises(tm.InputError, match=r"--column.*'Quiz \(7\)'"):
        Gradebook(tmp_path / "book.csv", ["03-apriori"], None)
    assert Gradebook(tmp_path / "book.csv", ["03-apriori"], "quiz").column == 4
