"""Cleaning baskets before they are mined: the first stage of knowledge discovery."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np

from tracemine.data.items import Item, encode, spelling
from tracemine.data.transactions import Transactions
from tracemine.errors import InputError
from tracemine.tracing import Steps, algorithm
from tracemine.words import listing

from .steps import Dropped, Emptied, Loaded, Respelled

PSEUDOCODE = """
read the baskets                 # read
give each item one spelling      # spell
remove what is not a product     # drop
remove the baskets left empty    # empty
"""
BORROWED = (spelling,)  # shown below


@algorithm(PSEUDOCODE, db=Transactions)
def clean(db: Transactions, *, drop: Iterable[Item] = ()) -> Steps[Transactions]:
    """The baskets in lower case, without the items in `drop` and without empty baskets.

    >>> clean([["Tea", "TEA ", "bag"], ["BAG"], ["tea", "Jam"]], drop=["bag"]).result
    2 transactions, 2 items
    tid  items
    1    {tea}
    3    {jam, tea}
    """
    names = [spelling(item) for item in db.items]
    unwanted = among_items([drop] if isinstance(drop, str) else drop, names)
    yield Loaded(db)

    spelled = renamed(db, names)
    yield Respelled(db, spelled, tuple(names), unwanted)

    products = renamed(spelled, [None if item in unwanted else item for item in spelled.items])
    yield Dropped(spelled, products, unwanted)

    sales = without_empty(products)
    yield Emptied(db, unwanted, products, sales)
    return sales


def among_items(drop: Iterable[Item], names: Collection[Item]) -> frozenset[Item]:
    """The items to drop. One that is not there is likelier a slip than a precaution."""
    unwanted = frozenset(map(spelling, drop))
    if absent := sorted(map(repr, unwanted.difference(names))):
        raise InputError(f"No basket holds {listing(absent)}. Correct drop=, or leave that out.")
    return unwanted


def renamed(db: Transactions, names: Sequence[Item]) -> Transactions:
    """The baskets with names[i] in the place of db.items[i]. A name of None removes the item."""
    items, codes = encode(names)  # the different names, and each old item's number among them
    # A database is two columns of numbers: basket db.owners[n] holds item db.codes[n].
    return Transactions.from_codes(items, db.owners, codes[db.codes], db.tids)


def without_empty(db: Transactions) -> Transactions:
    """The baskets that hold an item, with the ids that they had."""
    kept, rows = np.unique(db.owners, return_inverse=True)
    tids = tuple(db.tids[t] for t in kept.tolist())
    return Transactions.from_codes(db.items, rows, db.codes, tids)
