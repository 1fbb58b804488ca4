"""The course as a static site: pages to read and, if live, notebooks that run in the browser."""

import re
import shutil
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

import htpy as h
import nbformat
from jinja2 import pass_context
from latex2mathml.converter import convert
from markupsafe import Markup
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from pygments.formatters import HtmlFormatter

from tracemine.errors import InputError
from tracemine.player.export import document

from . import recordings
from .folder import COURSE, is_public, read_settings
from .lab import keep_stills
from .lite import build as lite
from .master import HIDDEN, SOLUTION
from .release import sheet_name

STYLE = """
body { line-height: 1.5; overflow-wrap: break-word; }
nav { display: flex; flex-wrap: wrap; justify-content: space-between; gap: 1em; }
img { max-width: 100%; background: white; }
pre, .output_subarea, .text_cell_render { overflow-x: auto; }
math[display="block"] { margin: 0.8em 0; }
.input_area pre, .highlight { padding: 0.1px 0.8em; background: #f5f5f5; color: #1f2328; }
.prompt, .anchor-link { display: none; }
:is(.text_cell_render, .output_subarea) > :is(details, blockquote) {
  margin: 0 0 1em; padding-left: 0.7em; border-left: 3px solid gray;
}
.output_stream pre { white-space: pre-wrap; }
summary { width: fit-content; cursor: pointer; }
.cell, .output_subarea { margin: 0.6em 0; }
:is(.text_cell_render, .tm-still, .dataframe) :is(th, td) { padding: 2px 10px; text-align: left; }
"""
WELCOME = h.p[
    "Click a title to read the lesson, or “run it” to take its quizzes and change its data. "
    "There is nothing to install. What you change is kept in this browser, among ",
    h.a(href="live/tree/index.html")["your files"],
    ".",
]
# The opening of a link in Markdown or HTML, and its path. A URL has a colon, and does not match.
LINK = re.compile(r"""(\]\(<?|\]: |\b(?:src|href)=["'])([^"')>#?:\n]+?)(?= ["']|["')>#?\n]|$)""")


def write_site(
    folder: Path,
    lessons: Path | None = None,
    *,
    live: bool = False,
    pyodide: Path | None = None,
) -> Path:
    """Run each lesson and write it as a page, beside its files and the sheets; return the index.

    A `live` site loads Pyodide from its public address, unless `pyodide` is a copy to serve.
    """
    lessons = (lessons or COURSE / "lessons").resolve()
    if not (paths := sorted(lessons.glob("*.ipynb"))):
        raise InputError(f"There are no lessons in {lessons}.")
    if pyodide and not live:
        raise InputError("--pyodide is for a live site: add --live.")
    if live:
        lite.check(pyodide)
    title = read_settings(lessons.parent).heading or "Pattern mining"
    files = published(lessons, folder.resolve())
    pages = {path: _page(path, live) for path in paths}
    if live:
        lite.build(folder, files, pyodide)
    for name, source in files.items():
        copy = folder / re.sub("^exercises/", "lessons/sheets/", name)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, copy)
    links = []
    for path, (heading, page) in pages.items():
        (folder / "lessons" / f"{path.stem}.html").write_text(page, encoding="utf-8")
        read = h.a(href=f"lessons/{quote(path.stem)}.html")[heading]
        links.append(h.p[read, live and _live_links(path, files)])
    index = folder / "index.html"
    index.write_text(document(title, [h.h1[title], live and WELCOME, links]), encoding="utf-8")
    return index


def published(lessons: Path, site: Path) -> dict[str, Path]:
    """The lessons' and sheets' folders, and the files of the course that their text links to."""
    course = lessons.parent
    folders = {"lessons": lessons, "exercises": course / "exercises"}
    if site == course or any(map(site.is_relative_to, folders.values())):
        raise InputError(
            f"The site would be mixed up with the course. Try --html {course / 'site'}."
        )
    files = {
        f"{name}/{path.relative_to(folder).as_posix()}": path
        for name, folder in folders.items()
        for path in sorted(folder.rglob("*"))
    }
    files = {name: path for name, path in files.items() if is_public(name, path)}
    for notebook in [path for path in files.values() if path.suffix == ".ipynb"]:
        for cell in _prose(nbformat.read(notebook, as_version=4)):
            for _, link in LINK.findall(cell.source):
                path = (notebook.parent / unquote(link)).resolve()
                if path.is_relative_to(course) and path not in files.values():
                    name = path.relative_to(course).as_posix()
                    files |= {name: path} if is_public(name, path) else {}
    for path in files.values():
        if path.suffix == ".ipynb" and _is_master(nbformat.read(path, as_version=4)):
            raise InputError(f"{path} has solutions in it. Move it, or remove the link to it.")
    return files


def _is_master(notebook: Any) -> bool:
    return any(SOLUTION.search(c.source) or HIDDEN.search(c.source) for c in notebook.cells)


def _prose(notebook: Any) -> list[Any]:
    return [cell for cell in notebook.cells if cell.cell_type == "markdown"]


def _live_links(lesson: Path, files: dict[str, Path]) -> h.Node:
    names = {"run it": f"lessons/{lesson.name}", "sheet": f"exercises/{sheet_name(lesson.stem)}"}
    return [[" · ", h.a(href=lite.address(to))[text]] for text, to in names.items() if to in files]


def _page(path: Path, live: bool) -> tuple[str, str]:
    notebook = _run(path)
    prose = _prose(notebook)
    for cell in prose:
        cell.source = LINK.sub(lambda link: link[1] + _redirected(link[2], live), cell.source)
    exporter = HTMLExporter(template_name="basic", filters={"markdown2html": _markdown})
    body, _ = exporter.from_notebook_node(notebook)
    title = prose[0].source.partition("\n")[0].lstrip("# ") if prose else path.stem
    run = h.a(href=f"../{lite.address(f'lessons/{path.name}')}")["Run this lesson in your browser"]
    links = h.nav[h.a(href="../index.html")["All lessons"], live and run]
    style = HtmlFormatter(nobackground=True).get_style_defs(".highlight") + STYLE
    return title, document(title, [links, Markup(body)], style)


def _run(path: Path) -> Any:
    notebook = nbformat.read(path, as_version=4)
    setup = f"import {recordings.__name__}; {recordings.__name__}.show_recordings()"
    notebook.cells.insert(0, nbformat.v4.new_code_cell(setup))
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
    return notebook


def _redirected(link: str, live: bool) -> str:
    """A link in a lesson, as its page needs it."""
    if live and re.fullmatch(r"\.\./exercises/.*\.ipynb", link):
        return f"../{lite.address(unquote(link.removeprefix('../')))}"
    link = re.sub(r"^(?:\./|\.\./lessons/)?([^/]+)\.ipynb$", r"\1.html", link)
    return re.sub(r"^\.\./exercises/", "sheets/", link)


class _Renderer(IPythonRenderer):
    """Formulas become MathML, which a browser draws with no script or font to fetch."""

    def inline_math(self, body: str) -> str:
        return convert(body)

    def block_math(self, body: str) -> str:
        return convert(body, display="block")


@pass_context
def _markdown(context: Any, source: str) -> str:
    renderer = _Renderer(escape=False, attachments=context.get("cell", {}).get("attachments", {}))
    return MarkdownWithMath(renderer=renderer).render(source)
