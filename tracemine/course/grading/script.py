"""What to run for a submission: its own cells in its own order, and any given cell that it lost."""

import ast
import warnings
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

from tracemine.course.master import Master
from tracemine.course.release import blanked

from .submissions import Cell


class Action(NamedTuple):
    source: str
    question: str = ""  # the one that this cell leads up to in the master
    repair: str = ""  # the master's version of an edited given cell, to run if this one fails
    restored: bool = False  # the submission had lost it

    @property
    def title(self) -> str:
        first, _, _ = self.source.strip().partition("\n")
        return f"the cell that starts `{first[:50]}`"


def script(master: Master, cells: Sequence[Cell]) -> list[Action]:
    """The student's cells. A lost given cell goes back after the cell that it used to follow."""
    originals = [cell for cell in master.cells if cell.cell_type == "code"]
    origins = list(_origins(originals, cells))
    given = {cell.id: cell.source for cell in master.given}
    defined = _bound([node for cell in cells for node in _statements(cell.source)])
    intact = {cell.source for cell in cells}
    leads_to = dict(_next_questions(master))

    lost: dict[str | None, list[Action]] = {}
    before = None
    for original in originals:
        before = original.id if original.id in origins else before
        if original.id in given and not _bound(_statements(original.source)) <= defined:
            action = Action(original.source, leads_to[original.id], restored=True)
            lost.setdefault(before, []).append(action)

    actions, question = lost.pop(None, []), ""
    for cell, origin in zip(cells, origins, strict=True):
        question = leads_to[origin] if origin else question
        repair = given.get(origin or "", "")
        actions.append(Action(cell.source, question, "" if repair in intact else repair))
        actions += lost.pop(origin, [])
    return [action for action in actions if action.source.strip()]


def _next_questions(master: Master) -> Iterator[tuple[str, str]]:
    """Each cell's id, with the question of the first check from there on."""
    question = ""
    for cell in reversed(master.cells):
        question = master.checks[cell.id].question if cell.id in master.checks else question
        yield cell.id, question


def _origins(originals: Sequence[Any], cells: Sequence[Cell]) -> Iterator[str | None]:
    """The master's cell that each one is or is a copy of, by its id, nbgrader's id or its text."""
    by_id = {cell.id: cell.id for cell in originals}
    by_grade_id = {c.metadata.get("nbgrader", {}).get("grade_id"): c.id for c in originals}
    by_text = {blanked(cell.source).strip(): cell.id for cell in originals}
    for cell in cells:
        yield (
            by_id.get(cell.id) or by_grade_id.get(cell.grade_id) or by_text.get(cell.source.strip())
        )


def reads_a_key(master: Master, cells: Sequence[Cell]) -> bool:
    """Whether any code asks for a key, other than code that sets a question, in any edition."""
    given = [node for cell in master.given for node in _statements(cell.source)]
    texts, names = set(map(ast.dump, given)), _bound(given)

    def sets_a_question(node: ast.stmt) -> bool:
        return ast.dump(node) in texts or set() < _bound([node]) <= names

    statements = (node for cell in cells for node in _statements(cell.source))
    asking = (node for node in statements if any(map(_asks_for_key, ast.walk(node))))
    return not all(map(sets_a_question, asking))


def _asks_for_key(node: ast.AST) -> bool:
    match node:
        case ast.Attribute(owner, "solve"):
            return "course" in ast.unparse(owner)
        case ast.ImportFrom(str(module), names):
            return "course" in module and any(name.name == "solve" for name in names)
    return isinstance(node, ast.Attribute) and node.attr in ("question", "questions")


def _statements(source: str) -> list[ast.stmt]:
    """A cell's statements, or none if it is not Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(TransformerManager().transform_cell(source)).body
    except (SyntaxError, ValueError, RuntimeError, MemoryError):
        return []


def _bound(nodes: Sequence[ast.AST]) -> set[str]:
    """The names that statements define in the notebook."""
    names = set()
    for node in nodes:
        match node:
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Name(name, ast.Store()):
                names.add(name)
            case ast.alias(name, other):
                names.add(other or name)
            case ast.comprehension() | ast.Lambda():
                pass
            case _:
                names |= _bound(list(ast.iter_child_nodes(node)))
    return names
