"""`tracemine grade`, from start to finish."""

import os
import shutil
import sys
from argparse import Namespace
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from tqdm import tqdm

from tracemine.course.master import Master, read_masters
from tracemine.errors import InputError
from tracemine.words import listing, plural

from . import confinement
from .batch import grade_all
from .grade import Grade
from .gradebook import Gradebook
from .ledger import Ledger
from .prose import with_prose
from .report import write_pages
from .results import INTERRUPTED, settle
from .roster import Roster
from .sandbox import Sandbox
from .submissions import Submission, find_submissions
from .written import MarkSheet


def grade(options: Namespace) -> None:
    """Everything is checked before any student code runs, so that a mistake costs no time."""
    out, sandbox = options.out, _sandbox(options)
    _check_folders(options)
    masters = {master.name: master for master in read_masters(options.solutions)}
    found = find_submissions(options.submissions, list(masters.values()), out)
    submissions, exercises = _chosen(found, masters, options)
    gradebook = options.gradebook and Gradebook(options.gradebook, exercises, options.column)
    total = sum(masters[name].points for name in exercises)  # a broken master fails here
    class_list = Roster(options.roster) if options.roster else gradebook
    ledger = Ledger(out)
    MarkSheet(out, ledger.results)
    print(sandbox.describe(), flush=True)

    results = settle(
        _grades(submissions, masters, sandbox, options).items(), masters, ledger.results
    )
    for result in results if class_list else ():
        result.flags.extend(class_list.id_flags(result))
    written = MarkSheet(out, ledger.results)  # again, as marking may have gone on meanwhile
    ledger.revise(written.applied)
    results = written.applied(list(map(ledger.adjusted, results)))
    interrupted = any(result.grade.fault == INTERRUPTED.fault for result in results)
    notes = ledger.enter(results, masters) + written.save(ledger.results)
    notes += _set_aside(out / "gradebook.csv")
    if gradebook and not interrupted:
        blank = {r.key for r in results if r.grade.blank and not r.grade.fault}
        kept = [result for result in ledger.results if result.key in blank]  # perhaps earlier work
        counted = [result for result in results if result.key not in blank] + kept
        notes += gradebook.fill(counted, total, out / "gradebook.csv")
    write_pages(ledger.results, sandbox.describe(), notes, out)

    faults = [f"{r.submission.student}: {r.grade.status}" for r in results if r.grade.fault]
    share = f"{len(results) - len(faults)} of {plural(len(results), 'sheet')}"
    flagged = sum(bool(result.flags) for result in results)
    print(f"Graded {share}{f'; {flagged} flagged' * bool(flagged)}. See {out / 'report.html'}.")
    for line in notes if interrupted else faults + notes:
        print(" ", "".join(c if c.isprintable() else "?" for c in line))  # no terminal escapes
    if interrupted:
        sys.exit(f"tracemine: {INTERRUPTED.fault}. Run the same command again to go on.")
    shutil.rmtree(out / ".finished")


def _sandbox(options: Namespace) -> Sandbox:
    if not options.unconfined and (obstacle := confinement.obstacle()):
        raise InputError(
            f"Nothing was run. Submissions are programs, and {obstacle}. Grade on a recent Linux, "
            "or add --unconfined to let them run with access to your files and the network."
        )
    private = options.solutions, options.submissions, options.out, options.gradebook, options.roster
    paths = tuple(str(path.resolve()) for path in private if path)
    return Sandbox(options.timeout, options.memory, not options.unconfined, paths)


def _check_folders(options: Namespace) -> None:
    source, out = options.submissions.resolve(), options.out.resolve()
    if source == out or source.is_relative_to(out / "feedback"):
        raise InputError("Choose an --out folder apart from the submissions.")
    if options.gradebook and options.gradebook.resolve() == out / "gradebook.csv":
        raise InputError("That gradebook would be overwritten by its copy. Choose another --out.")


def _grades(
    submissions: Sequence[Submission],
    masters: Mapping[str, Master],
    sandbox: Sandbox,
    options: Namespace,
) -> dict[Submission, Grade]:
    grades = dict.fromkeys(submissions, INTERRUPTED)
    jobs = options.jobs or os.cpu_count() or 1
    stream = grade_all(submissions, masters, sandbox, options.out / ".finished", jobs)
    with suppress(KeyboardInterrupt), closing(stream):
        for submission, outcome in tqdm(
            stream, total=len(submissions), unit=" sheets", disable=None
        ):
            grades[submission] = outcome
    return {
        one: grade if grade.fault else with_prose(grade, one, masters[one.exercise], options.out)
        for one, grade in grades.items()
    }


def _set_aside(gradebook: Path) -> list[str]:
    """Move an earlier run's gradebook, so that it is neither lost nor uploaded by mistake."""
    if not gradebook.exists():
        return []
    places = (gradebook.parent / "earlier" / f"gradebook-{n}.csv" for n in count(1))
    place = next(place for place in places if not place.exists())
    place.parent.mkdir(exist_ok=True)
    gradebook.rename(place)
    return [f"The gradebook of the run before is now earlier/{place.name}"]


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
    only = wanted[0] if len(wanted) == 1 else ""  # then a file that is no sheet stands in for it
    return [replace(s, exercise=s.exercise or only) for s in kept + wrong], wanted
