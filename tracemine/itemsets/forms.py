"""Forms for answers about databases and trees."""

import re
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from tracemine.asking import Itemset, MapOf, One, SetOf, Unreadable, Word
from tracemine.asking.forms import quote
from tracemine.asking.groups import NOTHING
from tracemine.words import natural, ordered


def two_tids(tids: Sequence[Hashable]) -> tuple[Hashable, Hashable]:
    """Tids for a form's example, which must be written as those of the data are."""
    return tids[0], tids[:4][-1]


class Several(SetOf):
    """Items, or tids, in any order."""

    def __init__(
        self, names: Sequence[Hashable], example: str = '"X, Y" or ["X", "Y"]', kind: str = "item"
    ) -> None:
        super().__init__(One(names, kind), example)
        self.together = Itemset(names)

    def read(self, answer: Any) -> frozenset[Any]:
        none = isinstance(answer, str) and NOTHING.fullmatch(answer.strip(",;"))
        return frozenset() if none else self.together.read(answer)

    def write(self, value: Any) -> str:
        return self.together.write(value) if value else "none"


class AnySize(SetOf):
    """Itemsets of mixed sizes. Items with only spaces between them are one itemset.

    >>> form = AnySize(["I1", "I2"])
    >>> len(form.read("I1 I2")), len(form.read("I1, I2"))
    (1, 2)
    """

    def __init__(self, items: Sequence[Hashable]) -> None:
        super().__init__(Itemset(items), '"X Y, X Y Z" or ["XY", "XYZ"]')

    def read(self, answer: Any) -> frozenset[Any]:
        itemsets = super().read(answer)
        bare = isinstance(answer, str) and not re.search(r"[,;\n{(\[]", answer.strip())
        together = bare and set(map(len, itemsets)) == {1}
        return frozenset([frozenset().union(*itemsets)]) if together else itemsets


class Lists(MapOf):
    """A database either way round: items for each tid, or tids for each item. Empty lists may go.

    >>> Lists([3, 4, 5], "ABC", "").read("3: A, 4: c, 5: none")
    {3: frozenset({'A'}), 4: frozenset({'C'})}
    """

    def __init__(
        self,
        keys: Sequence[Hashable],
        members: Sequence[Hashable],
        example: str,
        kind: str = "item",
    ) -> None:
        super().__init__(One(keys, kind), Several(members), example)
        names = "|".join(re.escape(name) for name in sorted(map(str, keys), key=len, reverse=True))
        self.label = rf"""(?<!\w)["']?({names})["']?"""

    def read(self, answer: Any) -> dict[Any, Any]:
        return {key: members for key, members in super().read(answer).items() if members}

    def _pairs_in(self, text: str) -> list[Any]:
        sign = r"\s*[:=]" if re.search("[:=]", text) else r"(?!\w)"  # as in "3 AC, 4 ABC"
        lead, *parts = re.split(self.label + sign, text, flags=re.IGNORECASE)
        if lead.strip("{[( ") or not parts:
            raise Unreadable(f"{quote(text)} does not start each list with its name and a colon")
        return [(key, rest.strip()) for key, rest in zip(parts[::2], parts[1::2], strict=True)]


class Node(frozenset[Any]):
    """The items on a path. It remembers their order, which in a mistaken tree is not ours."""

    def __init__(self, path: Iterable[Hashable]) -> None:
        self.path = tuple(path)


class Path(Itemset):
    """A path in an FP-tree. Its items fix its order, so they may be given in any."""

    kinds = ("node",)

    def __init__(self, items: Sequence[Hashable], order: Sequence[Hashable]) -> None:
        super().__init__(items)
        self.order = list(dict.fromkeys([*order, *items]))

    def read(self, answer: Any) -> Node:
        """Feedback repeats the student's order, since ours is the key to another question."""
        if isinstance(answer, set | frozenset):
            answer = getattr(answer, "path", None) or ordered(answer)
        return Node(dict.fromkeys(Word.read(self, answer)))

    def read_clicked(self, text: str) -> Any:
        return super().read(text)

    def write(self, value: Any) -> str:
        return " ".join(map(str, self.as_data(value)))

    def in_order(self, values: Iterable[Any]) -> list[Any]:
        """Branch by branch, each node before those below it."""
        return sorted(values, key=lambda path: list(map(natural, self.as_data(path))))

    def as_data(self, value: Any) -> tuple[Hashable, ...]:
        return getattr(value, "path", None) or tuple(x for x in self.order if x in value)

    def options(self) -> Iterable[Any]:
        return ()  # most sets of items are no path


class Tree(MapOf):
    """A whole FP-tree, as the count at the end of each path. On paper it is drawn."""
