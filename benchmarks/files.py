"""Reading files, against the few lines of pandas that one would write instead.

python benchmarks/files.py
"""

import tempfile
import warnings
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
from harness import data, race, report

import tracemine as tm
from tracemine.readers.tables import parse_times

FILES = [  # name, the basket and item columns, baskets, items
    ("groceries.csv", (), 9_835, 169),
    ("retail.dat", (), 88_162, 16_470),
    ("T10I4D100K.dat", (), 100_000, 870),
    ("BreadBasket_DMS.csv", ("Transaction", "Item"), 9_531, 95),
    ("online_retail.csv.gz", ("InvoiceNo", "StockCode"), 25_900, 4_070),
]
SPELLINGS = ["%Y-%m-%d %H:%M:%S", "%d/%m/%Y %H:%M", "%m/%d/%y %I:%M %p", "%d %b %Y %H:%M"]


def ours(path: Path, columns: tuple[str, ...], expected: tuple[int, int]) -> None:
    db = tm.read_transactions(path, **dict(zip(["basket", "item"], columns, strict=False)))
    assert (len(db), len(db.items)) == expected, path


def by_hand(path: Path, columns: tuple[str, ...]) -> Any:
    """A set per basket, for someone who knows the layout and checks nothing."""
    if columns:
        return pd.read_csv(path, dtype=str).groupby(columns[0])[columns[1]].agg(set)
    lines = pd.Series(path.read_text().splitlines())
    return lines.str.split("," if path.suffix == ".csv" else None).map(set)


def timings(folder: Path) -> Iterator[tuple[str, dict[str, float]]]:
    for name, columns, baskets, items in FILES:
        read = partial(ours, data(name), columns, (baskets, items))
        yield name, race({"tracemine": read, "pandas": partial(by_hand, data(name), columns)})

    moments = pd.date_range("2024-01-01", periods=300_000, freq="min")
    for spelling in SPELLINGS:
        texts = moments.strftime(spelling).tolist()
        assert (parse_times(texts) == moments).all()
        told = partial(pd.to_datetime, texts, format=spelling)
        times = race({"tracemine": partial(parse_times, texts), "pandas": told}, rounds=2)
        yield f"300,000 times as {spelling}", times

    result = tm.apriori(tm.read_transactions(data("chess.dat")), min_count=2238).result
    save = partial(tm.save_result, result, folder / "ours.csv")
    plain = {"pandas": lambda: result.to_frame().to_csv(folder / "theirs.csv")}
    yield "saving 48,731 itemsets", race({"tracemine": save} | plain)
    assert tm.load_result(folder / "ours.csv") == result


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as folder:
        report(timings(Path(folder)), ["tracemine"])
