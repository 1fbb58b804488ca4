"""Files that declare their own columns: Weka's ARFF and Orange's .tab."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING

from tracemine.errors import InputError

from .evidence import share
from .files import suffix
from .grids import Grid, trimmed
from .titles import find_header

if TYPE_CHECKING:
    import pandas as pd

RELATION = re.compile(r"(\s*%.*\n)*\s*@relation\s", re.IGNORECASE)
BEYOND_THE_LIBRARY = {  # a comment after an attribute, and the type date
    r"(\}|\s(?:numeric|real|integer|string))[ \t]*%.*": r"\1\2",
    r"""[ \t]date([ \t]+["'y].*)?[ \t]*$""": r"\1 string",
}
ORANGE_WORD = re.compile(r"(?i)d|discrete|c|continuous|s|string|text|t|time|class|meta")
ORANGE_TYPE = re.compile(rf"{ORANGE_WORD.pattern}||\S+( +\S+)+")  # or blank, or a list of values
ORANGE_FLAG = re.compile(r"(?i)(\s*(c|class|m|meta|i|ignore|w|weight|\S+=\S+)\b)*\s*")
NOT_DESCRIPTIVE = re.compile(r"(?i)(^|\s)(m|meta|i|ignore|w|weight)(\s|$)")


def declared_frame(grid: Grid, header: bool) -> "pd.DataFrame | None":
    """The file's table if it is in one of these formats, with nominal columns as categories."""
    if suffix(grid.name) == ".arff" or RELATION.match(grid.head):
        return _arff(grid)
    if not header:
        return None
    if tab := suffix(grid.name) == ".tab" and "\t" in grid.head:
        grid = Grid(grid.name, grid.text, "\t")
    top = find_header(grid.sample)
    below = [row.cells for row in grid.sample[:12] if row.line > top.line][:2]
    if not (plainly := len(top.cells) > 1 and _are_declarations(*below)) and not tab:
        return None
    if declarations := _orange_header(grid, top.line):
        return _orange(grid, *declarations)
    if plainly:
        raise InputError(
            f"{grid.where(top.line)}: Orange's types and roles seem to follow these names, but "
            "not for every column. Give each a type, such as discrete, and class, meta or no role. "
            "If every row is data, give header=False."
        )
    return None


def _are_declarations(first: Sequence[str] = (), second: Sequence[str] = ()) -> bool:
    """Whether the rows under the names can only be Orange's, as in its CSV files and workbooks."""
    spelt = share(cell in ("discrete", "continuous", "string") for cell in first) > 0.5
    typed = share(map(ORANGE_WORD.fullmatch, first)) > 0.5
    roles = {*second} & {"class", "meta"} and (typed or {*second} <= {"", "class", "meta"})
    return bool(roles or (spelt and len(first) > 1))


def _arff(grid: Grid) -> "pd.DataFrame":
    import arff
    import pandas as pd

    text = grid.text
    for weka, plain in BEYOND_THE_LIBRARY.items():
        text = re.sub(rf"(?im)^(\s*@attribute\s.*?){weka}", plain, text)
    try:
        content = arff.loads(text)
    except (arff.ArffException, ValueError) as error:
        fault = re.sub("(?<=.)(?=[A-Z])", " ", type(error).__name__).lower()
        raise InputError(f"{grid.where(getattr(error, 'line', 1))}: not ARFF ({fault}).") from None
    kinds = dict(content["attributes"])
    frame = pd.DataFrame(content["data"], columns=list(kinds), dtype=object)
    nominal = {name: "category" for name, kind in kinds.items() if isinstance(kind, list)}
    return frame.astype(nominal).infer_objects()


def _orange(
    grid: Grid, names: list[str], types: list[str], flags: list[str], end: int
) -> "pd.DataFrame":
    import pandas as pd

    kept = [at for at, name in enumerate(names) if name and not NOT_DESCRIPTIVE.search(flags[at])]
    columns, _ = grid.read_columns(end, names, kept)
    frame = pd.DataFrame({at: columns[at].map(str, object) for at in kept}, dtype=object)
    frame = frame[(frame != "").any(axis=1)].mask(frame.isin(["", "?", "~"]))
    nominal = [at for at in kept if re.fullmatch("(?i)d|discrete|.* .*", types[at])]
    return frame.astype(dict.fromkeys(nominal, "category")).rename(columns=names.__getitem__)


def _orange_header(grid: Grid, start: int) -> tuple[list[str], list[str], list[str], int] | None:
    """The names, their types and their roles, and the last of these lines; None in plain TSV.

    An empty line may stand for the types or the roles, or lie between two of the three.
    """
    lines = islice(grid.rows(start - 1, head=True), 20)
    rows = [(n, trimmed(cells)) for n, cells in lines if len(cells) > 1 or trimmed(cells)]
    rows += [(len(grid.head) + 9, [])] * 3  # far below, in a file of fewer lines
    (top, names), (second, one), (third, two) = rows[:3]
    for spacing_allows, types, roles, end in [
        (third - second == second - top or re.search(r"\w\w", " ".join(two)), one, two, third),
        (second > top + 1, [], one, second),
        (third > second + 1, one, [], second),
    ]:
        valid = all(map(ORANGE_TYPE.fullmatch, types)) and all(map(ORANGE_FLAG.fullmatch, roles))
        if spacing_allows and valid and any(map(ORANGE_WORD.fullmatch, types + roles)):
            return names, types + [""] * len(names), roles + [""] * len(names), end
    return None
