"""Taking a quiz in real JupyterLab, on a laptop's screen, by keyboard alone and by mouse."""

import re

import pytest
from playwright.sync_api import expect
from stage_driver import Screen
from test_transcripts import EXAMPLES

import tracemine as tm
from tracemine.asking.entries import entry_for

CELLS = [
    "import tracemine as tm\ntrace = tm.apriori(tm.examples.abcd, min_count=2)\ntrace",
    "tm.quiz(tm.apriori(tm.examples.abcd, min_count=2, max_size=1))",
    "tm.quiz(trace, topics=['join'])",
    "'the end'",
]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def page(lab):
    page = lab.run(*CELLS)
    page.set_viewport_size({"width": 1366, "height": 768})
    expect(page.locator(".jp-OutputArea").last).to_contain_text("the end")
    return page


def cell(page, number):
    return page.locator(".jp-Cell").nth(number)


def run(page, number):
    """Run a cell as a student does, and wait for its new player."""
    old = cell(page, number).locator(".tm").element_handle()
    cell(page, number).locator(".cm-content").click()
    page.keyboard.press("Shift+Enter")
    old.wait_for_element_state("hidden")
    return cell(page, number).locator(".tm")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_a_quiz_by_keyboard_alone(page):
    quiz = run(page, 1)
    feedback, box = quiz.locator(".tm-feedback"), quiz.get_by_label("Your answer")
    expect(quiz.locator(".tm-box").first).to_be_focused()
    expect(quiz.locator(".tm-controls")).to_be_in_viewport(ratio=1)
    page.keyboard.type("2\n4\n4\n9")
    expect(box).to_have_value("{A}: 2; {B}: 4; {C}: 4; {D}: 9")
    press(page, "Shift+Enter")
    expect(feedback).to_contain_text("look again at {D}). Try once more.")
    press(page, "ArrowUp", "Enter", "3", "Enter")  # a full box is no reason to check yet
    expect(feedback).to_contain_text("Question 1: ✓ Right.")
    press(page, "Enter")
    expect(feedback).to_contain_text("Previous question: ✓ Right.")

    expect(box).to_be_focused()
    press(page, "Escape", "a", "b")  # to Jupyter, these would insert cells
    expect(quiz.locator("[aria-label='{A}'][aria-checked]").first).to_be_visible()
    expect(box).to_have_value("ab")
    box.fill("{C}, {D")
    expect(quiz.locator("[aria-label='{D}']").first).to_be_checked()
    press(page, "ArrowDown", "ArrowLeft", "Space")
    expect(box).to_have_value("{A}; {C}; {D}")
    assert quiz.get_attribute("data-at") == "6" and "Pause" not in quiz.inner_text()
    press(page, "Enter")
    expect(feedback).to_contain_text("1 missing")
    quiz.locator("[aria-label='{B}']").first.press("Space")
    press(page, "Enter")
    expect(quiz.locator(".tm-prompt")).to_contain_text("0 of 2 right at the first try, and 2 more")
    press(page, "ArrowLeft")
    expect(feedback).to_contain_text("Question 2: ✓ Right.")

    press(page, "Shift+Enter")
    expect(cell(page, 2)).to_have_class(re.compile("jp-mod-active"))
    expect(quiz.locator(".tm-prompt")).to_contain_text("Score")
    expect(page.locator(".jp-Cell")).to_have_count(len(CELLS))


def test_a_click_asks_why(page):
    player = run(page, 0)
    expect(player.locator(".tm-controls")).to_be_in_viewport(ratio=1)
    player.get_by_role("button", name="Why {A}?").first.click()
    expect(player.locator(".tm-note")).to_contain_text("Kept: {A} is in 2 transactions")
    press(page, "Escape")
    expect(player).to_have_attribute("data-at", "0")
    player.get_by_role("button", name="Why {B}?").first.press("Enter")
    expect(player.locator(".tm-note")).to_contain_text("Kept: {B} is in 4 transactions")


def test_an_export_offers_no_clicks(browser, tmp_path):
    page = browser.new_page()
    page.goto(tm.export(tm.apriori(tm.examples.abcd, min_count=2), tmp_path / "a.html").as_uri())
    expect(page.locator("[data-pick]").first).to_be_visible()
    expect(page.locator(".tm-pick")).to_have_count(0)
    page.close()


def test_a_quiz_by_mouse(page):
    quiz = cell(page, 2).locator(".tm")
    for pair in ["A, B", "A, C", "A, D", "B, C", "B, D", "C, D", "A, B"]:
        quiz.get_by_role("checkbox", name=f"{{{pair}}}").first.click()
    expect(quiz.get_by_label("Your answer")).to_have_value("{A, C}; {A, D}; {B, C}; {B, D}; {C, D}")
    quiz.get_by_role("button", name="Check").click()
    expect(quiz.locator(".tm-feedback")).to_contain_text("5 right, 1 missing")
    quiz.get_by_role("button", name="None").click()
    expect(quiz.locator(".tm-feedback.dropped")).to_contain_text("Question 1: ✗ Missing: {A, B}")
    quiz.get_by_role("button", name="Next question").click()
    expect(quiz.locator(".tm-feedback:not(.dropped)")).to_contain_text("Previous question: ✗")
    quiz.get_by_role("button", name="Show me").click()
    quiz.get_by_role("button", name="Question 1").click()
    expect(quiz.locator(".tm-feedback")).to_contain_text("The answer is {A, B}; {A, C}")
    quiz.get_by_role("button", name="Try those again").click()
    expect(quiz.locator(".tm-prompt")).to_contain_text("Question 1. Which 2-itemsets")


def test_check_with_no_answer_keeps_the_feedback(browser):
    screen = Screen(browser)
    screen.show(tm.quiz(tm.closed_itemsets(tm.examples.abcd, min_count=2)))
    box, feedback = screen.page.get_by_label("Your answer"), screen.page.locator(".tm-feedback")

    def check():
        screen.page.get_by_role("button", name="Check").click()
        screen.settle()
        return feedback.inner_text()

    assert check() == "Not answered yet."  # with nothing to keep, it says so
    box.fill("ACD")
    assert check().startswith("Question 1: ✓ Right.")
    screen.page.keyboard.press("Enter")  # which must not answer the yes or no that comes next
    expect(box).to_have_value("")
    assert check().startswith("Previous question: ✓ Right.")
    screen.page.close()


@pytest.mark.parametrize("name", ["fp_growth-abcd", "edit_distance", "alpha-event_log"])
def test_each_kind_of_entry_takes_its_key_by_mouse(browser, name):
    screen, player = Screen(browser), tm.quiz(EXAMPLES[name][0]())
    page, quiz = screen.page, player.frames
    screen.show(player)
    while quiz.pending and len(quiz.taken) < 7:
        if quiz.taken:
            page.get_by_role("button", name="Next question").click()
        screen.press("End")
        turn, gate = quiz.pending[0], quiz.reply({"want": [], "from": 0})["gate"]
        parts = entry_for(turn.question.form).split(turn.question.key) if gate["how"] else {}
        for part, value in parts.items():
            box = page.get_by_role("textbox", name=part, exact=True)
            if not box.count():
                page.get_by_role("checkbox", name=part, exact=True).first.click()
            if value:
                box.fill(value)
        page.get_by_role("button", name="Check" if parts else "Show me").click()
        screen.settle()
        assert turn.right == bool(parts), turn.question
    assert sum(turn.right for turn in quiz.taken) > 1
    page.close()
