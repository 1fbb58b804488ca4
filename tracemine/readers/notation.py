"""Files that are written as a textbook prints its tables: T100 {a, b}, 1. a, b or S1: a(bc)d."""

import re
from itertools import pairwise
from typing import Any

from tracemine.data.sequence_notation import PATH
from tracemine.errors import InputError

from .evidence import FEW, repeats, share
from .frequencies import check_total
from .grids import Grid, Row
from .tables import Table

ID = r"((?:[A-Za-z]{1,12} ?)?\d+)"  # 17, T100, Case 3
AFTER_ID = r"[:=,;\t]? *(?=\{.*\}$)|[:=]? *(?=[<⟨].*[>⟩]$)|:(?: +|$)(?!.*:)"
LABELLED = re.compile(rf"{ID} *(?:{AFTER_ID})(.*)")
NUMBERED = re.compile(rf"{ID}(?:[.)]| [-=])? +([^\t]*)")  # or an item starts so: 7 Up
HEADER = re.compile(r"(?i)tid +(list of )?items?(_?ids| bought)?$")
SEQUENCE = re.compile(r"[<⟨].*[>⟩]|\w*( ?[({]\w[\w, ]*[)}] ?\w*)+")
TRACE = re.compile(r"[<⟨]([^<>⟨⟩()]*)[>⟩](?: ?\^?(\d{1,5}))?")  # <a,b>^3 is three cases


def labelled_lines(grid: Grid) -> dict[int, tuple[str, str]]:
    """Each line's id and what follows it, by place, if all but a header start with an id."""
    head = [*filter(None, map(_tidy, grid.head.split("\n", FEW)[:FEW]))]
    for form in () if grid.quotes else (LABELLED, NUMBERED):
        found = [*filter(None, map(form.fullmatch, head))]
        ids = [match[1] for match in found]
        enough = len(ids) >= max(2, len(head) - 2) and not repeats(ids)
        if enough and (form is LABELLED or HEADER.match(head[0]) or _are_numbered(found)):
            return _labelled(grid, form, ids[0].rstrip("0123456789"))
    return {}


def _tidy(line: str) -> str:
    """Text that is pasted from a web page may have no-break spaces."""
    return line.replace("\xa0", " ").strip()


def _are_numbered(lines: list[re.Match[str]]) -> bool:
    """Whether the ids count up, before a mark or before items that are found elsewhere too."""
    numbers = [int(re.sub(r"\D", "", line[1])) for line in lines]
    counting = {b - a for a, b in pairwise(numbers)} in ({1}, {10}, {100})
    marked = all(line.string[line.end(1) : line.start(2)].strip() for line in lines)
    rows = [[*map(str.strip, re.split(f"[,;]|{PATH.pattern}", line[2]))] for line in lines]
    moves = {row[0] for row in rows} & {item for row in rows for item in row[1:]}
    return counting and bool(marked or moves)


def _labelled(grid: Grid, form: re.Pattern[str], word: str) -> dict[int, tuple[str, str]]:
    lines, ids = {}, set()
    for n, line in enumerate(map(_tidy, grid.text.split("\n"))):
        if (found := form.fullmatch(line)) and found[1] not in ids:
            lines[n] = found[1], found[2]
            ids.add(found[1])
        elif line and (lines or re.match(rf"{word}\d", line)):
            fault = "a new id" if found else "an id"
            raise InputError(
                f"{grid.where(n + 1)}: expected {fault} and its items, not {line[:40]!r}."
            )
    return lines


def written_baskets(grid: Grid) -> Table | None:
    """A table of ids and their items, if the lines are labelled."""
    if not (lines := labelled_lines(grid)):
        return None
    text = "\n".join(items for _, items in lines.values())
    if re.search(rf"(?m)\}}.*\{{|^[<⟨]|{PATH.pattern}", text):
        raise InputError(f"{grid.name} holds sequences, not baskets. Use read_sequences.")
    mark, rows = next(filter(text.__contains__, ",;"), " "), [""] * (max(lines) + 1)
    for n, (tid, items) in lines.items():
        rows[n] = tid.replace(mark, "") + mark + items.strip("{}").replace("\t", mark)
    header = Row(min(lines), ["TID", "Items"], 2)
    return Table.under(header, Grid(grid.name, "\n".join(rows), mark))


def written_cases(grid: Grid, missing: str | None) -> dict[str | int, list[str]]:
    """The cases in lines such as Case 1: a -> b, or <a, b>^3. Other lines give none."""
    lines: dict[Any, str] = dict(labelled_lines(grid).values())
    if not lines and not TRACE.sub("", grid.head).strip("L=[], \n"):
        if stray := TRACE.sub("", grid.text).strip("L=[], \n"):
            raise InputError(f"{grid.name}: expected cases like <a, b>^3, not {stray[:40]!r}.")
        variants = [(trace, int(times or 1)) for trace, times in TRACE.findall(grid.text)]
        check_total(grid.name, sum(times for _, times in variants))
        lines = dict(enumerate((trace for trace, times in variants for _ in range(times)), 1))
    texts = {case: PATH.sub(",", text).strip("<>⟨⟩") for case, text in lines.items()}
    if "," not in (text := "".join(texts.values())) or re.search("[(){}<>⟨⟩]", text):
        return {}
    steps = {case: map(str.strip, text.split(",")) for case, text in texts.items()}
    return {case: [x for x in steps[case] if x not in ("", missing)] for case in steps}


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
