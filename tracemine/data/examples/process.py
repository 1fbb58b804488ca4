"""Small event logs."""

import numpy as np

from tracemine.data.items import encode
from tracemine.data.log import Log

__all__ = ["deviating_log", "event_log", "orders_log", "repairs_log"]


def _log(rows: str) -> Log:
    """From rows such as `1 A`, or `1 A 9` with a time, apart by commas. Needs no pandas."""
    cases, activities, *times = zip(*map(str.split, rows.split(",")), strict=True)
    ids, owners = encode(map(int, cases))
    return Log.from_codes(ids, owners, *encode(activities), *(np.array(t, np.int64) for t in times))


# T. Calders, Data Mining, slide 9.
event_log = _log("""
    1 A, 2 A, 3 A, 3 B, 1 B, 1 C, 2 C, 4 A, 2 B, 2 D, 5 E, 4 C, 1 D, 3 C, 3 D, 4 B, 5 F, 4 D
""")

# Made up: one case that fits the net of `event_log`, and three that do not.
deviating_log = Log(map(list, ["ABCD", "ABD", "AD", "ABCF"]))

# Made up. It needs every kind of cut, and has a skip and a short loop that alpha cannot find.
repairs_log = Log.from_text("""
    3 × open fix bill close
    2 × open bill fix close
    open fix test fix bill close
    open fix bill test fix close
    open fix test bill fix close
    open bill fix test fix close
    2 × open close
""")

# Made up, with times in hours. A failed check sends an order to be fixed, and checked again.
orders_log = _log("""
    1 order 0, 1 check 1, 1 pack 3, 1 ship 10,
    2 order 2, 2 check 4, 2 fix 5, 2 check 17, 2 pack 18, 2 ship 26,
    3 order 3, 3 check 4, 3 pack 6, 3 ship 12,
    4 order 5, 4 check 7, 4 cancel 27,
    5 order 6, 5 check 7, 5 fix 9, 5 check 12, 5 fix 13, 5 check 16, 5 pack 19, 5 ship 28
""")
