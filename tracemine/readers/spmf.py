"""Text with spaces between its items: FIMI's baskets, and SPMF's and SPADE's files."""

import re
from typing import NamedTuple, Self

from tracemine.data.arrays import Array
from tracemine.data.items import encode
from tracemine.errors import InputError
from tracemine.vocabulary import Vocabulary
from tracemine.words import plural

from .files import suffix
from .grids import Grid
from .tables import Table

ITEM_NAME = re.compile(r"^[ \t]*@ITEM=(\d+)=(.*)", re.MULTILINE)
COMMENT = re.compile(r"^[ \t]*[#%@].*", re.MULTILINE)  # as SPMF has them, among numbers
REMARK = re.compile(r"^[ \t]*([#%]+\s|@[A-Z_]+(=|$)).*", re.MULTILINE)  # among words such as #ai
FORMATS = {  # by the form of the first line
    r"[\d ]+:-?[\d.]+:[-\d. ]+|\d+\[\d+\] .*-1.*": "SPMF's utility format, which is not read",
    r"[^,;]+ -[12]": "SPMF's format for sequences, which read_sequences reads",
    r"\d[\d ]*\|\d+": "SPMF's format for events, which read_events reads",
    r"t # \d+.*": "gSpan's format for graphs, which read_graphs reads",
    r"<\?xml .*": "XML. If it is an XES log, name it .xes and use read_log",
}


class Spmf(NamedTuple):
    """A file without its comments, and the names that they give to items."""

    grid: Grid
    names: dict[str, str]
    comments: int

    @classmethod
    def of(cls, grid: Grid) -> Self:
        text, names, comments = grid.text, {}, 0
        if any(mark in text for mark in "#%@"):
            names = {number: name.strip() for number, name in ITEM_NAME.findall(text)}
            data = COMMENT.sub("", grid.head)
            numeric = re.search(r"\d", data) and not re.search(r"[^\W\d]", data)
            text, comments = (COMMENT if numeric or names else REMARK).subn("", text)
        return cls(Grid(grid.name, text.replace("\t", " "), " ", quotes=False), names, comments)

    @property
    def opening(self) -> str:
        """The first line of data."""
        return self.grid.head.lstrip().partition("\n")[0].strip()

    def lines(self) -> list[tuple[int, str]]:
        numbered = enumerate(map(str.strip, self.grid.text.split("\n")), 1)
        return [(number, line) for number, line in numbered if line]

    def encode(self, words: list[str]) -> tuple[Vocabulary, Array]:
        written, codes = encode(words)
        items, places = encode(self.names.get(word, word) for word in map(str, written))
        return items, places[codes]


def refuse(grid: Grid, own: str = "no format") -> None:
    """Refuse a file whose first line is in another format than the reader's own."""
    head = COMMENT.sub("", grid.head)
    first = head.lstrip().partition("\n")[0].strip()
    for form, name in FORMATS.items():
        if re.fullmatch(form, first) and own not in name:
            line = head.count("\n", 0, head.index(first)) + 1
            raise InputError(f"{grid.where(line)}: this is {name}.")


def is_spaced(grid: Grid, named_columns: bool) -> bool:
    """Whether the lines hold items apart by spaces: numbers, or anything in a .dat file."""
    head = grid.head
    data = COMMENT.sub("", head)
    if grid.unit != "line" or re.search("[,;]", data):
        return False
    if re.fullmatch(r"[-\d\s:|<>]*", data):
        return bool(re.search(r"\d +-?\d", data) or ITEM_NAME.search(head)) or _named_so(grid)
    return not named_columns and (_named_so(grid) or is_spade(data))


def _named_so(grid: Grid) -> bool:
    return suffix(grid.name) in (".dat", ".fimi", ".spmf")


def is_spade(text: str) -> bool:
    """Whether the first lines are each a sequence's id, a time, a size and that many items."""
    rows = [line.split() for line in text[:100_000].strip().split("\n", 50)[:50] if line.strip()]
    return bool(rows) and all(
        len(r) > 3 and r[1].isdecimal() and r[2] == str(len(r) - 3) for r in rows
    )


def spaced_table(grid: Grid) -> Table:
    spmf = Spmf.of(grid)
    table = Table.under(None, spmf.grid)
    table.aliases = spmf.names
    if notes := spmf.comments - len(spmf.names):
        table.remarks.append(f"without {plural(notes, 'comment line')}")
    return table
