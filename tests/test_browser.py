"""Clicking through the real player, in real JupyterLab and in exported pages."""

import re
import shutil

import pytest
from playwright.sync_api import expect
from submitting import ROOT

import tracemine as tm
from tracemine.course.site import write_site

HOSTILE = "<img src=x onerror=window.hacked=1>"
CELLS = [
    "import tracemine as tm\ntrace = tm.apriori(tm.examples.abcd, min_count=2)\ntrace",
    "trace.why('BCD')",
    f"odd = tm.apriori([['<a,b>', {HOSTILE!r}, '$x$']] * 2, min_count=2)\ndisplay(odd, odd.result)",
    "tm.quiz(trace, topics=['frequent'])",
    "tm.explore(tm.apriori, tm.examples.abcd)",
    "@tm.algorithm\ndef broken():\n    yield 'Fine so far.'\n    1 / 0\nbroken()",
    "@tm.algorithm\ndef long():\n    for n in range(100_000):\n        yield f'Step {n}.'\nlong()",
    "tm.inductive([[f'activity {n}' for n in range(20)]])",
]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def cells(lab):
    page = lab.run(*CELLS)
    return [page.locator(".jp-Cell").nth(i) for i in range(len(CELLS))]


def click(player, name):
    player.get_by_role("button", name=name, exact=True).click()


def says(player, text):
    expect(player.locator(".tm-note")).to_contain_text(text)


def step_through_abcd(player):
    says(player, "The first candidates are the 4 items")
    for _ in range(3):
        click(player, "Next")
    says(player, "Transaction 3, {A, C, D}")
    expect(player.locator(".tm-panel").last.locator("td:nth-child(2)")).to_have_text(list("1231"))
    expect(player.locator(".tm-code .lit")).to_contain_text("count Ck")
    click(player, "Over")
    says(player, "has counted C1")
    player.get_by_label("Detail").select_option("coarse")
    expect(player.locator(".tm-place")).to_have_text("2 / 14")
    player.locator(".tm").press("ArrowRight")
    says(player, "F1 has")
    click(player, "Into")
    says(player, "{A} and {B} are both frequent")
    player.locator(".tm").press("ArrowLeft")
    says(player, "F1 has")
    player.get_by_label("Step", exact=True).fill("40")
    says(player, "Transaction 2, {B, C}, holds no candidate")
    player.get_by_label("Speed").select_option("fast")
    click(player, "Play")
    says(player, "10 frequent itemsets")
    click(player, "First")
    expect(player.locator(".tm-place")).to_have_text("1 / 51")


def test_the_server_is_private_and_opens_the_first_lesson(lab):
    assert lab.info["hostname"] == "localhost" and lab.info["token"]
    response = lab.browser.new_context().request.get(f"{lab.info['url']}?token={lab.info['token']}")
    assert "lessons/01-welcome.ipynb" in response.url
    assert sorted(path.name for path in lab.folder.glob("*/")) == ["exercises", "lessons"]


def test_the_player(cells):
    step_through_abcd(cells[0])


def test_the_player_takes_its_own_keys_and_leaves_the_rest(cells):
    click(cells[0], "First")
    cells[0].page.keyboard.press("ArrowDown")
    says(cells[0], "Transaction 1")
    expect(cells[0]).to_have_class(re.compile("jp-mod-active"))
    cells[0].page.keyboard.press("Shift+Enter")
    expect(cells[1]).to_have_class(re.compile("jp-mod-active"))


def test_a_saved_notebook_holds_stills_and_no_dead_widget(lab, cells):
    lab.command("docmanager:save")
    saved = (lab.folder / "scratch0.ipynb").read_text(encoding="utf-8")
    assert "Run All Cells" in saved and "widget-view" not in saved


def test_why_opens_at_the_step(cells):
    says(cells[1], "{B, C, D} is in 1 transaction, 1 short")


def test_labels_stay_text(cells):
    click(cells[2], "Last")
    for output in range(2):  # the player, and its result
        shown = cells[2].locator(".jp-OutputArea-output").nth(output)
        expect(shown).to_contain_text(f"{{$x$, <a,b>, {HOSTILE}}}")
    assert not cells[2].locator("img[src=x]").count()
    assert not cells[2].page.evaluate("window.hacked")


