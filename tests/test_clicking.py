"""Answers that are clicked: each lecture example's quiz, taken as the browser would take it."""

import re

import pytest
from test_transcripts import EXAMPLES

import tracemine as tm
from tracemine import bank
from tracemine.asking import Choice, Itemset, MapOf, Question, SetOf
from tracemine.asking.entries import entry_for
from tracemine.course.offer import offer
from tracemine.course.quiz import Quiz, example_for
from tracemine.views.panels import Row, table
from tracemine.views.picks import Pick, picks_in


def ask(quiz, **request):
    return quiz.reply({"want": [], "from": 0, "explore": True, **request})


def on_offer(gate):
    return {*gate["picks"].values(), *gate["tray"]}


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_key_that_can_be_clicked_is_right_and_in_step_with_its_text(name):
    quiz = Quiz(EXAMPLES[name][0](), None)
    while gate := ask(quiz)["gate"]:
        question, number = quiz.pending[0].question, {"number": gate["number"]}
        given = {"text": question.form.write(question.key)}
        if gate["how"] and (parts := ask(quiz, draft=number | given)["draft"]["parts"]):
            assert dict(parts).keys() == entry_for(question.form).split(question.key).keys()
            assert dict(parts).keys() <= on_offer(gate), question
            given = {"parts": parts}
            text = ask(quiz, draft=number | given)["draft"]["text"]
            assert question.mark(text).share == 1, (question, text)
        elif gate["how"]:  # the key is empty, and there is a button for that
            given = {"text": gate["none"]}
        assert ask(quiz, answer=number | given)["tone"] == "kept", question
    assert not ask(quiz)["score"]["revisit"]


def rows(*texts):
    return str(table(["pattern"], [Row([text], pick=Pick(text)) for text in texts]))


def test_picks_are_read_back_whatever_their_text():
    odd = '<b data-pick="x" data-kind="y">&'
    assert picks_in(rows(odd, "{A}", odd)) == [Pick(odd), Pick("{A}")]


def test_what_is_offered_does_not_depend_on_which_are_right():
    def offered(*key):
        question = Question("q", "", set(map(frozenset, key)), SetOf(Itemset("ABCD", size=2)))
        return offer(question, rows("{A}", "AB", "{A, C}", "nonsense"))

    assert offered("AB") == offered("AC", "AB") == offered()
    assert on_offer(offered()) == {"{A, B}", "{A, C}"}
    assert offered("AD") == offered("CD") and len(offered("AD")["tray"]) == 6


def test_boxes_are_not_made_from_a_key_that_the_question_keeps_to_itself():
    question = Question("q", "", {frozenset("AB"): 2}, MapOf(Itemset("ABC", size=2)))
    assert offer(question, "")["tray"] == ["{A, B}", "{A, C}", "{B, C}"]


def test_an_alignment_is_clicked_backwards_and_without_its_start():
    for trace in (tm.edit_distance("tea", "eat"), tm.align("xxabc", "yabcy", local=True)):
        question = trace.questions["alignment best"]
        entry = entry_for(question.form)
        _, *cells = entry.split(question.key)
        assert question.mark(entry.join(dict.fromkeys(cells[::-1], ""))).share == 1
        del cells[1]
        assert question.mark(entry.join(dict.fromkeys(cells, ""))).share == 0


@pytest.mark.parametrize(
    ("trace", "topic", "parts"),
    [
        (tm.gspan(["C-C(-N)-O"], min_count=1), "path", {"0", "1", "2", "3"}),
        (
            tm.token_replay([["b"]], tm.alpha([["a", "b"]]).result),
            "missing",
            {"start", "p1", "end"},
        ),
    ],
)
def test_vertices_and_places_are_clicked_in_the_picture(trace, topic, parts):
    gate = ask(Quiz(trace, [topic]))["gate"]
    assert set(gate["picks"].values()) == parts and not gate["tray"]


