"""The pictures that stand in for players and results where no kernel runs."""

import base64
import io
import re
from xml.etree import ElementTree

import pytest
from matplotlib.image import imread
from stage_driver import player_of

import tracemine as tm
from tracemine.views.frame import page

trace = tm.apriori(tm.examples.abcd, min_count=2)


def still_of(value):
    return player_of(value)._repr_mimebundle_()["text/html"]


def words_in(still):
    (image,) = re.findall(r'base64,([^"]+)', still)
    _style, drawn = ElementTree.fromstring(base64.b64decode(image))
    return "|".join(drawn.itertext())


def test_a_still_is_one_small_image_of_a_run_under_way():
    still = still_of(trace)
    assert "✗ 1" in words_in(still) and "|  count Ck" in words_in(still)
    assert len(still) < 20_000


def test_a_quizs_still_stops_at_its_first_question():
    words = words_in(still_of(tm.quiz(trace, topics=["frequent"])))
    assert "Which 1-itemsets are frequent" in words and not re.search(r"[✓✗] \d", words)


def test_any_name_leaves_a_still_readable():
    names = ["<b>&]]>", 'a data-x="y"', "bell\a"]
    words = words_in(still_of(tm.apriori([names] * 2, min_count=2)))
    assert all(name in words for name in [*names[:2], "bell\N{REPLACEMENT CHARACTER}"])


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_images_follow_the_pages_theme(browser, scheme):
    tab = browser.new_page()
    for markup in (still_of(trace), page(tm.alpha(tm.examples.event_log).result)):
        tab.set_content(f'<div style="color-scheme: {scheme}; background: red">{markup}</div>')
        grey = imread(io.BytesIO(tab.locator("img").screenshot()))[..., 1]
        assert grey.mean() > 0.8 if scheme == "light" else 0.05 < grey.mean() < 0.25
        assert grey.std() > 0.05  # something is drawn
    tab.close()
