"""Print all that the lessons and sheets show, and every key, to compare between two machines.

Each statement runs alone, so one that needs an absent library holds up only what depends on it.
"""

import ast
import json
import os
import sys
import warnings
from pathlib import Path

import absent

import tracemine as tm
from tracemine.asking import Question

STUDENTS = ["ada", "grace", "0042"]


def statements(path):
    for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            yield from ast.parse("".join(cell["source"])).body


def replay(path, student=None):
    """Run a notebook, and return how many of its statements failed."""
    scope, skipped, failed = {"__name__": "__main__", "display": print}, False, 0
    for statement in statements(path):
        print(path.stem, student or "", ">>>", ast.unparse(statement).splitlines()[0])
        try:
            exec(compile(ast.Interactive([statement]), path.name, "single"), scope)
        except Exception as error:
            if absent.lack(error) or (skipped and isinstance(error, NameError)):
                print(skipped := "SKIPPED")
            else:
                print(f"{path}: {error!r}", file=sys.stderr)
                failed += 1
        scope["student_id"] = student
    for name, problem in scope.items():
        if isinstance(getattr(problem, "question", None), Question):
            print(path.stem, student, name, "has the key", tm.course.solve(problem))
    return failed


os.environ["TQDM_DISABLE"] = "1"
warnings.simplefilter("ignore")
absent.forbid()
lessons, sheets = (sorted(Path(folder).glob("*.ipynb")) for folder in ("lessons", "solutions"))
failures = sum(map(replay, lessons)) + sum(replay(path, s) for path in sheets for s in STUDENTS)
sys.exit(failures > 0)