@pytest.mark.parametrize(
    ("name", "topic"),
    [("fp_growth-abcd", "tree"), ("hash_tree", "insert"), ("frequent_substrings-dna", "frequent")],
)
def test_what_is_not_drawn_yet_is_offered_among_wrong_answers(name, topic):
    quiz = Quiz(EXAMPLES[name][0](), [topic])
    while gate := ask(quiz)["gate"]:
        question = quiz.pending[0].question
        assert entry_for(question.form).split(question.key).keys() <= on_offer(gate)
        ask(quiz, answer={"number": quiz.number})
        last = gate, question
    assert len(last[0]["tray"]) > len(last[1].key)


def say(quiz, text):
    return ask(quiz, answer={"number": quiz.number, "text": text})


def test_only_a_readable_new_answer_costs_a_try():
    quiz = Quiz(tm.apriori(tm.examples.abcd, min_count=2), ["frequent"])
    ask(quiz)
    for text, said in [
        ("", "Not answered"),
        ("Z", "Could not read"),
        ("B C D", "> for ≥"),
        ("{D}, {C}, {B}", "the answer you gave before"),
    ]:
        reply = say(quiz, text)
        assert said in reply["feedback"] and "{A}" not in reply["feedback"] and "goto" not in reply
    assert "Missing: {A} and {D}. Should not be there: {B, C}." in say(quiz, "B; C; BC")["feedback"]


def test_a_number_gets_a_hint_and_a_yes_or_no_gets_one_try():
    quiz = Quiz(tm.regex_matches("G.[TC]", tm.examples.dna), None)
    ask(quiz)
    assert say(quiz, "2")["feedback"] == "✗ Not right. It is too low. Try once more."
    quiz = Quiz(tm.find_subsequence("baac", "abcaabc"), None)
    ask(quiz)
    assert "The answer is yes" in say(quiz, "n")["feedback"]


def test_why_waits_for_the_end_of_a_quiz_and_of_its_second_round():
    quiz = Quiz(tm.apriori(tm.examples.abcd, min_count=2, max_size=1), None)
    for _ in range(2):
        while ask(quiz)["gate"]:
            reply = ask(quiz, why="{A}")
            assert "Finish the quiz" in reply["verdict"] and "goto" not in reply
            ask(quiz, answer={"number": quiz.number})
        assert ask(quiz, why="{A}")["verdict"].startswith("Kept")
        assert [name for name, *_ in ask(quiz)["score"]["revisit"]] == ["Question 1", "Question 2"]
        assert ask(quiz, again=True)["goto"] == 0


def test_an_answer_from_a_stale_view_is_not_marked():
    quiz = Quiz(tm.apriori(tm.examples.abcd, min_count=2), None)
    ask(quiz)
    ask(quiz, answer={"number": 0})
    assert "another view" in ask(quiz, answer={"number": 0, "text": "A"})["feedback"]
    assert quiz.number == 1 and not quiz.pending[0].misses


def test_a_quiz_with_nothing_to_ask_says_so():
    quiz = Quiz(tm.apriori(tm.examples.abcd, min_count=2), ["joins"])
    assert quiz.opening()["score"]["text"] == "This run has no questions on those topics."


def test_a_clicked_item_is_never_the_start_of_a_choice():
    picture = str(table(["item"], [Row([x], pick=Pick(x, "item")) for x in ("N", "Y", "TEA")]))
    yes_or_no = offer(Question("new", "Is it kept?", "no", Choice(["yes", "no"])), picture)
    assert yes_or_no["picks"] == {} and yes_or_no["tray"] == ["yes", "no"]
    drink = offer(Question("drink", "Which?", "tea", Choice(["tea", "yoghurt"])), picture)
    assert drink["picks"] == {"item TEA": "tea"}


@pytest.mark.parametrize(
    ("miner", "topic", "parts"),
    [(tm.depth_first, "database", {"3", "4", "5"}), (tm.eclat, "intersect", {"A", "B", "C"})],
)
def test_a_deeper_database_is_asked_on_the_card_that_it_is_made_from(miner, topic, parts):
    quiz = Quiz(miner(tm.examples.abcd, min_count=2), [topic])
    gate = ask(quiz, answer={"number": ask(quiz)["gate"]["number"]})["gate"]
    assert "DB[CD]" in gate["prompt"] and on_offer(gate) == parts


