"""The result of `multilevel`."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from tracemine.data.arrays import Array
from tracemine.data.transactions import Itemset
from tracemine.itemsets.result import Itemsets
from tracemine.mining.patterns import Patterns
from tracemine.options import whole_number
from tracemine.tracing import Lazy, Table
from tracemine.words import braces, listing, plural

from .concept_levels import Run, node_codes

if TYPE_CHECKING:
    import pandas as pd


class MultilevelItemsets(Patterns[Itemset]):
    """Frequent itemsets of items and categories. An itemset's level is its lowest node's."""

    noun, column = "frequent itemset", "itemsets"

    def __init__(self, run: Run, itemsets: Itemsets) -> None:
        self.run, self.itemsets, self.hierarchy = run, itemsets, run.hierarchy
        self.counts, self.total, self.limits = itemsets.counts, itemsets.total, itemsets.limits

    @classmethod
    def merge(cls, run: Run, mined: list[Itemsets]) -> "MultilevelItemsets":
        """One lattice for every level. It keeps the subsets too, since rules need their counts."""
        blocks = [(node_codes(level), level.count) for found in mined for level in found.levels]
        limits = replace(run.limits, min_count=min(run.minimum.tolist(), default=1))
        limits.check(sum(map(len, mined)), "frequent itemsets")
        top = Itemsets.from_codes(run.extended, limits, _distinct(blocks)).top
        rows = [[np.arange(0)] for _ in top.levels[1:]]
        for itemsets in mined:
            for level, wanted, found in zip(itemsets.levels, itemsets.rows, rows, strict=False):
                ranks = np.sort(top.search.rank[node_codes(level)[wanted]], axis=1)
                found.append(top.levels[level.size].locate(ranks))
        return cls(run, Itemsets(top, [np.sort(np.concatenate(found)) for found in rows]))

    @cached_property
    def _depths(self) -> list[Array]:
        parts = zip(self.itemsets.levels, self.itemsets.rows, strict=True)
        return [self.run.depths[node_codes(level)[rows]].max(axis=1) for level, rows in parts]

    @cached_property
    def levels(self) -> Array:
        """Each itemset's level; the top is 1."""
        return np.concatenate([np.arange(0), *self._depths])

    def level(self, number: int) -> "MultilevelItemsets":
        """The itemsets of one level."""
        parts = zip(self.itemsets.rows, self._depths, strict=True)
        rows = [rows[depths == whole_number("level", number)] for rows, depths in parts]
        return MultilevelItemsets(self.run, Itemsets(self.itemsets.top, rows))

    def pattern(self, index: int) -> Itemset:
        return self.itemsets.pattern(index)

    def __iter__(self) -> Iterator[Itemset]:
        return iter(self.itemsets)

    def __getitem__(self, pattern: Any) -> int:
        return self.itemsets[pattern]

    def holding(self, pattern: Any) -> list[Any]:
        """The ids of the transactions that hold an itemset."""
        return self.itemsets.holding(pattern)

    def to_frame(self) -> "pd.DataFrame":
        """A row per itemset, from the top level down."""
        frame = super().to_frame().assign(level=self.levels)
        return frame.sort_values("level", kind="stable", ignore_index=True)

    @property
    def summary(self) -> str:
        sizes = [f"{n:,} at level {d}" for d, n in enumerate(np.bincount(self.levels)) if n]
        details = [listing(sizes, most=len(sizes))] if sizes else []
        if not len(self) and len(counts := self.run.extended.item_counts):
            best = braces([self.run.extended.items[counts.argmax()]])
            details.append(f"the nearest is {best}, with {counts.max():,}")
        if strays := self.run.strays:
            details.append(f"the hierarchy leaves out {listing(list(map(repr, strays)), most=3)}")
        return ": ".join(filter(None, [plural(len(self), self.noun), "; ".join(details)]))

    @property
    def preview(self) -> Table:
        order, rows = np.argsort(self.levels, kind="stable").tolist(), super().preview
        levelled = Lazy(len(self), lambda i: [int(self.levels[order[i]]), *rows.rows[order[i]]])
        return Table(["level", *rows.headers], levelled)


def _distinct(blocks: list[tuple[Array, Array]]) -> Iterator[tuple[Array, Array]]:
    """Blocks of (codes, counts), one per size, without the itemsets that two levels both met."""
    for size in sorted({codes.shape[1] for codes, _ in blocks}):
        codes, counts = zip(*(block for block in blocks if block[0].shape[1] == size), strict=True)
        lines = np.sort(np.vstack(codes), axis=1)
        order = np.lexsort(lines.T)
        first = order[np.diff(lines[order], axis=0, prepend=-1).any(axis=1)]
        yield lines[first], np.hstack(counts)[first]
