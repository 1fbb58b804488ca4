"""What the grader's pages share. They stand alone, and have no script."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import htpy as h
from markupsafe import Markup

from .results import Result

STAMP = Markup('<meta name="generator" content="tracemine grade">')
STYLE = Markup("""
body { max-width: 60em; margin: 1em auto; padding: 0 1em; font: 16px/1.45 system-ui, sans-serif; }
h1 { font-size: 1.5em; }
h1, h2, h3, h4, p, li { overflow-wrap: anywhere; }
section { border-top: 1px solid #8886; margin-top: 1.2em; }
section > h3, section > h4 { display: flex; justify-content: space-between; gap: 1em; }
.points { white-space: nowrap; }
table { border-collapse: collapse; }
th, td { padding: 4px 8px; border-bottom: 1px solid #8884; text-align: left; vertical-align: top; }
.wide, .tm-still, pre { overflow-x: auto; }
.wide > table { width: 100%; min-width: 32em; }
.wide td { max-width: 32em; overflow-wrap: break-word; }
.answer { margin: 0.4em 0; padding: 0.5em 0.7em; background: #8882; border-radius: 4px; }
pre.answer { font-size: 14px; }
.text { white-space: pre-wrap; overflow-wrap: anywhere; }
.pasted { max-width: 100%; }
.tm-still { margin-bottom: 0.6em; }
.tm-still img { max-width: none !important; }  /* a drawing scrolls, and stays legible */
.label { color: #555; }
div.label { margin-top: 0.8em; }
.told { border-left: 4px solid #b3261e; padding-left: 0.7em; }
.told.full { border-color: #1b7f3b; }
.told.open { border-color: #888; }
.bar { display: flex; gap: 6px; align-items: center; white-space: nowrap; }
.bar span { height: 0.9em; background: #2f7ed8; }
""")


def write_page(path: Path, title: str, body: Iterable[h.Node]) -> None:
    viewport = h.meta(name="viewport", content="width=device-width, initial-scale=1")
    head = h.head[h.meta(charset="utf-8"), viewport, STAMP, h.title[title], h.style[STYLE]]
    page = h.html(lang="en")[head, h.body[h.h1[title], body]]
    path.write_text(str(page), encoding="utf-8", errors="replace")


def table(headers: Sequence[str], rows: Iterable[Sequence[Any]]) -> h.Node:
    lines = (h.tr[(h.td[x] for x in row)] for row in rows)
    return h.div(".wide")[h.table[h.tr[(h.th[x] for x in headers)], lines]]


def score_of(result: Result) -> str:
    score, most = result.grade.score, result.max_score
    text = "" if score is None else f"{score:g} / {most:g}" if most else f"{score:g}"
    return text + " so far" * bool(result.grade.unmarked)
