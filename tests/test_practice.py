"""Practice, taken as the browser would take it."""

import gc
import subprocess
import sys
import weakref

import pytest

import tracemine as tm
from tracemine import bank
from tracemine.course.practice import MISSED

TOPICS = [topic.name for topic in bank.topics()]


@pytest.fixture(autouse=True)
def newcomer():
    before = dict(bank.entries.TOPICS)
    MISSED.clear()
    yield
    MISSED.clear()
    bank.entries.TOPICS.clear()
    bank.entries.TOPICS.update(before)


def ask(player, **request):
    problem = player.opening["practice"]["problem"]
    return player.reply({"want": [], "from": 0, "explore": True, "problem": problem, **request})


def answer(player, value):
    text = player.frames.pending[0].question.form.write(value)
    return ask(player, answer={"number": ask(player)["gate"]["number"], "text": text})


def take(player, give_up=()):
    """Answer by the keys, except for some kinds, and list the questions that were asked."""
    asked = []
    while gate := ask(player)["gate"]:
        asked.append(question := player.frames.pending[0].question)
        if question.topic in give_up:
            ask(player, answer={"number": gate["number"]})
        else:
            assert answer(player, question.key)["tone"] == "kept", question
    return asked


def kinds(player, give_up=()):
    return [question.topic for question in take(player, give_up)]


def data(player):
    return repr(player.frames.draw.shown)


@pytest.mark.parametrize("name", TOPICS)
def test_every_topic_can_be_practised_to_the_end(name):
    player = tm.practice(name, seed=1)
    parts = {q.name for q in player.frames.draw.questions.values() if not q.for_sheets}
    assert "Cannot draw" not in str(player.opening) + str(ask(player, want=[0]))
    assert {question.name for question in take(player)} == parts
    end = ask(player, solve=True)
    assert end["score"]["text"].startswith(f"{len(parts)} of {len(parts)} right")
    assert end["solution"].count("✓ You got this.") == len(parts) and not end["error"]
    assert not any(MISSED.values())


def test_gspan_starts_from_single_edges_and_leaves_whole_levels_to_sheets():
    player = tm.practice("gspan", seed=1)
    asked = kinds(player)
    assert asked[0] == "edges" and sorted(asked[1:]) == ["code", "extend"]
    assert "with 2 edges are frequent" not in ask(player, solve=True)["solution"]


def test_a_missed_kind_comes_back_on_new_data_until_it_is_right():
    player = tm.practice("apriori", seed=1)
    first = data(player)
    take(player, give_up=["prune"])
    assert "You will meet “prune” again" in ask(player)["score"]["text"]
    ask(player, again=True)
    assert kinds(player) == ["prune"]  # with its answer seen, which proves nothing
    assert "You missed “prune”" in ask(player, next="")["opening"]["feedback"]
    assert data(player) != first and kinds(player, give_up=["prune"]) == ["prune"]
    ask(player, next="")  # nobody is stuck on one kind
    assert len(kinds(player, give_up=["prune"])) == 4
    rerun = tm.practice(["lcs", "apriori"])
    assert kinds(rerun) == ["prune"]
    assert "You have put “prune” right" in ask(rerun)["score"]["text"]
    assert len(kinds(tm.practice("apriori"))) == 4


def test_missed_topics_take_turns_and_only_where_they_are_offered():
    for name in "lcs", "edit_distance":
        take(tm.practice(name), give_up=["row"])
    assert not tm.practice("align").frames.revising
    again = [tm.practice(["edit_distance", "lcs"]).frames.topic.name for _ in range(3)]
    assert again == ["lcs", "edit_distance", "lcs"]


def test_a_named_mistake_is_named_and_the_player_goes_to_where_it_went_wrong():
    player = tm.practice("apriori", seed=1)
    while (question := player.frames.pending[0].question).topic != "prune":
        answer(player, question.key)
    mistake, wrong = next(iter(question.mistakes.items()))
    assert mistake in answer(player, wrong)["feedback"]
    kept, forgotten = sorted(question.key, key=sorted)
    reply = answer(player, {kept})
    assert reply["goto"] not in reply["ends"]
    assert question.form.write({forgotten}) in player.frames.step(reply["goto"]).note
    solution = ask(player, solve=True)["solution"]
    assert solution.count("✗ You gave") == 2 and MISSED["apriori"] == {"prune", "count"}


def test_the_solution_ends_the_problem_and_only_the_question_on_show_is_missed():
    player = tm.practice("apriori")
    reply = ask(player, solve=True)
    assert reply["gate"] is None and reply["score"]["text"].startswith("0 of 4")
    assert MISSED["apriori"] == {"frequent"}
    MISSED["apriori"].add("prune")
    ask(player, again=True)
    assert len(take(player)) == 4 and MISSED["apriori"] == {"frequent", "prune"}


def test_a_seed_repeats_the_problems_and_a_saved_notebook_shows_none():
    def run(**options):
        player = tm.practice(["dhp", tm.lcs], **options)
        saved = [player._repr_mimebundle_()[kind] for kind in ("text/plain", "text/html")]
        return saved, [data(player) for _ in range(3) if ask(player, next="")]

    (saved, problems), (other_saved, others) = run(), run()
    assert saved == other_saved and problems != others
    assert run(seed=7) == run(seed=7) != run(seed=8)


def test_with_no_topic_all_are_offered_and_one_can_be_chosen():
    player = tm.practice(seed=1)
    assert [name for _, name in player.opening["practice"]["topics"]] == TOPICS
    for _ in range(2):
        ask(player, next="lcs")
        assert player.frames.topic.name == "lcs"


def test_a_view_that_is_behind_gets_the_new_problem_and_the_old_one_is_freed():
    player = tm.practice("lcs")
    old = weakref.ref(player.frames)
    ask(player, next="")
    late = player.reply({"problem": 1, "answer": {"number": 0}})
    assert late["opening"]["practice"]["problem"] == 2 and not player.frames.taken
    gc.collect()
    assert old() is None


def test_an_instructors_topic_can_be_practised():
    @bank.problem("shop", "<b>Shop</b>")
    def shop(dice):
        return tm.apriori(dice.baskets(["<i>", "tea", "jam"], 5), min_count=2)

    player = tm.practice("shop", seed=1)
    assert len(take(player)) == len(player.frames.draw.trace.questions) > 2
    assert "<i>" not in ask(player, solve=True)["solution"]
    assert "<b>Shop" not in player._repr_mimebundle_()["text/html"]


@pytest.mark.parametrize(
    ("topics", "advice"),
    [("apiori", "Did you mean 'apriori'"), (["lcs", 3], "It has 'align'"), ([], "Name a topic")],
)
def test_a_bad_topic_gets_advice(topics, advice):
    with pytest.raises(tm.InputError, match=advice):
        tm.practice(topics)


def test_it_needs_no_heavy_library():
    script = """
import sys
sys.modules.update(dict.fromkeys(["pandas", "scipy", "matplotlib"]))
import tracemine as tm
for topic in {one.name for one in tm.bank.topics()} - {"arcs", "bins"}:  # those mine a DataFrame
    player = tm.practice(topic, seed=1)
    reply = player.reply({"problem": 1, "solve": True, "want": [0], "from": 0})
    assert not reply["error"] and "Cannot draw" not in str(reply), topic
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_listed_topic_serves_as_its_name():
    first = bank.topics()[0]
    assert tm.practice(first).topics == tm.practice(first.name).topics == [first]
    assert "function" not in repr(first)
