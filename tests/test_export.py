import io
import sys

import htpy as h
import pytest
import walk
from pypdf import PdfReader

import tracemine as tm
from tracemine.player import paper
from tracemine.player.export import record
from tracemine.player.frames import Frames

trace = tm.apriori(tm.examples.abcd, min_count=2)


def test_a_pdf_has_a_page_per_step_and_labels_stay_text(tmp_path):
    odd = tm.apriori([["$\\oops$", "<a,b>"]], min_count=1)
    pages = PdfReader(tm.export(odd, tmp_path / "a.PDF", detail="coarse")).pages
    assert len(pages) == len(odd) and len({tuple(page.mediabox) for page in pages}) == 1
    text = "".join(page.extract_text() for page in pages)
    assert all(words in text for words in ["{$\\oops$, <a,b>}", "✓ frequent", odd[-1].note])


def test_what_is_too_wide_or_tall_is_still_all_on_its_page():
    long = tm.apriori([["a very long item name " * 3, "yy", "x" * 70, "<b>&"]] * 2, min_count=2)
    walk.check_on_paper(walk.every_frame(long)[9:10])


def test_paper_has_the_screens_colours():
    assert "--glow: #ffecbd;" in paper.stylesheet() and "color-mix" not in paper.stylesheet()


def test_a_page_loads_no_file(tmp_path):
    (tmp_path / "a.css").write_text("p::after { content: 'loaded' }")
    body = h.link(rel="stylesheet", href=(tmp_path / "a.css").as_uri()), h.p["text"]
    assert PdfReader(io.BytesIO(paper.pdf("", body, ""))).pages[0].extract_text() == "text"


def test_a_machine_without_plutoprint_is_told_so(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "plutoprint", None)
    with pytest.raises(tm.InputError, match="needs plutoprint"):
        tm.export(trace, tmp_path / "a.pdf")
    assert tm.export(trace, tmp_path / "a.html").exists()


def test_a_range_holds_those_steps_and_says_so():
    recording, frames = record(trace, "fine", range(2, 4), 100), Frames(trace)
    assert recording.frames[-1] == frames.frame(frames.position(3))
    assert (recording.ends, recording.headline) == ([4, 11], "Steps 3 to 4 only.")


def test_a_long_trace_is_never_cut_silently(tmp_path):
    long = tm.apriori([["a", "b"]] * 1500, min_count=2)
    with pytest.raises(
        tm.InputError, match=r'2,000 frames.*detail="coarse" or steps=range\(0, 5\)'
    ):
        tm.export(long, tmp_path / "a.html")
    assert not list(tmp_path.iterdir())
    assert tm.export(long, tmp_path / "a.html", detail="coarse").exists()


@pytest.mark.parametrize(
    ("name", "options"),
    [("a.png", {}), ("a.html", {"detail": "all"}), ("a.html", {"steps": range(50, 60)})],
)
def test_bad_options(tmp_path, name, options):
    with pytest.raises(tm.InputError):
        tm.export(trace, tmp_path / name, **options)
