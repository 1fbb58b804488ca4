"""`tracemine check`: every fault of a course folder, each with its file and its remedy."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from itertools import takewhile
from pathlib import Path
from textwrap import indent
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

import lxml.html
import nbformat
from nbconvert.filters import markdown2html

from tracemine.errors import InputError
from tracemine.words import listing, plural

from .folder import SETTINGS, Settings, handed_out, read_settings
from .grading.grade import Grade
from .master import Master
from .outputs import failures
from .release import prepare, sheet_name
from .trial import BLANK, trial

RELEASE = "Run `tracemine release` in the course's folder."


class Fault(NamedTuple):
    path: Path
    what: str
    remedy: str = ""  # if `what` does not give it
    detail: str = ""

    def __str__(self) -> str:
        line = f"{os.path.relpath(self.path)}: {self.what} {self.remedy}".rstrip()
        return f"{line}\n{indent(self.detail, '    ')}".rstrip()


def check(course: Path) -> Iterator[Fault]:
    """The faults, with those that are quick to find first."""
    course = course.resolve()
    if not (paths := [*_notebooks(course / "lessons"), *_notebooks(course / "solutions")]):
        raise InputError(f"{course} has no notebooks in lessons/ or solutions/. Name a course.")
    if not find_spec("nbval"):
        raise InputError("check runs the lessons with nbval. Install it: pip install nbval")
    try:
        settings = read_settings(course)
    except InputError as error:
        settings = None
        yield _refused(course / SETTINGS, error)
    notebooks = {}
    for path in [*paths, *_notebooks(course / "exercises")]:
        try:
            notebooks[path] = nbformat.read(path, 4)
        except (ValueError, AttributeError, nbformat.ValidationError):
            yield Fault(path, "It is not a notebook.", "Restore it from an earlier version.")
    yield from _dead_links(course, notebooks)

    masters = []
    for path in (path for path in notebooks if path.parent.name == "solutions"):
        try:
            master = Master(path)
            changed, sheet = prepare(master, settings or Settings())
        except InputError as error:
            yield _refused(path, error)
            continue
        masters.append(master)
        released = course / "exercises" / sheet_name(master.name)
        if not released.exists():
            yield Fault(path, "It has no sheet.", RELEASE)
        elif settings and (changed or _text(notebooks.get(released)) != _text(sheet)):
            yield Fault(released, "It is out of date.", RELEASE)
    yield from _strays(course)
    yield from _wrong_marks(masters) if masters else ()
    yield from _wrong_outputs([path for path in paths if path in notebooks])


def _notebooks(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.ipynb"))


def _refused(path: Path, error: InputError) -> Fault:
    return Fault(path, str(error).removeprefix(str(path)).lstrip(": "))


def _dead_links(course: Path, notebooks: dict[Path, Any]) -> Iterator[Fault]:
    pages = [*course.glob("*.md"), *course.glob("docs/*.md")]
    texts = [(page, page.read_text(encoding="utf-8", errors="replace")) for page in pages]
    for path, notebook in notebooks.items():
        if path.parent.name != "solutions":  # a master's links are followed from its sheet
            texts += [(path, c.source) for c in notebook.cells if c.cell_type == "markdown"]
    students_have = {course / name for name in handed_out(course)}
    students_have |= {path.parent for path in students_have}
    for path, text in texts:
        where = " in the master, and release again" * (path.parent.name == "exercises")
        for link in _local_links(text):
            target = Path(os.path.normpath(path.parent / link))
            if not target.exists():
                yield Fault(path, f"The link to {link} leads nowhere.", f"Mend it{where}.")
            elif path in notebooks and target not in students_have:
                remedy = f"Link to a file in lessons/ or exercises/{where}."
                yield Fault(path, f"Students do not get {link}.", remedy)


def _local_links(markdown: str) -> list[str]:
    """The files that a text links to or shows. An attachment is in the notebook itself."""
    html = markdown2html(markdown.replace("attachment:", "data:"))
    links = (link for _, _, link, _ in lxml.html.fromstring(f"<div>{html}</div>").iterlinks())
    return [unquote(urlsplit(x).path) for x in links if not re.match(r"[\w+.-]+:|//|#|$", x)]


def _text(sheet: Any) -> Any:
    """A sheet less its pictures, which a new version of tracemine may draw otherwise."""
    for cell in sheet.cells if sheet else ():
        for output in cell.get("outputs", []):
            output.get("data", {}).pop("text/html", None)
    return sheet


def _strays(course: Path) -> Iterator[Fault]:
    """Sheets that have no master, and data files that are not the masters'."""
    solutions, exercises = course / "solutions", course / "exercises"
    expected = {sheet_name(path.stem) for path in _notebooks(solutions)}
    for path in _notebooks(exercises):
        if path.name not in expected:
            yield Fault(path, "It has no master.", "Delete it, or put its master in solutions/.")
    for path in filter(Path.is_file, sorted(solutions.glob("data/**/*"))):
        copy = exercises / path.relative_to(solutions)
        if not copy.is_file() or copy.read_bytes() != path.read_bytes():
            yield Fault(copy, "It is not as in solutions/data.", RELEASE)


def _wrong_marks(masters: list[Master]) -> Iterator[Fault]:
    """A fault that several ids have is told once, with the detail for the first."""
    found = defaultdict(list)
    for master, student, grade in trial(masters):
        for fault in _misgraded(master.path, grade, blank=student == BLANK):
            found[fault._replace(detail="")].append((student, fault.detail))
    for fault, cases in sorted(found.items()):
        ids = listing(sorted(student for student, _ in cases))
        yield fault._replace(detail=f"Tried as {ids}. {min(cases)[1]}")


def _misgraded(path: Path, grade: Grade, blank: bool) -> Iterator[Fault]:
    if errors := "; ".join([grade.fault] if grade.fault else grade.errors):
        if blank:
            remedy = "Start each answer outside its markers, as in `answer = ...`."
            yield Fault(path, "Its blank sheet does not run.", remedy, errors)
        else:
            yield Fault(path, "It does not run in the grader.", "Mend the cell.", errors)
    for mark in (mark for mark in grade.marks if mark.kind != "written"):
        if blank and mark.score:
            remedy = "Move its answer between the solution markers."
            yield Fault(path, f"A blank sheet earns points for {mark.question}.", remedy)
        elif not blank and mark.score < mark.points:
            what = f"The solution to {mark.question} does not earn full marks."
            remedy = "Correct it; on personal data, use tm.course.solve."
            yield Fault(path, what, remedy, f"{mark.feedback} [{mark.score:g}/{mark.points:g}]")


def _wrong_outputs(paths: list[Path]) -> Iterator[Fault]:
    import matplotlib.font_manager  # noqa: F401  (builds its cache now, or a lesson would print that)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for path, reports in zip(paths, pool.map(failures, paths), strict=True):
            # Only the first error counts, since later cells depend on that one.
            ran = list(takewhile(lambda report: "Cell outputs differ" in report, reports))
            if ran:
                what = f"The saved output of {plural(len(ran), 'cell')} differs from a fresh run's."
                remedy = "If the fresh one is right, run all cells in JupyterLab, and save."
                yield Fault(path, what, remedy, ran[0])
            if len(ran) < len(reports):
                yield Fault(path, "A cell fails.", "Mend it.", reports[len(ran)])
