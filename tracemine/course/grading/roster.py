"""Whose work a submission is, among the people in a gradebook. Every clue must agree."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from tracemine.course.sheet import normal_id

from .results import Result
from .submissions import Submission


class Person(NamedTuple):
    """A row of a gradebook."""

    number: str  # Canvas's user id, or Moodle's participant number
    name: str  # empty under blind marking
    logins: tuple[str, ...]  # the institution's ids and addresses for them
    group: str  # Moodle has it for a group assignment


class Match(NamedTuple):
    people: Sequence[Person] = ()
    note: str = ""
    others_unknown: bool = False  # it may also be the work of people whom nothing names


def match(result: Result, lms: str, roster: Sequence[Person]) -> Match:
    """The people whose rows take a result's score."""
    submission = result.submission
    if submission.lms not in ("", lms):
        return Match(
            note=f"not matched: its name is {submission.lms}'s, but the gradebook is {lms}'s"
        )
    rule = {"": _by_name, "Canvas": _in_canvas, "Moodle": _in_moodle}[submission.lms]
    found = rule(submission, roster)
    typed = {
        person for person in roster if set(result.grade.ids) & set(map(normal_id, person.logins))
    }
    if found.people and typed and not typed & set(found.people):
        note = f"not matched: the id in the sheet is that of {label(min(typed))}"
        return found._replace(people=(), note=note)
    return found


def label(person: Person) -> str:
    return f"{person.name or 'Participant'} ({person.number})"


def _by_name(submission: Submission, roster: Sequence[Person]) -> Match:
    """A plain folder is named by a number, a login or a full name."""

    def names(person: Person) -> set[str]:
        last, _, first = person.name.partition(", ")
        return set(map(normal_id, [person.number, person.name, f"{first} {last}", *person.logins]))

    people = [person for person in roster if normal_id(submission.name) in names(person)]
    return Match(people) if len(people) == 1 else Match(note="not matched to one row")


def _in_canvas(submission: Submission, roster: Sequence[Person]) -> Match:
    """A group's file has the group's name and one member's number; the export lists no groups."""

    def named(person: Person) -> bool:
        return _alike(submission.name, person.name) or submission.name in _words(person.name)

    people = [person for person in roster if person.number == submission.lms_id]
    if len(people) == 1 and named(people[0]):
        return Match(people)
    if submission.name == "anon":
        note = "not matched: grading is anonymous, so enter its score in SpeedGrader"
        return Match(note=note, others_unknown=True)
    if len(people) != 1:
        return Match(note="not matched to one row")
    if any(map(named, roster)):
        return _clash(people[0])
    note = f"taken for a group's work, and entered for {label(people[0])}, who stands for it"
    return Match(people, note, others_unknown=True)


def _in_moodle(submission: Submission, roster: Sequence[Person]) -> Match:
    """Moodle 4 names a group's folder by the group's name and the group's number."""
    name = _as_folder(submission.name)
    if members := [person for person in roster if _as_folder(person.group) == name]:
        one = len({person.group for person in members}) == 1
        return Match(members) if one else Match(note="not matched to one group")
    people = [person for person in roster if person.number == submission.lms_id]
    if len(people) != 1:
        return Match(note="not matched to one row")
    # Before Moodle 4, each member had a folder: GROUP-NAME, and their own number.
    name = name.removeprefix(f"{_as_folder(people[0].group)}-")
    named = name == "participant" or _alike(name, people[0].name)
    return Match(people) if named else _clash(people[0])


def _clash(person: Person) -> Match:
    return Match(note=f"not matched: its number is that of {label(person)}, but not its name")


def _as_folder(name: str) -> str:
    """A name less the characters that Moodle keeps out of a file's."""
    kept = re.sub(r"""&?amp;|[&<>"`|':\\/]""", "", name).replace("_", " ")
    return " ".join(normal_id(kept).split())


def _words(name: str) -> list[str]:
    """A name's parts, less what a download may do to them: case, accents and punctuation."""
    parts = re.split(r"[\s,_]+", unicodedata.normalize("NFKD", name).casefold())
    return [word for part in parts if (word := "".join(filter(str.isalnum, part)))]


def _alike(in_file: str, in_row: str) -> bool:
    """Whether two names have the same parts, in any order, or run together as Canvas has them."""
    a, b = _words(in_file), _words(in_row)
    return bool(a) and (sorted(a) == sorted(b) or "".join(a) == "".join(b))
