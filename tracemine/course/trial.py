"""Trying masters on the real grader: solved for several ids, and blank."""

import os
import re
import tempfile
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from typing import Any

import nbformat

from .grading import confinement
from .grading.batch import grade_all
from .grading.grade import Grade
from .grading.sandbox import Sandbox
from .grading.submissions import find_submissions
from .master import Master
from .release import student_copy

IDS = ["ada", "s1234567", "zoë"]
BLANK = "blank"  # the id of the student who answers nothing


def trial(masters: list[Master]) -> Iterator[tuple[Master, str, Grade]]:
    """Each master's grade for each of `IDS`, and for `BLANK`."""
    by_name = {master.name: master for master in masters}
    # The code is the instructor's own, so it may run where it cannot be confined.
    sandbox = Sandbox(confined=not confinement.obstacle(), private=(str(masters[0].path.parent),))
    with tempfile.TemporaryDirectory() as scratch:
        handed_in, saved = Path(scratch, "class"), Path(scratch, "grades")
        for student in *IDS, BLANK:
            (handed_in / student).mkdir(parents=True)
            for master in masters:
                sheet = student_copy(master) if student == BLANK else _solved(master)
                nbformat.write(_signed(sheet, student), handed_in / student / master.path.name)
        submissions = find_submissions(handed_in, masters, saved)
        for one, grade in grade_all(submissions, by_name, sandbox, saved, os.cpu_count() or 1):
            yield by_name[Path(one.file).stem], one.name, grade


def _solved(master: Master) -> Any:
    notebook = deepcopy(master.notebook)
    for cell, original in zip(notebook.cells, master.cells, strict=True):
        if original in master.given:
            cell.source = master.edition.applied(cell.source)
    return notebook


def _signed(notebook: Any, student: str) -> Any:
    for cell in notebook.cells:
        cell.source = re.sub(r"(?m)^student_id\s*=.*", f"student_id = {student!r}", cell.source)
    return notebook
