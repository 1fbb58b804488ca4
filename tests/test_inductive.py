"""The inductive miner, process trees, silent transitions and precision, against definitions."""

import random
from collections import Counter
from itertools import pairwise, product

import pytest
from walk import check_hash_seeds, check_trace

import tracemine as tm
from tracemine.process import ProcessTree, Silent
from tracemine.process.inductive.graph import Graph
from tracemine.process.inductive.splitting import chop
from tracemine.process.tree import TAU

LONGEST = 5  # languages are compared up to cases of this length


def log_of(text):
    return [list(case.strip("-")) for case in text.split()]


def random_log(rng):
    letters = "abcdef"[: rng.randint(1, 6)]
    cases = [rng.choices(letters, k=rng.randint(0, 6)) for _ in range(rng.randint(1, 6))]
    return [case for case in cases for _ in range(rng.choice([1, 1, 9]))]


def random_tree(rng, letters):
    if len(letters) < 2 and rng.random() < 0.6 + 0.3 * (not letters):
        return ProcessTree(activity=letters) if letters else TAU
    at = rng.randint(0, len(letters))
    children = random_tree(rng, letters[:at]), random_tree(rng, letters[at:])
    return ProcessTree(rng.choice("→×∧↺"), children)


def weaves(x, y):
    if not x or not y:
        return {x + y}
    return {x[0] + z for z in weaves(x[1:], y)} | {y[0] + z for z in weaves(x, y[1:])}


def language(tree):
    """The tree's cases, from what each operator means."""
    if not tree.children:
        return {tree.activity or ""}
    cases, *others = map(language, tree.children)
    if tree.operator == "↺":
        rounds = {back + body for back in others[0] for body in cases}
        for _ in range(LONGEST):
            cases |= {x + y for x in cases for y in rounds if len(x + y) <= LONGEST}
        return cases
    for other in others:
        pairs = [(x, y) for x in cases for y in other if len(x + y) <= LONGEST]
        joined = (weaves(x, y) if tree.operator == "∧" else {x + y} for x, y in pairs)
        cases = cases | other if tree.operator == "×" else set().union(*joined)
    return cases


def runs(net, longest=LONGEST):
    """Each (prefix, marking) that firing enabled transitions can reach. None if too many."""
    seen = {start := ("", tuple(sorted(net.sources)))}
    for case, marking in (queue := [start]):
        for t in net.transitions:
            if set(net.input_places[t]) <= set(marking):
                left = Counter(marking) - Counter(net.input_places[t])
                after = tuple(sorted([*left.elements(), *net.output_places[t]]))
                state = (case if isinstance(t, Silent) else case + t, after)
                if len(state[0]) <= longest and state not in seen:
                    seen.add(state)
                    queue.append(state)
        if len(marking) > len(net):
            return None
    return seen


def net_language(net):
    return {case for case, marking in runs(net) if marking == net.sinks}


def fitting(cases, net):
    log = tm.Log({case: list(case) for case in cases})
    return set(cases) - set(tm.token_replay(log, net).result.deviating)


def words(letters, longest):
    return ["".join(word) for n in range(longest + 1) for word in product(letters, repeat=n)]


@pytest.mark.parametrize(
    ("cases", "tree"),
    [
        ("abcd acbd ef", "×(→(a, ∧(b, c), d), →(e, f))"),
        ("abcd acbd abcefbcd acbefcbd abcefcbd", "→(a, ↺(∧(b, c), →(e, f)), d)"),
        ("a aa", "↺(a, τ)"),
        ("- a", "×(τ, a)"),
        ("-", "τ"),
        ("", "τ"),
        ("a abc", "→(a, ×(τ, →(b, c)))"),
        ("ab abab", "↺(→(a, b), τ)"),
        ("xyab xaby abxy axby axyb xayb abxyab abaxyb", "∧(→(x, y), ↺(→(a, b), τ))"),
        ("abc bca", "∧(a, →(b, c))"),
    ],
)
def test_known_trees(cases, tree):
    assert str(tm.inductive(log_of(cases)).result.tree) == tree
    check_trace(lambda: tm.inductive(log_of(cases)))


def test_the_lectures_log_gives_alphas_net():
    nets = (miner(tm.examples.event_log).result for miner in (tm.alpha, tm.inductive))
    alphas, ours = ({place[1:] for place in net.places} for net in nets)
    assert alphas == ours


def test_with_no_noise_every_case_fits():
    for seed in range(300):
        log = random_log(random.Random(seed))
        net = tm.inductive(log).result
        assert not tm.token_replay(log, net).result.deviating, log
        if seed < 60:
            assert {"".join(case) for case in log if len(case) <= LONGEST} <= language(net.tree)


def test_a_net_has_its_trees_language_and_replay_accepts_exactly_that():
    for seed in range(120):
        tree = random_tree(random.Random(seed), "abc" if seed % 4 else "abcd")
        net, cases = tree.to_net(), language(tree)
        assert net_language(net) == cases, tree
        assert fitting(cases | set(words("abcd", 3)), net) == cases, tree


def test_replay_finds_a_way_through_any_net_that_has_one():
    """Nets of no structure, in which a silent transition may take a token that another needs."""
    allowing = 0
    for seed in range(1500):
        rng = random.Random(seed)
        transitions = ["a", "b", *map(Silent, range(1, 5))]
        some = [rng.sample(transitions, rng.randint(1, 2)) for _ in range(12)]
        net = tm.PetriNet([([], some[0]), *zip(some[2::2], some[3::2], strict=True), (some[1], [])])
        if all(net.input_places.values()) and (reached := runs(net, 3)):
            cases = {case for case, marking in reached if marking == net.sinks}
            assert fitting(words("ab", 3), net) == cases, net.to_text()
            allowing += bool(cases)
    assert allowing > 10