def lit_at_each_question(trace, topics):
    """The texts of the nodes, rows and chips that are lit. Chips in a table count once."""
    quiz, seen = Quiz(trace, topics), []
    while gate := ask(quiz)["gate"]:
        html = quiz.frame(gate["at"])["html"]
        markup = re.sub(r"<title>.*?</title>|<p class=.tm-legend.*?</p>", "", html)
        lit = re.findall(r'<(g|tr|span) [^>]*class="[^"]*\blit\b[^>]*>(.*?)</\1>', markup)
        seen.append({" ".join(re.sub("<[^>]*>", " ", inner).split()) for _, inner in lit})
        ask(quiz, answer={"number": quiz.number})
    return seen


def test_a_question_lights_the_turn_that_it_asks_about():
    db = tm.examples.abcd
    turns = lit_at_each_question(tm.depth_first(db, min_count=2), ["database"])
    assert turns[:3] == [{"D", "D 3", "D ✓ 3"}, {"C", "C 2", "CD ?"}, {"B", "B 2", "BD ?"}]
    turns = lit_at_each_question(tm.eclat(db, min_count=2), ["intersect"])
    assert turns[:3] == [{"D 3 4 5 3", "D ✓ 3"}, {"C 3 4 2", "CD ?"}, {"B 4 5 2", "BD ?"}]
    turns = lit_at_each_question(tm.fp_growth(db, min_count=2), ["base"])
    assert turns[0] == {"A 2", "A:1"} and turns[-1] == {"C 4", "C:3", "C:1"}
    turns = lit_at_each_question(tm.prefixspan(["ab", "ab", "ba", "ba"], min_count=2), ["suffix"])
    assert turns == [{"⟨a⟩ 4"}, {"⟨b⟩ 4"}]


def test_a_question_about_a_whole_turn_or_run_lights_no_part_of_it():
    trace = tm.eclat(tm.examples.abcd, min_count=2)
    assert lit_at_each_question(trace, ["itemsets"])[0] == {"D 3 4 5 3", "D ✓ 3"}
    assert lit_at_each_question(trace, ["closed"]) == [set()]
    trace = tm.maximal_itemsets(tm.examples.abcd, min_count=2)
    assert lit_at_each_question(trace, ["maximal"]) == [set()]


def test_a_closure_is_blank_while_it_is_asked_for_and_lit_once_it_is_answered():
    trace = tm.closed_itemsets(tm.examples.abcd, min_count=2)
    assert lit_at_each_question(trace, ["closure"]) == [{"?"}] * len(trace[1:-1])
    quiz = Quiz(trace, ["closure"])
    asked = quiz.frame(ask(quiz)["gate"]["at"])["html"]
    assert "+A" in asked and "ACD" not in asked and "{A, C, D}</title>" not in asked
    assert "ACD: 2" in quiz.frame(say(quiz, "ACD")["goto"])["html"]


def test_only_a_step_that_is_asked_about_gets_its_lead_in():
    trace = tm.depth_first(tm.examples.abcd, min_count=2)
    assert list(map(repr, Quiz(trace, ["items"]).trace)) == list(map(repr, trace))
    assert Quiz(trace, None).trace.costs == trace.costs


def test_a_hint_names_the_box_that_is_wrong():
    question = tm.dhp(tm.examples.tid_lists, min_count=3).questions["buckets"]
    assert "look again at bucket 0" in question.mark("5, 2, 3, 2, 1, 4, 8").feedback


def test_the_maximal_itemsets_are_not_singled_out_until_they_have_been_asked():
    quiz = Quiz(tm.maximal_itemsets(tm.examples.abcd, min_count=2), ["maximal"])
    gate = ask(quiz)["gate"]
    assert "B: 4 ✓" in quiz.frame(gate["at"])["html"]  # closed, but not maximal
    ask(quiz, answer={"number": gate["number"]})
    assert "B: 4 ✓" not in quiz.frame(quiz.ends[-1])["html"]


