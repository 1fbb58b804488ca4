"""From a path to bytes, text and lines, within a size limit."""

import gzip
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedIOBase, IncrementalNewlineDecoder
from pathlib import Path

from tracemine.errors import InputError

FilePath = str | os.PathLike[str]

MAX_BYTES = 500_000_000  # of a file, once unpacked


def as_path(path: FilePath) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"Expected the path of a file, not a {type(path).__name__}.")
    return Path(path).expanduser()


def suffix(path: FilePath) -> str:
    """What kind of file the name promises.

    >>> suffix("Log.XES.gz")
    '.xes'
    """
    return Path(as_path(path).name.lower().removesuffix(".gz")).suffix


def check_size(path: Path, size: int, most: int | None = None) -> None:
    if size > (most := most or MAX_BYTES):
        raise InputError(
            f"{path.name} holds more than {most:,} bytes, the most that is read. "
            "Save the part that you need to a smaller file."
        )


@contextmanager
def opened(path: Path) -> Iterator[BufferedIOBase]:
    """A file to read bytes from, unpacked if its name ends in .gz."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            yield file
    except FileNotFoundError:
        raise InputError(f"There is no file {path}. The working folder is {Path.cwd()}.") from None
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"Cannot read {path}: {error}.") from None


def read_bytes(path: FilePath) -> bytes:
    with opened(path := as_path(path)) as file:
        content = file.read(MAX_BYTES + 1)
    check_size(path, len(content))
    return content


def read_text(path: FilePath, encoding: str | None = None) -> str:
    """A file's text, without byte-order marks, every line ending in a plain newline."""
    content, name, encoding = read_bytes(path), as_path(path).name, encoding or "UTF-8"
    try:
        text = content.decode(encoding)
    except LookupError:
        raise InputError(f"{encoding!r} is not an encoding. Try encoding='cp1252'.") from None
    except UnicodeDecodeError as error:
        line = len(content[: error.start + 1].splitlines())
        raise InputError(
            f"{name}, line {line:,}: these bytes are not {encoding}. Say how the file was saved: "
            "encoding='cp1252' for Excel's CSV in western Europe and the Americas, "
            "encoding='utf-16' for its Unicode text."
        ) from None
    if text.count("\0", 0, 1000) > min(len(text), 1000) / 10:
        raise InputError(
            f"{name}, line 1: this is not {encoding} text, as it is full of zero bytes. "
            "Try encoding='utf-16', or save the file as CSV or xlsx."
        )
    text = text.replace("\0", "") if "\0" in text else text  # tills leave a stray zero byte behind
    text = text.removeprefix("\ufeff")
    text = IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)
    text = text.removesuffix("\x1a")  # the end-of-file mark that Windows' copy command adds
    return text.replace("\n\ufeff", "\n")  # where files were joined
