"""WinEpi, MinEpi, episode rules and partial orders, against their definitions."""

import random
from collections import Counter
from datetime import datetime, timedelta
from itertools import combinations, permutations, product

import networkx as nx
import pandas as pd
import pytest
import walk

import tracemine as tm
from tracemine.asking import Unreadable
from tracemine.episodes import counting, level, questions
from tracemine.episodes.minepi.algorithm import minimal_occurrences
from tracemine.episodes.rules.view import tracks_of_both
from tracemine.episodes.view import settings
from tracemine.mining.level_wise.questions import NO_PRUNE
from tracemine.player.frames import Frames

LECTURE = tm.examples.winepi_events
MANNILA = tm.examples.mannila_events


def words(result):
    return {"".join(episode): count for episode, count in result.items()}


def table(text):
    return {word: int(count) for word, count in map(str.split, text.split(","))}


def holds(pairs, episode, first, last, parallel=False):
    inside = sorted((time, kind) for kind, time in pairs if first <= time <= last)
    if parallel:
        return not Counter(episode) - Counter(kind for _, kind in inside)
    now = first - 1
    for wanted in episode:
        now = next((time for time, kind in inside if kind == wanted and time > now), None)
        if now is None:
            return False
    return True


def starts(pairs, w):
    times = [time for _, time in pairs]
    return range(min(times) - w + 1, max(times) + 1)


def window_count(pairs, episode, w, parallel=False):
    return sum(holds(pairs, episode, s, s + w - 1, parallel) for s in starts(pairs, w))


def minimal(pairs, episode, w, parallel=False):
    times = sorted({time for _, time in pairs})
    return [
        (s, e)
        for s, e in product(times, times)
        if 0 <= e - s < w
        and holds(pairs, episode, s, e, parallel)
        and not holds(pairs, episode, s + 1, e, parallel)
        and not holds(pairs, episode, s, e - 1, parallel)
    ]


def draw(seed):
    """Unsorted events, some simultaneous or even the same, with a window and a threshold."""
    dice = random.Random(seed)
    span = dice.choice([4, 12, 30])
    pairs = [(dice.choice("abc"), dice.randint(-3, span)) for _ in range(dice.randint(1, 14))]
    return pairs, dice.choice([1, 2, 3, 5, 8, 35]), dice.randint(1, 3)


EPISODES = [episode for k in (1, 2, 3, 4) for episode in product("abc", repeat=k)]


@pytest.mark.parametrize("seed", range(40))
def test_miners_follow_the_definitions(seed, monkeypatch):
    for module in (level, counting):
        monkeypatch.setattr(module, "BATCH", [7, 1000][seed % 2])
    pairs, w, least = draw(seed)
    for parallel in (False, True):
        every = [e for e in EPISODES if not parallel or list(e) == sorted(e)]
        counts = {e: window_count(pairs, e, w, parallel) for e in every}
        result = tm.winepi(pairs, window=w, min_count=least, parallel=parallel, max_size=4).result
        assert dict(result) == {e: n for e, n in counts.items() if n >= least}
        assert result.total == len(starts(pairs, w))
        assert result.occurrences("a a b") == minimal(pairs, "aab", w, parallel)
    counts = {e: len(minimal(pairs, e, w)) for e in EPISODES}
    result = tm.minepi(pairs, window=w, min_count=least, max_size=4).result
    assert dict(result) == {e: n for e, n in counts.items() if n >= least}
    assert all(minimal_occurrences(e, pairs, w) == set(minimal(pairs, e, w)) for e in EPISODES)


@pytest.mark.parametrize("seed", range(12))
def test_the_sliding_window_adds_up_to_the_batch(seed):
    pairs, w, least = draw(seed)
    for step in tm.winepi(pairs, window=w, min_count=least, parallel=seed % 2 == 0, max_size=3):
        if step.line == "count":
            stops = list(step.substeps())
            assert [s for stop in stops for s in stop.starts] == list(starts(pairs, w))
            counts = Counter(e for stop in stops for e in stop.lit for _ in stop.starts)
            assert [counts[episode] for episode in step.patterns] == step.round.counts.tolist()
            for stop, episode in product(stops, step.patterns):
                matched = step.run.match(episode, list(stop.window.events))
                assert (matched is not None) == (episode in stop.lit)


@pytest.mark.parametrize("seed", range(8))
def test_why_answers_for_every_episode(seed):
    pairs, w, least = draw(seed)
    options = {"window": w, "min_count": least, "max_size": 3}
    for trace in (
        tm.winepi(pairs, **options),
        tm.winepi(pairs, parallel=True, **options),
        tm.minepi(pairs, **options),
    ):
        for episode in [*EPISODES[:45], ("z",), ()]:
            assert (trace.why(episode).status == "kept") == (episode in trace.result)


