"""Closed and maximal itemsets, mined directly."""

import random
from functools import partial
from itertools import combinations

import pytest
import walk

import tracemine as tm
from tracemine.itemsets.closed import closures, run, steps
from tracemine.itemsets.closed.algorithm import closure, is_new

MINERS = {"closed": tm.closed_itemsets, "maximal": tm.maximal_itemsets}
ALL_BUT_ONE = [set(range(30)) - {n} for n in range(30)]  # each other subset is closed
KINDS = pytest.mark.parametrize("kind", MINERS)


def drawn(seed):
    rng = random.Random(seed)
    items, length = rng.choice([3, 6, 9, 40]), rng.choice([0, 1, 7, 20, 150])
    everywhere = [99] * (seed % 3 == 0)
    rows = [rng.choices(range(items), k=rng.randint(0, 7)) + everywhere for _ in range(length)]
    options = {"min_count": rng.randint(1, 4), "max_size": rng.choice([None, None, 1, 3])}
    return tm.Transactions(rows), options


def half_full(seed):
    rng = random.Random(seed)
    return [rng.sample(range(12), 6) for _ in range(60)]


@KINDS
@pytest.mark.parametrize("seed", range(30))
def test_they_are_what_filtering_every_frequent_itemset_gives(kind, seed, monkeypatch):
    monkeypatch.setattr(closures, "BATCH", 500)
    monkeypatch.setattr(closures, "DENSE", [0, 16][seed % 2])
    db, options = drawn(seed)
    expected = getattr(tm.apriori(db, **options).result, kind)()
    assert list(MINERS[kind](db, **options).result.items()) == list(expected.items())


@KINDS
@pytest.mark.parametrize("dense", [0, 16])
@pytest.mark.parametrize("seed", range(4))
def test_narrowed_covers_lose_nothing_on_a_long_table(kind, dense, seed, monkeypatch):
    rng, narrowed, narrow = random.Random(seed), [], closures.Closed._narrowed
    monkeypatch.setattr(closures.Closed, "_narrowed", lambda *x: narrowed.append(1) or narrow(*x))
    monkeypatch.setattr(closures, "MANY_EXTENSIONS", 2 + seed)
    monkeypatch.setattr(closures, "DENSE", dense)
    db = [[(column, rng.randrange(2 + column)) for column in range(6)] for _ in range(1500 + seed)]
    expected = getattr(tm.apriori(db, min_count=2 + seed).result, kind)()
    assert dict(MINERS[kind](db, min_count=2 + seed).result.items()) == dict(expected.items())
    assert narrowed


@pytest.mark.parametrize("seed", range(12))
def test_the_kernel_does_what_the_plain_functions_say(seed):
    db, options = drawn(seed)
    trace, baskets = tm.closed_itemsets(db, **options), list(db)
    order = [db.items[code] for code in trace[0].run.search.order]
    for step in trace[1:-1]:
        for one in (step.each(i).one for i in range(len(step.closures))[:20]):
            assert one.closure == closure(baskets, one.parent | {one.item})
            assert one.new == is_new(one.parent, one.item, one.closure, order)
            assert one.support == db.count(one.closure)


@KINDS
def test_why_follows_the_definitions(kind):
    db = tm.examples.all_electronics
    trace, every = MINERS[kind](db, min_count=2), tm.apriori(db, min_count=2).result
    fates = dict.fromkeys(every, "not closed") | dict.fromkeys(every.closed(), "not maximal")
    fates |= dict.fromkeys(getattr(every, kind)(), "kept")
    for itemset in (frozenset(x) for size in (1, 2, 3) for x in combinations(db.items, size)):
        assert trace.why(itemset).status == fates.get(itemset, "infrequent")


@KINDS
def test_long_itemsets_cost_nothing_and_too_many_are_refused(kind):
    assert dict(MINERS[kind]([range(500)] * 2, min_count=2).result) == {frozenset(range(500)): 2}
    with pytest.raises(tm.TooManyPatterns, match=f"more than 1,000 {kind} itemsets"):
        len(MINERS[kind](ALL_BUT_ONE, min_count=15, max_patterns=1000))


@KINDS
@pytest.mark.parametrize("max_size", [None, 4])
@pytest.mark.parametrize("seed", range(3))
def test_the_limit_counts_only_the_result(kind, max_size, seed, monkeypatch):
    monkeypatch.setattr(run, "MANY_BATCHES", 1)
    mine = partial(MINERS[kind], half_full(seed), min_count=4, max_size=max_size)
    total = len(mine().result)
    assert len(mine(max_patterns=total).result) == total
    with pytest.raises(tm.TooManyPatterns, match=f"more than {total - 1:,} {kind} itemsets"):
        len(mine(max_patterns=total - 1))


