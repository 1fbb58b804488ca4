"""Finding who handed in what, in a folder or in a download from Canvas or Moodle.

Zips are read in memory and never extracted, so no name in one can reach the disk.
"""

import io
import json
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from ...errors import InputError
from ..master import Master

FILE_LIMIT = 50 * 2**20  # bytes
TOTAL_LIMIT = 2 * 2**30

MOODLE = re.compile(r"(?P<name>[^/]*)_(?P<id>\d+)_assignsubmission_[a-z]+(?:_?/|_)(?P<file>.+)")
CANVAS = re.compile(r"(?P<name>[^/]+?)(?P<late>_LATE)?_(?P<id>\d+)_\d+_(?P<file>.+)", re.I)
STUDENT_ID = re.compile(r"""^student_id\s*=\s*["']?\s*([^\s"'#]+)""", re.M)


class Cell(NamedTuple):
    id: str
    grade_id: str
    source: str


class File(NamedTuple):
    path: str
    content: bytes
    fault: str = ""


@dataclass(frozen=True)
class Submission:
    name: str
    lms_id: str  # the student's number in Canvas or Moodle
    file: str
    late: bool = False
    exercise: str = ""
    cells: tuple[Cell, ...] = ()  # the code cells
    fault: str = ""  # why it cannot be graded

    @property
    def student(self) -> str:
        return f"{self.name} ({self.lms_id})" if self.lms_id else self.name


def find_submissions(source: Path, masters: Sequence[Master], skip: Path) -> list[Submission]:
    """Every copy of a sheet, and a submission with a fault for a student who has none."""
    if not source.is_dir() and not zipfile.is_zipfile(source):
        raise InputError(f"{source} is not a folder or a zip of submissions.")
    files = list(_walk(source, skip) if source.is_dir() else _unzip(source, "", TOTAL_LIMIT))
    found = _owned([_identify(file, masters) for file in files])
    if source.is_dir():
        empty = [p for p in source.iterdir() if p.is_dir() and not any(p.iterdir())]
        found += [Submission(p.name, "", "", fault="the folder is empty") for p in empty]
    submissions = []
    for _, group in groupby(sorted(found, key=lambda s: s.student), key=lambda s: s.student):
        own = list(group)
        sheets = [s for s in own if s.exercise or s.fault]
        fault = f"no exercise sheet among: {', '.join(s.file for s in own[:5])}"
        submissions += sheets or [replace(own[0], fault=fault)]
    if not submissions:
        raise InputError(f"There are no submissions in {source}.")
    return submissions


def _is_clutter(path: str) -> bool:
    parts = PurePosixPath(path).parts
    return any(part == "__MACOSX" or (part.startswith(".") and part != "..") for part in parts)


def _walk(folder: Path, skip: Path) -> Iterator[File]:
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if _is_clutter(name) or path.resolve().is_relative_to(skip.resolve()):
            continue
        if path.is_symlink():  # it could point at a master
            yield File(name, b"", "it is a link, not a file")
        elif path.is_file() and path.stat().st_size > FILE_LIMIT:
            yield _too_large(name)
        elif path.is_file():
            yield from _opened(File(name, path.read_bytes()))


def _too_large(name: str) -> File:
    return File(name, b"", f"it is larger than {FILE_LIMIT >> 20} MB")


def _opened(file: File) -> Iterator[File]:
    """A file, or what is in it if a student zipped their work."""
    if not file.path.lower().endswith(".zip"):
        yield file
        return
    try:
        yield from list(_unzip(io.BytesIO(file.content), f"{file.path}/", FILE_LIMIT))
    except (InputError, zipfile.BadZipFile) as error:
        yield File(file.path, b"", f"its zip cannot be read: {error}")


