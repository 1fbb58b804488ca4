"""Finding a student's written answers, in their cells or in those that the student added."""

import base64
import hashlib
import re
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from tracemine.course.master import Master
from tracemine.course.release import PROSE, blanked

from .grade import UNMARKED, Grade, Marked
from .script import edition_of, origins_of
from .submissions import Submission

IMAGE = re.compile(r"data:image/([\w+.-]+);base64,([\w+/=]*)", re.A)
SHOWN = "png", "jpeg", "gif", "webp"  # not SVG, which can hold a script
NBGRADER_STUB = "YOUR ANSWER HERE"
LONGEST = 50_000  # characters


def with_prose(grade: Grade, submission: Submission, master: Master, out: Path) -> Grade:
    """A grade with its written answers filled in. Their images are saved in `out`."""
    texts = _texts(submission, master) if master.prose else {}
    marks = [
        _answered(m, texts[m.question], out) if m.question in texts else m for m in grade.marks
    ]
    return grade._replace(marks=marks)


def _texts(submission: Submission, master: Master) -> dict[str, str]:
    """What is written in each answer's cell, and in any new cell beside it."""
    origins = list(origins_of(submission.page, master, edition_of(submission, master)))
    leads_to = _openings(master, set(origins))
    stubs = {c.id: blanked(c.source).strip() or PROSE for c in master.cells if c.id in master.prose}
    parts: dict[str, list[str]] = defaultdict(list)
    answer = None
    for cell, origin in zip(submission.page, origins, strict=True):
        answer = leads_to.get(origin) if origin else answer
        if answer and origin in (None, answer):
            text = cell.source.replace(stubs[answer], "", 1).replace(NBGRADER_STUB, "").strip()
            parts[master.prose[answer].name] += [text] if text else []
    return {name: "\n\n".join(dict.fromkeys(texts)) for name, texts in parts.items() if texts}


def _openings(master: Master, present: set[str | None]) -> dict[str, str]:
    """The cells after which a new one is part of an answer, each with that answer's own cell."""
    found = {at: at for at in master.prose}
    above = None  # the last of the master's cells that the student still has
    for cell in master.cells:
        if (
            above
            and cell.id in master.prose
            and (cell.id in master.written or cell.id not in present)
        ):
            found.setdefault(above, cell.id)
        above = cell.id if cell.id in present else above
    return found


def _answered(mark: Marked, text: str, out: Path) -> Marked:
    images = []

    def saved(image: re.Match[str]) -> str:
        with suppress(ValueError):
            if image[1] in SHOWN and (content := base64.b64decode(image[2])):
                images.append(
                    name := f"images/{hashlib.sha256(content).hexdigest()[:24]}.{image[1]}"
                )
                (out / "images").mkdir(parents=True, exist_ok=True)
                (out / name).write_bytes(content)
                return name
        return "an image that only the notebook can show"

    text = IMAGE.sub(saved, text)
    if len(text) > LONGEST:
        text = f"{text[:LONGEST]}\n[The rest is in the notebook.]"
    return mark._replace(answer=text, status=UNMARKED, images=images)
