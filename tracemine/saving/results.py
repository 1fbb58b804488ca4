"""A result read from a file, which answers the same look-ups as the one that was saved."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from tracemine.data.events import Events
from tracemine.data.graph_notation import labelled
from tracemine.data.graphs import to_networkx
from tracemine.data.sequences import Sequences
from tracemine.data.transactions import Transactions
from tracemine.mining.patterns import Patterns
from tracemine.rules.rule import read_sides
from tracemine.tracing import Lazy, Shown, Table, Trace
from tracemine.words import ordered, plural

from .rows import PARALLEL, rows

if TYPE_CHECKING:
    import pandas as pd


def saved_result(frame: "pd.DataFrame", source: str) -> "SavedResult":
    """The kind of result that the columns show."""
    names = [name for name in frame.columns if name != "support"]
    kinds = set(map(type, firsts := frame.iloc[:, 0].tolist()))
    if names[:2] == ["antecedents", "consequents"] and kinds <= {frozenset}:
        return SavedRules(frame, source)
    if names[:2] == ["graph", "count"]:
        return SavedGraphs(frame, source)
    if names[:3] == ["source", "target", "count"] or names == ["index", *map(str, firsts)]:
        return SavedPairs(frame, source)
    if names[1:2] == ["count"] and kinds <= {frozenset, tuple, str}:
        return SavedPatterns(frame, source)
    return SavedResult(frame, source)


class SavedResult(Shown):
    """It equals any result that would be saved as the same rows."""

    def __init__(self, frame: "pd.DataFrame", source: str) -> None:
        self._table, self.source = frame, source

    def to_frame(self) -> "pd.DataFrame":
        return self._table.copy()

    def __len__(self) -> int:
        return len(self._table)

    def __eq__(self, other: Any) -> bool:
        if not hasattr(other, "to_frame") and not isinstance(other, Trace):
            return NotImplemented
        mine, theirs = ([[*map(str, row)] for row in rows(result)] for result in (self, other))
        return mine == theirs

    @property
    def summary(self) -> str:
        return f"{plural(len(self), 'row')} from {self.source}"

    @property
    def preview(self) -> Table:
        frame = self._table
        rows = Lazy(len(frame), lambda i: next(frame.iloc[[i]].itertuples(index=False, name=None)))
        return Table(list(frame.columns), rows)


class SavedPairs(SavedResult, Mapping[Any, Any]):
    """A directly-follows graph's count, or a footprint's sign, for each pair of activities."""

    __eq__ = SavedResult.__eq__

    @cached_property
    def _cells(self) -> dict[Any, Any]:
        if "source" in self._table.columns[:1]:
            return {(a, b): count for a, b, count, *_ in self.preview.rows}
        names = self._table["index"].tolist()
        return {(a, b): x for a, *row in self.preview.rows for b, x in zip(names, row, strict=True)}

    def __getitem__(self, pair: Any) -> Any:
        return self._cells[tuple(pair)]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._cells)


class SavedRules(SavedResult):
    """Association rules. A place, or a rule such as "A -> B", gives a row with its measures."""

    @cached_property
    def _places(self) -> dict[Any, int]:
        sides = zip(self._table["antecedents"], self._table["consequents"], strict=True)
        return {pair: place for place, pair in enumerate(sides)}

    @cached_property
    def _items(self) -> Transactions:
        return Transactions([left | right for left, right in self._places], exact=True)

    @cached_property
    def _rules(self) -> list[Any]:
        singular = {"antecedents": "antecedent", "consequents": "consequent"}
        return list(self._table.rename(columns=singular).itertuples(index=False, name="Rule"))

    def __iter__(self) -> Iterator[Any]:
        return iter(self._rules)

    def __contains__(self, rule: Any) -> bool:
        return read_sides(self._items, rule) in self._places

    def __getitem__(self, key: Any) -> Any:
        placed = isinstance(key, int | slice)
        return self._rules[key if placed else self._places[read_sides(self._items, key)]]


class SavedPatterns(SavedResult, Patterns[Any]):
    """Patterns, which map to their counts."""

    def __init__(self, frame: "pd.DataFrame", source: str) -> None:
        self.parallel = frame.columns[0] == PARALLEL
        self.noun = f"frequent {PARALLEL}" if self.parallel else "pattern"
        super().__init__(frame.rename(columns={PARALLEL: "episode"}), source)
        self.patterns, self.counts = frame.iloc[:, 0].tolist(), frame["count"].to_numpy()
        has_total = "support" in frame and len(frame) and self.counts[0]
        self.total = round(self.counts[0] / frame["support"][0]) if has_total else None

    def __eq__(self, other: Any) -> bool:
        same = Patterns.__eq__(self, other)
        return super().__eq__(other) if same is NotImplemented else same

    def pattern(self, index: int) -> Any:
        return self.patterns[index]

    def key(self, pattern: Any) -> Any:
        key = self._reader(pattern)
        return tuple(ordered(key)) if self.parallel else key

    @cached_property
    def _reader(self) -> Callable[[Any], Any]:
        """The patterns, taken as data, read a look-up as the data that was mined did."""
        match self.patterns:
            case [frozenset(), *_]:
                return Transactions(self.patterns, exact=True).itemset
            case [(frozenset(), *_), *_]:
                return Sequences(self.patterns).pattern
            case [tuple(), *_]:
                return Events([(event, 0) for one in self.patterns for event in one]).episode
        return str


class SavedGraphs(SavedPatterns):
    """Subgraphs. Look one up by any graph or text that is isomorphic to it."""

    __eq__ = SavedResult.__eq__

    def key(self, pattern: Any) -> Any:
        import networkx as nx

        def alike(a: Any, b: Any) -> bool:
            return str(a["label"]) == str(b["label"])

        wanted = to_networkx(labelled(pattern))
        return next((g for g in self.patterns if nx.is_isomorphic(g, wanted, alike, alike)), wanted)
