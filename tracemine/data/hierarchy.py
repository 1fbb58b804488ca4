"""A concept hierarchy: items, the categories they belong to, and the categories of those."""

import os
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Any, Self

from tracemine import readers
from tracemine.errors import InputError
from tracemine.tracing import Lazy, Shown, Table
from tracemine.vocabulary import Item
from tracemine.words import ordered, plural

from .items import is_missing

Path = tuple[Item, ...]  # names from the top of the hierarchy down to an item


class Hierarchy(Shown):
    """From {category: members}, which may nest, from {member: category}, or from a table.

    A table has a row per item: the item, its category, that one's category, and so on. `columns`
    names them in that order. A category that shares its name gets its level added to it.

    >>> shop = Hierarchy({"meat": {"sausage": ["sausage", "salami"]}, "fruit": ["fig"]})
    >>> shop.ancestors("salami"), shop.level("fig")
    (('meat', 'sausage (level 2)'), 2)
    """

    paths: Mapping[Item, Path]  # each node's way down from the top, itself included

    def __new__(cls, source: Any = (), *, columns: Iterable[Any] | None = None) -> Self:
        if isinstance(source, cls):
            return source
        if isinstance(source, str | os.PathLike) or hasattr(source, "columns") or columns:
            paths = _chained(readers.table_paths(source, columns))
        elif hasattr(source, "items"):
            paths = _mapping_paths(source)
        else:
            paths = _chained(row_paths(source))
        hierarchy = object.__new__(cls)
        hierarchy.paths = MappingProxyType(_name_nodes(paths))
        return hierarchy

    def __reduce__(self) -> tuple[Any, ...]:
        return Hierarchy, ([self.paths[leaf][::-1] for leaf in self.leaves],)

    def __len__(self) -> int:
        return len(self.paths)

    def path(self, item: Item) -> Path:
        """An item's ancestors from the top down, then the item. One not listed is at the top."""
        return (*self._by_name.get(str(item).strip(), (item,))[:-1], item)

    @cached_property
    def _by_name(self) -> dict[str, Path]:
        """A file has only text, so its "17" must find the item 17."""
        return {str(node): path for node, path in self.paths.items()}

    def ancestors(self, item: Item) -> Path:
        return self.path(item)[:-1]

    def level(self, item: Item) -> int:
        """How far down a node is; the top is level 1."""
        return len(self.path(item))

    def __contains__(self, item: Item) -> bool:
        return str(item).strip() in self._by_name

    @cached_property
    def leaves(self) -> list[Item]:
        inner = {node for path in self.paths.values() for node in path[:-1]}
        return [node for node in self.paths if node not in inner]

    @property
    def depth(self) -> int:
        return max(map(len, self.paths.values()), default=0)

    @classmethod
    def from_text(cls, text: str) -> Self:
        """A line per item, from the top down, as in `fruit > citrus > lemon`."""
        return cls([re.split(r"[>›\t]|(?<=\w)  +(?=\w)", line)[::-1] for line in text.splitlines()])

    def to_text(self) -> str:
        return "".join(" > ".join(map(str, self.paths[leaf])) + "\n" for leaf in self.leaves)

    @property
    def summary(self) -> str:
        categories = plural(len(self) - len(self.leaves), "category", "categories")
        return f"{plural(len(self.leaves), 'item')} in {categories}, {plural(self.depth, 'level')}"

    @property
    def preview(self) -> Table:
        def row(index: int) -> list[Any]:
            path = self.paths[self.leaves[index]]
            return [*path, *[""] * (self.depth - len(path))]

        return Table([f"level {n + 1}" for n in range(self.depth)], Lazy(len(self.leaves), row))


def _tidy(name: Any) -> Any:
    return name.strip() if type(name) is str else name


