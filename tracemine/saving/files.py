"""Saving a result as a CSV file, and loading it again."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from tracemine.errors import InputError
from tracemine.readers.files import FilePath, as_path
from tracemine.readers.grids import Grid, Reading, read_grid, trimmed
from tracemine.readers.spreadsheet import write_inert
from tracemine.readers.titles import find_header

from . import notation
from .results import SavedResult, saved_result
from .rows import rows

if TYPE_CHECKING:
    import pandas as pd


def save_result(result: Any, path: FilePath) -> Path:
    """Write a result, a trace's result or rows chosen from its frame, and return the path."""
    path = as_path(path)
    if path.suffix.lower() != ".csv":
        nets = " For PNML, use the net's .to_pnml(path)." * (path.suffix.lower() == ".pnml")
        raise InputError(f"Results are saved as CSV. Name the file {path.stem}.csv.{nets}")
    try:
        write_inert(path, rows(result))
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror}. Does its folder exist, and is the file closed?"
        ) from None
    return path


def load_result(path: FilePath, **options: Unpack[Reading]) -> SavedResult:
    """A saved result, equal to the one that was saved, and with the same look-ups."""
    import pandas as pd

    grid = read_grid(path, **options)
    header = find_header(grid.sample)
    below = [(line, cells) for line, row in grid.rows(header.line) if (cells := trimmed(row))]
    for line, cells in below:
        if len(cells) != len(header.cells):
            raise InputError(
                f"{grid.where(line)}: {len(cells)} cells under {len(header.cells)} names."
            )
    columns = {
        name.removeprefix("'"): _column(grid, name, {line: cells[at] for line, cells in below})
        for at, name in enumerate(header.cells)
    }
    return saved_result(pd.DataFrame(columns), grid.name)


def _column(grid: Grid, name: str, texts: dict[int, str]) -> "pd.Series":
    """The values of a column, from the text on each line."""
    import pandas as pd

    values: dict[str, Any] = {}
    for line, text in ((line, text) for line, text in texts.items() if text not in values):
        decimal_comma = "," in text and re.fullmatch(r"-?\d+,\d+(E[-+]\d+)?", text)  # saved again
        try:
            values[text] = notation.read(text.replace(",", ".") if decimal_comma else text)
            if name in ("itemsets", "count", "support") and isinstance(values[text], str):
                raise ValueError  # such as a row of totals, or n/a
        except ValueError:
            raise InputError(
                f"{grid.where(line)}: {text[:60]!r} under {name!r} is not as save_result writes "
                "it. For data, use a reader such as read_transactions."
            ) from None
    column = pd.Series([values[text] for text in texts.values()], dtype=object)
    kinds = set(map(type, values.values()))
    return column.infer_objects() if len(kinds) == 1 and str not in kinds else column
