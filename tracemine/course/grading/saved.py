"""A table that an instructor has saved from a spreadsheet."""

from collections.abc import Iterable
from pathlib import Path

from tracemine.errors import InputError
from tracemine.readers.tables import Table, read_table


def saved_table(path: Path, expect: Iterable[str] = ()) -> Table:
    """The table, loaded. The readers' advice on encodings names an option that `grade` lacks."""
    try:
        return read_table(path, expect=expect).load()
    except InputError as error:
        if "encoding=" in str(error):
            raise InputError(f"Save {path} as CSV UTF-8, and try again.") from None
        raise
