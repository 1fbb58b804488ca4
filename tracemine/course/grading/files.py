"""The files in a folder or a zip, and in any zip inside it.

Zips are read in memory and never extracted, so no name in one can reach the disk.
"""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from tracemine.errors import InputError

FILE_LIMIT = 50 * 2**20  # bytes
TOTAL_LIMIT = 2 * 2**30
UTF8_NAME = 0x800  # a zip member's flag


class File(NamedTuple):
    path: str
    content: bytes
    fault: str = ""


def files_in(source: Path, skip: Path) -> Iterator[File]:
    if not source.is_dir() and not zipfile.is_zipfile(source):
        raise InputError(f"{source} is not a folder or a zip of submissions.")
    return _walk(source, skip) if source.is_dir() else _unzip(source, "", TOTAL_LIMIT)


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
            name = prefix + _name_of(member).replace("\\", "/").lstrip("/")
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


def _name_of(member: zipfile.ZipInfo) -> str:
    """Canvas and macOS write UTF-8 names without saying so, and zipfile then assumes CP437."""
    with suppress(UnicodeError):
        if not member.flag_bits & UTF8_NAME:
            return member.filename.encode("cp437").decode()
    return member.filename
