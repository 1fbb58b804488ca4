"""From a master to the sheet that students get."""

import re
import shutil
from copy import deepcopy
from pathlib import Path
from typing import Any

import nbformat

from tracemine.errors import InputError

from .edition import Edition, without_keys
from .folder import SETTINGS, Settings, read_settings
from .master import HIDDEN, SOLUTION, Master, read_masters
from .sheet import Sheet, normal_id
from .total import Total

FORMAT = 2  # of a released sheet's metadata
PROSE = "*Click here, press Enter, and write your answer.*"


def release(
    solutions: Path, exercises: Path, term: str | None = None, checks: str | None = None
) -> list[Path]:
    """Write a sheet for each master, and bring the master's metadata up to date.

    A master keeps its term and its kind of check until a release gives others. The title and
    term in a course.toml beside the masters' folder go on each sheet. A master that has been
    renamed takes its sheet along, or students would get both.
    """
    if solutions.resolve() == exercises.resolve():
        raise InputError("The sheets would overwrite their masters. Choose another --out.")
    settings = read_settings(solutions.resolve().parent)
    if None not in (term, settings.term) and normal_id(term) != normal_id(settings.term):
        raise InputError(f"This course's term is set in {SETTINGS}. Change it there.")
    masters = read_masters(solutions)
    earlier = {m.notebook.metadata.get("tracemine", {}).get("exercise", m.name) for m in masters}
    # A broken master fails before anything is written.
    sheets = {master: prepare(master, settings, term, checks) for master in masters}
    exercises.mkdir(parents=True, exist_ok=True)
    for name in earlier - {master.name for master in masters}:
        if not (exercises.parent / "solutions" / f"{name}.ipynb").exists():  # or it was copied
            (exercises / Path(sheet_name(name)).name).unlink(missing_ok=True)
    if masters[0].data.is_dir():
        shutil.copytree(masters[0].data, exercises / "data", dirs_exist_ok=True)
    for master, (changed, sheet) in sheets.items():
        if changed:
            nbformat.write(master.notebook, master.path)
        nbformat.write(sheet, exercises / sheet_name(master.name))
    return [exercises / sheet_name(master.name) for master in masters]


def prepare(
    master: Master, settings: Settings, term: str | None = None, checks: str | None = None
) -> tuple[bool, Any]:
    """Whether a release changes the master, and the sheet that it makes. Nothing is written."""
    term = next(one for one in (settings.term, term, master.edition.term) if one is not None)
    master.edition = Edition(normal_id(term), checks or master.edition.checks)
    master.draw_cases()
    _check_sheet(master)
    changed, sheet = stamp(master), student_copy(master)
    prose = (c for c in sheet.cells if c.cell_type == "markdown" and not c.metadata.editable)
    if settings.heading and (first := next(prose, None)):
        plain = re.sub(r"[\\`*_\[\]<>&$~]", lambda sign: f"&#{ord(sign[0])};", settings.heading)
        first.source = f"*{' '.join(plain.split())}*\n\n{first.source}"
    return changed, sheet


def _check_sheet(master: Master) -> None:
    """Refuse a master whose students would not get their own data, or not this edition."""
    sheets = [one for one in master.variables.values() if isinstance(one, Sheet)]
    sources = [cell.source for cell in master.given]
    if any(re.search(r"(?m)^student_id *=", source) for source in sources):
        fault = 'students could not enter their id. Put student_id = "" in a cell of its own'
    elif master.edition != Edition() and all(Edition("any").applied(x) == x for x in sources):
        fault = "a term or checks need a given cell with sheet = tm.Sheet(student_id)"
    elif any(len(set(one.own_data)) < len(one.own_data) for one in sheets):
        fault = "two personal draws are the same. Give the second number=2"
    else:
        return
    raise InputError(f"{master.path}: {fault}.")


def sheet_name(exercise: str) -> str:
    """A sheet's file, which a student must not mix up with its lesson's."""
    return f"{exercise}-sheet.ipynb"


def stamp(master: Master) -> bool:
    """Give each cell the nbgrader metadata of its role; say whether anything changed."""
    problems, before = master.anonymous, deepcopy(master.notebook)
    for cell in master.cells:
        check, answer = master.checks.get(cell.id), master.is_answer(cell)
        known = cell.metadata.get("nbgrader", {})
        # nbgrader takes an answer in prose only as a cell to be graded by hand.
        graded = bool(check) or master.is_written(cell)
        problem = problems[check.question] if check else master.written.get(cell.id)
        points = problem.points if problem else known.get("points", 0)
        cell.metadata["nbgrader"] = {
            "grade": graded,
            # A copied cell brings its metadata along, but gets a cell id of its own.
            "grade_id": check.question if check else problem.name if problem else f"cell-{cell.id}",
            "locked": not answer,
            "schema_version": 3,
            "solution": answer,
            "task": known.get("task", False),
        } | ({"points": points} if graded else {})
    master.terms[master.latest.term] = master.latest.checks
    master.notebook.metadata["tracemine"] = _about(master) | {"terms": master.terms}
    return master.notebook != before


def _about(master: Master) -> dict[str, Any]:
    return {"exercise": master.name, "format": FORMAT, "edition": master.edition._asdict()}


def student_copy(master: Master) -> Any:
    """The notebook with no solution or hidden test, and with its questions on show."""
    notebook = deepcopy(master.notebook)
    kernel = {k: v for k, v in notebook.metadata.items() if k == "kernelspec"}
    notebook.metadata = kernel | {"tracemine": _about(master)}
    for cell, original in zip(notebook.cells, master.cells, strict=True):
        answer = master.is_answer(cell)
        cell.source = blanked(cell.source) or PROSE * master.is_written(cell)
        kept = {k: cell.metadata[k] for k in ("nbgrader", "jupyter") if k in cell.metadata}
        cell.metadata = kept | {"deletable": False, "editable": answer}
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
        elif answer:
            cell.pop("attachments", None)
        if original in master.given:
            _present(cell, master.shows(original), master.latest)
    return nbformat.from_dict(notebook)


def _present(cell: Any, shown: Any, edition: Edition) -> None:
    """Fold a cell that sets a question, under a title, and put what it shows below it."""
    cell.source = edition.applied(cell.source)
    if edition.checks == "form":
        cell.source = without_keys(cell.source)
    if isinstance(shown, Total):
        shown.setting = shown.setting._replace(checks=edition.checks)
    if shown:
        bundle = {"text/plain": repr(shown), "text/html": shown._repr_html_()}
        cell.outputs = [nbformat.v4.new_output("display_data", bundle)]
    folded = cell.metadata.get("jupyter", {}).get("source_hidden")
    if folded or (
        folded is None and (shown or re.search(r"\bsheet\.\w+\(|\bSheet\(", cell.source))
    ):
        what = "total" if isinstance(shown, Total) else "question" if shown else "sheet"
        cell.source = f"# This cell sets up the {what}.\n{cell.source}"  # the line left in view
        cell.metadata["jupyter"] = {"source_hidden": True}


def blanked(source: str) -> str:
    """A cell as released. An indented solution leaves a body that runs."""

    def stub(solution: re.Match[str]) -> str:
        return f"{solution[1]}...  # your code\n" if solution[1] else ""

    return SOLUTION.sub(stub, HIDDEN.sub("", source)).rstrip()