def row_paths(rows: Any) -> list[Path]:
    rows = list(rows) if isinstance(rows, Iterable) else [rows]
    for row in rows:
        if not isinstance(row, list | tuple) or not all(isinstance(x, Hashable) for x in row):
            raise InputError(
                "Expected a hierarchy, such as {'fruit': ['fig', 'lemon']} or rows like "
                f"('fig', 'fruit'), not {row!r}."
            )
    paths = (tuple(x for x in map(_tidy, reversed(row)) if not is_missing(x)) for row in rows)
    return [path for path in paths if path]


def _links(mapping: Any, above: Any = None) -> Iterator[tuple[Any, Any]]:
    """Each (member, category), with None for no category."""
    for name, value in mapping.items():
        if isinstance(value, Mapping):
            yield from [(name, above), *_links(value, name)]
        elif isinstance(value, Iterable) and not isinstance(value, str):
            yield name, above
            for member in ordered(value) if isinstance(value, set | frozenset) else value:
                yield from _links(member, name) if isinstance(member, Mapping) else [(member, name)]
        elif above is None:
            yield name, value
        else:  # under a category, everything reads downward
            yield from [(name, above), (value, name)]


def _mapping_paths(mapping: Any) -> list[Path]:
    parents: dict[Item, Item] = {}
    names: dict[Item, None] = {}
    namesakes = set()
    for link in row_paths(_links(mapping)):
        names |= dict.fromkeys(link)
        if len(link) == 1:
            continue
        category, member = link
        if member == category:  # an item in the category of the same name
            namesakes.add(member)
        elif parents.setdefault(member, category) != category:
            raise _two_parents(member, parents[member], category)

    def path(name: Item) -> Path:
        way = [name]
        while way[-1] in parents:
            way.append(parents[way[-1]])
            if way[-1] in way[:-1]:
                cycle = " is in ".join(map(repr, way[way.index(way[-1]) :]))
                raise InputError(f"The hierarchy has a cycle: {cycle}. Remove one of these links.")
        return tuple(reversed(way))

    inner, paths = set(parents.values()), {name: path(name) for name in names}
    return [
        (*way, name) if name in namesakes else way
        for name, way in paths.items()
        if name in namesakes or name not in inner
    ]


def _chained(paths: list[Path]) -> list[Path]:
    """Rows of two that give a category's own category are links, as in a mapping."""
    links = [path for path in paths if len(path) == 2]
    categories = {category for category, _ in links}
    if any(len(path) > 2 for path in paths) or not any(
        a != b and b in categories for a, b in links
    ):
        return paths
    members: dict[Item, list[Item]] = {path[0]: [] for path in paths}
    for category, member in links:
        members[category].append(member)
    return _mapping_paths(members)


def _two_parents(member: Item, one: Any, other: Any) -> InputError:
    return InputError(
        f"{member!r} is in both {one!r} and {other!r}, and can be in only one. In a table the "
        "columns go from the item up; if yours do not, name them in that order with columns=."
    )


def _name_nodes(paths: list[Path]) -> dict[Item, Path]:
    """Give each node a name of its own. An item keeps its name, and a category gives way."""
    items: dict[Item, Path] = {}
    for path in paths:
        if items.setdefault(path[-1], path) != path:
            ways = (" > ".join(map(str, way[:-1])) for way in (items[path[-1]], path))
            raise _two_parents(path[-1], *ways)
    inner = dict.fromkeys(path[:n] for path in paths for n in range(1, len(path)))
    uses = Counter([*items, *(way[-1] for way in inner)])
    twins = Counter((way[-1], len(way)) for way in inner)

    def name(way: Path) -> Item:
        if twins[way[-1], len(way)] > 1:
            return f"{way[-1]} (in {name(way[:-1])})"
        return f"{way[-1]} (level {len(way)})" if uses[way[-1]] > 1 else way[-1]

    nodes: dict[Item, Path] = {}
    for path in paths:
        named = (*(name(path[:n]) for n in range(1, len(path))), path[-1])
        nodes |= {node: named[: n + 1] for n, node in enumerate(named)}
    return nodes
