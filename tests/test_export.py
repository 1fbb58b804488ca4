import re

import pytest
from matplotlib.figure import Figure

import tracemine as tm
from tracemine.player.export import record
from tracemine.player.film import Film

trace = tm.apriori(tm.examples.abcd, min_count=2)


def test_a_pdf_has_a_page_per_step_and_labels_stay_text(tmp_path, monkeypatch):
    written, add = [], Figure.add_artist
    monkeypatch.setattr(Figure, "add_artist", lambda f, a: written.append(a) or add(f, a))
    odd = tm.apriori([["$\\oops$", "<a,b>"]], min_count=1)
    pdf = tm.export(odd, tmp_path / "a.PDF", detail="coarse").read_bytes()
    assert len(re.findall(rb"/Type /Page\b", pdf)) == len(odd)
    texts = {artist.get_text() for artist in written if hasattr(artist, "get_text")}
    assert {"{$\\oops$, <a,b>}", "✓ frequent", odd[-1].note} <= texts


def test_a_range_holds_those_steps_and_says_so():
    reel, film = record(trace, "fine", range(2, 4), 100), Film(trace)
    assert reel.frames[-1] == film.frame(film.position(3))
    assert (reel.ends, reel.headline) == ([4, 11], "Steps 3 to 4 only.")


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
