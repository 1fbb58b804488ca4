"""Grading one submission: its cells run in a sandbox, while an examiner marks their checks."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from time import monotonic

from tracemine.course.master import Master
from tracemine.words import listing

from .examiner import Examiner
from .grade import Grade
from .runner import Runner, Stopped, running
from .sandbox import Sandbox
from .script import Action, edition_of, reads_a_key, script
from .submissions import Submission


def grade_one(submission: Submission, master: Master, sandbox: Sandbox, scratch: Path) -> Grade:
    """Run the cells. One that brings the process down is left out, and we start again."""
    edition = edition_of(submission, master)
    examiner, actions = Examiner(master, edition), script(master, submission.cells, edition)
    errors: dict[Action, str] = {}
    fatal: set[Action] = set()
    deadline = monotonic() + sandbox.total_seconds
    finished = False
    while not finished:
        with running(sandbox, scratch, master.data, examiner.listen) as runner:
            runner.greet(list(master.anonymous))
            for action in _in_turn(actions, master, examiner):
                if monotonic() > deadline:
                    raise TimeoutError(f"it ran for more than {sandbox.total_seconds} s")
                examiner.ran.append(action.source)
                try:
                    _run(runner, action, action in fatal, errors)
                except Stopped as cause:
                    if not examiner.restart():
                        errors[action] = str(cause)
                        fatal.add(action)
                    break
            else:
                finished = True
    notes = [f"{action.title}: {error}" for action, error in errors.items() if action in actions]
    marks = list(examiner.marks({action.question: errors[action] for action in reversed(errors)}))
    flags = list(_flags(submission, master, examiner, actions))
    if failed := [mark.question for mark in marks if mark.status == "error"]:
        flags.insert(0, f"an error left no answer to {listing(failed)}")
    return Grade(examiner.ids, marks, notes, flags, last_counts=examiner.last_counts)


def _in_turn(actions: Sequence[Action], master: Master, examiner: Examiner) -> Iterator[Action]:
    """The cells, and then a check of each question that they did not get to check.

    Where checks show no marks, a blank one does not count, and we look for answers changed since.
    """
    yield from actions
    for check in master.checks.values():
        name, arguments = check.question, f"{check.question!r}, {check.answer}"
        if not (examiner.answered(name) if examiner.last_counts else name in examiner.checked):
            yield Action(f"_hand_in({arguments})", name)
        elif examiner.last_counts and master.anonymous[name].kind != "code":
            yield Action(f"_show_final({arguments})", name)


def _run(runner: Runner, action: Action, fatal: bool, errors: dict[Action, str]) -> None:
    if not fatal and (error := runner.run(action.source)):
        errors.setdefault(action, error)
    if action.repair and action in errors:
        runner.run(action.repair)


def _flags(
    submission: Submission, master: Master, examiner: Examiner, actions: Sequence[Action]
) -> Iterator[str]:
    """What an instructor should look at in this notebook."""
    if (term := examiner.edition.term) != master.latest.term:
        yield f"marked under an earlier term: {term or 'none'}"
    if examiner.other_edition:
        theirs, ours = (str(x)[1:-1][:100] for x in (examiner.other_edition, [*examiner.edition]))
        yield f"not as released: its term and checks are {theirs} and were marked as {ours}"
    stamped = (cell.grade_id for cell in submission.cells if ".check(" in cell.source)
    dropped = [q for q in stamped if q.isidentifier() and q not in master.anonymous]
    if changed := [q for q in master.anonymous if q in examiner.changed] + dropped:
        yield f"not as in the master: {listing(changed, most=20)}"
    if restored := [action.title for action in actions if action.restored]:
        yield f"put back from the master: {listing(restored, most=2)}"
    if examiner.unchecked:
        yield f"changed after its last check: {listing(sorted(examiner.unchecked), most=20)}"
    if examiner.untried:
        yield f"did not finish on unseen inputs: {listing(sorted(examiner.untried))}"
    if len(examiner.ids) > 1:
        yield f"several ids in one sheet: {listing(examiner.ids)}"
    if reads_a_key(master, submission.cells, examiner.last_counts):
        yield "its code asks tracemine for a key"
