"""For each rule, the simpler rule that predicts best (Bayardo, Agrawal & Gunopulos, 1999).

A simpler rule has the same consequent, and only some of the antecedent, or none. It need not be
strong or among the rules: the catalogue has the counts of all subsets.
"""

import numpy as np

from tracemine.data.arrays import Array, pack

from .catalogue import Catalogue


def best_simpler(catalogue: Catalogue, wholes: Array, antecedents: Array) -> Array:
    """From the numbers of some rules' itemsets and antecedents, those of the best simpler rules."""
    numbers = np.array([wholes, antecedents])
    sizes = catalogue.starts.searchsorted(numbers, "right") - 1
    shapes = pack(*sizes)
    for shape in np.unique(shapes):
        alike = np.flatnonzero(shapes == shape)
        numbers[:, alike] = _best(catalogue, numbers[:, alike], *sizes[:, alike[0]])
    return numbers


def _best(catalogue: Catalogue, rules: Array, whole_size: int, size: int) -> Array:
    """For rules of one shape: the best of those with one item fewer, and of their own best."""
    starts, whole, left = catalogue.starts, catalogue.levels[whole_size], catalogue.levels[size]
    rows, left_rows = rules[0] - starts[whole_size], rules[1] - starts[size]
    items = whole.ranks(rows)
    places = np.array([(items < item[:, None]).sum(axis=1) for item in left.ranks(left_rows).T])
    wholes = whole.subsets[places, rows].ravel() + starts[whole_size - 1]
    lefts = left.subsets[:, left_rows].ravel() + starts[size - 1]

    _, first, again = np.unique(pack(wholes, lefts), return_index=True, return_inverse=True)
    shorter = np.array([wholes[first], lefts[first]])  # each once, however many rules share it

    def confidence(some: Array) -> Array:
        return catalogue.counts.take(some[0]) / catalogue.counts.take(some[1])

    if size > 1:
        shortest = _best(catalogue, shorter, whole_size - 1, size - 1)
        shorter = np.where(confidence(shortest) >= confidence(shorter), shortest, shorter)
    options = again.reshape(size, -1)  # a column for each rule
    best = confidence(shorter).take(options).argmax(axis=0)
    return shorter[:, options[best, np.arange(len(rows))]]
