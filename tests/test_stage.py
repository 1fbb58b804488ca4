"""Every player and quiz in the lessons, measured in a browser."""

# ruff: noqa: E501

import pytest
from playwright.sync_api import expect
from stage_driver import Screen, player_of, players_in
from submitting import ROOT

import tracemine as tm

LESSONS = sorted((ROOT / "lessons").glob("*.ipynb"))
LAPTOP, PHONE = (950, 560), (375, 700)
FRAMES, QUESTIONS = 4, 2  # measured in each player

# The player's height, and whatever is wrong with what is on show.
MEASURE = """(root, phone) => {
  const all = (selector, within = root) => [...within.querySelectorAll(selector)].filter((el) => el.checkVisibility());
  const box = (el) => el.getBoundingClientRect(), area = (el) => box(el).width * box(el).height;
  const inside = (el, outer) => {
    const [a, b] = [box(el), box(outer)];
    const seen = (low, high) => Math.min(a[high], b[high]) - Math.max(a[low], b[low]) + 2 >= Math.min(a[high] - a[low], b[high] - b[low]);
    return seen("top", "bottom") && seen("left", "right");
  };
  const faults = [], title = (el) => el.closest(".tm-panel").firstChild.textContent;
  if (root.scrollWidth > root.clientWidth) faults.push("too wide");
  for (const el of all(".tm-note, .tm-prompt, .tm-panel")) if (!inside(el, root)) faults.push(`${el.className} is cut off`);
  if (root.querySelector(".tm-note").textContent.startsWith("Cannot draw")) faults.push("cannot draw");
  for (const el of all(".tm-more:not(.tm-pager)")) if (/\\d–[\\d,]+ of/.test(el.textContent)) faults.push(`no way to page ${title(el)}`);
  for (const body of all(".tm-body")) {
    const lit = all(".lit:not(.edge, .head), .here", body);
    if (lit.length && !lit.some((el) => inside(el, body))) faults.push(`nothing lit shows in ${title(body)}`);
  }
  if (all(".tm-side > *").some((panel) => area(panel) > area(root.querySelector(".tm-main")))) faults.push("the picture is not the largest");
  for (const el of phone ? all(".tm-stage *") : []) {
    const size = parseFloat(getComputedStyle(el).fontSize) * (el.getScreenCTM?.().a ?? 1);
    if (!el.children.length && el.textContent.trim() && size < 10.95) faults.push(`small text in ${title(el)}`);
  }
  return { height: root.offsetHeight, faults: [...new Set(faults)] };
}"""


@pytest.fixture(scope="module")
def laptop(browser):
    screen = Screen(browser, *LAPTOP)
    yield screen
    screen.page.close()


@pytest.fixture(scope="module")
def phone(browser):
    screen = Screen(browser, *PHONE)
    yield screen
    screen.page.close()


def measure(screen):
    narrow = screen.page.viewport_size["width"] == PHONE[0]
    return screen.page.locator(".tm").evaluate(MEASURE, narrow)


