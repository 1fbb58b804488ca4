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

SEND = """
import IPython
shell = IPython.get_ipython()
try:
    answer = eval(expression, shell.user_ns)
except NameError:
    answer = None
packed = attempt(answer, **request) if request else pack(answer)
type(shell.display_pub).publish(shell.display_pub, {mime: [packed]})
"""


class Action(NamedTuple):
    source: str
    question: str = ""  # set if this sends back a question's answer
    own: bool = False  # the student wrote it


def script(master: Master, problems: Mapping[str, Problem], cells: Sequence[Cell]) -> list[Action]:
    """The actions in order. Whatever is still unanswered is asked for once more at the end."""
    work, added = _sort(master, cells)
    actions, due = [Action(PRELUDE), *added[""]], [_probe(STUDENT_ID, STUDENT_ID, None)]
    checked = False
    for cell in (cell for cell in master.cells if cell.cell_type == "code"):
        if check := master.checks.get(cell.id):
            due.append(_probe(check.question, check.answer, problems[check.question]))
        else:
            if checked:  # the next question starts here, so the last one's answer is final
                actions, due = actions + due, []
            if not master.is_answer(cell):
                actions.append(Action(cell.source))
            elif cell.id in work:
                actions.append(Action(work[cell.id], own=True))
        checked = bool(check)
        actions += added[cell.id]
    return [*actions, *due, *(action for action in actions if action.question)]


def _sort(master: Master, cells: Sequence[Cell]) -> tuple[dict[str, str], dict[str, list[Action]]]:
    """The student's version of each answer cell, and the cells they added after each cell."""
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
    """The master's cell that each one is, by cell id or else by nbgrader's; a copy is none."""
    by_grade_id = {c.metadata.get("nbgrader", {}).get("grade_id"): i for i, c in originals.items()}
    present, seen = {cell.id for cell in cells}, set()
    for cell in cells:
        original = cell.id if cell.id in originals else by_grade_id.get(cell.grade_id)
        is_copy = original in seen or (original != cell.id and original in present)
        yield None if is_copy else original
        seen.add(None if is_copy else original)


def _probe(question: str, expression: str, problem: Problem | None) -> Action:
    request = problem.request if isinstance(problem, CodeProblem) else None
    scope = {"expression": expression, "request": request, "mime": MIME}
    source = inspect.getsource(probe) + SEND
    return Action(f"__import__('builtins').exec({source!r}, {scope!r})", question)
