"""The parts of a picture that can be clicked: to answer a question, or to ask `why`.

A view says what each thing is, whatever the question. A form takes the kinds that it can read.

    pattern   whatever `why` takes, as printed: "{A, B}", "{A} → {B}", "⟨a, b⟩", "C-C=O"
    item      an item or an activity: "Milk"
    row       a transaction or a case, by its id: "T100"
    node      a node of a tree, by its path from the root, "I2 I1"; or a vertex, by number
    place     a place of a net, by its name: "p1"
    window    a first and a last time: "[2, 4]"
    cell      a row and a column of a table of scores, which `why` takes too: "2,3"
"""

import html
import re
from typing import NamedTuple


class Pick(NamedTuple):
    """What a click on a row, node or cell stands for."""

    text: str  # as a student would type it, so that the same reader serves both
    kind: str = "pattern"


def clickable(pick: Pick | None) -> dict[str, str]:
    """The attributes that make an element stand for a pick."""
    return {"data-pick": pick.text, "data-kind": pick.kind} if pick else {}


def picks_in(markup: str) -> list[Pick]:
    """The picks of a frame. Quotes in its texts are escaped, so only attributes can match."""
    found = re.findall(r' data-pick="([^"]*)" data-kind="(\w+)"', markup)
    return [Pick(html.unescape(text), kind) for text, kind in dict.fromkeys(found)]