@pytest.mark.parametrize("name", [*EXAMPLES, *(f"practice {t.name}" for t in bank.topics())])
def test_a_quiz_of_wrong_answers_reaches_its_score(name, monkeypatch):
    monkeypatch.setattr("tracemine.course.practice.MISSED", {})
    topic = name.partition("practice ")[2]
    quiz = tm.practice(topic, seed=0).frames if topic else Quiz(EXAMPLES[name][0](), None)
    while gate := ask(quiz)["gate"]:
        question = quiz.pending[0].question
        for text in [*map(question.form.write, question.mistakes.values()), "none"]:
            if quiz.number == gate["number"] and question.mark(text).share < 1:
                say(quiz, text)
        if quiz.number == gate["number"]:
            ask(quiz, answer={"number": quiz.number})
    assert not quiz.error and len(ask(quiz)["score"]["revisit"]) == len(quiz.taken)


@pytest.mark.parametrize(
    "name", ["sequence_rules-shoe_shop", "graph_rules", "episode_rules-windows", "token_replay"]
)
def test_a_quiz_stops_at_the_rule_or_case_that_it_asks_about(name):
    quiz, checked = Quiz(EXAMPLES[name][0](), None), 0
    while gate := ask(quiz)["gate"]:
        shown, due = quiz.step(gate["at"]), quiz.trace[quiz.pending[0].index]
        if hasattr(due, "trial") or hasattr(due, "route"):
            assert shown.parent is due if hasattr(due, "route") else shown.whole == due.trial.whole
            checked += 1
        ask(quiz, answer={"number": quiz.number})
    assert checked > 1


def test_feedback_lists_a_tree_branch_by_branch():
    quiz = Quiz(tm.fp_growth(tm.examples.abcd, min_count=2), ["tree"])
    ask(quiz)
    say(quiz, "B: 4")
    feedback = say(quiz, "B: 4; B C: 3; B C D: 1; B D: 1; C: 1")["feedback"]
    assert "Missing: B C D A, C D and C D A." in feedback
    assert "B: 4; B C: 3; B C D: 1; B C D A: 1; B D: 1; C: 1; C D: 1; C D A: 1" in feedback


@pytest.mark.parametrize(
    ("trace", "topic", "wrong", "explained"),
    [
        (tm.edit_distance("stop", "toys"), "row", "1, 3, 4, 4", "column 2. For s against o,"),
        (tm.edit_distance("stop", "toys"), "row", "1, 2", "column 3. For s against y,"),
        (tm.align("TAGC", "ACG", local=True), "row", "0, 7, 7", "column 2. For T against C,"),
        (tm.apriori(tm.examples.abcd, min_count=2), "count", "A: 2, B: 4, C: 3", "{C} is in trans"),
        (
            tm.episode_rules(tm.winepi("aabab", window=2, min_count=2).result, min_confidence=1),
            "confidence",
            "a: 0.4, b: 0.9",
            "⟨b⟩ is in 4 windows",
        ),
    ],
)
def test_feedback_explains_the_first_part_that_is_wrong(trace, topic, wrong, explained):
    quiz = Quiz(trace, [topic])
    ask(quiz)
    say(quiz, wrong)
    assert explained in ask(quiz, answer={"number": 0})["feedback"]


def feedback_on(trace, topic, *answers):
    quiz = Quiz(trace, [topic])
    ask(quiz)
    return [say(quiz, answer)["feedback"] for answer in answers]


SHOP = tm.brute_force([list(x) for x in ["JK", "JKL", "JKL", "KM", "LM", "KM"]], min_count=2)
GROWN = tm.prefixspan(["p(pq)r", "r(pq)r", "q(pr)ps"], min_count=2, max_size=2)