def test_the_lecture_example():
    trace = tm.winepi(LECTURE, window=4, min_count=3)
    counted = [
        {"".join(e): n for e, n in trace.questions[f"count {k}"].key.items()} for k in (1, 2, 3)
    ]
    assert counted == [
        table("a 12, b 11, c 13"),
        table("aa 0, ab 6, ac 2, ba 3, bb 7, bc 2, ca 4, cb 3, cc 3"),
        table("abb 2, bab 2, bba 2, bbb 2, cab 0, cba 1, cbb 2, cca 0, ccb 0, ccc 0"),
    ]
    assert (len(trace.result), trace.result.total) == (9, 21)
    fates = [trace.why(episode).status for episode in ("ca", "bc", "aba", "bca")]
    assert fates == ["kept", "infrequent", "pruned", "never generated"]


def test_the_other_examples():
    assert tm.winepi(tm.examples.window_events, window=5, min_count=1).result["bac"] == 3
    assert tm.winepi(tm.examples.minepi_events, window=5, min_count=1).result["abb"] == 5
    trace = tm.minepi(tm.examples.minepi_events, window=5, min_count=2)
    assert (len(trace.result), trace.result.occurrences("abb")) == (20, [(1, 4), (6, 8)])
    assert any(
        "[1, 4] and [6, 8]. Another is too wide" in fine.note for fine in trace[7].substeps()
    )
    result = tm.minepi(tm.examples.abacbc, window=4, min_count=2).result
    assert result["abc"] == 2 and "ac" not in result


def test_mannilas_example():
    parallel = tm.winepi(MANNILA, window=5, min_count=6, parallel=True)
    assert (
        words(parallel.result).items()
        >= table("A 20, B 15, C 24, D 19, E 22, F 20, AB 10, CD 6, EF 15").items()
    )
    assert parallel.result.total == 43 and parallel.result[{"B", "A"}] == 10
    serial = tm.winepi(list(MANNILA), window=5, min_count=6, start=29, end=67).result
    assert (serial["EF"], serial.total) == (14, 43)
    assert tm.episode_rules(parallel, min_confidence=0.5).result.confidence("A", "AB") == 0.5


@pytest.mark.parametrize("seed", range(12))
def test_rules_follow_the_definitions(seed):
    pairs, w, least = draw(seed)
    short = max(1, w - seed % 3)

    def by_windows(part, whole):
        return window_count(pairs, whole, w), window_count(pairs, part, w)

    def by_occurrences(part, whole):
        found = minimal(pairs, part, short)
        return sum(holds(pairs, whole, s, s + w - 1) for s, _ in found), len(found)

    for miner, measure, options in [
        (tm.winepi, by_windows, {}),
        (tm.minepi, by_occurrences, {"part_window": short}),
    ]:
        episodes = miner(pairs, window=w, min_count=least, max_size=3)
        rules = {
            (p, e) for e in episodes.result for k in range(1, len(e)) for p in combinations(e, k)
        }
        counts = {rule: measure(*rule) for rule in rules}
        trace = tm.episode_rules(episodes, min_confidence=0.5, **options)
        frame = trace.result.to_frame()
        found = dict(
            zip(
                zip(frame.antecedents, frame.consequents, strict=True),
                frame.confidence,
                strict=True,
            )
        )
        assert found == {rule: n / m for rule, (n, m) in counts.items() if m and 2 * n >= m}
        for rule in sorted(rules)[:10]:
            assert (trace.why(rule).status == "kept") == (rule in found)


@pytest.mark.parametrize("seed", range(40))
def test_partial_orders_follow_the_definition(seed):
    (pairs, w, _), dice = draw(seed), random.Random(seed)
    pairs, graph = pairs[:9], nx.DiGraph()
    labels = [dice.choice(pairs)[0] for _ in range(dice.randint(1, 4))]
    graph.add_nodes_from((n, {"label": label}) for n, label in enumerate(labels))
    graph.add_edges_from(edge for edge in combinations(graph, 2) if dice.random() < 0.3)
    spans = {
        (min(times), max(times))
        for chosen in permutations(pairs, len(labels))
        for kinds, times in [zip(*chosen, strict=True)]
        if list(kinds) == labels and all(times[a] < times[b] for a, b in graph.edges)
    }
    inside = [s for s in starts(pairs, w) if any(s <= a and b < s + w for a, b in spans)]
    trace = tm.partial_order_support(pairs, graph, window=w)
    assert trace.result.count == len(inside)
    assert [s for s in starts(pairs, w) if trace.why(s).status == "counted"] == inside