def sampled(screen, player):
    """Measurements of a quiz at its first questions, or of a player at frames along its run."""
    screen.show(player)
    yield measure(screen)
    if player.opening["gate"]:
        for _ in range(QUESTIONS):
            screen.press("End")
            yield measure(screen)
            if not screen.reveal():
                break
            yield measure(screen)
    else:
        last = player.frames.ends[:100][-1]
        for n in range(1, FRAMES + 1):
            screen.show(player, last * n // FRAMES)
            yield measure(screen)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_players_fit_a_laptop_and_can_be_read_on_a_phone(lesson, laptop, phone):
    faults, players = {}, list(players_in(lesson))
    for code, player in players:
        middle = player.frames.ends[:100][-1] // 2
        phone.show(player, None if player.opening["gate"] else middle)
        small, seen = measure(phone), list(sampled(laptop, player))
        heights = {one["height"] for one in seen}
        faults[code] = {fault for one in [small, *seen] for fault in one["faults"]}
        if len(heights) > 1 or max(heights) > LAPTOP[1]:
            faults[code].add(f"heights {sorted(heights)}")
    assert players and not {code: wrong for code, wrong in faults.items() if wrong}


def test_a_quiz_shows_the_whole_map_and_does_not_mark_the_bottleneck(laptop):
    for player in (
        tm.quiz(tm.directly_follows(tm.examples.orders_log)),
        player_of(tm.practice("directly_follows")),
    ):
        laptop.show(player)
        laptop.reveal()
        laptop.press("End")
        body = laptop.page.locator(".tm-main .tm-body")
        assert body.evaluate("(el) => el.scrollHeight <= el.clientHeight")
        sizes = body.locator(".arc rect").evaluate_all(
            "(all) => all.map((el) => el.getBBox().height)"
        )
        assert len(sizes) >= 5 and len(set(sizes)) == 1


def test_the_measure_notices_a_stage_that_has_not_followed(laptop):
    laptop.show(player_of(tm.apriori([["a"]] * 40, min_count=2)), 39)
    assert not measure(laptop)["faults"]
    laptop.page.locator(".tm-body").evaluate_all("(all) => all.forEach((el) => el.scrollTo(0, 0))")
    assert "nothing lit shows in Database" in measure(laptop)["faults"]


def test_every_row_of_a_long_table_can_be_reached(laptop):
    laptop.show(player_of(tm.apriori([["a"]] * 999 + [["a", "z"]], min_count=2)))
    database = laptop.page.locator(".tm-panel", has_text="Database")
    database.get_by_label("Next page").press("Enter")
    expect(database).to_contain_text("31–60 of 1,000")
    laptop.page.keyboard.press("Enter")  # the button has kept the focus
    expect(database).to_contain_text("61–90 of 1,000")
    database.get_by_label("Go to number").press_sequentially("1000\n")
    expect(database.locator("tbody")).to_have_text("1000{a, z}")
    laptop.press("ArrowRight")
    expect(database).to_contain_text("1–30 of 1,000")


def test_a_long_sequence_and_each_level_of_its_search_tree_have_pages(laptop):
    letters = "abcdefghijklmnopqrstuvwxyz"
    laptop.show(player_of(tm.prefixspan([letters * 3], min_count=1, max_size=3)), 7)
    sequence = laptop.page.locator("td", has_text="elements")
    sequence.get_by_label("Go to number").press_sequentially("77\n")
    expect(sequence).to_contain_text("…yz")
    laptop.page.locator(".tm-pager", has_text="size 1").get_by_label("Next page").click()
    expect(laptop.page.locator(".tm-main svg")).to_contain_text("⟨k⟩")


def test_a_scan_lists_every_candidate_that_a_transaction_holds(laptop):
    player = player_of(tm.apriori([list("abcdefghijklm")], min_count=1, max_size=2))
    scan = [i for i, step in enumerate(player.frames.trace) if step.line == "count"][1]
    laptop.show(player, player.frames.position(scan, 0))
    held = laptop.page.locator(".tm-panel", has_text="in this transaction")
    held.get_by_label("Go to number").press_sequentially("78\n")
    expect(held.locator("tr.lit")).to_have_text(["{l, m}1?"])


@pytest.mark.parametrize("miner", [tm.apriori, tm.fp_growth])
def test_a_frame_looks_the_same_whichever_came_before_it(laptop, miner):
    player, stage = player_of(miner(tm.examples.all_electronics, min_count=2)), ".tm-stage"
    markup = """(el) => [...el.querySelectorAll("*")].map((x) =>
        [x.tagName, x.getAttribute("d"), x.dataset.pick, x.matches(".lit"), x.textContent])"""
    laptop.show(player)
    stepped = {}
    for at in [1, 2, 12, 13, 40, 39, 25, 0]:
        laptop.page.get_by_label("Step", exact=True).fill(str(at))
        expect(laptop.page.locator(".tm")).to_have_attribute("data-at", str(at))
        stepped[at] = laptop.page.locator(stage).evaluate(markup)
    for at, seen in stepped.items():
        laptop.show(player, at)
        assert laptop.page.locator(stage).evaluate(markup) == seen


def test_full_screen_makes_the_picture_larger_and_cuts_nothing(browser):
    screen = Screen(browser, 1920, 1080)
    screen.page.add_style_tag(content="body { width: 950px }")
    screen.show(player_of(tm.apriori(tm.examples.market_baskets, min_count=3)), 30)
    lattice = screen.page.locator(".tm-main svg")
    before = lattice.bounding_box()
    screen.page.get_by_label("Full screen").click()
    screen.page.wait_for_function(
        "(least) => document.querySelector('.tm-main svg').getBoundingClientRect().width > least",
        arg=1.8 * before["width"],
    )
    expect(lattice).to_be_in_viewport(ratio=0.99)
    assert measure(screen) == {"height": 1080, "faults": []}
    screen.page.close()
