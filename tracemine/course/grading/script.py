"""What to run for a submission: the master's cells in order, with the student's work in them."""

import inspect
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from .. import probe
from ..code import CodeProblem
from ..master import Master
from ..problem import Problem
from ..release import blanked
from .submissions import Cell

STUDENT_ID = "student_id"
MIME = "application/vnd.tracemine.answer+json"

# Nobody is watching, so output is dropped where it starts, and a flood of it harms nothing.
PRELUDE = """
def _quiet(shell=get_ipython()):
    import os, sys
    sys.stdout = sys.stderr = open(os.devnull, "w")
    shell.ast_node_interactivity = "none"
    shell.display_pub.publish = shell.ask_exit = lambda *args, **kwargs: None
_quiet()
student_id = ""
"""

# An answer is what its variable holds, or what the student last passed to `check` in a cell of
# their own. Each is sent once, and the best counts, as it did for them in the notebook.
SEND = """
import IPython
shell = IPython.get_ipython()
sent = vars(shell).setdefault("_sent", {}).setdefault(question, [None, ...])
for source in expression, question + ".checked":
    try:
        answer = eval(source, shell.user_ns)
    except (NameError, AttributeError):
        continue
    if not any(answer is earlier for earlier in sent):
        sent.append(answer)
        packed = attempt(answer, **request) if request else pack(answer)
        type(shell.display_pub).publish(shell.display_pub, {mime: [packed]})
"""
# For a student who typed their id straight into `tm.Sheet(...)`.
KEEP_ID = "student_id = student_id or getattr(globals().get('sheet'), 'student_id', '')"


class Action(NamedTuple):
    source: str
    question: str = ""  # set if this sends back a question's answer
    own: bool = False  # the student wrote it


def script(master: Master, cells: Sequence[Cell]) -> list[Action]:
    """The actions in order. Answers are asked for after their question, and again at the end."""
    work, added = _sort(master, cells)
    actions, due = [Action(PRELUDE), *added[""]], [_probe(STUDENT_ID, STUDENT_ID, None)]
    probes, checked = [*due], False
    for cell in (cell for cell in master.cells if cell.cell_type == "code"):
        check = master.checks.get(cell.id)
        if checked and not check:  # the next question starts here
            actions, due = actions + due, []
        if cell.id in work:  # even a cell that was not theirs to edit may hold some of their work
            actions.append(Action(work[cell.id], own=True))
        if check:
            probes.append(_probe(check.question, check.answer, master.anonymous[check.question]))
            due.append(probes[-1])
        elif not master.is_answer(cell):
            actions += [Action(KEEP_ID)] * (STUDENT_ID in cell.source) + [Action(cell.source)]
        checked = bool(check)
        actions += added[cell.id]
    return actions + probes


def _sort(master: Master, cells: Sequence[Cell]) -> tuple[dict[str, str], dict[str, list[Action]]]:
    """The student's version of each cell they changed, and the cells they added after each cell."""
    originals = {cell.id: cell for cell in master.cells if cell.cell_type == "code"}
    untouched = {blanked(cell.source).strip() for cell in originals.values()}
    work: dict[str, str] = {}
    added: dict[str, list[Action]] = defaultdict(list)
    latest = ""
    for cell, original in zip(cells, _origins(originals, cells), strict=True):
        latest = original or latest
        if cell.source.strip() in untouched or not cell.source.strip():
            continue
        if original:
            work[original] = cell.source
        else:
            added[latest].append(Action(cell.source, own=True))
    return work, added


def _origins(originals: Mapping[str, Any], cells: Sequence[Cell]) -> Iterator[str | None]:
    """The master's cell that each one is, by its id, nbgrader's or its text; a copy is none."""
    by_text = {blanked(cell.source).strip(): i for i, cell in originals.items()}
    by_grade_id = {c.metadata.get("nbgrader", {}).get("grade_id"): i for i, c in originals.items()}
    present, seen = {cell.id for cell in cells}, set()
    for cell in cells:
        original = cell.id if cell.id in originals else by_grade_id.get(cell.grade_id)
        original = original or by_text.get(cell.source.strip())
        is_copy = original in seen or (original != cell.id and original in present)
        yield None if is_copy else original
        seen.add(None if is_copy else original)


def _probe(question: str, expression: str, problem: Problem | None) -> Action:
    request = problem.request if isinstance(problem, CodeProblem) else None
    scope = {"question": question, "expression": expression, "request": request, "mime": MIME}
    source = inspect.getsource(probe) + SEND
    return Action(f"__import__('builtins').exec({source!r}, {scope!r})", question)
