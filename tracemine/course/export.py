"""`tm.export`: a trace, a question or a whole sheet, as a file that needs no kernel."""

import os
from pathlib import Path
from typing import Any

import htpy as h

from tracemine.bank import Draw
from tracemine.errors import InputError
from tracemine.player.export import document, export_trace
from tracemine.tracing import Trace

from .hand import HandProblem
from .problem import Problem, number
from .sheet import Sheet


def export(
    trace: Trace[Any] | Draw | Problem | Sheet,
    path: str | os.PathLike[str],
    *,
    detail: str = "fine",
    steps: range | None = None,
    paper: str = "a4",
) -> Path:
    """Write a trace to an .html file that steps offline, or a .pdf with a page for each step.

    `detail` is "fine", "coarse", or "summary" for a worked solution on one page. `steps` keeps to
    a range of coarse steps, as in `trace[i]`. A sheet or a question is written with room for the
    answers, and its "summary" is its key. `paper` is "a4" or "letter", for all but slides.
    """
    path = Path(path)
    if not isinstance(trace, Trace | Draw | Problem | Sheet):
        raise InputError(
            "export takes a trace, a sheet or a sheet's question, as in "
            "export(apriori(db, min_count=2), 'a.html')."
        )
    if path.suffix.lower() not in (".html", ".pdf"):
        raise InputError(f"export writes .html and .pdf files, and {path.name!r} is neither.")
    if detail not in ("fine", "coarse", "summary"):
        raise InputError(f'detail is "fine", "coarse" or "summary", not {detail!r}.')
    if steps is not None and (detail == "summary" or isinstance(trace, Problem | Sheet)):
        raise InputError("steps picks frames of a trace, and a summary or a paper has none.")
    if isinstance(trace, Problem | Sheet):
        _export_questions(trace, path, detail == "summary", paper)
    else:
        export_trace(trace.trace if isinstance(trace, Draw) else trace, path, detail, steps, paper)
    return path


def _export_questions(some: Problem | Sheet, path: Path, key: bool, paper: str) -> None:
    from .exam.printing import STYLE, Booklet  # which a notebook has no other need to load
    from .exam.tasks import Task, earlier

    if key and some.setting.checks == "form":
        raise InputError("This sheet shows no marks, so it gives no key.")
    problems = [some] if isinstance(some, Problem) else list(some.total().problems.values())
    for problem in problems:
        if isinstance(problem, HandProblem) and problem.obstacle:
            raise InputError(problem.obstacle)
    tasks = {
        number(one.name) or "1": Task(number(one.name), one, "", "", earlier(one, problems))
        for one in problems
        if one.kind != "code"
    }
    if not tasks:
        raise InputError("There is no question to print. Code is answered in the notebook.")
    title = "Questions" if len(tasks) == len(problems) else "Questions, other than code"
    booklet = Booklet(title, "", tasks, {})
    if path.suffix.lower() == ".pdf":
        path.write_bytes(booklet.pdf(paper, key))
    else:
        body = h.div(".tm")[booklet.key(None) if key else booklet.paper(None)]
        path.write_text(document(title, body, STYLE), encoding="utf-8")
