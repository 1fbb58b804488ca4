"""The parts of a picture that can be clicked: to answer a question, or to ask `why`."""

from typing import NamedTuple


class Pick(NamedTuple):
    """What a click on a row, node or cell stands for."""

    text: str  # as a student would type it, so that the same reader serves both
    kind: str = "pattern"  # or "item", "row", "window", "node", "cell", "place", ...


def clickable(pick: Pick | None) -> dict[str, str]:
    """The attributes that make an element stand for a pick."""
    return {"data-pick": pick.text, "data-kind": pick.kind} if pick else {}