def test_ways_to_write_a_partial_order():
    ways = ["A, B -> C", [("A", "C"), ("B", "C")], nx.DiGraph([("A", "C"), ("B", "C")])]
    assert {tm.partial_order_support(MANNILA, way, window=5).result.count for way in ways} == {4}
    assert tm.partial_order_support([(1, 1), (2, 2)], "1 -> 2", window=2).result.count == 1
    for bad, advice in [
        ([("A", "B"), ("B", "A")], "cycle"),
        ("A -> Z", "no event 'Z'"),
        ("A ->", "Write it like"),
    ]:
        with pytest.raises(tm.InputError, match=advice):
            tm.partial_order_support(MANNILA, bad, window=5)


def test_bursts_far_apart_cost_no_more_steps():
    near, far = (
        [*LECTURE, *((kind, time + gap) for kind, time in LECTURE)] for gap in (30, 10**12)
    )
    a, b = (tm.winepi(events, window=4, min_count=6) for events in (near, far))
    assert dict(a.result) == dict(b.result)
    assert Frames(a).position(len(a) - 1) == Frames(b).position(len(b) - 1)
    assert any("and the next 999,999,999,978" in stop.note for stop in b[1].substeps())
    wide = tm.winepi(far, window=10**15, min_count=1, max_size=1)
    assert wide.result["a"] == 10**15 + 10**12 + 13 and len(walk.every_frame(wide)) < 70


def test_timestamps_become_ticks():
    noon = datetime(2024, 5, 1, 12)
    pairs = [(kind, noon + timedelta(seconds=time)) for kind, time in LECTURE]
    expected = dict(tm.winepi(LECTURE, window=4, min_count=3).result)
    frame = pd.DataFrame(pairs, columns=["event", "time"])
    for events in (pairs, frame, tm.Events.from_text(tm.Events(pairs).to_text())):
        assert dict(tm.winepi(events, window="4s", min_count=3).result) == expected
    late = [(kind, time + timedelta(milliseconds=250)) for kind, time in pairs]
    assert "a tick is 1ms" in tm.Events(late).summary
    assert (
        dict(tm.winepi(tm.Events(late, tick="1s"), window=timedelta(seconds=4), min_count=3).result)
        == expected
    )
    assert (
        tm.winepi(pairs, window="4s", min_count=3, start="2024-05-01 12:00:00").result.total == 22
    )
    tenths = tm.Events([(kind, time / 10) for kind, time in LECTURE], tick=0.1)
    assert dict(tm.winepi(tenths, window=0.4, min_count=3).result) == expected
    for window, advice in [(4, '"5s"'), ("4", '"5s"'), ("soon", '"5s"'), ("1500ms", "tick=")]:
        with pytest.raises(tm.InputError, match=advice):
            tm.winepi(pairs, window=window, min_count=3)


@pytest.mark.parametrize(
    ("events", "options", "advice"),
    [
        ("log.csv", {}, "read_events"),
        ([("a", 1.5)], {}, "tick="),
        ([("a", None)], {}, "missing"),
        ([(1, "a")], {}, r"\(event, time\) pair 1"),
        ([("a", 1, 2)], {}, "pair"),
        ([("a", 10**30)], {}, "too large"),
        ("abc", {"window": 0}, "above 0"),
        ("abc", {"window": "5s"}, "plain numbers"),
        ("abc", {"window": 2.5}, "whole number of ticks"),
        ("abc", {"start": 9, "end": 2}, "ends before"),
    ],
)
def test_bad_input_says_what_to_do(events, options, advice):
    with pytest.raises(tm.InputError, match=advice):
        tm.winepi(events, **{"window": 2, "min_count": 1} | options)


def test_edges():
    assert len(tm.winepi([], window=3, min_support=0.5).result) == 0
    silent = tm.winepi(LECTURE, window=2, min_count=1, start=10, end=12)
    assert (len(silent.result), silent.result.total) == (0, 4) and walk.every_frame(silent)
    assert len(tm.winepi([("a", 1), (None, 2), (7, 2)], window=3, min_count=1).result) == 3
    assert (
        "the nearest is ⟨c⟩, with 13" in tm.winepi(LECTURE, window=4, min_count=99).result.summary
    )
    sevens = tm.winepi([("a", 50)], window=7, min_support=0.07, start=1, end=94).result
    assert (sevens["a"], sevens.total) == (7, 100)
    with pytest.raises(tm.TooManyPatterns, match="max_size"):
        tm.minepi("abcd" * 20, window=40, min_count=1, max_patterns=1000).result  # noqa: B018


CALLS = [
    "tm.winepi('abbcab', window=4, min_count=3)",
    "tm.winepi('abba', window=3, min_count=2, parallel=True)",
    "tm.minepi(tm.examples.abacbc, window=4, min_count=2)",
    "tm.episode_rules(tm.minepi(tm.examples.abacbc, window=4, min_count=2), min_confidence=0.6)",
    "tm.episode_rules(tm.winepi('abab', window=3, min_count=2), min_confidence=0.6)",
    "tm.partial_order_support(tm.examples.abacbc, 'a, b -> c', window=4)",
    "tm.winepi([], window=3, min_count=1)",
]


