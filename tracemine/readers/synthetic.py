"""Made-up baskets with patterns planted in them, the same on every machine.

The only source of chance is `RandomState.random_sample`, whose stream NumPy keeps fixed, and the
only arithmetic is the kind that every machine rounds alike.
"""

from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from tracemine.data.arrays import Array
from tracemine.data.items import Item, encode
from tracemine.data.transactions import Transactions
from tracemine.errors import InputError
from tracemine.options import fraction, whole_number

from .files import FilePath, as_path


def _dice(seed: int) -> Any:
    return np.random.RandomState(whole_number("seed", seed, least=0) % 2**32).random_sample


def synthetic_baskets(
    count: int,
    *,
    items: int | Iterable[Item] = 100,
    size: int = 5,
    planted: Mapping[Any, float] | None = None,
    seed: int = 0,
) -> Transactions:
    """`count` made-up baskets of about `size` items each, and the planted itemsets on top.

    `items` is their names, the most popular first, or a number for p1, p2, ... `planted` maps an
    itemset to the share of the baskets it is put in; chance may put it in a few more.

    >>> db = synthetic_baskets(1000, planted={("tea", "jam"): 0.07})
    >>> db.count({"tea", "jam"})
    70
    """
    count, size, roll = whole_number("count", count, 0), whole_number("size", size), _dice(seed)
    if isinstance(items, str) or not isinstance(items, Iterable):
        items = [f"p{n + 1}" for n in range(whole_number("items", items))]
    names = encode(items)[0] if isinstance(items, set | frozenset) else list(items)
    plants = _plants(planted or {})
    distinct, code = encode(chain(names, *(itemset for itemset, _ in plants)))
    if not names or code.min() < 0:
        raise InputError("items is empty, or has a blank. Give the items' names, or their number.")

    # Each basket gets an item, and the rest fall anywhere. Popularity follows Zipf's law.
    popularity = np.cumsum(1 / np.arange(1, len(names) + 1))
    owners = np.concatenate([np.arange(count), (roll(count * (size - 1)) * count).astype(np.intp)])
    rows = [owners]
    codes = [code[popularity.searchsorted(roll(len(owners)) * popularity[-1])]]
    for itemset, share in plants:
        chosen = roll(count).argsort(kind="stable")[: round(share * count)]
        rows += [chosen] * len(itemset)
        codes += [np.full(len(chosen), distinct.index(item)) for item in itemset]
    return Transactions.from_codes(distinct, np.hstack(rows), np.hstack(codes), range(1, count + 1))


def _plants(planted: Any) -> list[tuple[tuple[Item, ...], float]]:
    if not isinstance(planted, Mapping) or not all(
        isinstance(itemset, tuple | frozenset) for itemset in planted
    ):
        raise InputError("planted maps tuples of items to shares, as in {('tea', 'jam'): 0.05}.")
    return [(encode(itemset)[0], fraction("share", share)) for itemset, share in planted.items()]


MENU = (
    "coffee, bread, tea, cake, croissant, sandwich, juice, cookie, muffin, hot chocolate, brownie, "
    "salad, toast, water, quiche, bagel, scone, soup, lemonade, roll, jam, granola, yogurt, honey"
)
HABITS = {("soup", "roll"): 0.08, ("tea", "scone", "jam"): 0.05, ("granola", "yogurt"): 0.02}


def messy_receipts(path: FilePath, count: int = 4000, *, seed: int = 0) -> Path:
    """Write a made-up café's till export with `count` sales, and return its path.

    It has a title, semicolons, stray spaces, repeated rows, a till that writes in capitals, lines
    that are no product (NONE and service charge), void receipts, and refunds, whose numbers start
    with R. The itemsets in `HABITS` are planted in it.
    """
    sales = synthetic_baskets(count, items=MENU.split(", "), size=3, planted=HABITS, seed=seed)
    luck: Array = _dice(seed + 1)((count, 6))
    lines = ["Till export (made-up data)", "", "Date;Receipt;Item;Quantity"]
    for t, (capitals, spaces, twice, void, table, refund) in enumerate(luck.tolist()):
        day = f"{date(2024, 3, 1) + timedelta(t * 60 // count):%d/%m/%Y}"
        bought = [str(sales.items[code]) for code in sales.row(t)]
        rung = [name.upper() if capitals < 0.25 else name for name in bought]
        rung = [f"{name} " if spaces < 0.1 else name for name in rung]
        extras = rung[:1] * (twice < 0.1) + ["NONE"] * (void < 0.05)
        extras += ["service charge"] * (table < (0.9 if {"soup", "salad"} & {*bought} else 0.1))
        lines += [f"{day};{1001 + t};{name};1" for name in rung + extras]
        lines += [f"{day};V{1001 + t};NONE;0"] * (void > 0.98)
        lines += [f"{day};R{1001 + t};{name};-1" for name in rung if refund < 0.03]
    path = as_path(path)
    path.write_text("\n".join(lines) + "\n", "utf-8-sig", newline="\r\n")
    return path
