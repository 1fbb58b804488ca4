"""The few array idioms that every kernel uses."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def frozen(array: Array) -> Array:
    """The same array, made read-only, so that steps can share it."""
    array.flags.writeable = False
    return array


def offsets(lengths: Array) -> Array:
    """Where runs of these lengths start when laid end to end, then where the last one ends.

    >>> offsets(np.array([2, 0, 3])).tolist()
    [0, 2, 2, 5]
    """
    starts = np.zeros(len(lengths) + 1, np.intp)
    np.cumsum(lengths, out=starts[1:])
    return starts


def ranges(starts: Array, lengths: Array) -> Array:
    """Many ranges, end to end.

    >>> ranges(np.array([10, 20]), np.array([2, 3])).tolist()
    [10, 11, 20, 21, 22]
    """
    at = offsets(lengths)
    indices = np.repeat(starts - at[:-1], lengths)
    indices += np.arange(at[-1])
    return indices


def batches(weights: Array, size: int) -> Iterator[slice]:
    """Consecutive slices that weigh about `size` each, to bound memory and stay in cache.

    >>> list(batches(np.array([3, 3, 3, 9, 1]), 6))
    [slice(0, 2, None), slice(2, 4, None), slice(4, 5, None)]
    """
    batch = offsets(weights)[:-1] // size
    cuts = [0, *(np.flatnonzero(np.diff(batch)) + 1).tolist(), len(weights)]
    return (slice(start, stop) for start, stop in pairwise(cuts) if start < stop)


def find(keys: Array, wanted: Array) -> Array:
    """Where each wanted value is among the sorted keys, or -1."""
    if not len(keys):
        return np.full(np.shape(wanted), -1)
    at = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return np.where(keys[at] == wanted, at, -1)


def popcount(bitsets: Array) -> Array:
    """The number of bits set in each row of 64-bit words."""
    return np.einsum("...w->...", np.bitwise_count(bitsets), dtype=np.int32)
