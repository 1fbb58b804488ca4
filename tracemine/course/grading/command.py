"""`tracemine grade`, from start to finish."""

import os
import shutil
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace

from tqdm import tqdm

from ...errors import InputError
from ...readers.spreadsheet import write_csv
from ...words import listing, plural
from ..master import Master, read_masters
from .batch import grade_all
from .gradebook import Gradebook
from .marking import Grade
from .report import write_pages
from .results import grade_rows, settle
from .sandbox import Sandbox
from .submissions import Submission, find_submissions

INTERRUPTED = Grade(fault="grading was interrupted; run the same command again to go on")


def grade(options: Namespace) -> None:
    out, source = options.out, options.submissions
    if (
        source.resolve().is_relative_to(out.resolve() / "feedback")
        or source.resolve() == out.resolve()
    ):
        raise InputError("Choose an --out folder apart from the submissions.")
    masters = {master.name: master for master in read_masters(options.solutions)}
    submissions, exercises = _chosen(
        find_submissions(source, list(masters.values()), out), masters, options
    )
    gradebook = options.gradebook and Gradebook(options.gradebook, exercises, options.column)
    if gradebook and options.gradebook.resolve() == (out / "gradebook.csv").resolve():
        raise InputError("That gradebook would be overwritten by its copy. Choose another --out.")
    total = sum(masters[name].points for name in exercises)  # a broken master fails here, early
    private = (options.solutions, source, out, options.gradebook or out)
    sandbox = Sandbox(
        options.timeout,
        options.memory,
        not options.unconfined,
        tuple(str(p.resolve()) for p in private),
    )
    print(sandbox.describe(), flush=True)

    grades = dict.fromkeys(submissions, INTERRUPTED)
    stream = grade_all(
        submissions, masters, sandbox, out / ".finished", options.jobs or os.cpu_count() or 1
    )
    try:
        with closing(stream):
            for submission, outcome in tqdm(stream, total=len(submissions), unit=" sheets"):
                grades[submission] = outcome
    except KeyboardInterrupt:
        pass

    results = settle(grades.items(), masters)
    write_csv(out / "grades.csv", grade_rows(results))
    notes = gradebook.fill(results, total, out / "gradebook.csv") if gradebook else []
    write_pages(results, sandbox.describe(), notes, out)
    faults = [f"{r.submission.student}: {r.grade.status}" for r in results if r.grade.fault]
    share = f"{len(results) - len(faults)} of {plural(len(results), 'sheet')}"
    print(f"Graded {share}. See {out / 'report.html'}.")
    if INTERRUPTED in grades.values():
        sys.exit(f"tracemine: {INTERRUPTED.fault}.")
    for line in [*faults, *notes]:
        print(" ", "".join(c if c.isprintable() else "?" for c in line))  # no terminal escapes
    shutil.rmtree(out / ".finished")


def _chosen(
    submissions: list[Submission], masters: dict[str, Master], options: Namespace
) -> tuple[list[Submission], Sequence[str]]:
    """The submissions of the exercises that were asked for, and those exercises."""
    found = sorted({submission.exercise for submission in submissions} - {""})
    if unknown := sorted(set(options.exercise) - masters.keys()):
        raise InputError(f"There is no master for {listing(unknown)} in {options.solutions}.")
    if options.gradebook and not options.exercise and len(found) > 1:
        raise InputError(
            f"The submissions hold {listing(found)}. Say which count, with --exercise."
        )
    wanted = sorted(set(options.exercise)) or found
    kept = [s for s in submissions if s.exercise in (*wanted, "")]
    present = {s.student for s in kept}
    absent = {s.student: s for s in submissions if s.student not in present}
    wrong = [
        replace(s, exercise="", fault=f"handed in {s.exercise} instead") for s in absent.values()
    ]
    return kept + wrong, wanted
