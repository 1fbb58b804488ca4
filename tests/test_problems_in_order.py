"""The bank's entries for episodes, sequences, strings, graphs and processes."""

import re

import pytest

import tracemine as tm
from tracemine.bank import Dice, build_question, topic
from tracemine.episodes import questions as episodes
from tracemine.episodes.rules.steps import COUNTS_DIVIDED
from tracemine.graphs.gspan import questions as gspan
from tracemine.mining.level_wise.questions import NO_PRUNE
from tracemine.mining.verdicts import REACHES_NOT_EXCEEDS
from tracemine.process.alpha import questions as alpha
from tracemine.process.directly_follows import questions as follows
from tracemine.process.token_replay import questions as replay
from tracemine.sequences.gsp.steps import NO_ELEMENTS
from tracemine.sequences.prefixspan import suffixes
from tracemine.sequences.prefixspan.questions import NO_JOINS
from tracemine.sequences.questions import FIRST_ONLY
from tracemine.strings.regex.steps import NO_OVERLAPS

POINTS = {
    "winepi": {"frequent": REACHES_NOT_EXCEEDS, "join": episodes.NO_REPEATS, "prune": NO_PRUNE},
    "minepi": {"join": episodes.PRUNED_MIDDLE, "occurrences": episodes.TOO_WIDE},
    "episode_rules": {"strong": REACHES_NOT_EXCEEDS},
    "timed_rules": {"pair": COUNTS_DIVIDED},
    "prefixspan": {"grow": NO_JOINS, "suffix": suffixes.NO_UNDERSCORE},
    "gaps": {"count": FIRST_ONLY},
    "gsp": {"pairs": REACHES_NOT_EXCEEDS, "join": NO_ELEMENTS, "prune": NO_PRUNE},
    "frequent_substrings": {"pairs": NO_OVERLAPS, "triples": NO_OVERLAPS},
    "gspan": {"extend": gspan.DUPLICATES, "code": gspan.SAME_CODE},
    "alpha": {"causal": alpha.BOTH_WAYS, "pairs": alpha.PARALLEL_MERGED},
    "token_replay": {"tokens": replay.MISSING_UNCOUNTED, "overall": replay.AVERAGED},
    "directly_follows": {"frequency": follows.PER_CASE, "bottleneck": follows.BUSIEST},
}


@pytest.mark.parametrize("name", POINTS)
def test_every_draw_shows_up_the_mistakes_that_it_is_about(name):
    for seed in range(8):
        asked = topic(name).draw(Dice(seed)).questions
        for part, mistake in POINTS[name].items():
            question = asked[part]
            assert question.mark(question.form.write(question.mistakes[mistake])).share < 1


@pytest.mark.parametrize("seed", range(5))
def test_events_built_by_reasoning_earn_the_marks_and_a_near_miss_is_told_its_count(seed):
    question = build_question("minepi", Dice(seed))
    a, b = re.search(r"⟨(\w), (\w)⟩", question.prompt).groups()
    pairs, window, windows = map(int, re.findall(r"\d+", question.prompt))
    # A pair d ticks apart lies in window - d windows.
    shares = [(windows + n) // pairs for n in range(pairs)]
    events = [f"{a}@{50 * n} {b}@{50 * n + window - share}" for n, share in enumerate(shares)]
    assert question.mark(" ".join(events)).share == 1
    mark = question.mark(" ".join(events[:-1]))
    assert mark.share == 0 and f"lies in {sum(shares[:-1])} window" in mark.feedback


@pytest.mark.parametrize("name", ["prefixspan", "sequence_rules", "gspan", "alpha"])
def test_a_build_with_one_row_in_place_of_all_says_what_the_algorithm_found(name):
    question = build_question(name, Dice(0))
    rows = question.form.write(question.key).split(";")
    mark = question.mark(";".join(rows[:1] * len(rows)))
    assert mark.share == 0 and re.search(
        "has a count of|has confidence|does not find", mark.feedback
    )


def test_a_timed_rule_is_asked_from_the_events_since_the_counts_mislead():
    found = tm.minepi(tm.examples.minepi_events, window=5, min_count=2)
    rules = tm.episode_rules(found, min_confidence=0.8, part_window=2, prefixes_only=True)
    question = rules.questions["confidence a b b"]
    assert (found.result["abb"], found.result["ab"], question.key["a", "b"]) == (2, 3, 1)
    assert repr(tm.Sheet("ada").ask(rules, "confidence a b b")).count("15 events") == 1
    assert question.mark("a: 2/3, ab: 2/3").mistake == COUNTS_DIVIDED


@pytest.mark.parametrize(
    ("answer", "mistake"),
    [
        ("(_c)d(bc)a", None),
        ("⟨(_, c), d, (c, b), a⟩", None),
        ("(_c)a", suffixes.LATER_MATCH),
        ("d(bc)a", suffixes.REST_DROPPED),
        ("cd(bc)a", suffixes.NO_UNDERSCORE),
    ],
)
def test_a_suffix_is_cut_after_the_first_match_and_each_wrong_cut_is_named(answer, mistake):
    question = tm.prefixspan(["ba", "(abc)d(bc)a"], min_count=2).questions["suffix b"]
    mark = question.mark(answer)
    assert (mark.share, mark.mistake) == ((0, mistake) if mistake else (1, ""))


@pytest.mark.parametrize("seed", range(5))
def test_a_timed_rule_is_built_from_events_that_share_an_ending(seed):
    question = build_question("timed_rules", Dice(seed))
    a, b = re.search(r"⟨(\w), (\w)⟩", question.prompt).groups()
    total, _, _, hits, _, ends, _ = map(int, re.findall(r"\d+", question.prompt))
    crowd = [f"{a}@{49 - n}" for n in range(hits - ends)]  # just before the first pair
    pairs = [f"{a}@{50 * n} {b}@{50 * n + 1}" for n in range(1, ends + 1)]
    lone = [f"{a}@{900 + n}" for n in range(total - hits + 1)]
    assert question.mark(" ".join(crowd + pairs + lone[1:])).share == 1
    mark = question.mark(" ".join(crowd[1:] + pairs + lone))
    assert mark.share == 0 and f"is {hits - 1}/{total}, not" in mark.feedback
