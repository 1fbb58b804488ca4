"""Files that declare their own columns: Weka's ARFF and Orange's .tab."""

import re
from typing import TYPE_CHECKING

from tracemine.errors import InputError

from .files import suffix
from .grids import Grid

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


def is_arff(grid: Grid) -> bool:
    return suffix(grid.name) == ".arff" or bool(RELATION.match(grid.head))


def declared_frame(grid: Grid) -> "pd.DataFrame | None":
    """The file's table if it is in one of these formats, with nominal columns as categories."""
    if is_arff(grid):
        return _arff(grid)
    return _orange(grid) if suffix(grid.name) == ".tab" else None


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


def _orange(grid: Grid) -> "pd.DataFrame | None":
    """Under the names come a line of types and a line of roles; without them it is plain TSV."""
    names, types, flags, *_ = (line.split("\t") for line in [*grid.text.split("\n", 3), "", ""])
    if not all(map(ORANGE_TYPE.fullmatch, types)) or not all(map(ORANGE_FLAG.fullmatch, flags)):
        return None
    if not any(map(ORANGE_WORD.fullmatch, types + flags)):
        return None
    types, flags = ([*row, *[""] * len(names)] for row in (types, flags))
    kept = [at for at, name in enumerate(names) if name and not NOT_DESCRIPTIVE.search(flags[at])]
    frame = Grid(grid.name, grid.text, "\t").columns(3, len(names), kept)[0]
    frame = frame[(frame != "").any(axis=1)][kept].map(str.strip).reset_index(drop=True)
    frame = frame.mask(frame.isin(["", "?", "~"]))
    nominal = [at for at in kept if types[at].lower() in ("d", "discrete") or " " in types[at]]
    return frame.astype(dict.fromkeys(nominal, "category")).rename(
        columns=dict(enumerate(map(str.strip, names)))
    )