def _unzip(source: Any, prefix: str, limit: int) -> Iterator[File]:
    with zipfile.ZipFile(source) as archive:
        members = [m for m in archive.infolist() if not m.is_dir() and not _is_clutter(m.filename)]
        if sum(m.file_size for m in members if m.file_size <= FILE_LIMIT) > limit:
            raise InputError(f"It unpacks to more than {limit >> 20:,} MB.")
        unpacked = 0
        for member in members:
            name = prefix + member.filename.replace("\\", "/").lstrip("/")
            if member.file_size > FILE_LIMIT:
                yield _too_large(name)
                continue
            try:
                with archive.open(member) as stream:
                    file = File(name, stream.read(FILE_LIMIT))
            except (zipfile.BadZipFile, zlib.error, RuntimeError) as error:  # damaged, encrypted
                file = File(name, b"", f"it cannot be unzipped: {error}")
            for inner in [file] if prefix.lower().count(".zip/") > 1 else _opened(file):
                if (unpacked := unpacked + len(inner.content)) > limit:
                    raise InputError(f"The zips in it unpack to more than {limit >> 20:,} MB.")
                yield inner


def _owned(files: list[Submission]) -> list[Submission]:
    """Each file with its student, looking inside any folder or zip around the whole class."""
    if len({file.file.partition("/")[0] for file in files}) == 1 and _holds_a_class(files):
        return _owned([replace(file, file=file.file.partition("/")[2]) for file in files])
    return list(map(_with_owner, files))


def _holds_a_class(files: Sequence[Submission]) -> bool:
    """Whether one folder has downloads in it, or copies of a sheet that are not one student's."""
    if any("/" not in file.file or _with_owner(file).lms_id for file in files):
        return False
    ids = defaultdict(list)
    for file in files:
        typed = (STUDENT_ID.search(cell.source) for cell in file.cells)
        ids[file.exercise].append(next((m[1].casefold() for m in typed if m), file.file))
    names = [name for file in files for name in file.file.split("/")[1:]]
    downloads = any("_assignsubmission_" in name or CANVAS.fullmatch(name) for name in names)
    return downloads or any(len(set(own)) > 1 for exercise, own in ids.items() if exercise)


def _with_owner(file: Submission) -> Submission:
    top, _, rest = file.file.partition("/")
    if match := MOODLE.fullmatch(file.file):
        name = match["name"] or "Participant"
        return replace(file, name=name, lms_id=match["id"], file=match["file"])
    loose = not rest or top.lower().endswith(".zip")
    if loose and (match := CANVAS.fullmatch(file.file)):
        late = bool(match["late"])
        return replace(file, name=match["name"], lms_id=match["id"], file=match["file"], late=late)
    return replace(file, name=PurePosixPath(top).stem if loose else top, file=rest or top)


def _identify(file: File, masters: Sequence[Master]) -> Submission:
    """Which sheet a file is: by its cells, whatever it is called, or else by its name."""
    owner, name = Submission("", "", file.path), PurePosixPath(file.path)
    named = next((m.name for m in masters if m.name.lower() in name.name.lower()), "")
    try:
        notebook = json.loads(file.content)
        cells = [_cell(cell) for cell in notebook["cells"] if cell.get("cell_type") == "code"]
        declared = notebook.get("metadata", {}).get("tracemine", {}).get("exercise")
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        if not file.fault and name.suffix.lower() != ".ipynb":
            return owner
        fault = file.fault or "it is damaged, and is not a notebook"
        return replace(owner, exercise=named, fault=f"{name.name}: {fault}")
    ids = {cell.id for cell in cells} | {cell.grade_id.removeprefix("cell-") for cell in cells}
    evidence = {
        m.name: (m.name == declared, len(ids & {cell.id for cell in m.cells if m.is_answer(cell)}))
        for m in masters
    }
    exercise = max(evidence, key=evidence.__getitem__)
    if not any(evidence[exercise]):
        is_sheet = any("student_id" in cell.source for cell in cells)  # and not its lesson
        exercise = named if is_sheet else ""
    return replace(owner, exercise=exercise, cells=tuple(cells))


def _cell(cell: Any) -> Cell:
    grade_id = ((cell.get("metadata") or {}).get("nbgrader") or {}).get("grade_id", "")
    source = "".join(map(str, cell.get("source") or "")).encode(errors="replace").decode()
    return Cell(str(cell.get("id", "")), str(grade_id), source)
