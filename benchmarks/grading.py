"""`tracemine grade` against nbgrader's autograde and feedback, on the same submissions.

python benchmarks/grading.py 30
python benchmarks/grading.py 200 --alone
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import nbformat
from harness import race, report

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from submitting import RELEASED, command, hand_in, rows, sheet

FILE = "03-apriori.ipynb"


def main(students: int, alone: bool, course: Path) -> None:
    def run(*words: str) -> None:
        subprocess.run(words, cwd=course, check=True, capture_output=True)

    def nbgrader(*steps: str) -> None:
        for step in steps:
            run(sys.executable, "-m", "nbgrader", step, "week")

    (course / "source/week").mkdir(parents=True)
    shutil.copy(RELEASED / FILE, course / "source/week")
    nbgrader("generate_assignment")
    for n in range(students):
        notebook = nbformat.read(course / "release/week" / FILE, 4)
        for cell, solved in zip(notebook.cells, sheet(student_id=f"s{n}").cells, strict=True):
            if cell.metadata.nbgrader.solution:
                cell.source = solved.source
        hand_in(course / f"submitted/s{n}/week" / FILE, notebook)

    contenders = {"tracemine": lambda: run(*command(course / "submitted", course / "out"))}
    if not alone:
        contenders["nbgrader"] = lambda: nbgrader("autograde", "generate_feedback")
    report([(f"{students} submissions", race(contenders, rounds=1))], ["tracemine"])
    assert [row["score"] for row in rows(course / "out/grades.csv")] == ["23.0"] * students


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("students", type=int)
    parser.add_argument("--alone", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        main(options.students, options.alone, Path(folder))
