"""DHP, Partition and compare."""

from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest
import walk
from hypothesis import given
from hypothesis import strategies as st

import tracemine as tm
from tracemine.itemsets.dhp import questions as ask
from tracemine.itemsets.partition import steps as partition_steps
from tracemine.views.frame import page
from tracemine.views.panels import view

SALES = tm.examples.all_electronics
HASHED = tm.dhp(tm.examples.tid_lists, min_count=3)
HALVES = tm.partition(SALES, min_count=3)
databases = st.lists(st.lists(st.sampled_from("abcdef"), max_size=5), max_size=12)


def test_the_buckets_of_the_textbook():
    table = tm.dhp(SALES, min_count=3)[0].run.table
    assert table.formula == "(10x + y) mod 7"
    assert table.counts.tolist() == [2, 2, 4, 2, 2, 4, 4]


def test_hashing_and_reduction_save_work():
    plain = tm.apriori(tm.examples.tid_lists, min_count=3)
    assert (plain.costs["candidates counted"], HASHED.costs["candidates counted"]) == (17, 13)
    assert HASHED.costs["transactions skipped"] == 1 + 5
    assert [HASHED.why(pair).status for pair in ("BD", "CE")] == ["pruned", "infrequent"]


@given(databases, st.integers(1, 4), st.integers(1, 14))
def test_any_number_of_buckets_or_parts_gives_the_same_result(baskets, min_count, n):
    runs = [(tm.apriori, {}), (tm.dhp, {"buckets": n}), (tm.partition, {"parts": n})]
    traces = [miner(baskets, min_count=min_count, **options) for miner, options in runs]
    assert tm.compare(*traces).agree
    assert traces[-1].costs["scans"] == 2


@pytest.mark.parametrize(
    ("miner", "option"),
    [
        (tm.dhp, {"buckets": 0}),
        (tm.dhp, {"buckets": 10**12}),
        (tm.partition, {"parts": 1.5}),
        (tm.partition, {"executor": 4}),
        (tm.partition, {"executor": ThreadPoolExecutor}),
    ],
)
def test_a_bad_option_is_named(miner, option):
    with pytest.raises(tm.InputError, match=next(iter(option))):
        miner(SALES, min_count=2, **option)


def test_a_part_that_explodes_is_merged_and_the_result_stands():
    baskets = [list(range(60)), [0, 1], [0, 1], [2]]
    trace = tm.partition(baskets, min_count=3, parts=4)
    assert dict(trace.result) == dict(tm.apriori(baskets, min_count=3).result)
    assert "start again with 2 parts" in trace[2].note
    walk.check_trace(lambda: tm.partition(baskets, min_count=3, parts=4))


def test_the_parts_of_a_long_sorted_file_are_alike():
    baskets = [list("abcdef")] * 40 + [list("xy")] * 111
    trace = tm.partition(baskets, min_count=60, parts=3)
    assert dict(trace.result) == dict(tm.apriori(baskets, min_count=60).result)
    assert trace.costs["candidates counted"] == 3
    assert "37, 37 and 37" in trace.why("xy").reason


def test_the_buckets_start_empty():
    assert "×" not in str(view(HASHED[0])[-1].body[0])


def check_executor(executor):
    item = type("Local", (), {})()  # which cannot be pickled
    baskets = [[*basket, item] for basket in SALES]
    assert tm.compare(
        tm.apriori(baskets, min_count=2),
        tm.partition(baskets, min_count=2, parts=3, executor=executor),
    ).agree
    with pytest.raises(tm.TooManyPatterns):
        len(tm.partition([range(40)] * 2, min_count=2, executor=executor))


def test_partition_on_processes():
    with ProcessPoolExecutor(2, mp_context=get_context("spawn")) as pool:
        check_executor(pool)


def test_partition_on_a_dask_cluster():
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(n_workers=2, processes=False, **options) as cluster,
        distributed.Client(cluster) as client,
    ):
        check_executor(client.get_executor())


