"""Draw the conformance lesson's figures of the real permit log, by running the code that it shows.

python tools/permits.py

The log is downloaded, unless it is in the folder TRACEMINE_DATA.
"""

import base64
import re
from collections.abc import Iterator
from pathlib import Path

import nbformat

import tracemine as tm
from tracemine.process.directly_follows.view import show_graph
from tracemine.process.tree import ProcessTree
from tracemine.process.tree_view import show_tree
from tracemine.views.figures import DRAWING
from tracemine.views.frame import stylesheet
from tracemine.views.images import image

(LESSON,) = (Path(__file__).parent.parent / "lessons").glob("*-conformance.ipynb")
TEXT = "\n".join(cell.source for cell in nbformat.read(LESSON, 4).cells)
BLOCK = re.compile(r"(?s)```python\n(.*?)\n```\s+(?:!\[.*?\]\((.*?)\))?")  # and its figure, if any
WIDEST = 600
THIN = ".tm-drawing .edge { stroke-width: 0.8 !important; vector-effect: non-scaling-stroke }"


def figures(names: dict[str, object]) -> Iterator[tuple[Path, str]]:
    """Run each block among these names. A figure shows the value of its block's last line."""
    names["tm"] = tm
    for code, figure in BLOCK.findall(TEXT):
        before, _, last = code.rpartition("\n")
        exec(before if figure else code, names)
        if figure:
            yield LESSON.parent / figure, svg(eval(last, names))


def svg(result: object) -> str:
    """The picture that a notebook shows, as a file with its own styles, light and dark."""
    show = show_tree if isinstance(result, ProcessTree) else show_graph
    (picture,) = DRAWING.findall(str(show(result)))
    size = re.search(r'width="(\d+)" height="(\d+)"', picture)
    width, height = (round(int(n) * min(1, WIDEST / int(size[1]))) for n in size.groups())
    picture = picture.replace(size[0], f'width="{width}" height="{height}"', 1)
    css = stylesheet() + THIN * (width < int(size[1]))  # or the arcs would fade as it shrinks
    data = re.search(r'base64,([^"]*)', str(image(picture, css, "")))[1]
    return base64.b64decode(data).decode() + "\n"


if __name__ == "__main__":
    for path, picture in figures({}):
        path.write_text(picture, encoding="utf-8")
