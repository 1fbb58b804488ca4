"""Files that declare their own columns: Weka's ARFF and Orange's .tab."""

import re
from typing import TYPE_CHECKING

from tracemine.errors import InputError

from .files import suffix
from .grids import Grid

if TYPE_CHECKING:
    import pandas as pd

RELATION = re.compile(r"(\s*%.*\n)*\s*@relation\s", re.IGNORECASE)
ORANGE_TYPE = re.compile(r"(?i)|d|discrete|c|continuous|s|string|text|t|time|\S+( +\S+)+")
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

    try:
        content = arff.loads(grid.text)
    except (arff.ArffException, ValueError) as error:
        raise InputError(f"Cannot read {grid.name} as ARFF: {error}") from None
    kinds = dict(content["attributes"])
    frame = pd.DataFrame(content["data"], columns=list(kinds), dtype=object)
    nominal = {name: "category" for name, kind in kinds.items() if isinstance(kind, list)}
    return frame.astype(nominal).infer_objects()


def _orange(grid: Grid) -> "pd.DataFrame | None":
    """Under the names come a line of types and a line of roles; without them it is plain TSV."""
    names, types, flags, *_ = (line.split("\t") for line in [*grid.text.split("\n", 3), "", ""])
    if not all(map(ORANGE_TYPE.fullmatch, types)) or not all(map(ORANGE_FLAG.fullmatch, flags)):
        return None
    types, flags = ([*row, *[""] * len(names)] for row in (types, flags))
    kept = [at for at, name in enumerate(names) if name and not NOT_DESCRIPTIVE.search(flags[at])]
    frame = Grid(grid.name, grid.text, "\t").columns(3, len(names), kept)
    frame = frame[(frame != "").any(axis=1)][kept].map(str.strip).reset_index(drop=True)
    frame = frame.mask(frame.isin(["", "?", "~"]))
    nominal = [at for at in kept if types[at].lower() in ("d", "discrete") or " " in types[at]]
    return frame.astype(dict.fromkeys(nominal, "category")).rename(
        columns=dict(enumerate(map(str.strip, names)))
    )