@pytest.mark.parametrize("trace", [HASHED, HALVES], ids=["dhp", "partition"])
def test_the_lecture_traces_draw_and_answer_their_questions(trace):
    walk.check_trace(lambda: trace.algorithm(**trace.arguments))


@pytest.mark.parametrize(
    ("trace", "name", "answer", "mistake"),
    [
        (tm.dhp(SALES, min_count=3), "buckets", "2 1 1 1 1 1 1", ask.DISTINCT),
        (tm.dhp(SALES, min_count=3), "buckets", "0 0 4 0 0 4 4", ask.FREQUENT_ONLY),
        (HASHED, "survivors", "AB AC AD AE BC BD BE CD CE DE", ask.NO_SIEVE),
        (HASHED, "survivors", "AB AC AD BC CD", ask.TRUE_COUNTS),
        (HASHED, "reduce 2", "1 2 4 5 7 8 9", ask.TOO_SHORT),
        (HALVES, "minimums", "3, 3", partition_steps.FULL_MINIMUM),
        (HALVES, "minimums", "1, 1", partition_steps.ROUNDED_DOWN),
        (HALVES, "union", "I1, I2, I3, I1 I2", partition_steps.EVERY_PART),
        (HALVES, "dropped", "none", partition_steps.NO_RECOUNT),
    ],
)
def test_a_misconception_is_named(trace, name, answer, mistake):
    assert trace.questions[name].mark(answer).mistake == mistake


def test_compare_leaves_blank_what_a_run_does_not_have():
    runs = tm.compare(tm.apriori(SALES, min_count=2), tm.fp_growth(SALES, min_count=2))
    frame = runs.to_frame()
    assert frame["scans"].tolist() == [3, 2]
    assert frame["tree nodes"].isna().tolist() == [True, False]
    assert [axes.get_title("left") for axes in runs.plot("scans", "pruned").axes] == [
        "scans",
        "pruned",
    ]
    assert "data:image/png" in page(runs)


def test_compare_says_where_results_differ():
    runs = tm.compare(*(tm.eclat(tm.examples.abcd, min_count=n) for n in (2, 3, 3)))
    assert not runs.agree
    assert "{A} is 2 in eclat min_count=2 and missing in eclat min_count=3 (1)" in runs.summary


def test_compare_refuses_what_it_cannot_use():
    for wrong in [(), ([HASHED, HALVES],), (HASHED.result,)]:
        with pytest.raises(tm.InputError, match="takes traces"):
            tm.compare(*wrong)
    with pytest.raises(tm.InputError, match="There are: scans"):
        tm.compare(HASHED).plot("seconds")


def test_each_bucket_has_a_place_in_the_picture_for_its_box():
    gate = tm.quiz(HASHED, topics=["buckets"]).opening["gate"]
    assert list(gate["picks"].values()) == [f"bucket {n}" for n in range(7)]


def test_the_candidates_follow_from_a_students_own_parts():
    run, extra = HALVES.questions, frozenset({"I5"})
    own = {"local 1": run["local 1"].key | {extra}}
    for later in run["union"], run["dropped"]:
        assert later.followed(run, lambda q: own.get(q.name)) == later.key | {extra}


@pytest.mark.parametrize("minimums", [(1, 2), (3, 2), (2,), (2, 1.5), (2, float("nan")), (2, 1e99)])
def test_a_parts_itemsets_follow_from_the_students_own_minimum(minimums):
    run = tm.partition(tm.examples.all_electronics, min_count=3, parts=2).questions
    first, second = (
        run[name].followed(run, {run["minimums"]: minimums}.get) for name in ("local 1", "local 2")
    )
    part = list(tm.examples.all_electronics)[:5]
    assert first == set(tm.apriori(part, min_count=minimums[0]).result)
    assert (second == run["local 2"].key) == (minimums[-1] in (1.5, 2))
