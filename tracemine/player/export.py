"""A trace as a file that needs no kernel: a page that steps, or a PDF."""

import base64
import gzip
import json
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import htpy as h
from markupsafe import Markup

from ..errors import InputError
from ..tracing import Trace
from ..views.paging import ROWS, SCROLLED_ROWS
from ..views.worked import worked
from .assets import SCRIPT, STYLE
from .frames import Frames, Message

if TYPE_CHECKING:  # it needs plutoprint, which not every machine has
    from .pages import Pages

MOST_FRAMES = {".html": 2000, ".pdf": 300}

# The player's own script, served from frames in the page instead of from a kernel.
BOOT = """
for (const el of document.querySelectorAll("[data-recording]")) {
  const bytes = Uint8Array.from(atob(el.dataset.recording), (c) => c.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const { frames, ...recording } = await new Response(stream).json();
  const some = (want) => Object.fromEntries(want.map((position) => [position, frames[position]]));
  const reply = (want) => ({ ...recording, from: 0, done: true, gate: null, frames: some(want) });
  el.replaceChildren();
  mount(el, reply([recording.at]), async ({ want }) => reply(want));
}
document.querySelector("body > [data-recording] > .tm")?.focus();
"""
PAGE_STYLE = """
body {
  max-width: 1000px; margin: 1em auto; padding: 0 1em;
  font-family: Brackets, system-ui, sans-serif;
}
@media (prefers-color-scheme: dark) {
  :root { color-scheme: dark; --jp-content-font-color1: #eee; --jp-layout-color0: #121212; }
}
"""


class Recording(NamedTuple):
    """Every frame of part of a trace, numbered from 0 as in `Frames`."""

    title: str
    frames: list[Message]
    ends: list[int]
    detail: str
    headline: str = ""
    at: int = 0


def export_trace(
    trace: Trace[Any], path: Path, detail: str, steps: range | None, paper: str
) -> None:
    """What `tm.export` does with a trace, once it has checked its arguments."""
    kind = path.suffix.lower()
    if detail == "summary":
        body = h.div[h.p(".tm-headline")[trace.summary], Markup(worked(trace, given={}))]
        if kind == ".pdf":
            pages = pages_of(paper)
            path.write_bytes(pages.pdf(trace.summary, pages.fitted(body) or body))
        else:
            path.write_text(document(trace.summary, h.div(".tm")[body]), encoding="utf-8")
        return
    recording = record(
        trace, detail, steps, MOST_FRAMES[kind], ROWS if kind == ".pdf" else SCROLLED_ROWS
    )
    if kind == ".pdf":
        _need_plutoprint()
        from .paper import slides

        path.write_bytes(slides(recording.frames, f"{recording.title} {recording.headline}"))
    else:
        path.write_text(document(recording.title, embed(recording)), encoding="utf-8")


def pages_of(size: str, style: str = "") -> "Pages":
    _need_plutoprint()
    from .pages import SIZES, Pages

    if str(size).lower() not in SIZES:
        raise InputError(f'paper is "a4" or "letter", not {size!r}.')
    return Pages(size.lower(), style)


def _need_plutoprint() -> None:
    if not find_spec("plutoprint"):
        raise InputError(
            "A PDF needs plutoprint, which has no ready build for this machine. Export .html, "
            "or build it: https://plutoprint.readthedocs.io/en/latest/getting_started.html"
        )


class TooLong(InputError):
    """A trace has more frames than a file may hold."""


def record(
    trace: Trace[Any], detail: str, steps: range | None, most: int, rows: int = SCROLLED_ROWS
) -> Recording:
    if steps is not None and not (
        isinstance(steps, range) and steps.step == 1 and steps.start >= 0
    ):
        raise InputError(
            f"steps is a range of consecutive steps, such as range(5, 9), not {steps!r}."
        )
    frames, first = Frames(trace, detail == "fine", rows), steps.start if steps else 0
    for index in count() if steps is None else range(steps.stop):
        if not frames.extend():
            break
        if index >= first and frames.ends[index] - frames.start(first) >= most:
            remedies = ['detail="coarse"'] * frames.fine + [f"steps=range({first}, {index})"] * (
                index > first
            )
            raise TooLong(
                f"That is more than {most:,} frames. Export less, with {' or '.join(remedies)}."
            )
    if len(frames.ends) <= first or steps == range(0):
        raise InputError(f"There is nothing to export: the trace has {len(trace):,} steps.")
    start = frames.start(first)
    drawn = [frames.frame(position) for position in range(start, frames.ends[-1] + 1)]
    headline = f"Steps {first + 1:,} to {len(frames.ends):,} only." if steps else ""
    return Recording(
        trace.summary, drawn, [end - start for end in frames.ends[first:]], detail, headline
    )


def embed(recording: Recording) -> h.Element:
    """A player, for a page made by `document`. Without scripts: one frame, and each step's note."""
    packed = gzip.compress(json.dumps(recording._asdict()).encode(), compresslevel=6, mtime=0)
    frame = recording.frames[recording.at or -1]
    words = h.p(".tm-headline")[recording.headline], h.p(".tm-note")[frame["note"]]
    steps = h.ol[(h.li[recording.frames[end]["note"]] for end in recording.ends)]
    return h.div(data_recording=base64.b64encode(packed).decode())[
        h.div(".tm")[words, Markup(frame["html"])],
        h.details[h.summary["Stepping needs JavaScript. These are the steps."], steps],
    ]


def document(title: str, body: h.Node, style: str = "") -> str:
    """A whole page that fetches nothing."""
    head = h.head[
        h.meta(charset="utf-8"),
        h.meta(name="viewport", content="width=device-width, initial-scale=1"),
        h.title[title],
        h.style[Markup(STYLE + PAGE_STYLE + style)],
    ]
    return str(
        h.html(lang="en")[head, h.body[body, h.script(type="module")[Markup(SCRIPT + BOOT)]]]
    )
