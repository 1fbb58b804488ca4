"""Many short lists of ranks in one array."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tracemine.data.arrays import Array, offsets, ranges


@dataclass(frozen=True, eq=False)
class Groups:
    """Lists of ranks, end to end. List i is ranks[starts[i]:starts[i + 1]]."""

    ranks: Array
    starts: Array

    @classmethod
    def of(cls, owners: Array, ranks: Array, lists: int) -> "Groups":
        return cls(ranks, offsets(np.bincount(owners, minlength=lists)))

    @cached_property
    def sizes(self) -> Array:
        return self.starts[1:] - self.starts[:-1]

    def at(self, i: int) -> Array:
        return self.ranks[self.starts[i] : self.starts[i + 1]]

    def only(self, lists: Array) -> "Groups":
        first, sizes = self.starts.take(lists), self.sizes.take(lists)
        return Groups(self.ranks.take(ranges(first, sizes)), offsets(sizes))

    def joined(self, more: "Groups") -> "Groups":
        """Each list, followed by its fellow among some others."""
        ranks = np.insert(self.ranks, self.starts[1:].repeat(more.sizes), more.ranks)
        return Groups(ranks, self.starts + more.starts)

    def holding(self, ranks: list[int]) -> Array:
        """The lists that hold all of these ranks."""
        return np.flatnonzero(
            np.diff(offsets(np.isin(self.ranks, ranks))[self.starts]) == len(ranks)
        )
