"""Filling in a copy of the CSV that Canvas or Moodle exported."""

import codecs
import csv
import io
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from tracemine.errors import InputError
from tracemine.words import listing

from .grade import CHANGED
from .results import Result
from .roster import NOT_THEIRS, Person, foreign_ids, label, match, owners

ASSIGNMENT = re.compile(r"(.+) \((\d+)\)")  # a Canvas column
NUMBER = re.compile(r"\d+([.,]\d+)?")
NAMES = ["Full name", "Student", "LastName", "FirstName"]
LOGINS = ["SIS User ID", "SIS Login ID", "Integration ID", "Email address", "ID number", "Username"]
HEADERS = [{"student", "id"}, {"lastname", "firstname", "id"}, {"identifier", "grade"}]
UNTOUCHED = {"EX": "excused", "N/A": "N/A in Canvas (not assigned, or anonymous)"}
REPEATED = "not as in the master", "not as released", "marked under", NOT_THEIRS, CHANGED  # flags
Row = list[str]


class Gradebook:
    """Read and checked before any grading starts, so that a wrong file costs no time."""

    def __init__(self, path: Path, exercises: Sequence[str], column: str | None) -> None:
        self.path, self.exercises, content = path, exercises, path.read_bytes()
        self.encoding = "utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8"
        # Bytes that are not UTF-8 go back out as they came in.
        text = content.decode(self.encoding, errors="surrogateescape")
        self.newline = "\r\n" if "\r\n" in text else "\n"
        self.delimiter, self.rows, self.header = self._parse(text)
        self.titles = [self._cell(self.header, at) for at in range(len(self.header))]
        cells = (cell for row in self.rows for cell in row)
        self.decimal_comma = any(re.fullmatch(r"\d+,\d\d?", cell.strip()) for cell in cells)
        self.moodle = self._at("Identifier") is not None
        self.lms = "Moodle" if self.moodle else "Canvas"
        self.key = self._at("Identifier" if self.moodle else "ID")
        self.column = self._at("Grade") if self.moodle else self._assignment(column)
        if self.moodle and self._at("Scale") is not None:
            raise InputError(
                f"{path} is for an assignment graded on a scale, where Moodle ignores numbers. "
                "Set its grade type to Point and export it again, or leave out --gradebook."
            )

    def _parse(self, text: str) -> tuple[str, list[Row], Row]:
        for delimiter in ",;\t":
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
            for row in rows[:5]:
                names = {cell.strip().lower() for cell in row}
                if any(header <= names for header in HEADERS):
                    return delimiter, rows, row
        raise InputError(
            f"{self.path} is neither Canvas's gradebook export (with the columns Student and ID) "
            "nor Moodle's grading worksheet (with Identifier and Grade), as CSV in UTF-8."
        )

    def _at(self, name: str) -> int | None:
        return next((i for i, x in enumerate(self.titles) if x.lower() == name.lower()), None)

    def _cell(self, row: Row, at: int | None) -> str:
        return " ".join(row[at].split()) if at is not None and at < len(row) else ""

    def _assignment(self, wanted: str | None) -> int:
        """The Canvas column that was asked for, or named like the sheet, or alone and empty."""
        columns = {i: m for i, x in enumerate(self.titles) if (m := ASSIGNMENT.fullmatch(x))}
        names = [wanted] if wanted else self.exercises
        fitting = [
            i
            for i, m in columns.items()
            if {n.lower() for n in names} & {x.lower() for x in (m[0], *m.groups())}
        ]
        ungraded = [
            i
            for i in columns
            if {self._cell(row, i) for row in self._students()} <= {"", *UNTOUCHED}
        ]
        if len(chosen := fitting or (ungraded if not wanted and len(columns) == 1 else [])) != 1:
            titles = listing([repr(match[0]) for match in columns.values()], most=30)
            raise InputError(f"Name the assignment with --column. Those in {self.path}: {titles}.")
        return chosen[0]

    def _students(self) -> list[Row]:
        below = self.rows[self.rows.index(self.header) + 1 :]
        return [row for row in below if self._cell(row, self.key)]

    def _under(self, row: Row, title: str) -> str:
        return self._cell(row, self._at(title))

    def _name(self, row: Row) -> str:
        return ", ".join(filter(None, (self._under(row, title) for title in NAMES)))

    def _person(self, row: Row) -> Person:
        return Person(
            number=self._cell(row, self.key).split()[-1],  # Moodle writes "Participant 7"
            name=self._name(row),
            logins=tuple(self._under(row, title) for title in LOGINS),
            group=self._under(row, "Group") if self.moodle else "",
        )

    def _out_of(self, row: Row) -> str:
        if self.moodle:
            return self._under(row, "Maximum Grade")
        possible = (r for r in self.rows if self._name(r).lower() == "points possible")
        return self._cell(next(possible, []), self.column)

    def _maximum(self, row: Row) -> float:
        """The assignment's own maximum, or 0 if it has none."""
        return _number(out_of) if NUMBER.fullmatch(out_of := self._out_of(row)) else 0

    @cached_property
    def people(self) -> list[Person]:
        return list(map(self._person, self._students()))

    def id_flags(self, result: Result) -> list[str]:
        """A flag if the id in a sheet is none of those that the export has for its student."""
        people = owners(result.submission, self.lms, self.people).people
        logins = [login for person in people for login in person.logins if login]
        numbers = [person.number for person in people]
        own = [*logins, *numbers, *(login.partition("@")[0] for login in logins)]
        return foreign_ids(result, own) if logins else []

    def fill(self, results: Sequence[Result], total: float, out: Path) -> list[str]:
        """Write the copy, with scores out of `total` scaled to its own; list what needs a look."""
        rows, roster = self._students(), self.people
        scale = (
            "scaled to its maximum"
            if any(map(self._maximum, rows))
            else f"unscaled, out of {total:g}"
        )
        notes = [f"{out.name}: the scores are in {self._cell(self.header, self.column)!r}, {scale}"]
        work, absent = defaultdict(list), "no submission"
        for result in results:
            found = match(result, self.lms, roster)
            notes += [f"{result.submission.student}: {found.note}"] * bool(found.note)
            if found.others_unknown:
                absent = "no file under this name; it may be a group's or an anonymous one"
            for person in found.people:
                work[person].append(result)
        for row, person in zip(rows, roster, strict=True):
            own = work[person]
            note = self._obstacle(row, own) or (self._fill_row(row, own, total) if own else absent)
            notes += [f"{label(person)}: {note}"] * bool(note)
        with out.open("w", encoding=self.encoding, errors="surrogateescape", newline="") as file:
            csv.writer(file, delimiter=self.delimiter, lineterminator=self.newline).writerows(
                self.rows
            )
        return [note.encode(errors="replace").decode() for note in dict.fromkeys(notes)]

    def _obstacle(self, row: Row, results: Sequence[Result]) -> str:
        """Why a row must be left as it is, if it must."""
        if reason := UNTOUCHED.get(self._cell(row, self.column).upper()):
            return f"{reason}, so left as it is"
        if self._under(row, "Grade can be changed").lower() == "no":
            return "locked in Moodle, so left as it is"
        graded = [r.submission.exercise for r in results if r.grade.score is not None]
        faults = [r.grade.status for r in results if r.grade.score is None]
        if faults and set(self.exercises) - set(graded):
            return faults[0]
        if waiting := [r.grade.status for r in results if r.grade.unmarked]:
            return f"left as it is, and {waiting[0]}"
        if len({r.submission.student for r in results}) > 1 or len(set(graded)) < len(graded):
            return "more than one student's work matches this row"
        if (out_of := self._out_of(row)) and not NUMBER.fullmatch(out_of):
            return f"the maximum {out_of!r} is not a number"
        if self.moodle and out_of and not self._maximum(row):
            return "its maximum is 0, and Moodle ignores a grade above that"
        return ""

    def _fill_row(self, row: Row, results: Sequence[Result], total: float) -> str:
        graded = {
            r.submission.exercise: r.grade.score for r in results if r.grade.score is not None
        }
        missing = [exercise for exercise in self.exercises if exercise not in graded]
        score = sum(graded.values())
        scaled = f"{round(score / total * (self._maximum(row) or total), 2):g}"
        row += [""] * (len(self.header) - len(row))
        before = self._cell(row, self.column)
        row[self.column or 0] = scaled.replace(".", ",") if self.decimal_comma else scaled
        if comments := self._at("Feedback comments"):
            ours = f"Scored {score:g} of {total:g} on {listing(list(graded))}."
            row[comments] = self._commented(row[comments], ours)
        changed = NUMBER.fullmatch(before) and _number(before) != float(scaled)
        notes = [
            changed and f"was {before}, now {scaled}",
            missing and f"no {listing(missing)}: 0 for that",
            *(flag for r in results for flag in r.flags if flag.startswith(REPEATED)),
        ]
        return "; ".join(str(note) for note in notes if note)

    def _commented(self, comment: str, ours: str) -> str:
        """A comment with our earlier sentence brought up to date. An instructor's words stay."""
        name = "(" + "|".join([*map(re.escape, self.exercises), r"\d+ more", r"[^\s,<]+?"]) + ")"
        earlier = rf"Scored [\d.]+ of [\d.]+ on {name}((, | and ){name})*\.(?=\s|<|$)"
        return re.sub(earlier, lambda _: ours, comment) if comment.strip() else ours


def _number(text: str) -> float:
    return float(text.replace(",", "."))
