"""A PDF with a page for each frame."""

import io
from collections.abc import Mapping, Sequence

import htpy as h
from markupsafe import Markup
from matplotlib import rc_context
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.transforms import Affine2D

from .boxes import Box, lay_out
from .cascade import styled

WIDTH, MARGIN, NOTE = 920, 20, 48  # points


def slides(frames: Sequence[Mapping[str, str]], title: str, css: str) -> bytes:
    """Pages of one size: 16:9, or taller if a frame needs it."""

    def box(body: h.Node) -> Box:
        return lay_out(styled(str(h.div(".tm")[body]), css), WIDTH)

    notes = [box(h.p(".tm-note")[frame["note"]]) for frame in frames]
    bodies = [box(Markup(frame["html"])) for frame in frames]
    top, width = MARGIN + max(NOTE, *(note.height for note in notes)), WIDTH + 2 * MARGIN
    height = max(width * 9 / 16, top + max(body.height for body in bodies) + 2 * MARGIN)
    file = io.BytesIO()
    with rc_context({"pdf.fonttype": 42}), PdfPages(file, metadata={"Title": title}) as pdf:
        for number, (note, body) in enumerate(zip(notes, bodies, strict=True), 1):
            footer = box(h.p(".tm-more")[f"{number} / {len(frames)} · {title}"])
            figure = Figure(figsize=(width / 72, height / 72))
            page = Affine2D().scale(1 / width, -1 / height).translate(0, 1) + figure.transFigure
            marks = note.at(MARGIN, MARGIN) + body.at(MARGIN, top) + footer.at(MARGIN, height - 30)
            for mark in marks:
                figure.add_artist(mark.artist(page))
            pdf.savefig(figure)
    return file.getvalue()