@pytest.mark.parametrize("seed", range(3))
def test_too_long_a_search_says_so_and_its_advice_works(seed, monkeypatch):
    mine = partial(tm.maximal_itemsets, half_full(seed), min_count=4)
    result = mine().result
    monkeypatch.setattr(run, "LONG_SEARCH", len(result))
    with pytest.raises(tm.TooManyPatterns, match=r"search for maximal .* too long") as refusal:
        len(mine(max_patterns=len(result)))
    advised = int(str(refusal.value).split("max_patterns=")[1].rstrip("."))
    assert mine(max_patterns=advised).result == result


@pytest.mark.parametrize("seed", range(6))
def test_looking_ahead_skips_just_the_branches_that_an_earlier_item_fits(seed):
    db, count = tm.Transactions(half_full(seed)), 1 + seed
    trace = tm.maximal_itemsets(db, min_count=count)
    assert trace.result == tm.apriori(db, min_count=count).result.maximal()
    closed = trace[1].closures.new
    owners, ranks, *_ = closed.partners
    at = (ranks > closed.last[owners]).nonzero()[0]
    for i, promising in zip(at, closed._promising(at), strict=True):
        own, itemset = closed.lists.at(owners[i]), closed.search.itemset
        branch = closed[owners[i]] | itemset(own[own >= ranks[i]])
        assert promising == all(
            db.count(branch | itemset([y])) < count for y in own[own < ranks[i]]
        )


def test_a_large_maximal_run_holds_only_its_result():
    trace = tm.maximal_itemsets(half_full(0), min_count=4)
    assert len(trace.result) == len(trace[-1].run.found[1]) < trace[-1].run.visited


def test_looking_ahead_skips_a_billion_closed_itemsets():
    trace = tm.maximal_itemsets(ALL_BUT_ONE, min_count=1, max_patterns=10_000)
    assert set(trace.result) == set(map(frozenset, ALL_BUT_ONE))
    assert [trace.why(x).status for x in ([3, 20], range(30))] == ["not maximal", "infrequent"]


def test_a_broken_kernel_shows_in_the_notes(monkeypatch):
    def seen():
        trace = tm.closed_itemsets(tm.examples.all_electronics, min_count=2)
        return dict(trace.result), [step.note for step in trace], trace.why("I1 I2 I3").reason

    right = seen()
    intersect = closures.Closed.intersect

    def only_itself(closed, at):
        shared = intersect(closed, at)
        return shared._replace(counts=shared.counts * (shared.others == at))

    monkeypatch.setattr(closures.Closed, "intersect", only_itself)
    assert all(a != b for a, b in zip(right, seen(), strict=True))


def test_mistakes_are_named():
    questions = tm.closed_itemsets(map(set, ["AB", "AB", "AC", "C"]), min_count=1).questions
    assert questions["closure 1"].mark("ABC").mistake == steps.UNION
    assert questions["closure 4"].mark("B").mistake == steps.UNCLOSED
    assert questions["new 4"].mark("yes").mistake == steps.UNSEEN


@KINDS
def test_traces_and_files(kind, tmp_path):
    walk.check_trace(lambda: MINERS[kind](tm.examples.abcd, min_count=2))
    walk.check_trace(lambda: MINERS[kind]([range(6), range(3, 9), [0, 8]], min_count=1))
    walk.check_trace(lambda: MINERS[kind]([], min_count=1))
    result = MINERS[kind](tm.examples.abcd, min_count=2).result
    assert tm.load_result(tm.save_result(result, tmp_path / "found.csv")) == result


@pytest.mark.parametrize(
    ("name", "count", "kind", "expected"),
    [
        ("mushroom", 82, "closed", 51_640),
        ("mushroom", 82, "maximal", 6_768),
        ("BMS1", 30, "maximal", 11_371),
        ("retail", 9, "maximal", 75_200),
        ("chess", 600, "maximal", 607_661),
    ],
)
def test_known_counts(real_data, name, count, kind, expected):
    db = tm.read_transactions(real_data / f"{name}.dat")
    assert len(MINERS[kind](db, min_count=count).result) == expected


def test_a_drawn_prompt_states_no_part_of_the_closure_that_is_asked_for():
    for student in range(30):
        draw = tm.Sheet(str(student)).draw("closed_itemsets")
        _, asked = draw.trace.questions[draw.parts["closure"]].given
        parent, item, _ = draw.trace.questions[draw.parts["new"]].given
        assert not parent | {item} <= asked
