"""From a master to the sheet that students get."""

import re
import shutil
from copy import deepcopy
from pathlib import Path
from typing import Any

import nbformat

from tracemine.errors import InputError

from .master import HIDDEN, SOLUTION, Master, read_masters

FORMAT = 1  # of a released sheet's metadata


def release(solutions: Path, exercises: Path) -> list[Path]:
    """Write a sheet for each master, and bring the master's nbgrader metadata up to date."""
    if solutions.resolve() == exercises.resolve():
        raise InputError("The sheets would overwrite their masters. Choose another --out.")
    masters = read_masters(solutions)
    exercises.mkdir(parents=True, exist_ok=True)
    if masters[0].data.is_dir():
        shutil.copytree(masters[0].data, exercises / "data", dirs_exist_ok=True)
    for master in masters:
        master.draw_cases()
        if stamp(master):
            nbformat.write(master.notebook, master.path)
        nbformat.write(student_copy(master), exercises / master.path.name)
    return [exercises / master.path.name for master in masters]


def stamp(master: Master) -> bool:
    """Give each cell the nbgrader metadata of its role; say whether anything changed."""
    problems, before = master.anonymous, deepcopy(master.notebook)
    for cell in master.cells:
        check, answer = master.checks.get(cell.id), master.is_answer(cell)
        known = cell.metadata.get("nbgrader", {})
        # nbgrader takes an answer in prose only as a cell to be graded by hand.
        graded = bool(check) or master.is_written(cell)
        points = problems[check.question].points if check else known.get("points", 0)
        cell.metadata["nbgrader"] = {
            "grade": graded,
            # A copied cell brings its metadata along, but gets a cell id of its own.
            "grade_id": check.question if check else f"cell-{cell.id}",
            "locked": not answer,
            "schema_version": 3,
            "solution": answer,
            "task": known.get("task", False),
        } | ({"points": points} if graded else {})
    master.notebook.metadata["tracemine"] = {"exercise": master.name, "format": FORMAT}
    return master.notebook != before


def student_copy(master: Master) -> Any:
    """The notebook with no solution, hidden test or output."""
    notebook = deepcopy(master.notebook)
    notebook.metadata = {
        k: notebook.metadata[k] for k in ("kernelspec", "tracemine") if k in notebook.metadata
    }
    for cell in notebook.cells:
        answer = master.is_answer(cell)
        cell.source = blanked(cell.source)
        kept = {k: cell.metadata[k] for k in ("nbgrader", "jupyter") if k in cell.metadata}
        cell.metadata = kept | {"deletable": False, "editable": answer}
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
        elif answer:
            cell.pop("attachments", None)
    return notebook


def blanked(source: str) -> str:
    """A cell as released. An indented solution leaves a body that runs."""

    def stub(solution: re.Match[str]) -> str:
        return f"{solution[1]}...  # your code\n" if solution[1] else ""

    return SOLUTION.sub(stub, HIDDEN.sub("", source)).rstrip()
