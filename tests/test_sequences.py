"""PrefixSpan against the definition of a sequential pattern."""

import random
from collections import Counter
from itertools import combinations, pairwise, product

import pytest
import walk
from transcript import picture

import tracemine as tm
from tracemine.player.frames import Frames
from tracemine.sequences import questions as slips
from tracemine.sequences.prefixspan import algorithm, projection
from tracemine.sequences.prefixspan import questions as ask

BOOK = tm.examples.textbook_sequences


def names(result):
    return {result.db.name(pattern)[1:-1]: count for pattern, count in result.items()}


def patterns_in(sequence, max_gap):
    """Every pattern that a sequence holds."""
    found = set()
    for k in range(1, len(sequence) + 1):
        for places in combinations(range(len(sequence)), k):
            if max_gap is None or all(b - a - 1 <= max_gap for a, b in pairwise(places)):
                subsets = (
                    [frozenset(s) for n in (1, 2, 3) for s in combinations(sequence[at], n)]
                    for at in places
                )
                found.update(product(*subsets))
    return found


def draw(seed):
    dice = random.Random(seed)
    sizes = dice.choice([[1], [1, 1, 1, 2, 3]])
    return [
        [set(dice.sample("abcd", dice.choice(sizes))) for _ in range(dice.randint(0, 6))]
        for _ in range(dice.randint(1, 6))
    ]


@pytest.mark.parametrize("max_gap", [None, 0, 1, 2])
@pytest.mark.parametrize("seed", range(24))
def test_prefixspan_follows_the_definition(seed, max_gap, monkeypatch):
    if seed % 2:  # as on a large database
        monkeypatch.setattr(projection, "FEW_ITEMS", 0)
        monkeypatch.setattr(projection, "BATCH", 40)
    db, least = draw(seed), 2 + (seed % 3 == 0)
    counts = Counter(pattern for sequence in db for pattern in patterns_in(sequence, max_gap))
    trace = tm.prefixspan(db, min_count=least, max_gap=max_gap)
    assert dict(trace.result) == {pattern: n for pattern, n in counts.items() if n >= least}
    assert len(trace.result) == len(set(trace.result))
    for pattern in sorted(counts, key=lambda p: (len(p), list(map(sorted, p))))[:60:6]:
        assert len(trace.result.matches(pattern)) == counts[pattern]
        assert (trace.why(pattern).status == "kept") == (counts[pattern] >= least)


@pytest.mark.parametrize("max_gap", [None, 0, 1])
@pytest.mark.parametrize("seed", range(12))
def test_the_kernel_does_what_extend_does(seed, max_gap, monkeypatch):
    if seed % 2:  # as with very many items
        monkeypatch.setattr(projection, "_by_counting", projection._by_sorting)
    grown = [s for s in tm.prefixspan(draw(seed), min_count=2, max_gap=max_gap) if s.line == "grow"]
    for step in grown:
        plain, bulk = step.call.pack(step.longer), step.call.projection.grow(min_count=1)
        for column in ("prefixes", "counts", "bounds", "ends"):
            assert getattr(plain, column).tolist() == getattr(bulk, column).tolist()
    assert grown


