"""What SPMF's files of events and of sequences share: comments, and names for the items."""

import re
from typing import Any, NamedTuple, Self

from tracemine.data.arrays import Array
from tracemine.data.items import Item, encode

from .cells import is_workbook
from .files import FilePath, as_path
from .tables import Reading, is_frame, read_lines

ITEM_NAME = re.compile(r"@ITEM=(\d+)=(.*)")


class Spmf(NamedTuple):
    source: str
    lines: dict[int, str]  # those with data, by their number
    names: dict[str, str]

    @classmethod
    def read(cls, path: FilePath, encoding: str | None) -> Self:
        lines = read_lines(path, encoding)
        names = {match[1]: match[2].strip() for match in map(ITEM_NAME.match, lines) if match}
        data = {n: line for n, line in enumerate(lines, 1) if line and line[0] not in "#%@"}
        return cls(as_path(path).name, data, names)

    @classmethod
    def detect(cls, source: Any, line: re.Pattern[str], options: Reading) -> Self | None:
        """The file, if its first line of data has this form, which no header has."""
        if is_frame(source) or is_workbook(source):
            return None
        spmf = cls.read(source, options.get("encoding"))
        return spmf if line.match(next(iter(spmf.lines.values()), "")) else None

    def where(self, number: int) -> str:
        return f"{self.source}, line {number:,}"

    def encode(self, words: list[str]) -> tuple[tuple[Item, ...], Array]:
        return encode(map(self.names.get, words, words))
