"""Practice in a browser, by keyboard and by mouse."""

import pytest
from playwright.sync_api import expect
from stage_driver import Screen

import tracemine as tm
from tracemine.course.practice import MISSED


@pytest.fixture
def screen(browser):
    MISSED.clear()
    screen = Screen(browser)
    yield screen
    screen.page.close()
    MISSED.clear()


def test_a_miss_comes_back_with_no_use_of_the_mouse(screen):
    player, page = tm.practice("find_subsequence", seed=1), screen.page
    screen.show(player)
    question = player.frames.pending[0].question
    page.get_by_label("Your answer").press_sequentially(
        "no\n" if question.key == "yes" else "yes\n"
    )
    expect(page.locator(".tm-prompt")).to_contain_text("You will meet “subsequence” again")
    expect(page.locator(".tm")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".tm-feedback")).to_contain_text("You missed “subsequence” before")
    page.get_by_label("Your answer").press("Enter")  # once too often
    screen.settle()
    expect(page.locator(".tm-feedback")).to_contain_text("You missed")
    page.keyboard.type(f"{player.frames.pending[0].question.key}\n")
    expect(page.locator(".tm-prompt")).to_contain_text("You have put “subsequence” right")
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Worked solution")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("region", name="Worked solution")).to_contain_text("You got this")
    page.keyboard.press("Escape")
    expect(page.locator(".tm-stage")).to_be_visible()


def test_the_menu_the_solution_and_next_keep_to_one_player_of_one_size(screen):
    player, page = tm.practice(seed=1), screen.page
    screen.show(player)
    size = page.locator(".tm").bounding_box()
    page.get_by_label("Topic").select_option("fp_growth")
    expect(page.locator(".tm-set")).to_contain_text("min_count = 2")
    page.get_by_role("button", name="Worked solution").click()
    expect(page.get_by_role("region", name="Worked solution")).to_contain_text("Pattern base of")
    assert page.locator(".tm").bounding_box() == size and size["height"] <= 560
    page.get_by_role("button", name="Next problem").click()
    expect(page.locator(".tm-feedback")).to_contain_text("You missed “order”")
    assert page.locator(".tm").bounding_box() == size and player.dealt["fp_growth"] == 2
    page.get_by_label("Full screen").click()
    expect(page.locator(".tm:fullscreen")).to_be_visible()
    page.get_by_role("button", name="Next problem").click()
    expect(page.locator(".tm:fullscreen .tm-feedback")).to_be_empty()
    page.wait_for_timeout(500)  # full screen ends a moment after its element is removed
    assert page.locator(".tm:fullscreen").count() == 1


@pytest.mark.parametrize("topic", ["minepi", "winepi"])
def test_all_nine_count_boxes_show_under_the_timeline(screen, topic):
    player = tm.practice(topic, seed=0)
    screen.show(player)
    while player.frames.pending[0].question.name != "count 2":
        screen.reveal()
        screen.press("End")
    boxes = screen.page.locator(".tm-box")
    expect(boxes).to_have_count(9)
    for box in boxes.all():
        expect(box).to_be_in_viewport(ratio=0.99)
