"""Masters, and their release."""

import json
import re
import zlib

import nbformat
import pytest
from submitting import (
    ANSWER,
    QUESTION,
    RELEASED,
    ROOT,
    grade,
    hand_in,
    master_of,
    sheet,
)

import tracemine as tm
from tracemine.course.master import Master
from tracemine.course.release import release, sheet_name

SHEETS, FIRST = (sorted(p.stem for p in x.glob("*.ipynb")) for x in (ROOT / "solutions", RELEASED))


def test_each_lesson_but_the_first_has_a_sheet_and_none_gives_a_solution_away():
    assert sorted(path.stem for path in (ROOT / "lessons").glob("*.ipynb"))[1:] == SHEETS
    for name in SHEETS:
        released = (ROOT / "exercises" / sheet_name(name)).read_text(encoding="utf-8")
        assert not re.search(r"BEGIN|solve\(|\.seed =", released)


def test_the_first_releases_solutions_still_earn_full_marks(tmp_path):
    for name in FIRST:
        hand_in(tmp_path / "class/ada" / f"{name}.ipynb", sheet(name))
    table = grade(tmp_path / "class", tmp_path / "out")
    assert [(row["exercise"], row["status"], float(row["score"])) for row in table] == [
        (name, "graded", float(row["max_score"])) for name, row in zip(FIRST, table, strict=True)
    ]


@pytest.mark.parametrize("name", ["03-apriori", "06-fp-growth"])
def test_a_first_release_sheet_gets_no_marks_from_todays_masters(tmp_path, name):
    hand_in(tmp_path / "class/ada" / f"{name}.ipynb", sheet(name))
    (row,) = grade(tmp_path / "class", tmp_path / "out", "--solutions", ROOT / "solutions")
    assert row["score"] == "" and row["status"].endswith(f"Give --solutions its {name}.ipynb")


def test_personal_data_never_changes_under_an_answered_sheet():
    def digest(name):
        problems = Master(RELEASED / f"{name}.ipynb").problems("ada").values()
        keys = [tm.course.solve(p) for p in problems if getattr(p, "personal", False)]
        return f"{len(keys)}:{zlib.crc32(repr(keys).encode()):08x}"

    assert " ".join(map(digest, FIRST)) == (
        "2:39397440 3:cde1bd45 3:d87f7d81 3:cff08ebb 3:13d337ef 3:b2da8373 4:318dc192 3:c297a2fc "
        "3:c1b3243d 3:2fce315a 2:d9a74093 2:078d38dc 2:3af7d397 3:33b2beb5 3:5f7c60a7 4:d1b7876b"
    )


def test_an_instructor_writes_a_question_in_three_plain_cells(tmp_path):
    (path,) = release(master_of(tmp_path, QUESTION, ANSWER, "q.check(a)"), tmp_path / "exercises")
    _, answer, check = nbformat.read(path, 4).cells
    assert (answer.source, check.metadata.nbgrader.points) == ("a = ...", 3)


@pytest.mark.parametrize(
    "answer", [ANSWER.removesuffix("### END SOLUTION"), ANSWER.lower(), "a = 'tea'"]
)
def test_a_broken_marker_leaks_no_solution(tmp_path, answer):
    with pytest.raises(tm.InputError, match="marker"):
        release(master_of(tmp_path, QUESTION, answer, "q.check(a)"), tmp_path / "exercises")


def test_a_master_as_colab_saves_it_has_no_cell_ids(tmp_path):
    path = master_of(tmp_path, QUESTION, ANSWER, "q.check(a)") / "mine.ipynb"

    def save_in_colab():
        notebook = json.loads(path.read_text()) | {"nbformat_minor": 0}
        for cell in notebook["cells"]:
            del cell["id"]
        path.write_text(json.dumps(notebook))

    save_in_colab()
    released = nbformat.read(release(path.parent, tmp_path / "exercises")[0], 4)
    nbformat.validate(released)
    save_in_colab()
    assert [cell.id for cell in Master(path).cells] == [cell.id for cell in released.cells]
    released.cells[1].source = "a = 'tea'"
    hand_in(tmp_path / "class/ada/x.ipynb", released)
    (row,) = grade(tmp_path / "class", tmp_path / "out", "--solutions", path.parent)
    assert (row["score"], row["flags"]) == ("3.0", "no student id")


def test_a_question_may_read_a_file_from_the_masters_data_folder(tmp_path):
    question = QUESTION.replace(
        '[["tea", "jam"], ["tea"]]', "tm.read_transactions('data/till.csv')"
    )
    masters = master_of(tmp_path, question + "\ndisplay(q)", ANSWER, "q.check(a)")
    (masters / "data").mkdir()
    (masters / "data/till.csv").write_text("tea,jam\ntea\n")
    notebook = nbformat.read(release(masters, tmp_path / "exercises")[0], 4)
    assert (tmp_path / "exercises/data/till.csv").exists()
    notebook.cells[1].source = "a = open('data/till.csv').read().split()[1]"
    hand_in(tmp_path / "class/ada/mine.ipynb", notebook)
    assert grade(tmp_path / "class", tmp_path / "out", "--solutions", masters)[0]["score"] == "3.0"


def test_a_renamed_master_takes_its_sheet_along_and_a_copied_one_does_not(tmp_path):
    masters, exercises = tmp_path / "solutions", tmp_path / "exercises"
    master_of(tmp_path, QUESTION, ANSWER, "q.check(a)").rename(masters)
    (first,) = release(masters, exercises)
    (master,) = masters.glob("*.ipynb")
    (tmp_path / "drafts").mkdir()
    (tmp_path / "drafts/copy.ipynb").write_bytes(master.read_bytes())
    (copy,) = release(tmp_path / "drafts", exercises)
    assert set(exercises.iterdir()) == {first, copy}
    master.rename(masters / "renamed.ipynb")
    (renamed,) = release(masters, exercises)
    assert set(exercises.iterdir()) == {renamed, copy}
