"""Laying out blocks, rows, tables and lines of text."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from .cascade import Element, Style
from .marks import Mark, colour, drawn, font, rectangle, text_width

INLINE = {"span", "b", "i", "strong", "em", "small", "code", "mark", "sub", "sup", "s", "u"}
GAP = 14  # between things side by side


class Box(NamedTuple):
    width: float
    height: float
    marks: list[Mark]

    def at(self, x: float, y: float) -> list[Mark]:
        return [mark.moved(x, y) for mark in self.marks]


def lay_out(element: Element, room: float) -> Box:
    """An element in no more than this width."""
    tag, style, children = element.node.tag, element.style, element.children
    if tag == "svg":
        width, height = (float(element.node.get(name)) for name in ("width", "height"))
        scale = min(1, room / max(1, width))
        return Box(width * scale, height * scale + 6, list(drawn(element, scale, y=3)))
    if tag == "table":
        return _table(list(_table_rows(element)), room)
    if style.get("display") == "grid":
        columns = re.search(r"repeat\((\d+)", style.get("grid-template-columns", ""))
        fitting = max(1, min(len(children), int(room // 115)))
        return _grid(children, room, int(columns[1]) if columns else fitting)
    if children and "flex" in style.get("display", "") and style.get("flex-direction") != "column":
        return (
            _wrapped(children, room) if style.get("flex-wrap") == "wrap" else _row(children, room)
        )
    if all(child.node.tag in INLINE for child in children):
        box = _paragraph(list(_runs(element)), room)
        rule = [rectangle(room, 0.7, "#ccc").moved(0, box.height)] if tag == "header" else []
        return Box(box.width, box.height + 4 * len(rule), box.marks + rule)
    return _stack([_filled(child, lay_out(child, room)) for child in children])


def _filled(element: Element, box: Box) -> Box:
    fill = colour(element.style.get("background"))
    return (
        box._replace(marks=[rectangle(box.width, box.height, fill), *box.marks])
        if fill != "none"
        else box
    )


def _stack(boxes: Sequence[Box]) -> Box:
    marks, y = [], 0.0
    for box in boxes:
        marks += box.at(0, y)
        y += box.height
    return Box(max((box.width for box in boxes), default=0), y, marks)


def _abreast(boxes: Sequence[Box], widths: Sequence[float]) -> Box:
    marks, x = [], 4.0
    for box, width in zip(boxes, widths, strict=False):
        marks += box.at(x, 0)
        x += width + GAP
    return Box(max(0, x - GAP + 4), max((box.height for box in boxes), default=0), marks)


def _row(children: Sequence[Element], room: float) -> Box:
    """Each child gets its share of the room, or just what it needs if it does not grow."""
    growth = [child.number("flex-grow", child.number("flex")) for child in children]
    fixed = [0 if g else lay_out(c, room).width for c, g in zip(children, growth, strict=True)]
    spare = room - sum(fixed) - GAP * len(children)
    widths = [w or spare * g / (sum(growth) or 1) for w, g in zip(fixed, growth, strict=True)]
    box = _abreast(list(map(lay_out, children, [w + 1 for w in widths])), widths)
    return box._replace(height=box.height + 6)


def _wrapped(children: Sequence[Element], room: float) -> Box:
    lines: list[list[Box]] = [[]]
    for box in (_filled(child, lay_out(child, room)) for child in children):
        if sum(other.width + GAP for other in lines[-1]) + box.width > room:
            lines.append([])
        lines[-1].append(box)
    return _stack([_abreast(line, [box.width for box in line]) for line in lines])


def _grid(children: Sequence[Element], room: float, columns: int) -> Box:
    widths = [room / columns - GAP] * columns
    boxes = [lay_out(child, widths[0]) for child in children]
    return _stack([_abreast(boxes[i : i + columns], widths) for i in range(0, len(boxes), columns)])


def _table_rows(element: Element) -> Iterator[Element]:
    for child in element.children:
        yield from [child] if child.node.tag == "tr" else _table_rows(child)


def _table(rows: Sequence[Element], room: float) -> Box:
    columns = list(zip_longest(*(row.children for row in rows)))
    widths = [max(lay_out(cell, room).width for cell in column if cell) for column in columns]
    while sum(widths) + GAP * len(widths) > room and max(widths) > 40:  # the widest must wrap
        widths[widths.index(max(widths))] -= 5
    cells = [
        [_filled(c, lay_out(c, w + 1)) for c, w in zip(r.children, widths, strict=False)]
        for r in rows
    ]
    widths = [max(box.width for box in column if box) for column in zip_longest(*cells)]
    table = _stack(
        [_filled(row, _abreast(own, widths)) for row, own in zip(rows, cells, strict=True)]
    )
    scale = min(1, room / max(1, table.width))  # what cannot wrap is made smaller, never cut off
    marks = [m._replace(x=m.x * scale, y=m.y * scale, scale=m.scale * scale) for m in table.marks]
    return Box(table.width * scale, table.height * scale, marks)


def _runs(element: Element) -> Iterator[tuple[str, Style]]:
    """The words of a paragraph, each with its style."""

    def words(text: str | None) -> list[tuple[str, Style]]:
        unbroken = element.style.get("white-space") in ("pre", "nowrap")
        return [
            (w, element.style) for w in re.findall(".+" if unbroken else r"\S+\s*|\s+", text or "")
        ]

    yield from words(element.node.text)
    for child in element.children:
        yield from _runs(child)
        if "padding" in child.style:
            yield " ", element.style
        yield from words(child.node.tail)


def _paragraph(words: Sequence[tuple[str, Style]], room: float) -> Box:
    lines: list[list[tuple[str, Style]]] = [[]]
    used = 0.0
    for word, style in words:
        if used and used + text_width(word.rstrip(), font(style)) > room:
            lines.append([])
            used = 0
        lines[-1].append((word, style))
        used += text_width(word, font(style))
    return _stack([_line(line) for line in lines if line])


def _line(words: Sequence[tuple[str, Style]]) -> Box:
    height = 1.4 * max(font(style).get_size() for _, style in words)
    marks, x = [], 0.0
    for style, run in groupby(words, key=lambda word: word[1]):
        text = "".join(word for word, _ in run)
        width = text_width(text, font(style))
        if (fill := colour(style.get("background"))) != "none":
            marks.append(rectangle(width, height, fill).moved(x, 0))
        marks.append(Mark(text, style, x, height / 2))
        if "line-through" in style.get("text-decoration", ""):
            marks.append(rectangle(width, 0.8, "#555").moved(x, height / 2))
        x += width
    return Box(x, height, marks)
