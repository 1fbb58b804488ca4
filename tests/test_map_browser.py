"""The sliders of a directly-follows map, in real JupyterLab."""

from lab_driver import LAPTOP
from playwright.sync_api import expect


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