@pytest.mark.parametrize("seed", range(8))
def test_the_table_of_successors_does_what_reading_suffixes_does(seed, monkeypatch):
    dice = random.Random(seed)  # more sequences than a byte can count, some of them empty
    db = [dice.choices("aabcdefghijk", k=dice.randint(0, 20)) for _ in range(300 + 100 * seed)]
    looked_up = tm.prefixspan(db, min_count=len(db) // 8)
    found = list(looked_up.result.items())
    monkeypatch.setattr(projection, "MOST_CELLS", 0)
    read = tm.prefixspan(db, min_count=len(db) // 8)
    assert dict(found) == dict(read.result) and len(found) == len(read.result) > 100
    assert looked_up[-1].first.run.successors and not read[0].call.run.successors
    assert looked_up.why("kjk").reason == read.why("kjk").reason


@pytest.mark.parametrize("copies", [1, 100], ids=["extend", "kernel"])
def test_a_broken_kernel_shows_in_the_steps(copies, monkeypatch):
    def seen():
        trace = tm.prefixspan(["axb", "aab"] * copies, min_count=2 * copies)
        why = trace.why("ab")
        assert (why.status == "kept") == ("ab" in trace.result)
        return why.status, why.reason, why.step.note, picture(why.step)

    sound, suffix, spans = seen(), algorithm.suffix, projection.Projection._spans

    def shortened(self):
        found = spans(self)
        return found._replace(length=found.length.clip(max=1)) if self.size else found

    if copies == 1:  # each looks only at the next element
        monkeypatch.setattr(
            algorithm, "suffix", lambda s, e, g: suffix(s, e, range(2, 9) if e[0] >= 0 else g)
        )
    else:
        monkeypatch.setattr(projection.Projection, "_spans", shortened)
    assert all(before != after for before, after in zip(sound, seen(), strict=True))


def test_the_textbook_example():
    trace = tm.prefixspan(BOOK, min_count=2)
    assert Counter(sum(map(len, pattern)) for pattern in trace.result) == {1: 6, 2: 22, 3: 21, 4: 4}
    assert trace.result.counts.sum() == 125
    assert trace.result["(ab)dc"] == trace.result[[{"a", "b"}, "d", "c"]] == 2
    fates = [trace.why(pattern).status for pattern in ("a(bc)a", "ae", "ga", "z", "")]
    assert fates == ["kept", "infrequent", *["never generated"] * 3]
    assert len(tm.prefixspan(BOOK, min_support=0.5, max_size=2).result) == 28
    last = next(step for step in trace if step.line == "grow" and step.call.projection.size == 1)
    assert last.substeps()[-1].so_far == {p: len(held) for p, held in last.holders.items()}


def test_inputs_that_trip_other_libraries():
    assert names(tm.prefixspan(["(ab)c", "ac"], min_count=2).result) == {"a": 2, "c": 2, "ac": 2}
    assert tm.prefixspan(["axb", "aaxab"], min_count=1).result["ab"] == 2
    tight = tm.prefixspan(["axb", "aaxab"], min_count=1, max_gap=0).result
    assert (tight["ab"], tight.matches("ab").places) == (1, {2: (3, 4)})
    assert len(tm.prefixspan([["x", "y"]] * 7 + [["z"]] * 93, min_support=0.07).result) == 4
    mixed = ([1, "a", None, float("nan"), ["a", "a", 1]] for _ in range(2))
    assert tm.prefixspan(mixed, min_count=2).result[[1, "a", {1, "a"}]] == 2
    assert "⟨1, 2⟩" in repr(tm.prefixspan([[1, 2]], min_count=1).result)
    assert tm.prefixspan([[], ["a"]], min_support=0.5).result.total == 2
    assert not any(tm.prefixspan([], min_count=1, max_gap=gap).result for gap in (None, 0))
    assert "the nearest is ⟨a⟩, with 4" in tm.prefixspan(BOOK, min_count=9).result.summary
    assert len(tm.prefixspan(["a" * 1200], min_count=1).result) == 1200
    with pytest.raises(tm.TooManyPatterns):
        tm.prefixspan([list(range(40))], min_count=1, max_patterns=200_000).result  # noqa: B018


def test_one_long_pattern_is_enough_to_refuse():
    steps = []
    with pytest.raises(tm.TooManyPatterns):
        steps.extend(iter(tm.prefixspan([list(range(40))], min_count=1)))
    assert steps[-1].found < 1000
    # The bound is exact here: these are all the subsequences of the one sequence.
    assert len(tm.prefixspan(["abcab"], min_count=1, max_patterns=27).result) == 27
    assert len(tm.prefixspan([list(range(40))], min_count=1, max_gap=0).result) == 820


@pytest.mark.parametrize(
    ("sequences", "options", "advice"),
    [
        ("data.spmf", {}, "read_sequences"),
        ([{"a", "b"}], {}, "in order"),
        (["a(b"], {}, "parentheses"),
        (["ab"], {"max_gap": -1}, "0 or more"),
    ],
)
def test_bad_input_says_what_to_do(sequences, options, advice):
    with pytest.raises(tm.InputError, match=advice):
        tm.prefixspan(sequences, min_count=1, **options)


@pytest.mark.parametrize(
    "db", [BOOK, tm.examples.purchases, [["hard disk"], ["ink"], []], ["ab", ""]]
)
def test_text_reads_back(db):
    db = tm.Sequences(db)
    assert list(tm.Sequences.from_text(db.to_text())) == list(db)


CALLS = [
    "tm.prefixspan(tm.examples.textbook_sequences, min_count=4)",
    "tm.prefixspan(tm.examples.purchases, min_count=2, max_gap=0)",
    "tm.prefixspan([], min_count=1)",
]


@pytest.mark.parametrize("call", CALLS)
def test_traces(call):
    walk.check_trace(lambda: eval(call))


def test_hash_seeds():
    walk.check_hash_seeds("tm.prefixspan(['(ab)c', 'c(ab)', 'b(ac)'], min_count=2, max_gap=1)")


def test_labels_stay_text():
    trace = tm.prefixspan([["<img onerror=x>", "b"]] * 2, min_count=2)
    html = "".join(frame["html"] for frame in walk.every_frame(trace))
    assert "<img" not in html and "&lt;img" in html


def test_mistakes_are_named():
    asked = tm.prefixspan(["abab", "axb", "b"], min_count=2).questions
    assert asked["count start"].mark("a 3, b 4, x 1").mistake == slips.TWICE
    assert asked["grow a"].mark("none").mistake
    assert asked["count a"].mark("ab 1, aa 0, ax 1").mistake == slips.ADJACENT
    tight = tm.prefixspan(["axb", "aaxab"], min_count=1, max_gap=0).questions
    assert tight["grow a"].mark("aa ax").mistake == slips.FIRST_ONLY
    book = tm.prefixspan(BOOK, min_count=2).questions["grow a"]
    assert book.mark("aa, ab, ac, ad, af").mistake == ask.NO_JOINS
    assert (
        book.mark("aa ab ac ad af (ab)").share
        == book.mark("<aa> <ab> <ac> <ad> <af> <(ab)>").share
        == 1
    )


@pytest.mark.parametrize(
    ("name", "least", "expected"),
    [
        ("SIGN", 146, (9_718, 1_864_760)),
        ("LEVIATHAN", 117, (33_387, 6_579_678)),
        ("kosarak10k", 30, (5_458, 326_932)),
    ],
)
def test_real_sequences(real_data, name, least, expected):
    trace = tm.prefixspan(tm.read_sequences(real_data / f"{name}.spmf"), min_count=least)
    frames = Frames(trace)
    assert all(frames.frame(frames.position(step, 0))["html"] for step in range(8))
    assert (len(trace.result), trace.result.counts.sum()) == expected


def test_a_question_writes_words_as_the_data_does_and_keeps_its_name():
    question = tm.prefixspan(tm.examples.shoe_shop, min_count=5).questions["count (shoes socks)"]
    assert "⟨(shoes, socks), polish⟩" in question.prompt
