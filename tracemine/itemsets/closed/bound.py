"""A quick proof that there are very many closed itemsets, where some baskets are very long.

Long baskets give each itemset thousands of partners, so the search is slowest just where it has the
most to find. But whatever some transactions share is closed, so each different cover within the 64
longest belongs to a different closed itemset. Such a cover is a single word.
"""

import numpy as np

from tracemine.itemsets.level import Search
from tracemine.itemsets.rows import Rows

EFFORT = 10  # give up after handling this many covers for each pattern allowed


def closed_at_least(search: Search, most: int) -> int:
    """A lower bound on the frequent closed itemsets. It stops once it passes `most`."""
    db, least = search.db, search.limits.min_count
    items = np.zeros(len(db.items), np.uint64)
    for bit, t in enumerate(np.argsort(-np.diff(db.starts), kind="stable")[:64].tolist()):
        items[db.row(t)] |= np.uint64(1 << bit)
    items = np.unique(items[np.bitwise_count(items) >= least])

    covers, effort = items[:0], 0
    for item in items[np.argsort(np.bitwise_count(items), kind="stable")[::-1]]:  # commonest first
        both = covers & item
        covers = np.concatenate([covers, [item], both[np.bitwise_count(both) >= least]])
        covers.sort()
        covers = covers[np.append(True, covers[1:] != covers[:-1])]  # np.unique is far slower
        if len(covers) > most or (effort := effort + len(covers)) > EFFORT * most:
            break
    return len(covers)


def count_frequent_pairs(search: Search) -> int:
    db, least = search.db, search.limits.min_count
    rows = Rows.of(db, frequent := np.flatnonzero(db.item_counts >= least))
    return sum(int((rows.conditional(x).counts() >= least).sum()) for x in range(len(frequent)))
