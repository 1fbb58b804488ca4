"""The reading pages, what a site may hold, and other hosts of the player."""

import subprocess
import sys
import tomllib
from importlib.metadata import PackageNotFoundError
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect
from site_driver import write_notebook
from submitting import ROOT

import tracemine as tm
from tracemine.course.lite import build
from tracemine.course.site import write_site

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20"/>'
SOLVED = "x = ...\n### BEGIN SOLUTION\nx = 1\n### END SOLUTION"
LESSON = [
    "# Ours\n\n$\\tfrac12 < x$ ![a](<../pictures/a b.svg>) ![b](b.svg) [data](data/c.csv)",
    "# More\n\n[sheet](../exercises/a-sheet.ipynb) [next](a.ipynb#More) [far](../../outside.txt)",
    "import tracemine as tm\ntrace = tm.apriori(tm.examples.abcd, min_count=2)\ntrace",
    "tm.explore_rules(tm.association_rules(trace, min_confidence=0.9))",
    "tm.explore_correlation()",
    "tm.practice('apriori')",
    "import pandas as pd\npd.DataFrame([['a wide cell'] * 15])",
]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    course = tmp_path_factory.mktemp("site") / "course"
    write_notebook(course / "lessons/a.ipynb", *LESSON)
    write_notebook(course / "exercises/a-sheet.ipynb", "x = ...")
    write_notebook(course / "solutions/a.ipynb", SOLVED)
    names = ["pictures/a b.svg", "lessons/b.svg", "lessons/data/c.csv", "lessons/.secret"]
    for name in [*names, "pictures/unused.svg", "../outside.txt"]:
        (course / name).parent.mkdir(exist_ok=True)
        (course / name).write_text(PICTURE)
    (course / "course.toml").write_text('title = "Mining"')
    return write_site(course / "site", course / "lessons").parent


def test_a_site_holds_the_lessons_files_and_nothing_else(site):
    held = {path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file()}
    lessons = ["a.html", "a.ipynb", "b.svg", "data/c.csv", "sheets/a-sheet.ipynb"]
    assert held == {"index.html", "pictures/a b.svg", *(f"lessons/{name}" for name in lessons)}
    assert "<h1>Mining</h1>" in (site / "index.html").read_text()


@pytest.mark.parametrize("scripts", [True, False])
def test_a_page_on_a_phone(browser, site, scripts):
    phone = {"width": 375, "height": 700}
    with browser.new_context(offline=True, viewport=phone, java_script_enabled=scripts) as context:
        page = context.new_page()
        page.goto((site / "lessons/a.html").as_uri())
        player = page.locator("[data-recording]").first
        expect(player.locator(".tm-panel").first).to_be_visible()
        expect(player.get_by_text("needs JavaScript")).to_have_count(0 if scripts else 1)
        expect(page.locator("math mfrac")).to_be_visible()
        expect(page.get_by_text("Where it holds")).to_be_visible()
        expect(page.get_by_text("Expected if independent")).to_be_visible()
        expect(page.get_by_role("link", name="next")).to_have_attribute("href", "a.html#More")
        expect(page.get_by_role("link", name="sheet")).to_have_attribute(
            "href", "sheets/a-sheet.ipynb"
        )
        assert [page.get_by_alt_text(n, exact=True).bounding_box()["width"] for n in "ab"] == [
            30,
            30,
        ]
        assert page.evaluate("document.documentElement.scrollWidth") == 375


@pytest.mark.parametrize("master", ["solutions/a.ipynb", "exercises/a.ipynb"])
def test_a_master_is_never_published(tmp_path, master):
    write_notebook(tmp_path / "lessons/a.ipynb", "# See [this](../solutions/a.ipynb).")
    write_notebook(tmp_path / master, SOLVED)
    with pytest.raises(tm.InputError, match="has solutions in it"):
        write_site(tmp_path / "site", tmp_path / "lessons")
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize("folder", [".", "lessons/site"])
def test_a_site_is_not_written_into_the_course(tmp_path, folder):
    write_notebook(tmp_path / "lessons/a.ipynb", "# A")
    with pytest.raises(tm.InputError, match="mixed up"):
        write_site(tmp_path / folder, tmp_path / "lessons")


def test_live_says_what_to_install(tmp_path, monkeypatch):
    def missing(name):
        raise PackageNotFoundError(name)

    monkeypatch.setattr(build, "distribution", missing)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    with pytest.raises(tm.InputError) as error:
        write_site(tmp_path, live=True)
    assert all(f'"{tool}"' in str(error.value) for tool in project["optional-dependencies"]["live"])


def test_colab_gets_the_metadata_that_turns_its_widgets_on(monkeypatch):
    widgets = SimpleNamespace(_installed_url="manager.js")
    colab = SimpleNamespace(enable_custom_widget_manager=lambda: None, _widgets=widgets)
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    trace = tm.apriori(tm.examples.abcd, min_count=2)
    controls = tm.explore(tm.apriori, tm.examples.abcd)
    view = "application/vnd.jupyter.widget-view+json"
    for shown in trace, tm.quiz(trace), controls:
        data, metadata = shown._repr_mimebundle_()
        assert metadata == {view: {"colab": {"custom_widget_manager": {"url": "manager.js"}}}}
        assert data["text/plain"] == repr(shown)
    assert data[view]["model_id"] == controls.model_id


def test_no_draw_player_or_worked_solution_needs_more_than_numpy_and_networkx():
    script = """if True:
        import sys
        sys.modules.update(dict.fromkeys(["pandas", "matplotlib", "scipy", "lxml"]))
        import tracemine as tm
        from tracemine import bank
        from tracemine.views.worked import worked
        sheet = tm.Sheet("ada")
        for name in [topic.name for topic in bank.topics()]:
            draw = sheet.draw(name)
            assert "Cannot draw" not in str(tm.quiz(draw.trace)._repr_mimebundle_()), name
            worked(draw.trace, asked={}, given=draw.shown)
            for part in draw.questions:
                question = sheet.ask(draw, part)
                question._repr_html_(), question.check(tm.course.solve(question))
    """
    subprocess.run([sys.executable, "-c", script], check=True, stdout=subprocess.DEVNULL)
