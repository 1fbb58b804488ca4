"""The lessons as a static site whose players work without a kernel."""

import re
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

import htpy as h
import nbformat
from markupsafe import Markup

from tracemine.errors import InputError
from tracemine.player.explore import Explorer
from tracemine.player.export import Reel, TooLong, document, embed, record
from tracemine.player.film import SMALL, Film
from tracemine.player.widget import Player
from tracemine.tracing import Trace, Why

from .lab import COURSE, keep_stills
from .quiz import Quiz

STYLE = """
body { line-height: 1.5; }
img { max-width: 100%; background: white; }
pre { overflow-x: auto; }
.input_area pre, .highlight { padding: 0.1px 0.8em; background: #f5f5f5; color: #1f2328; }
.prompt, .anchor-link { display: none; }
.cell, .output_subarea { margin: 0.6em 0; }
:is(.text_cell_render, .tm-still, .dataframe) :is(th, td) { padding: 2px 10px; text-align: left; }
"""


def write_site(folder: Path, lessons: Path | None = None) -> Path:
    """Run each lesson and write it as a page, beside the sheets to download; return the index."""
    lessons = lessons or COURSE / "lessons"
    if not (paths := sorted(lessons.glob("*.ipynb"))):
        raise InputError(f"There are no lessons in {lessons}.")
    (folder / "lessons").mkdir(parents=True, exist_ok=True)
    if (sheets := lessons.parent / "exercises").is_dir():
        hidden = shutil.ignore_patterns(".*")
        shutil.copytree(sheets, folder / "lessons" / "sheets", ignore=hidden, dirs_exist_ok=True)
    links = []
    for path in paths:
        title, page = _page(path)
        (folder / "lessons" / f"{path.stem}.html").write_text(page, encoding="utf-8")
        links.append(h.p[h.a(href=f"lessons/{path.stem}.html")[title]])
    index = folder / "index.html"
    index.write_text(document("Pattern mining", [h.h1["Pattern mining"], links]), encoding="utf-8")
    return index


def _page(path: Path) -> tuple[str, str]:
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError
    from nbconvert import HTMLExporter
    from pygments.formatters import HtmlFormatter

    notebook = nbformat.read(path, as_version=4)
    prose = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
    for cell in prose:
        cell.source = re.sub(r"\]\(([\w-]+)\.ipynb", r"](\1.html", cell.source)
        cell.source = cell.source.replace("](../exercises/", "](sheets/")
    notebook.cells.insert(
        0, nbformat.v4.new_code_cell(f"import {__name__}; {__name__}.show_reels()")
    )
    try:
        NotebookClient(
            notebook,
            store_widget_state=False,
            extra_arguments=["--log-level=ERROR"],
            resources={"metadata": {"path": path.parent}},
        ).execute()
    except CellExecutionError as error:
        raise InputError(f"{path} does not run: {error.ename}: {error.evalue}") from None
    del notebook.cells[0]
    keep_stills(notebook)
    body, _ = HTMLExporter(template_name="basic").from_notebook_node(notebook)
    title = prose[0].source.partition("\n")[0].lstrip("# ") if prose else path.stem
    home = h.nav[h.a(href="../index.html")["All lessons"]]
    style = HtmlFormatter(nobackground=True).get_style_defs(".highlight") + STYLE
    return title, document(title, [home, Markup(body)], style)


def show_reels() -> None:
    """In a lesson's kernel: show each player as frames in the page, not as a widget."""
    from IPython.core.getipython import get_ipython

    shell: Any = get_ipython()
    for kind in (Trace, Why, Player, Explorer):
        shell.display_formatter.mimebundle_formatter.for_type(
            kind, lambda x: {"text/html": str(_static(x))}
        )


def _static(thing: Any) -> h.Renderable:
    if isinstance(thing, Explorer):
        advice = h.p[h.i["The controls need JupyterLab. This is the run that they start from."]]
        return h.fragment[advice, map(_static, thing.stage.children)]
    if isinstance(thing, Player):
        return _self_test(thing.film) if isinstance(thing.film, Quiz) else _static(thing.film.trace)
    return embed(_at_verdict(thing) if isinstance(thing, Why) else _fitting(thing))


def _fitting(trace: Trace[Any], first: int = 0) -> Reel:
    """As much of a trace as suits a page, with a headline that says what is left out."""
    with suppress(TooLong):
        return record(trace, "fine", None, SMALL)
    with suppress(TooLong):
        reel = record(trace, "coarse", None, SMALL)
        return reel._replace(headline="Coarse steps only; JupyterLab has the fine ones too.")
    return record(trace, "coarse", range(first, first + SMALL // 4), SMALL)


def _at_verdict(why: Why) -> Reel:
    reel = _fitting(why.trace, why.index)
    film = Film(why.trace, fine=reel.detail == "fine")
    at = film.position(why.index, why.substep if film.fine else None)
    whole = len(reel.ends) == len(why.trace)
    return reel._replace(at=at if whole else 0, headline=f"{why.summary} {reel.headline}")


def _self_test(quiz: Quiz) -> h.Renderable:
    """Marking needs a kernel, so here each question hides its answer until it is clicked."""
    asked = [q for q in quiz.trace.questions.values() if quiz.asks(q)]
    answers = [
        h.details[h.summary[q.prompt], h.p[f"{q.form.write(q.key)}. {q.why}"]] for q in asked
    ]
    return h.fragment[
        h.p[h.i["Answer each in your head, then click it."]], answers, _static(quiz.trace)
    ]