@pytest.mark.parametrize("call", CALLS)
def test_traces(call):
    walk.check_trace(lambda: eval(call))


def test_hash_seeds():
    walk.check_hash_seeds(*CALLS[1:6:2])


def test_labels_stay_text():
    evil = "<img onerror=x>"
    pairs = [(evil, 1), ("b", 2), (evil, 3), ("b", 4)]
    episodes = tm.minepi(pairs, window=2, min_count=2)
    traces = [
        episodes,
        tm.winepi(pairs, window=2, min_count=2),
        tm.episode_rules(episodes, min_confidence=0.5),
        tm.partial_order_support(pairs, [(evil, "b")], window=2),
    ]
    html = "".join(frame["html"] for trace in traces for frame in walk.every_frame(trace))
    assert "<img" not in html and "&lt;img" in html


@pytest.mark.parametrize(
    ("name", "answer", "feedback"),
    [
        ("windows all", 15, questions.NO_OVERHANG),
        ("count 1", "a 9, b 9, c 10", questions.NO_OVERHANG),
        ("count 1", "a 3, b 5, c 4", questions.OCCURRENCES),
        ("count 1", "a 15, b 12, c 15", questions.TOO_LONG),
        ("count 1", "a 12, b 12, c 14", "slide 83, and the slide is wrong"),
        ("count 2", "aa 0 ab 6 ac 2 ba 3 bb 7 bc 3 ca 3 cb 1 cc 3", "wrong about bc, ca and cb"),
        ("frequent 2", "ab ba bb bc ca cc", "slide 85"),
        ("frequent 2", "ab bb ca", "> for ≥"),
        ("join 2", "ab ac ba bc ca cb", questions.NO_REPEATS),
        ("prune 3", "none", NO_PRUNE),
    ],
)
def test_winepi_names_the_mistake(name, answer, feedback):
    assert (
        feedback in tm.winepi(LECTURE, window=4, min_count=3).questions[name].mark(answer).feedback
    )


def test_minepi_names_the_mistake():
    asked = tm.minepi(tm.examples.minepi_events, window=5, min_count=2).questions
    assert asked["occurrences 3"].mark("[1,4], [6,8]").share == 1
    assert asked["occurrences 3"].mark("1-4, 6-8, 10-15").mistake == questions.TOO_WIDE
    join = tm.minepi(tm.examples.abacbc, window=4, min_count=2).questions["join 3"]
    assert "only the prefix and the suffix" in join.mark("none").feedback


@pytest.mark.parametrize(
    ("miner", "least", "w", "expected"),
    [
        (tm.winepi, 100, 5, (67, 23_212)),
        (tm.winepi, 100, 10, (908, 277_261)),
        (tm.minepi, 20, 5, (178, 14_586)),
        (tm.minepi, 20, 10, (2_561, 170_622)),
        (tm.minepi, 20, 15, (33_307, 2_242_675)),
    ],
)
def test_a_server_log(real_data, miner, least, w, expected):
    trace = miner(tm.read_events(real_data / "OpenSSH_2k.spmf"), window=w, min_count=least)
    assert (len(trace.result), trace.result.counts.sum()) == expected
    frames = Frames(trace)
    assert all(frames.frame(frames.position(step, 0))["html"] for step in range(12))


def test_the_quiz_does_not_show_the_number_of_windows_that_it_asks_for():
    trace = tm.winepi([("a", 1), ("b", 70)], window=8, min_count=1)
    assert trace.questions["windows all"].key == 77
    assert "77" not in str(settings(trace[0].run).body)


@pytest.mark.parametrize("seed", range(5))
def test_a_timed_rule_dashes_the_occurrences_that_let_it_down(seed):
    rng = random.Random(seed)
    events = [(rng.choice("ab"), rng.randrange(20)) for _ in range(14)]
    found = tm.minepi(events, window=5, min_count=1, max_size=3)
    rules = tm.episode_rules(found, min_confidence=0, part_window=3).result
    counts = zip(rules.rules, rules.counts, rules.antecedent_counts, strict=True)
    assert any(rules.confidences < 1)
    for (part, whole), both, alone in counts:
        picture = tracks_of_both(rules.run, [part], whole).body[0]
        assert str(picture).count("span wide") == alone - both


def test_the_confidence_of_a_lone_rule_needs_no_name():
    found = tm.minepi(tm.examples.minepi_events, window=5, min_count=2)
    asked = tm.episode_rules(found, min_confidence=0.8, prefixes_only=True).questions
    lone, several = asked["confidence a c"].form, asked["confidence a b b"].form
    assert lone.read("2/3") == lone.read("a: 2/3")
    with pytest.raises(Unreadable):
        several.read("2/3")
