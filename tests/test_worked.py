"""The worked solution of any run."""

import re

import pytest
from markupsafe import escape
from test_transcripts import EXAMPLES

import tracemine as tm
from tracemine.views.worked import MOST_STEPS, worked


def figures(trace):
    """Each figure's title, with its markup."""
    return re.findall(r"(?s)<header>(.*?)</header>(.*?)</section>", worked(trace))


@pytest.mark.parametrize("name", EXAMPLES)
def test_it_has_every_note_and_every_key_that_is_asked_for(name):
    trace = EXAMPLES[name][0]()
    markup = worked(trace, dict.fromkeys(trace.questions))
    assert all(escape(step.note) in markup for step in trace[:MOST_STEPS])
    assert all(f"<b>{escape(q.form.echo(q.key))}." in markup for q in trace.questions.values())
    assert "<section" in markup


def test_each_level_is_drawn_once_with_its_counts():
    drawn = figures(tm.apriori(tm.examples.abcd, min_count=2))
    titles = [title.partition(",")[0] for title, _ in drawn]
    assert [titles.count(x) for x in ("Database", "Candidates C2", "Lattice", "Result")] == [1] * 4
    assert "?" not in dict(drawn)["Candidates C2"]


def test_the_data_comes_first_and_nothing_is_drawn_before_it_is_filled():
    titles = [title for title, _ in figures(tm.dhp(tm.examples.abcd, min_count=2))]
    assert titles[0] == "Database" and sum(x.startswith("Hash table") for x in titles) == 1


def test_a_tree_comes_with_its_pattern_bases():
    trace = tm.fp_growth(map(list, ["AB", "ABC", "AC"] * 2), min_count=2)
    titles = [title for title, _ in figures(trace)]
    assert len(titles) == len(set(titles))
    assert {"Tree", "Pattern base of {C}", "Tree[C]"} <= set(titles)


def test_a_table_is_drawn_once_and_with_its_path():
    trace = tm.edit_distance("tea", "eat")
    (table,) = (markup for title, markup in figures(trace) if title.startswith("Table"))
    assert re.search(r'class="edge[^"]*\blit', table)


def test_a_long_run_says_what_it_leaves_out():
    @tm.algorithm
    def count_up(n):
        for i in range(n):
            yield f"At {i}.", [i]

    markup = worked(count_up(500))
    assert "439 steps left out." in markup and "At 499." in markup and "At 60." not in markup


@pytest.mark.parametrize("topic", ["fp_growth", "eclat", "alpha"])
def test_no_table_is_drawn_before_it_is_filled_in(topic):
    drawn = figures(tm.Sheet("a").draw(topic).trace)
    titles = [title for title, _ in drawn]
    assert titles.count("Cases") == (topic == "alpha")
    assert all("count" in markup for title, markup in drawn if title == "Items")
    assert titles[0] in ("Database", "Rows")


def test_a_key_to_timed_rules_works_and_draws_just_the_rules_that_are_asked():
    events = [("a", 1), ("b", 2), ("c", 4), ("a", 6), ("b", 7), ("c", 8), ("a", 9), ("b", 10)]
    found = tm.minepi(tm.Events(events), window=5, min_count=2, max_size=3).result
    trace = tm.episode_rules(found, min_confidence=0.5, part_window=2, prefixes_only=True)
    asked = dict.fromkeys(["confidence a c", "confidence a b c"])
    key = worked(trace, asked, length="short")
    assert re.findall("rules from (⟨.*?⟩)", key) == ["⟨a, c⟩", "⟨a, b, c⟩"]
    timelines = re.findall(r"(?s)<header>A bar marks.*?</section>", key)
    tracks = [set(re.findall(">(⟨[^<]*⟩)</text>", markup)) for markup in timelines]
    assert tracks == [{"⟨a⟩", "⟨a, c⟩"}, {"⟨a⟩", "⟨a, b⟩", "⟨a, b, c⟩"}]
    assert "rules from ⟨a, b⟩" in worked(trace, asked)  # a whole solution has them all