def test_many_optional_branches_need_no_search_of_their_orders():
    optional = (ProcessTree("×", (TAU, ProcessTree(activity=n))) for n in range(40))
    net = ProcessTree("∧", tuple(optional)).to_net()
    assert tm.token_replay([[7, 3], [], [7, 7]], net).result.deviating == [3]
    assert tm.precision([[7]], net).result.value == pytest.approx(1 / 40)


def test_silent_transitions_that_pile_up_tokens_are_refused():
    net = "-> a; a, τ1 -> τ1, b; τ1 -> b; b ->"
    with pytest.raises(tm.InputError, match="pile up"):
        tm.token_replay([["a", "b"]], net).result  # noqa: B018


def test_precision_and_footprints_follow_from_the_nets_prefixes():
    for seed in range(60):
        rng = random.Random(seed)
        net = random_tree(rng, "abc").to_net()
        prefixes = {case for case, _ in runs(net, 4)}
        log = ["".join(rng.choices("abc", k=rng.randint(1, 4))) for _ in range(8)]
        pasts = [case[:n] for case in log for n in range(len(case)) if case[:n] in prefixes]
        allowed = [past + a for past in pasts for a in "abc" if past + a in prefixes]
        seen = sum(any(case.startswith(one) for case in log) for one in allowed)
        result = tm.precision(list(map(list, log)), net).result
        assert result.value == pytest.approx(seen / len(allowed))
        assert result.skipped == len("".join(log)) - len(pasts)
        assert set(tm.footprint(net).direct) == {pair for x in prefixes for pair in pairwise(x)}


def test_noise_drops_the_rare_and_keeps_what_is_on_the_threshold():
    log = log_of("abc " * 9 + "ac")
    assert str(tm.inductive(log, noise=0.1).result.tree) == "→(a, ×(τ, b), c)"
    assert str(tm.inductive(log, noise=0.11).result.tree) == "→(a, b, c)"
    trace = tm.inductive(log_of("abcd " * 10 + "abcdb"), noise=0.2)
    assert str(trace.result.tree) == "→(a, b, c, d)"
    assert any("against the cut: 1 event" in step.note for step in trace)
    with pytest.raises(tm.InputError, match=r"noise=0\.2"):
        tm.inductive(log, noise=20)


def test_with_noise_every_activity_is_placed_or_explained():
    for seed in range(150):
        rng = random.Random(seed)
        log = tm.Log(random_log(rng))
        trace = tm.inductive(log, noise=rng.choice([0.2, 0.5, 1]))
        for a in log.activities:
            assert trace.why(a).status == ("kept" if a in trace.result.activities else "noise")
        if seed < 6:
            check_trace(lambda: tm.inductive(**trace.arguments))  # noqa: B023


def test_a_graph_without_an_activity_is_that_of_the_log_without_it():
    for seed in range(50):
        log = Counter(tuple(case) for case in random_log(random.Random(seed)) if case)
        for gone, graph in Graph.of(log).without_each(log):
            rest = Counter(tuple(a for a in case if a != gone) for case in log)
            assert graph.counts.keys() == Graph.of(rest).counts.keys()


@pytest.mark.parametrize(
    ("case", "pieces"),
    [
        ("abcd", "ab c d"),
        ("ad", "a - d"),
        ("dabc", "ab c -"),  # one early event does not cost the two after it
        ("accb", "a cc -"),  # nor does one late event
        ("acb", "a c -"),  # on a tie, the shorter stretch
    ],
)
def test_a_case_is_chopped_so_as_to_lose_few_events(case, pieces):
    parts = [frozenset("ab"), frozenset("c"), frozenset("d")]
    assert [list(piece) for _, piece in chop(tuple(case), parts)] == log_of(pieces)


def test_why_names_the_cut_that_parts_two_activities():
    trace = tm.inductive(tm.examples.repairs_log)
    asked = ["open -> fix", ("bill", "fix"), "fix -> test", "test", "open -> nap", "nap"]
    statuses = ["sequence", "parallel", "loop", "kept", *["never generated"] * 2]
    assert [trace.why(pattern).status for pattern in asked] == statuses


def test_a_silent_transition_survives_text_and_is_no_activity():
    net = tm.inductive(tm.examples.repairs_log).result
    assert tm.PetriNet(net.to_text()).places == net.places
    assert tm.token_replay([["open", "τ1", "close"]], net).result.unknown == {"τ1": 1}
    check_trace(lambda: tm.token_replay([["open", "close"], ["open", "bill", "nap"]], net))
    check_trace(lambda: tm.precision([["open", "close"], ["open", "nap", "bill"], []], net))


def test_hash_seeds():
    log = "[list(x) for x in 'abcab bcd dab cadb abcab abcab ee'.split()]"
    net = f"tm.inductive({log}, noise=0.4)"
    check_hash_seeds(net, f"tm.token_replay({log}, {net})", f"tm.precision({log}, {net})")


@pytest.mark.parametrize("topic", ["inductive", "precision"])
def test_every_draw_has_all_its_questions(topic):
    for seed in range(40):
        assert tm.bank.topic(topic).draw(tm.bank.Dice(seed)).questions


def test_a_filtered_tree_has_no_step_that_does_nothing():
    trees = [tm.inductive(tm.examples.claims_log(), noise=0.2).result.tree]
    for tree in trees:
        trees += tree.children
        assert tree.operator not in ("→", "∧") or "τ" not in [c.label for c in tree.children]
