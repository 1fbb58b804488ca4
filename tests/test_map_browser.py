"""The sliders of a directly-follows map, in real JupyterLab."""

from lab_driver import LAPTOP
from playwright.sync_api import expect
from stage_driver import Screen

import tracemine as tm
from tracemine.player.frames import Frames
from tracemine.player.widget import Player


def test_the_activities_slider_takes_rare_activities_off_the_map(lab):
    page = lab.run("import tracemine as tm\ntm.directly_follows(tm.examples.orders_log).result")
    picture = page.locator(".tm-live svg")
    expect(picture).to_contain_text("cancel", timeout=60_000)
    page.locator(".tm-live :is(.noUi-handle, .ui-slider-handle)").first.press("Home")
    expect(picture).not_to_contain_text("cancel", timeout=30_000)
    expect(picture).to_contain_text("bottleneck")


def test_a_tall_map_shares_a_laptop_with_its_sliders_until_it_is_zoomed(lab):
    page = lab.run(
        "import tracemine as tm\ncases = [[f'step {n}' for n in range(8)]]\n"
        "tm.directly_follows(cases).result"
    )
    page.set_viewport_size(LAPTOP)
    picture, sliders = page.locator(".tm-live svg"), page.locator(".tm-live .widget-slider")
    expect(picture).to_contain_text("step 7", timeout=60_000)
    page.locator(".tm-live").evaluate("(el) => el.scrollIntoView({ block: 'center' })")
    for part in picture, *sliders.all():
        expect(part).to_be_in_viewport(ratio=0.99)
    scale = "(el) => el.getScreenCTM().a"
    assert 0.82 <= picture.evaluate(scale) < 1  # smaller, and still readable
    page.get_by_label("zoom in").check()
    picture.get_by_text("end").scroll_into_view_if_needed()
    assert picture.evaluate(scale) == 1
    expect(sliders.first).to_be_in_viewport(ratio=0.99)


def test_a_wide_map_is_zoomed_in_on_its_start_even_when_it_is_redrawn(lab):
    page = lab.run(
        "import tracemine as tm\ncases = [['open', f'the task of desk {n}'] for n in range(20)]\n"
        "tm.directly_follows(cases, activities=0.7).result"
    )
    first = page.locator(".tm-live svg text", has_text="open")
    page.get_by_label("zoom in").check()
    page.wait_for_function("document.querySelector('.tm-map').scrollLeft > 0")
    expect(first).to_be_in_viewport(ratio=0.99)
    page.locator(".tm-live :is(.noUi-handle, .ui-slider-handle)").first.press("End")
    expect(page.locator(".tm-live")).to_contain_text("activities: 21 of 21")
    expect(page.locator(".tm-live svg .node:not(.arc *)")).to_have_count(21)
    expect(first).to_be_in_viewport(ratio=0.99)


def test_the_player_shows_both_ends_of_the_bottleneck(browser):
    log = tm.Log.from_rows([(1, f"step {n}", n + 50 * (n > 9)) for n in range(12)])
    screen = Screen(browser)
    screen.show(Player(Frames(tm.directly_follows(log, activities=1))))
    screen.page.locator(".tm").press("End")
    for name in "bottleneck", "step 9", "step 10":
        expect(screen.page.locator("svg text", has_text=name)).to_be_in_viewport(ratio=0.99)
    screen.page.close()
