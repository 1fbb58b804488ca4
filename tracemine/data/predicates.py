"""Items that come from a table's cells, such as smoker=yes."""

from typing import Any, Self

from .bins import digits
from .items import Item


class Predicate(str):
    """An item that knows its column. It equals its text, so "smoker=yes" looks it up.

    >>> item = Predicate("age", "19-25")
    >>> item == "age=19-25", item.dimension, formula(item)
    (True, 'age', 'age(X, "19-25")')
    """

    dimension: str
    value: str

    def __new__(cls, dimension: Any, value: Any) -> Self:
        name = digits(value) if isinstance(value, float) else str(value)
        item = super().__new__(cls, f"{dimension}={name}")
        item.dimension, item.value = str(dimension), name
        return item

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.dimension, self.value


def dimension(item: Item) -> str:
    """An item's column. An item from a basket is something that the customer buys."""
    return item.dimension if isinstance(item, Predicate) else "buys"


def formula(item: Item) -> str:
    """An item in the textbook's notation."""
    return f'{dimension(item)}(X, "{item.value if isinstance(item, Predicate) else item}")'
