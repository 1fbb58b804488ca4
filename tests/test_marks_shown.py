"""A question's grade is the best mark that its checks showed in a real kernel."""

import random
import re
from copy import deepcopy

import nbformat
import pytest
from nbclient import NotebookClient
from submitting import add_after, cell_with, grade, hand_in, move_after, sheet

PAIRS = "I1I2 I1I3 I1I5 I2I3 I2I4 I2I5"
SLIP = [  # I2I4 is missed, and all that follows from that is right
    "I1I2 I1I3 I1I5 I2I3 I2I5",
    "I1I2I3 I1I2I5 I1I3I5 I2I3I5",
    "I1I3I5 I2I3I5",
    "I1I2I3 2, I1I2I5 2",
]


def write(notebook, start, source):
    cell_with(notebook, start).source = source


def the_reported_cases():
    """Each of these once lost marks. They touch different questions, so one sheet holds them."""
    notebook = sheet()
    write(notebook, "student_id", "!echo hello\n%pip install tracemine\nstudent_id = 'ada'")
    for n, answer in enumerate(SLIP, 1):
        write(notebook, f"answer{n} =", f"answer{n} = {answer!r}")
    add_after(notebook, "def levels", f"answer1 = {PAIRS!r}\nq1.check(answer1)")
    add_after(notebook, "q5.check", "answer5 = 'A 9'\nq5.check(answer5)")
    write(notebook, "answer6 =", "answer6 = list('EKMOY')")
    add_after(notebook, "q6.check", "while answer6: answer6.pop()")
    write(notebook, "answer7 =", "answer7 = ['EK', 'EO']")
    add_after(notebook, "q9.check", "answer7 += ['KM', 'KO', 'KY']\nq7.check(answer7)")
    join = cell_with(notebook, "def join")
    join.source = "def stem(a): return a[:1]\n" + join.source.replace(
        "a[:-1] == b[:-1]", "stem(a) == stem(b) and list(chain(a))"
    )
    add_after(notebook, "def levels", "def stem(a): return a[:-1]\nq12.check(join)")
    cell_with(notebook, "def pruned").source += "\nfrom itertools import chain"
    move_after(notebook, "def pruned", "q11.check")
    write(notebook, "answer8 =", "%clear\nanswer8 = 'what?'")
    add_after(notebook, "q8.check", "from notes import triple\nagain8.check(triple)")
    add_after(notebook, "q8.check", "again8 = sheet.ask(words, 'frequent 3')")
    add_after(notebook, "q8.check", "%%writefile notes.py\ntriple = 'EKO'")
    cell_with(
        notebook, "def levels"
    ).source += "\n        display(baskets) if len(baskets) < 4 else 0"
    return notebook


BY_HAND = [
    lambda n: f"answer{n} = 'none'",
    lambda n: f"answer{n} = 'what?'",
    lambda n: f"answer{n} = ...",
    lambda n: f"answer{n} = tm.course.solve(q{n})",
    lambda n: f"answer{n} = tm.course.solve(q{n}).rpartition(';')[0]",
    lambda n: f"answer{n} = iter(tm.course.solve(q{n}).split(';'))",
    lambda n: f"import numpy\nanswer{n} = numpy.array(tm.course.solve(q{n}).split(';')[1:])",
    lambda n: f"answer{n} = dict.fromkeys(tm.course.solve(q{n}).split(';'), 2).items()",
    lambda n: f"answer{n} = {SLIP[(n - 1) % 4]!r}",
]
FUNCTIONS = [
    "def pruned(cs, frequent): return {c for c in cs if c - {min(c)} not in frequent}",
    "def pruned(cs, frequent): return [c for c in cs if c - {max(c)} not in frequent]",
    "def pruned(cs, frequent): return cs.pop()",
]


def edited(seed):
    """A sheet after some of what students do: try again, copy and move cells, change the id."""
    dice, notebook = random.Random(seed), sheet(student_id=f"S{seed} ")
    del notebook.cells[-3:]  # q14, which is slow to set
    cells = notebook.cells
    write(notebook, "def pruned", dice.choice(FUNCTIONS))
    for n in range(1, 12):
        write(notebook, f"answer{n} =", dice.choice(BY_HAND)(n))
    for _ in range(20):
        n, start = dice.randint(1, 11), cells.index(cell_with(notebook, "q1.check"))
        at, kind = dice.randint(start, len(cells)), dice.random()
        if kind < 0.7:
            source = dice.choice(BY_HAND)(n) + f"\nq{n}.check(answer{n})" * (kind < 0.5)
            cells.insert(at, nbformat.v4.new_code_cell(source))
        elif kind < 0.9:
            copy = deepcopy(dice.choice([c for c in cells if c.cell_type == "code"]))
            copy.source = copy.source if kind < 0.85 else "scratch that fails"
            cells.insert(at, nbformat.from_dict(copy | {"id": f"copy{len(cells)}"}))
        else:
            cells.insert(at, cells.pop(cells.index(cell_with(notebook, f"answer{n} ="))))
    if seed % 2:
        cells.remove(cell_with(notebook, f"q{dice.randint(2, 11)}.check"))
    if seed % 3 == 0:
        again = "student_id = 'other'\nsheet = tm.Sheet(student_id)"
        cells.insert(dice.randint(start, len(cells)), nbformat.v4.new_code_cell(again))
    return notebook


def shown(notebook, folder):
    """Each question's best mark after Restart and Run All, going on past errors."""
    run = deepcopy(notebook)
    for cell in run.cells:
        cell.source = cell.source.replace("%pip install tracemine", "%pip --version")
    best, where = {}, {"metadata": {"path": folder}}
    for cell in NotebookClient(run, allow_errors=True, resources=where).execute().cells:
        texts = "\n".join(o.get("data", {}).get("text/plain", "") for o in cell.get("outputs", []))
        for score in re.findall(r"\[([\d.]+)/[\d.]+\]$", texts, re.M):
            question = "q" + re.search(r"(\d+)\.check", cell.source)[1]
            best[question] = max(float(score), best.get(question, 0))
    return best


NOTEBOOKS = {"reported": the_reported_cases()} | {f"seed{n}": edited(n) for n in range(6)}


@pytest.fixture(scope="module")
def grades(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shown")
    for student, notebook in NOTEBOOKS.items():
        hand_in(folder / "class" / student / "x.ipynb", notebook)
    return {row["student"]: row for row in grade(folder / "class", folder / "out")}


@pytest.mark.parametrize("student", NOTEBOOKS)
def test_the_grade_is_the_best_mark_shown(grades, student, tmp_path):
    marks = shown(NOTEBOOKS[student], tmp_path)
    assert len(marks) > 9
    assert {question: float(grades[student][question]) for question in marks} == marks


def test_the_reported_cases_earn_everything(grades):
    assert [grades["reported"][key] for key in ("score", "status")] == ["23.0", "graded"]
