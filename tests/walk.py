"""Checks that hold for the trace of any algorithm."""

import base64
import os
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

from tracemine.player.film import Film
from tracemine.player.widget import STYLE
from tracemine.views.frame import still


def frames(trace):
    """Every frame at fine detail, each drawn as soon as its step exists."""
    film, drawn = Film(trace), []
    while film.extend():
        drawn += map(film.frame, range(len(drawn), film.ends[-1] + 1))
    return drawn


def check_trace(call):
    """`call()` gives a trace that draws, seeks, names its lines and answers its own questions."""
    played, trace = frames(call()), call()
    assert all(frame["note"] and frame["html"] for frame in played)

    for image in re.findall(r"base64,([^\"]+)", still(played[-1]["html"])):
        ElementTree.fromstring(base64.b64decode(image))  # a git host shows it only if it is XML

    for frame in played[len(played) // 2], played[-1]:
        check_on_paper(frame["html"])

    film = Film(trace)
    film.position(len(trace) - 1)
    for position in reversed(range(len(played))):  # a step drawn later, and out of order
        assert film.frame(position) == played[position]

    tags = {tag for line in trace.algorithm.pseudocode for tag in line.tags}
    assert {fine.line for step in trace for fine in [step, *step.substeps()]} <= tags

    questions = [question for step in trace for question in step.questions()]
    assert len(questions) == len(trace.questions), "two questions share a name"
    for question in questions:
        assert question.mark(question.form.write(question.key)).share == 1, question
        for wrong in question.mistakes.values():
            mark = question.mark(question.form.write(wrong))
            assert mark.share == 1 or mark.mistake, (question, wrong)


def check_on_paper(markup):
    """A PDF page has every letter that the screen has."""
    from tracemine.player.paper.boxes import lay_out
    from tracemine.player.paper.cascade import styled

    root = styled(f'<div class="tm">{markup}</div>', STYLE)
    printed = [mark.what for mark in lay_out(root, 920).marks if isinstance(mark.what, str)]
    shown = root.node.xpath("//text()[not(parent::title)]")
    assert "".join("".join(printed).split()) == "".join("".join(shown).split())


def check_hash_seeds(*calls):
    """Each call, given as source text that uses `tm`, draws the same frames under any hash seed."""
    script = (
        f"import tracemine as tm, walk\nfor t in [{', '.join(calls)}]: print(ascii(walk.frames(t)))"
    )
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", script],
            env=os.environ | {"PYTHONHASHSEED": seed},
            cwd=Path(__file__).parent,
        )
        for seed in ("1", "2")
    }
    assert len(outputs) == 1
