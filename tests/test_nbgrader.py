import os
import subprocess
import sys

import nbformat
from nbgrader.api import Gradebook
from submitting import RELEASED, SOLUTIONS, cell_with, grade, hand_in, sheet

from tracemine.course.master import Master
from tracemine.course.release import release

FILE = "03-apriori.ipynb"


def nbgrader(folder, step):
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    command = [sys.executable, "-m", "nbgrader", step, "week"]
    subprocess.run(command, cwd=folder, check=True, env=os.environ | {"PATH": path})


def test_nbgrader_gives_our_scores(tmp_path):
    (tmp_path / "source/week").mkdir(parents=True)
    master = nbformat.read(RELEASED / FILE, 4)
    written = "Why prune?\n\n### BEGIN SOLUTION\nTo count less.\n### END SOLUTION"
    master.cells.append(nbformat.v4.new_markdown_cell(written))
    hand_in(tmp_path / "source/week" / FILE, master)
    (ours,) = release(tmp_path / "source/week", tmp_path / "exercises")
    assert nbformat.read(ours, 4).cells[-1].source == "Why prune?"
    nbgrader(tmp_path, "generate_assignment")
    notebook = nbformat.read(tmp_path / "release/week" / FILE, 4)
    for cell, solved in zip(notebook.cells[:-1], sheet().cells, strict=True):
        if cell.metadata.nbgrader.solution and not cell.source.startswith("answer5"):
            cell.source = solved.source
    cell_with(notebook, "answer1 =").source = "answer1 = 'I1I2 I1I3 I1I5 I2I3 I2I5'"
    cell_with(notebook, "answer2 =").source = "answer2 = 'I1I2I3 I1I2I5 I1I3I5 I2I3I5'"
    cell_with(notebook, "answer8 =").source = "answer8 = 'what?'"
    cell_with(notebook, "def pruned").source = "def pruned(candidates, frequent): return candidates"
    hand_in(tmp_path / "submitted/ada/week" / FILE, notebook)

    nbgrader(tmp_path, "autograde")
    with Gradebook(f"sqlite:///{tmp_path / 'gradebook.db'}") as book:
        grades = book.find_submission_notebook("03-apriori", "week", "ada").grades
        theirs = {g.name: g.score for g in grades if g.max_score}
    (ours,) = grade(tmp_path / "submitted", tmp_path / "out")
    assert theirs == {name: float(score) for name, score in ours.items() if name[0] == "q"}
    assert [theirs[q] for q in ("q1", "q2", "q5", "q8", "q12")] == [1.67, 2, 0, 0, 2]
    assert 0 < theirs["q13"] < 1


def test_nbgrader_takes_every_kind_of_question_and_a_term_written_in_the_master(tmp_path):
    notebook = nbformat.read(SOLUTIONS / FILE, 4)
    opening = cell_with(notebook, "import tracemine")
    opening.source = opening.source.replace("(student_id)", "(student_id, term='2027')")
    hand_in(path := tmp_path / "source/week" / FILE, notebook)
    master = Master(path)
    kinds = {problem.kind for problem in master.asked.values()}
    assert kinds == {"by hand", "build", "slip", "choice", "code", "written"}
    nbgrader(tmp_path, "generate_assignment")
    notebook = nbformat.read(tmp_path / "release/week" / FILE, 4)
    for cell, solved in zip(notebook.cells, master.cells, strict=True):
        if cell.metadata.nbgrader.solution:
            cell.source = solved.source
    hand_in(tmp_path / "submitted/ada/week" / FILE, notebook)

    nbgrader(tmp_path, "autograde")
    with Gradebook(f"sqlite:///{tmp_path / 'gradebook.db'}") as book:
        marked = book.find_submission_notebook("03-apriori", "week", "ada")
        waiting = sum(g.max_score for g in marked.grades if g.needs_manual_grade)
        theirs = marked.score, marked.max_score
    (ours,) = grade(tmp_path / "submitted", tmp_path / "out", "--solutions", path.parent)
    assert theirs == (float(ours["score"]), float(ours["max_score"]))
    assert waiting and theirs == (master.points - waiting, master.points)
    assert ours["flags"] == "its code asks tracemine for a key"