@pytest.mark.parametrize(
    ("trace", "topic", "wrong", "explained"),
    [
        (SHOP, "closed", "J, K", "{J} is not closed: its superset {J, K} has the same count, 3."),
        (SHOP, "closed", "K, L, JK, KM, JKL", "{M} is closed: every superset has a count below"),
        (SHOP, "closed", "K, LM", "{L, M} is not closed: it is not frequent."),
        (SHOP, "maximal", "JK, KM", "{J, K} is not maximal: its superset {J, K, L} is frequent."),
        (SHOP, "maximal", "JKL", "{K, M} is maximal"),
        (GROWN, "grow", "p, q, s", "⟨s⟩ is in 1 sequence (3), 1 short of the minimum of 2"),
        (GROWN, "grow", "p, q", "⟨r⟩ is in 3 sequences"),
        (tm.apriori(tm.examples.abcd, min_count=3), "frequent", "A, B", "{A} is in 2 transactions"),
    ],
)
def test_feedback_on_a_set_explains_one_wrong_member(trace, topic, wrong, explained):
    assert explained in feedback_on(trace, topic, "none", wrong)[-1]


def test_a_hint_does_not_name_the_question_that_an_answer_would_suit():
    for asked, other in ("closed", "maximal"), ("maximal", "closed"):
        question = SHOP.questions[asked]
        mark = question.mark(question.form.write(SHOP.questions[other].key))
        assert mark.mistake and other not in mark.feedback


def test_brute_force_asks_about_its_result_with_no_one_size_on_show():
    quiz = Quiz(SHOP, ["closed"])
    at = ask(quiz)["gate"]["at"]
    assert quiz.step(at).note.startswith("Every itemset has been counted")
    assert "of size 4" not in quiz.frame(at)["html"]


def test_feedback_leads_with_the_diagnosis_and_tells_a_tid_from_a_count():
    trace = tm.depth_first([set(x) for x in ["ACE", "BCE", "ADE", "AC", "AE"]], min_count=2)
    answers = "1: AC; 2: BC; 3: AD; 5: A", "1: ACE; 2: CE; 3: AE; 5: AE"
    hint, last = feedback_on(trace, "database", *answers)
    assert hint.startswith("✗ Partly right. It looks as if") and "(look again at tid 2)" in hint
    assert last.startswith("✗ It looks as if you left the item in") and "you gave" not in last
    _, last = feedback_on(trace, "database", "none", "1: A; 2: A; 3: A; 4: A")
    assert last.startswith(
        "✗ For tid 1 you gave {A}; it should be {A, C}. Also wrong: tid 2. Missing: tid 5. "
        "Should not be there: tid 4. The answer is"
    )


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_empty_box_shows_any_underscore_that_the_answer_needs(name):
    for question in EXAMPLES[name][0]().questions.values():
        assert "(_" not in question.form.write(question.key) or "(_" in example_for(question.form)


def test_a_part_in_another_spelling_is_not_a_wrong_part():
    form = MapOf(Itemset("AB"))
    assert entry_for(form).wrong(form.read("A: 1/2, B: 1"), form.read("A: 0.5, B: 2")) == ["{B}"]


def test_prefixspan_explains_the_count_that_is_wrong():
    assert "⟨r⟩ is in sequences" in feedback_on(GROWN, "count", "none", "p:3 q:3 r:1 s:1")[-1]


def test_feedback_on_a_tree_does_not_tell_the_header_order():
    trace = tm.fp_growth([set(x) for x in ["CBA", "CB", "C", "CA"]], min_count=1)
    tree = trace.questions["tree"]
    assert trace.questions["order"].key == ("C", "A", "B")
    assert tree.form.echo(tree.read("C: 4, A B C: 9, A: 1")) == "A: 1; A B C: 9; C: 4"
    assert "look again at B A C" in tree.mark("B A C: 9").feedback


def test_any_question_on_minepi_rules_shows_the_events_if_it_comes_first():
    trace = tm.Sheet("ann").draw("timed_rules").trace
    for name in trace.questions:
        assert "time  event" in repr(tm.Sheet("ann").ask(trace, name))