def test_the_quiz_asks_before_it_shows(cells):
    quiz = cells[3]

    def answer(text, feedback):
        quiz.get_by_label("Your answer").fill(text)
        click(quiz, "Check")
        expect(quiz.locator(".tm-feedback")).to_contain_text(feedback)

    click(quiz, "Last")
    says(quiz, "has counted C1")
    answer("Z", "Could not read that")
    answer("B C D", "you used > for ≥")
    answer("B C", "Missing: {A} and {D}")
    says(quiz, "{A} is in 2 transactions")  # where the answer first went wrong
    click(quiz, "Last")
    answer("AC AD BC BD CD", "Right")


def test_explore_follows_its_controls_and_shows_errors_in_place(cells):
    explorer, keyboard = cells[4], cells[4].page.keyboard
    explorer.scroll_into_view_if_needed()
    box = explorer.get_by_label("db", exact=True)
    prompt = explorer.locator(".jp-InputPrompt").inner_text()
    click(explorer, "First")
    explorer.locator(".tm").press("ArrowUp")
    says(explorer, "has counted C1")
    box.press("Control+End")
    keyboard.type("\nABE")
    expect(explorer.get_by_label("Read as")).to_contain_text("{A, B, E} new: “E”")
    keyboard.press("Shift+Enter")
    expect(explorer).to_contain_text("Came: {A, B}")
    says(explorer, "has counted C1")
    expect(box).to_be_focused()
    explorer.locator(".noUi-handle, .ui-slider-handle").press("ArrowUp")  # ipywidgets 8, or 7
    expect(explorer).to_contain_text("with count ≥ 3")
    for minimum in "43":  # typed over the slider's number
        explorer.locator("[contenteditable=true].widget-readout").fill(minimum)
        keyboard.press("Enter")
        expect(explorer).to_contain_text(f"with count ≥ {minimum}")
    for minimum, leave in [("4", "Tab"), ("3", "Shift+Tab")]:  # leaving it does as Enter does
        explorer.locator("[contenteditable=true].widget-readout").fill(minimum)
        keyboard.press(leave)
        expect(explorer).to_contain_text(f"with count ≥ {minimum}")
    click(explorer, "Code")
    expect(explorer.locator("pre", has_text="my_db")).to_contain_text("min_count=3")
    box.fill("A } B")
    click(explorer, "Run")
    expect(explorer.get_by_role("alert").first).to_contain_text("✗ Line 1")
    expect(explorer.locator(".jp-InputPrompt")).to_have_text(prompt)


def test_an_error_shows_in_the_player(cells):
    expect(cells[5].locator(".tm-error")).to_contain_text("ZeroDivisionError")


def test_a_long_trace_reaches_its_end(cells):
    click(cells[6], "Last")
    says(cells[6], "Step 99999.")


def offline_page(browser, path):
    page = browser.new_context(offline=True).new_page()
    page.goto(path.as_uri())
    return page


def test_an_export_steps_offline(browser, tmp_path):
    path = tm.export(tm.apriori(tm.examples.abcd, min_count=2), tmp_path / "a.html")
    step_through_abcd(offline_page(browser, path))


def test_the_site_has_working_players(browser, tmp_path):
    (tmp_path / "lessons").mkdir()
    shutil.copy(ROOT / "lessons/03-apriori.ipynb", tmp_path / "lessons")
    page = offline_page(browser, write_site(tmp_path / "site", tmp_path / "lessons"))
    page.get_by_role("link", name="3. Apriori").click()
    step_through_abcd(page.locator("[data-recording]").first)
    expect(page.locator(".tm")).to_have_count(4)  # the player, the quiz, the controls, the source
    expect(page.locator(".output_subarea details").first).to_contain_text("with its count")


def test_the_arrows_scroll_a_panel_that_tab_has_reached(cells):
    player = cells[7].locator(".tm")
    player.press("End")
    player.locator(".tm-stage svg").last.click(position={"x": 1, "y": 1})
    last = player.get_attribute("data-at")
    keys = player.page.keyboard
    keys.press("ArrowLeft")  # after a click they still step
    expect(player).not_to_have_attribute("data-at", last)
    player.press("End")
    expect(player).to_have_attribute("data-at", last)
    wide = (
        "(e => e.matches('.tm-stage *') && e.scrollWidth > e.clientWidth)(document.activeElement)"
    )
    assert any(keys.press("Tab") or player.page.evaluate(wide) for _ in range(20))
    player.page.evaluate("document.activeElement.scrollLeft = 100")
    keys.press("ArrowLeft")
    player.page.wait_for_function("document.activeElement.scrollLeft < 100", timeout=5000)
    expect(player).to_have_attribute("data-at", last)
