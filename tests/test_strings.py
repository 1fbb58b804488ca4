"""The string algorithms against their definitions."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product

import pandas as pd
import pytest
import walk
from Bio.Align import PairwiseAligner, substitution_matrices
from transcript import picture

import tracemine as tm
from tracemine.strings.alignment import questions as alignment_questions
from tracemine.strings.alignment import table
from tracemine.strings.alignment.algorithm import Table
from tracemine.strings.regex import algorithm as regex_search
from tracemine.strings.regex import steps as regex
from tracemine.strings.score_alignment import steps as sum_steps
from tracemine.strings.subsequence import algorithm as subsequence
from tracemine.strings.subsequence.steps import Embedding

A, B = tm.examples.proteins
BLOSUM = tm.examples.blosum50_excerpt


def draw(seed, most=6):
    dice = random.Random(seed)
    return ["".join(dice.choices("abc", k=dice.randint(0, most))) for _ in range(2)]


@cache
def best(a, b, match, mismatch, gap):
    if not (a and b):
        return -gap * len(a + b)
    paired = best(a[1:], b[1:], match, mismatch, gap) + (match if a[0] == b[0] else mismatch)
    skipped = max(best(a[1:], b, match, mismatch, gap), best(a, b[1:], match, mismatch, gap))
    return max(paired, skipped - gap)


def pieces(text):
    return ["", *(text[i:j] for i, j in combinations(range(len(text) + 1), 2))]


def subsequences(text):
    return {"".join(c) for k in range(len(text) + 1) for c in combinations(text, k)}


@pytest.mark.parametrize("seed", range(60))
def test_the_table_follows_the_definitions(seed):
    a, b = draw(seed)
    edits = tm.edit_distance(a, b).result
    assert edits.score == -best(a, b, 0, -1, 1) == sum(x != y for x, y in edits.columns)
    common, result = subsequences(a) & subsequences(b), tm.lcs(a, b).result
    assert result.common in common and len(result.common) == result.score == max(map(len, common))
    assert tm.is_subsequence(a[:3], b) is (a[:3] in subsequences(b))

    scores = {"match": 0.7, "mismatch": -0.3, "gap": 0.1 * (seed % 2) + 0.1}
    exact = [Fraction(str(score)) for score in scores.values()]
    for local in (False, True):
        result = tm.align(a, b, local=local, **scores).result
        pairs = product(pieces(a), pieces(b)) if local else [(a, b)]
        assert result.score == float(max(best(x, y, *exact) for x, y in pairs))
        for optimum in result.optima():
            assert tm.score_alignment(*optimum.rows, **scores).result.score == result.score
            for row, text, start in zip(optimum.rows, (a, b), optimum.start, strict=True):
                assert text[start:].startswith(row.replace("-", ""))


@pytest.mark.parametrize("seed", range(20))
def test_a_row_at_once_is_the_recurrence_cell_by_cell(seed, monkeypatch):
    def tables(few_cells):
        monkeypatch.setattr(table, "FEW_CELLS", few_cells)
        a, b = draw(seed, most=12)
        scores = {"match": 0.7, "mismatch": -0.3, "gap": seed % 3 / 4}
        traces = [tm.edit_distance(a, b), tm.lcs(a, b)]
        traces += [tm.align(a, b, local=local, **scores) for local in (False, True)]
        return [trace.result.table.cells.tolist() for trace in traces]

    assert tables(few_cells=-1) == tables(few_cells=10**6)


@pytest.mark.parametrize("copies", [1, 10], ids=["cell by cell", "a row at once"])
def test_a_broken_kernel_shows_in_the_steps(copies, monkeypatch):
    def seen():
        trace = tm.edit_distance("ab" * copies, "abb" * copies)
        why = trace.why((2, 2))
        return trace.result.score, why.reason, trace[-1].note, picture(why.step)

    sound = seen()
    if copies == 1:
        monkeypatch.setattr(Table, "pair_score", lambda *_: 1)  # nothing matches
    else:
        fill_row = Table.fill_row

        def one_too_many(self, i):
            fill_row(self, i)
            self.cells[i, 1:] += 1

        monkeypatch.setattr(Table, "fill_row", one_too_many)
    assert all(before != after for before, after in zip(sound, seen(), strict=True))


def test_a_broken_matcher_shows_in_the_steps(monkeypatch):
    def seen():
        sought, searched = tm.find_subsequence("ab", "aabb"), tm.regex_matches("a", "aba")
        whys = [sought.why("b"), searched.why(0)]
        results = [sought.result.places, searched.result.spans]
        return results + [x for why in whys for x in (why.reason, why.step.note, picture(why.step))]

    sound, spans = seen(), regex_search.spans
    monkeypatch.setattr(subsequence, "embed", lambda *texts: Embedding(*texts, (0, 3)))
    monkeypatch.setattr(regex_search, "spans", lambda *given: list(spans(*given))[1:])
    assert all(before != after for before, after in zip(sound, seen(), strict=True))


def test_durbins_example_with_any_kind_of_matrix():
    frame = pd.Series(dict(BLOSUM)).unstack()
    for matrix in (BLOSUM, frame, frame.to_dict(), substitution_matrices.load("BLOSUM50")):
        options = {"matrix": matrix, "gap": 8}
        given = ["P-A--W-HEAE", "--P-AW-HEAE"]
        assert [
            tm.score_alignment("HEAGAWGHE-E", row, **options).result.score for row in given
        ] == [0, 1]
        whole, local = (tm.align(A, B, local=flag, **options).result for flag in (False, True))
        assert (whole.score, len(list(whole.optima()))) == (1, 3)
        assert (local.score, local.rows) == (28, ("AWGHE", "AW-HE"))
    assert tm.align(A, B, matrix=BLOSUM, gap=-8).result.score == 1


@pytest.mark.parametrize("mode", ["global", "local"])
def test_long_strings_agree_with_biopython(mode):
    dice, matrix = random.Random(1), substitution_matrices.load("BLOSUM62")
    a, b = ("".join(dice.choices("ACDEFGHIKLMNPQRSTVWY", k=k)) for k in (1500, 1200))
    expected = PairwiseAligner(mode=mode, substitution_matrix=matrix, gap_score=-4).score(a, b)
    assert tm.align(a, b, matrix=matrix, gap=4, local=mode == "local").result.score == expected


def test_words_can_be_letters():
    a, b = "the cat sat down".split(), "a cat sat".split()  # noqa: SIM905
    assert tm.edit_distance(a, b).result.score == 2
    assert tm.lcs(a, b).result.common == ("cat", "sat")
    assert tm.is_subsequence(["cat", "down"], a) and not tm.is_subsequence(["cat"], "the cat")


@pytest.mark.parametrize("seed", range(30))
def test_substrings_follow_the_definition(seed):
    text, least = draw(seed, most=30)[0], 1 + seed % 3
    counts = Counter(pieces(text)[1:])
    trace = tm.frequent_substrings(text, min_count=least)
    assert dict(trace.result) == {word: n for word, n in counts.items() if n >= least}
    for word in ["a", "ab", "aa", "abc", "cbaa", text or "z"]:
        assert (trace.why(word).status == "kept") == (counts[word] >= least)
        assert tm.regex_matches(word, text).result.count == counts[word]
        assert tm.regex_matches(word, text, overlapping=False).result.count == text.count(word)


def test_the_lectures_strings():
    result = tm.frequent_substrings(tm.examples.dna, min_count=3).result
    assert len(result) == 17
    assert [result[word] for word in ("CGA", "CGAT", "GAT", "CGATG", "GTC")] == [5, 4, 4, 3, 3]
    assert result.places("CGATG") == [0, 20, 26]
    assert tm.is_subsequence("baac", "abcaabc")


def test_regular_expressions():
    assert tm.regex_matches("b*", "abba").result.spans == ((1, 3), (2, 3))
    assert tm.regex_matches("^a|(?<=b)a", "aaba").result.spans == ((0, 1), (3, 4))
    assert tm.regex_matches(r"(?i)(.)\1", "aAa").result.to_frame()["match"].tolist() == ["aA", "Aa"]


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: tm.align("AZ", "A", matrix=BLOSUM), "no score for 'Z'"),
        (lambda: tm.align("a", "A", matrix="BLOSUM50"), "no score"),
        (lambda: tm.align("a", "a", gap=float("nan")), "must be a number"),
        (lambda: tm.align("A", "A", matrix=BLOSUM, match=3), "either"),
        (lambda: tm.edit_distance("a" * 10**5, "b" * 10**5), "shorter"),
        (lambda: tm.lcs({"a"}, "a"), "Expected a string"),
        (lambda: tm.score_alignment("ab", "a"), "dash"),
        (lambda: tm.score_alignment("a-", "a-"), "Column 1"),
        (lambda: tm.regex_matches("(", "a"), "not a regular expression"),
        (lambda: tm.frequent_substrings(["ab"], min_count=1), "one string"),
    ],
)
def test_bad_input_says_what_to_do(call, advice):
    with pytest.raises(tm.InputError, match=advice):
        call()


CALLS = [
    "tm.edit_distance('form', 'from')",
    "tm.edit_distance('', 'ab')",
    "tm.lcs('abc', 'cbc')",
    "tm.align('HEA', 'PAE', matrix=tm.examples.blosum50_excerpt, gap=8, local=True)",
    "tm.align('ab', '')",
    "tm.score_alignment('a--b', 'accb')",
    "tm.frequent_substrings('banana', min_count=2)",
    "tm.regex_matches('an?a', 'banana')",
]


@pytest.mark.parametrize(
    "call", [*CALLS, "tm.find_subsequence('bn', 'banana')", "tm.find_subsequence('nb', 'ban')"]
)
def test_traces(call):
    walk.check_trace(lambda: eval(call))


def test_hash_seeds():
    walk.check_hash_seeds(*CALLS[3:7:3])


def test_text_stays_text():
    evil = "<img onerror=x>"
    traces = [
        tm.lcs([evil, "b"], [evil]),
        tm.score_alignment([evil], [evil]),
        tm.find_subsequence([evil], [evil]),
        tm.regex_matches(evil, evil),
        tm.frequent_substrings(evil, min_count=2),
    ]
    html = "".join(frame["html"] for trace in traces for frame in walk.every_frame(trace))
    assert "<img" not in html and "&lt;img" in html


def test_answers():
    best = tm.align(A, B, matrix=BLOSUM, gap=8)
    question = best.questions["alignment best"]
    assert all(question.mark(optimum.rows).share == 1 for optimum in best.result.optima())
    assert "better" in question.mark("HEAGAWGHE-E / P-A--W-HEAE").feedback
    assert question.mark("HEA / PAW").share == 0
    row = tm.edit_distance("ab", "xb").questions["row 1"]
    assert row.mark("2, 3").mistake == alignment_questions.NO_SUBSTITUTION
    total = tm.score_alignment("a--b", "accb").questions["score total"]
    assert [total.mark(n).mistake for n in (1, 2)] == [
        sum_steps.GAP_ONCE,
        sum_steps.GAPS_LEFT_OUT,
    ]
    assert (
        tm.regex_matches("aa", "aaaa").questions["matches count"].mark(2).mistake
        == regex.NO_OVERLAPS
    )


@pytest.mark.parametrize(
    ("name", "answer", "right"),
    [
        ("row 2", "2, 1, 1, 1, 2", True),  # with column 0
        ("row 2", "0, 1, 1, 1, 2", False),
        ("alignment best", "f o r - m / f - r o m", True),
        ("alignment best", "FOR_M and F_ROM", True),
        ("alignment best", [list("for-m"), list("f-rom")], True),
        ("alignment best", "form- -from", False),
    ],
)
def test_answers_as_students_write_them(name, answer, right):
    problem = tm.Sheet("a").ask(tm.edit_distance("form", "from"), name)
    assert problem.mark(answer).status in (["right"] if right else ["wrong", "partly right"])


@pytest.mark.parametrize(
    ("algorithm", "name", "answer", "told"),
    [
        (tm.edit_distance, "alignment best", "tea / eat", "It costs 3, and there is a better"),
        (tm.lcs, "alignment best", "tea-- / -e-at", "It scores 1, and there is a better"),
        (tm.lcs, "alignment best", "tea / eat", "Only equal letters"),
        (tm.lcs, "row 2", "1, 1, 2", "look again at column 3"),
    ],
)
def test_a_wrong_row_or_alignment_is_told_what_is_wrong(algorithm, name, answer, told):
    assert told in algorithm("tea", "eat").questions[name].mark(answer).feedback


@pytest.mark.parametrize("topic", ["lcs", "align"])
def test_a_drawn_row_is_no_copy_of_the_row_above(topic):
    for n in range(40):
        draw = tm.Sheet(f"s{n}").draw(topic)
        row = draw.trace.questions[draw.parts["row"]]
        assert list(row.key) != row.given[0][1:]
