"""Filling in a copy of the CSV that Canvas or Moodle exported."""

import codecs
import csv
import io
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from ...errors import InputError
from ...words import listing
from .results import Result
from .submissions import Submission

ASSIGNMENT = re.compile(r"(.+) \((\d+)\)")  # a Canvas column
NUMBER = re.compile(r"\d+([.,]\d+)?")
OUR_COMMENT = re.compile(r"(Scored [\d.]+ of [\d.]+ on \S+(,? \S+-\S+| and)*\.)?")  # or none
ALIASES = ["Student", "SIS User ID", "SIS Login ID", "Full name", "Email address", "ID number"]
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
        self.key = self._at("Identifier" if self.moodle else "ID")
        self.column = self._at("Grade") if self.moodle else self._assignment(column)

    def _parse(self, text: str) -> tuple[str, list[Row], Row]:
        for delimiter in ",;\t":
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
            for row in rows[:5]:
                names = {cell.strip().lower() for cell in row}
                if {"student", "id"} <= names or {"identifier", "grade"} <= names:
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
        ungraded = [i for i in columns if not any(self._cell(row, i) for row in self._students())]
        if len(chosen := fitting or (ungraded if not wanted and len(columns) == 1 else [])) != 1:
            titles = listing([repr(match[0]) for match in columns.values()], most=30)
            raise InputError(f"Name the assignment with --column. Those in {self.path}: {titles}.")
        return chosen[0]

    def _students(self) -> list[Row]:
        below = self.rows[self.rows.index(self.header) + 1 :]
        return [row for row in below if self._cell(row, self.key)]

    def _row_of(self, submission: Submission) -> Row | None:
        """The one row with this student's number or, for a plain folder, its name."""
        wanted = (submission.lms_id or submission.name).casefold()
        aliases = [] if submission.lms_id else list(map(self._at, ALIASES))

        def names(row: Row) -> list[str]:
            number = self._cell(row, self.key).split()[-1]  # Moodle writes "Participant 7"
            return [number, *(self._cell(row, at).casefold() for at in aliases)]

        rows = [row for row in self._students() if wanted in names(row)]
        return rows[0] if len(rows) == 1 else None

    def _out_of(self, row: Row) -> str:
        if self.moodle:
            return self._cell(row, self._at("Maximum Grade"))
        possible = (
            r for r in self.rows if self._cell(r, self._at("Student")).lower() == "points possible"
        )
        return self._cell(next(possible, []), self.column)

    def fill(self, results: Sequence[Result], total: float, out: Path) -> list[str]:
        """Write the copy, with scores out of `total` scaled to its own; list what needs a look."""
        title = self._cell(self.header, self.column)
        scale = "scaled to its maximum" if any(map(self._out_of, self._students())) else "unscaled"
        notes, by_row = [f"{out.name}: the scores are in {title!r}, {scale}"], defaultdict(list)
        for result in results:
            if (row := self._row_of(result.submission)) is None:
                notes.append(f"{result.submission.student}: not matched to one row")
            else:
                by_row[id(row)].append(result)
        for row in self._students():
            own = by_row[id(row)]
            if note := self._obstacle(row, own) or self._fill_row(row, own, total):
                name = self._cell(row, self._at("Full name" if self.moodle else "Student"))
                notes.append(f"{name} ({self._cell(row, self.key)}): {note}".strip())
        with out.open("w", encoding=self.encoding, errors="surrogateescape", newline="") as file:
            csv.writer(file, delimiter=self.delimiter, lineterminator=self.newline).writerows(
                self.rows
            )
        return [note.encode(errors="replace").decode() for note in notes]

    def _obstacle(self, row: Row, results: Sequence[Result]) -> str:
        """Why a row must be left as it is, if it must."""
        if not results:
            return "no submission"
        graded = [r.submission.exercise for r in results if not r.grade.fault]
        faults = [r.grade.status for r in results if r.grade.fault]
        if faults and set(self.exercises) - set(graded):
            return faults[0]
        if len({r.submission.student for r in results}) > 1 or len(set(graded)) < len(graded):
            return "more than one student's work matches this row"
        if self._cell(row, self.column).upper() == "EX":
            return "excused, so left as it is"
        if (out_of := self._out_of(row)) and not NUMBER.fullmatch(out_of):
            return f"the maximum {out_of!r} is not a number"
        return ""

    def _fill_row(self, row: Row, results: Sequence[Result], total: float) -> str:
        graded = {r.submission.exercise: r.grade.score or 0 for r in results if not r.grade.fault}
        missing = [exercise for exercise in self.exercises if exercise not in graded]
        out_of, score = self._out_of(row), sum(graded.values())
        scaled = f"{round(score / total * (float(out_of.replace(',', '.') or 0) or total), 2):g}"
        row += [""] * (len(self.header) - len(row))
        before = self._cell(row, self.column)
        row[self.column or 0] = scaled.replace(".", ",") if self.decimal_comma else scaled
        if (comments := self._at("Feedback comments")) and OUR_COMMENT.fullmatch(row[comments]):
            row[comments] = f"Scored {score:g} of {total:g} on {listing(list(graded))}."
        changed = NUMBER.fullmatch(before) and float(before.replace(",", ".")) != float(scaled)
        notes = [
            changed and f"was {before}, now {scaled}",
            missing and f"no {listing(missing)}: 0 for that",
        ]
        return "; ".join(str(note) for note in notes if note)
