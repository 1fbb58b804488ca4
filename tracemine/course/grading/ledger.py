"""grades.csv, which outlasts a run: new grades go in, and no finished grade is lost."""

import csv
import io
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from tracemine.course.master import Master
from tracemine.errors import InputError
from tracemine.readers.spreadsheet import write_csv
from tracemine.words import plural

from .marking import Grade
from .results import Result
from .submissions import Submission

COLUMNS = ["student", "exercise", "score", "max_score", "status", "student_id", "flags"]
FORMAT = 1  # of the file of details
KEPT = "kept from an earlier run"

Row = dict[str, Any]
Key = tuple[str, str]  # a student and an exercise


class Details(NamedTuple):
    """What the pages show of a student's exercise, and the master that it was marked against."""

    results: list[Result]
    fingerprint: str


class Ledger:
    """The table says which grades there are, so an instructor may edit it or delete its rows."""

    def __init__(self, out: Path) -> None:
        self.table, self.store = out / "grades.csv", out / ".details.json"
        self.rows: dict[Key, list[Row]] = defaultdict(list)
        for row in _read_rows(self.table) if self.table.exists() else ():
            self.rows[row["student"], row["exercise"]].append(row)
        stored = _read_details(self.store) if self.store.exists() and self.rows else {}
        self.details = {key: details for key, details in stored.items() if key in self.rows}

    @property
    def results(self) -> list[Result]:
        return [result for key in sorted(self.details) for result in self.details[key].results]

    def enter(self, results: Sequence[Result], masters: Mapping[str, Master]) -> list[str]:
        """Add a run's results and save; list what an instructor should know of the earlier ones."""
        fresh: dict[Key, list[Result]] = defaultdict(list)
        for result in results:
            fresh[result.key].append(result)
        for student, _ in fresh:  # what was no sheet last time says nothing now
            self.rows.pop((student, ""), None)
            self.details.pop((student, ""), None)
        exercises = {exercise for _, exercise in fresh}
        notes: list[str] = []
        for key in sorted({*self.rows, *fresh}):
            new, master = fresh.get(key, []), masters.get(key[1])
            fingerprint = master.fingerprint if master else ""
            if new and not (new[0].grade.fault and self._scores(key)):
                notes += self._replace(key, Details(new, fingerprint))
            else:
                self._keep(key, self._why_kept(key, new, key[1] in exercises, fingerprint))
        if kept := sum(KEPT in row["flags"] for rows in self.rows.values() for row in rows):
            notes.append(f"{self.table.name} has {plural(kept, 'row')} flagged as {KEPT}")
        if bare := len(self.rows.keys() - self.details.keys()):
            notes.append(f"The pages leave out {plural(bare, 'earlier row')} of {self.table.name}")
        self._save()
        return notes

    def _scores(self, key: Key) -> list[str]:
        """The scores that the table holds, spelt alike however a spreadsheet saved them."""
        scores = (str(row["score"]) for row in self.rows[key] if row["score"] not in ("", None))
        return [score.replace(",", ".").removesuffix(".0") for score in scores]

    def _replace(self, key: Key, details: Details) -> Iterator[str]:
        before, earlier = self._scores(key), self.details.get(key)
        ours = {column for result in (earlier or details).results for column in _row(result)}
        # An instructor's own columns stay.
        added = {k: v for row in self.rows[key] for k, v in row.items() if v and k not in ours}
        self.rows[key] = [added | _row(result) for result in details.results]
        self.details[key] = details
        if before and before != (now := self._scores(key)):
            yield f"{key[0]}, {key[1]}: was {' and '.join(before)}, now {' and '.join(now)}"

    def _why_kept(self, key: Key, new: list[Result], regraded: bool, fingerprint: str) -> str:
        """The flag for a row that this run leaves as it was, if it needs one."""
        reasons = [f"this time it {new[0].grade.status}".replace(";", ",")] if new else []
        if regraded and not new:
            reasons.append("not among this run's submissions")
        if key in self.details and fingerprint not in ("", self.details[key].fingerprint):
            reasons.append("the master or its data has changed since")
        return f"{KEPT} ({', and '.join(reasons)})" if reasons else ""

    def _keep(self, key: Key, flag: str) -> None:
        def flagged(flags: Sequence[str]) -> list[str]:
            return [one for one in flags if one and not one.startswith(KEPT)] + [flag]

        if flag:
            for row in self.rows[key]:
                row["flags"] = "; ".join(flagged(row["flags"].split("; ")))
            for result in self.details[key].results if key in self.details else ():
                result.flags[:] = flagged(result.flags)

    def _save(self) -> None:
        rows = [row for key in sorted(self.rows) for row in self.rows[key]]
        columns = list(dict.fromkeys([*COLUMNS, *(column for row in rows for column in row)]))
        write_csv(self.table, [columns, *(map(row.get, columns) for row in rows)])
        entries = [
            [[[astuple(r.submission), *r[1:]] for r in details.results], details.fingerprint]
            for details in self.details.values()
        ]
        draft = self.store.with_suffix(".part")
        draft.write_text(json.dumps({"format": FORMAT, "entries": entries}), encoding="utf-8")
        draft.replace(self.store)


def _row(result: Result) -> Row:
    """Where there is no grade the cell is empty, not zero."""
    _, grade, max_score, flags = result
    cells = *result.key, grade.score, max_score, grade.status, grade.student_id, "; ".join(flags)
    return dict(zip(COLUMNS, cells, strict=True)) | {m.question: m.score for m in grade.marks}


def _read_rows(path: Path) -> Iterator[Row]:
    """The rows as text, as we wrote them or as a spreadsheet saved them again."""
    advice = "Nothing was changed. Move it away, or choose another --out."
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeError:
        raise InputError(f"{path} is no longer CSV in UTF-8. {advice}") from None
    for delimiter in ",;\t":
        lines = csv.reader(io.StringIO(text), delimiter=delimiter)
        header, rows = next(lines, COLUMNS), list(lines)
        if set(COLUMNS) <= set(header) and all(len(row) <= len(header) for row in rows):
            for row in filter(any, rows):
                yield {
                    k: cell.removeprefix("'") for k, cell in zip_longest(header, row, fillvalue="")
                }
            return
    raise InputError(f"{path} does not start with the columns {', '.join(COLUMNS)}. {advice}")


def _read_details(path: Path) -> dict[Key, Details]:
    found = {}
    for stored, fingerprint in json.loads(path.read_text(encoding="utf-8"))["entries"]:
        results = [Result(Submission(*s), Grade.from_json(g), *rest) for s, g, *rest in stored]
        found[results[0].key] = Details(results, fingerprint)
    return found
