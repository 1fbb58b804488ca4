"""Tables as transactions: a row is a transaction, and a cell is an item such as smoker=yes."""

import os
import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import compress
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from tracemine.data.arrays import Array
from tracemine.data.bins import Bins
from tracemine.data.items import encode, is_missing
from tracemine.data.predicates import Predicate
from tracemine.data.records import Records
from tracemine.data.transactions import Transactions
from tracemine.errors import InputError
from tracemine.words import listing, ordered

from .doubts import Doubt, Way
from .spellings import tell_twins
from .tables import read_table

if TYPE_CHECKING:
    import pandas as pd

Frame: TypeAlias = "pd.DataFrame | Records"

MOST_CODES = 12  # a column with more distinct whole numbers than this measures something
DECIMAL_COMMA = re.compile(r"(?m)^-?\d+,(\d\d?|\d{4,})$")  # 1,250 alone may be a thousand and more
GAPS = {"na", "n/a", "nan", "null", "?"}  # among numbers, these can only mean that one is missing


def table_transactions(
    table: Any,
    *,
    columns: Iterable[Any] | None = None,
    bins: Any = None,
    binning: str | Mapping[Any, str] = "width",
    categorical: Iterable[Any] = (),
) -> Transactions:
    """A transaction per row of a table, named by the table's index if it has one of its own.

    `bins` maps a column to its edges or to a number of bins; a bare number serves every continuous
    column. `binning` is "width" or "frequency", for all columns or by column. `categorical` names
    columns of numbers that are really codes. A cell that holds a list gives an item per member.

    >>> table = {"age": [19, 30], "buys": [["tea", "jam"], []]}
    >>> table_transactions(table, bins={"age": [0, 21, 99]})
    2 transactions, 4 items
    tid  items
    1    {age=0-20, buys=jam, buys=tea}
    2    {age=21-99}
    """
    frame = as_table(table)
    names = list(frame.columns) if columns is None else _columns(frame, columns)
    if not (bins is None or isinstance(bins, Mapping | int | np.integer)):
        raise InputError("bins is a number, or a mapping such as {'age': [0, 18, 65, 120]}.")
    own_bins = by_column(frame, bins)
    methods, codes_only = by_column(frame, binning), _columns(frame, categorical)

    items: list[Predicate] = []
    rows, codes = [np.zeros(0, np.int32)], [np.zeros(0, np.int32)]
    for name in names:
        owners, values, places = cells(frame, name)
        if name in own_bins or (name not in codes_only and is_continuous(values, len(places))):
            wanted = own_bins.get(name) if isinstance(bins, Mapping) else bins
            method = methods.get(name, "width") if isinstance(binning, Mapping) else binning
            if wanted is None:
                raise _needs_bins(name, values, own_bins and _completed(frame, names, own_bins))
            cut, places = binned(name, values, places, wanted, method)
            values = [cut.label(i, i) for i in range(len(cut))]
        used = np.bincount(places + 1, minlength=len(values) + 1)[1:] > 0  # a bin may be empty
        rows.append(owners)
        codes.append(np.append(np.cumsum(used) + len(items) - 1, -1).astype(np.int32).take(places))
        items += [Predicate(name, value) for value in compress(values, used)]

    distinct, merged = encode(items)
    if len(distinct) < len({(item.dimension, item) for item in items}):
        raise InputError("Two columns give the same item. Rename the one with = in its name.")
    tell_twins([*map(str, distinct)], "write them alike")
    entries = np.append(merged, np.int32(-1)).take(np.hstack(codes))
    return Transactions.from_codes(distinct, np.hstack(rows), entries, index_tids(frame))


def index_tids(frame: Frame) -> Sequence[Hashable]:
    """The rows' labels, or 1, 2, 3, ... if they have none of their own."""
    if isinstance(frame, Records):
        return frame.tids
    unnamed = frame.index.name is None and frame.index.tolist() == list(range(len(frame)))
    return range(1, len(frame) + 1) if unnamed else tuple(frame.index.tolist())


def as_table(table: Any) -> Frame:
    """A file or plain values as `Records`, which may spare pandas' import; else a DataFrame."""
    if isinstance(table, str | os.PathLike):
        table = read_table(table).records()
    if (plain := table if isinstance(table, Records) else Records.if_plain(table)) is not None:
        return plain
    import pandas as pd

    try:
        frame = pd.DataFrame(table)
    except (TypeError, ValueError) as error:
        raise InputError(f"Expected a table, such as a DataFrame ({error}).") from None
    if frame.columns.has_duplicates:
        twice = frame.columns[frame.columns.duplicated()][0]
        raise InputError(f"Two columns are called {twice!r}. Rename one of them.")
    return frame


def _columns(frame: Frame, names: Any) -> list[Any]:
    names = [names] if isinstance(names, str) else list(names)
    for name in names:
        if name not in frame.columns:
            known = listing(list(map(repr, frame.columns)), most=30)
            raise InputError(f"There is no column {name!r}. The table has {known}.")
    return names


