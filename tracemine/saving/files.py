"""Saving a result as a CSV file, and loading it again."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from tracemine.errors import InputError
from tracemine.readers.files import FilePath, as_path
from tracemine.readers.grids import Reading, read_grid
from tracemine.readers.spreadsheet import write_csv
from tracemine.readers.tables import Table, find_header

from . import notation
from .results import SavedResult, saved_result
from .rows import rows

if TYPE_CHECKING:
    import pandas as pd


def save_result(result: Any, path: FilePath) -> Path:
    """Write a result, a trace's result or rows chosen from its frame, and return the path."""
    path = as_path(path)
    if path.suffix.lower() != ".csv":
        raise InputError(f"Results are saved as CSV. Name the file {path.stem}.csv.")
    try:
        write_csv(path, rows(result))
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror}. Does its folder exist, and is the file closed?"
        ) from None
    return path


def load_result(path: FilePath, **options: Unpack[Reading]) -> SavedResult:
    """A saved result, equal to the one that was saved, and with the same look-ups."""
    import pandas as pd

    grid = read_grid(path, **options)
    table = Table.under(find_header(grid.sample), grid).load(as_written=True)
    frame = pd.DataFrame({name.removeprefix("'"): _column(table, name) for name in table.names})
    return saved_result(frame, grid.name)


def _column(table: Table, name: str) -> "pd.Series":
    import pandas as pd

    texts, codes = table.column(name, required=True)
    values = []
    for code, text in enumerate(texts[:-1]):
        decimal_comma = "," in text and re.fullmatch(r"-?\d+,\d+(E[-+]\d+)?", text)  # saved again
        try:
            values.append(notation.read(text.replace(",", ".") if decimal_comma else text))
            if name in ("itemsets", "count", "support") and isinstance(values[-1], str):
                raise ValueError  # such as a row of totals, or n/a
        except ValueError:
            raise InputError(
                f"{table.where(int((codes == code).argmax()))}: {text[:60]!r} under {name!r} is "
                "not as save_result writes it. For data, use a reader such as read_transactions."
            ) from None
    column = pd.Series([values[code] for code in codes.tolist()], dtype=object)
    kinds = set(map(type, values))
    return column.infer_objects() if len(kinds) == 1 and str not in kinds else column
