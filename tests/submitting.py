"""Making submissions as students would, and grading them as an instructor would."""

import csv
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from tracemine.course.grading.confinement import obstacle
from tracemine.course.master import Master
from tracemine.course.release import blanked, sheet_name

ROOT = Path(__file__).parent.parent
SOLUTIONS = ROOT / "solutions"
RELEASED = (
    ROOT / "tests/released"
)  # the first release's masters, whose sheets must keep their marks
needs_confinement = pytest.mark.skipif(bool(obstacle()), reason=obstacle())


def sheet(name="03-apriori", student_id="ada", solved=True, masters=RELEASED):
    """A sheet with an id entered, and perhaps the master's solutions typed in."""
    master = Master(masters / f"{name}.ipynb")
    if masters == RELEASED:  # as format 1 had it
        notebook = nbformat.read(master.path, 4)
        for cell in notebook.cells:
            cell.source = blanked(cell.source)
    else:
        notebook = nbformat.read(masters.parent / "exercises" / sheet_name(name), 4)
    for cell, original in zip(notebook.cells, master.cells, strict=True):
        if solved and cell.metadata.nbgrader.solution:
            cell.source = original.source
    cell_with(notebook, "student_id =").source = f"student_id = {student_id!r}"
    return notebook


def cell_with(notebook, start):
    return next(cell for cell in notebook.cells if cell.source.startswith(start))


def add_after(notebook, start, source):
    at = notebook.cells.index(cell_with(notebook, start))
    notebook.cells.insert(at + 1, nbformat.v4.new_code_cell(source))


def move_after(notebook, start, anchor):
    cell = notebook.cells.pop(notebook.cells.index(cell_with(notebook, start)))
    notebook.cells.insert(notebook.cells.index(cell_with(notebook, anchor)) + 1, cell)


QUESTION = """import tracemine as tm
q = tm.Sheet().ask(tm.apriori([["tea", "jam"], ["tea"]], min_count=2), "frequent 1", points=3)"""
ANSWER = 'a = ...\n### BEGIN SOLUTION\na = "tea"\n### END SOLUTION'


def notebook_of(*sources):
    return nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))


def master_of(folder, *sources, name="mine"):
    """Write an instructor's own master, and return its folder."""
    hand_in(folder / f"solutions/{name}.ipynb", notebook_of(*sources))
    return folder / "solutions"


def hand_in(path, notebook):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(nbformat.writes(notebook), encoding="utf-8")


def command(submissions, out, *options):
    paths = [submissions, "--solutions", RELEASED, "--out", out]
    paths += ["--unconfined"] * bool(obstacle())  # these submissions are our own
    return [sys.executable, "-m", "tracemine", "grade", *map(str, [*paths, *options])]


def grade(submissions, out, *options, **popen):
    """The rows of grades.csv."""
    subprocess.run(command(submissions, out, *options), check=True, **popen)
    return rows(out / "grades.csv")


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
