"""Files that are written as a textbook prints its tables: T100 {a, b}, T1: a, b or a(bc)d."""

import re

from tracemine.data.sequence_notation import PATH
from tracemine.errors import InputError

from .evidence import FEW, repeats, share
from .grids import Grid, Row
from .tables import Table

ID = re.compile(r"[A-Za-z]{0,8}\d+")
BASKET = re.compile(rf"({ID.pattern}) *(?:[:,;\t]? *\{{([^{{}}]*)\}}|:(?: +([^:]*))?)")
SEQUENCE = re.compile(r"[<⟨].*[>⟩]|\w*( ?[({]\w[\w, ]*[)}] ?\w*)+")


def written_baskets(grid: Grid) -> Table | None:
    """A table of ids and their items, if the first lines, less a header, are written so."""
    head = [*filter(None, map(str.strip, grid.head.split("\n", FEW)[:FEW]))]
    ids = [found[1] for found in map(BASKET.fullmatch, head) if found]
    if grid.quotes or len(ids) < max(2, len(head) - 2) or repeats(ids):
        return None
    lines = [*map(str.strip, grid.text.split("\n"))]
    header = next(n for n, line in enumerate(lines) if ID.match(line))
    for n, line in enumerate(lines[header:], header):
        if found := BASKET.fullmatch(line):
            lines[n] = f"{found[1]}\t{found[2] or found[3] or ''}"
        elif line:
            raise InputError(
                f"{grid.where(n + 1)}: expected an id and its items, not {line[:40]!r}."
            )
    mark = next(filter("".join(lines[header:]).__contains__, ",;"), " ")
    text = "\n".join(lines).replace("\t", mark)
    return Table.under(Row(header, ["TID", "Items"], 2), Grid(grid.name, text, mark))


def are_sequences(cells: list[str], brackets: bool) -> bool:
    """Whether most are paths, or SPMF's sequences, or else have elements in `brackets`."""
    marked = (
        PATH.search(x) or x.endswith((" -1", " -2")) or (brackets and _is_bracketed(x))
        for x in cells
    )
    return share(marked) >= 0.5


def _is_bracketed(cell: str) -> bool:
    """A textbook sorts the letters of an element, so open(file) is a name."""
    words = [] if cell[:1] in "<⟨" else re.findall(r"\(([^\W\d]{3,})\)", cell)
    return bool(SEQUENCE.fullmatch(cell)) and all([*word] == sorted(word) for word in words)
