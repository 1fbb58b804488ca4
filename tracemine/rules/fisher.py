"""Fisher's exact test of a 2x2 table."""

from functools import lru_cache
from math import sqrt

import numpy as np

TIE = 1e-9  # tables whose log chances differ by less are equally likely: sums of logs are inexact


@lru_cache(maxsize=4096)
def fisher(both: int, x: int, y: int, n: int) -> float:
    """The chance, with these totals and independence, of a table no likelier than this one.

    >>> round(fisher(both=3, x=4, y=4, n=8), 4)  # the lady tasting tea
    0.4857
    """
    both, x, y, n = map(int, (both, x, y, n))  # x · y may not fit 32 bits
    mean = x * y // n
    reach = int(40 * sqrt(mean)) + 200  # further from the mean, a chance is too small for a float
    low, high = max(0, x + y - n, mean - reach), min(x, y, mean + reach)
    if not low <= both <= high:
        return 0.0
    k = np.arange(low, high, dtype=float)
    ratios = (x - k) * (y - k) / ((k + 1) * (n - x - y + k + 1))  # of k + 1 in both to k in both
    logs = np.concatenate([[0], np.log(ratios).cumsum()])
    chances = np.exp(logs - logs.max())
    return float(chances[logs <= logs[both - low] + TIE].sum() / chances.sum())