def by_column(frame: Frame, option: Any) -> dict[Any, Any]:
    """The columns that an option singles out, each with its setting."""
    names = _columns(frame, option) if isinstance(option, Mapping) else []
    return {name: option[name] for name in names}


def cells(frame: Frame, name: Any) -> tuple[Array, Any, Array]:
    """Each entry's row, the column's distinct values, and each entry's place among them or -1."""
    (name,) = _columns(frame, [name])
    owners, values, places = (
        _listed(frame.columns[name]) if isinstance(frame, Records) else _factorized(frame, name)
    )
    present = np.array([not is_missing(value) and value != "?" for value in values], bool)
    renumbered = np.append(np.where(present, np.cumsum(present) - 1, -1), -1)
    return owners, values[present], renumbered[places]


def _listed(column: Any) -> tuple[Array, Any, Array]:
    if hasattr(column, "codes"):  # a file's
        return np.arange(len(column), dtype=np.int32), np.asarray(column.categories), column.codes
    entries = [(cell or [None]) if isinstance(cell, list) else [cell] for cell in column]
    seen: dict[Any, int] = {}
    places = [seen.setdefault(value, len(seen)) for cell in entries for value in cell]
    owners = np.repeat(np.arange(len(column)), list(map(len, entries)))
    return owners, np.array(list(seen), object), np.array(places)


def _factorized(frame: "pd.DataFrame", name: Any) -> tuple[Array, Any, Array]:
    import pandas as pd

    column = frame[name].reset_index(drop=True)
    if column.dtype == object and pd.api.types.infer_dtype(column) != "string":
        column = column.map(lambda cell: ordered(cell) if type(cell) is frozenset else cell)
        column = column.explode()
    elif column.dtype == np.float32:
        column = column.astype(str).astype(float)  # as it prints
    try:
        places, values = pd.factorize(column)
    except TypeError:
        raise InputError(f"A cell of {name!r} is neither a value nor a list of values.") from None
    return column.index.to_numpy(), values, places


def as_numbers(values: Any) -> Array:
    """Each value as a number, even one written as text, or nan."""
    if values.dtype.kind in "biuf":
        return np.asarray(values, float)
    texts = "\n".join(map(str, values))
    if "." not in texts and DECIMAL_COMMA.search(texts):
        values = [str(value).replace(",", ".") for value in values]
    return np.array(list(map(_as_number, values)), float)


def _as_number(value: Any) -> float:
    try:
        return np.nan if "_" in str(value) else float(value)  # to Python, 1_2 is twelve
    except (TypeError, ValueError):
        return np.nan


def is_continuous(values: Any, rows: int) -> bool:
    """Whether a column's distinct values measure something, rather than name it."""
    if values.dtype.name == "category":
        return False
    if values.dtype.kind in "mM":
        return len(values) > MOST_CODES
    if values.dtype.kind == "O":  # 1,250 is a number too, though we will not guess which
        values = np.array([str(value).replace(",", ".") for value in values], object)
    numbers = as_numbers(values)
    numbers = numbers[np.isfinite(numbers)]
    mostly = 2 * len(numbers) > len(values)  # the rest may be marks for gaps, such as ?
    scattered = mostly and 2 * len(numbers) > rows and np.ptp(numbers) > MOST_CODES  # a short table
    return bool(mostly and (len(numbers) > MOST_CODES or scattered or np.any(numbers % 1)))


def _needs_bins(name: Any, values: Any, bins: Any = None) -> Doubt:
    return Doubt(
        f"{name!r} is continuous, with {len(values):,} different values, so it needs bins. "
        f"Give their number or their edges, as in bins={{{name!r}: 4}}. from_table and arcs "
        "fill them equally with binning='frequency'. If the numbers are codes, pass "
        f"categorical=[{name!r}] to Transactions.from_table.",
        [Way(f"four bins for each {'other ' * bool(bins)}continuous column", {"bins": bins or 4})],
    )


def _completed(frame: Frame, names: list[Any], bins: dict[Any, Any]) -> dict[Any, Any]:
    others = (name for name in names if name not in bins)
    return bins | {name: 4 for name in others if is_continuous(cells(frame, name)[1], len(frame))}


def binned(name: Any, values: Any, places: Array, bins: Any, binning: Any) -> tuple[Bins, Array]:
    """A column's bins, and each entry's bin or -1."""
    if values.dtype.kind in "mM":
        raise InputError(
            f"{name!r} holds times. Make a column of what matters, such as the year or the "
            f"weekday, leave it out with columns=, or keep each with categorical=[{name!r}]."
        )
    if bins is None:
        raise _needs_bins(name, values)
    numbers = as_numbers(values)
    for value in values[np.isnan(numbers)]:
        if str(value).strip().lower() not in GAPS:
            raise InputError(
                f"{name!r} cannot be binned: {value!r} is not a number like 1234.5. "
                "Correct it, or leave the cell empty if it marks a gap."
            )
    entries = np.append(numbers, np.nan)[places]
    cut = Bins.of(name, entries, bins, binning)
    return cut, cut.places(entries)
