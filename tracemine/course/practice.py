"""Endless practice: a quiz on one fresh problem after another."""

import secrets
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

import htpy as h

from tracemine import bank
from tracemine.asking import Question
from tracemine.bank import Dice, Draw, Topic
from tracemine.errors import InputError
from tracemine.player.frames import Message
from tracemine.player.widget import Player
from tracemine.tracing import Trace, algorithm
from tracemine.tracing.trace import Steps
from tracemine.views.given import Given
from tracemine.views.worked import worked
from tracemine.words import listing

from .quiz import Quiz, Turn, said

# The kinds of question that were missed, by topic, oldest first. It outlives a cell's player.
MISSED: dict[str, set[str]] = {}


def practice(topics: Any = None, *, seed: int | str | None = None) -> "Practice":
    """Fresh problems, with a quiz and a worked solution. What you get wrong comes back.

    `topics` is a topic of the bank or its algorithm, or a list of them; by default, all. The same
    `seed` gives the same problems.
    """
    if topics is None:
        return Practice(bank.topics(), seed)
    names = topics if isinstance(topics, list | tuple) else [topics]
    if not names:
        raise InputError("Name a topic, as in practice('apriori'), or call practice() for all.")
    return Practice(list(dict.fromkeys(map(bank.topic, names))), seed)


class Practice(Player):
    """A player that goes on to another problem on request.

    A request says which `problem` it is about. It may hold `next`: a topic's name, or "" for any.
    """

    frames: "Exercise"

    def __init__(self, topics: list[Topic], seed: int | str | None) -> None:
        self.topics = topics
        self.seed = secrets.token_hex() if seed is None else seed
        self.dealt: Counter[str] = Counter()  # how many problems each topic has had
        self.chosen = ""  # the topic picked from the menu
        self._turns = (t for n in count() for t in Dice(f"{self.seed}/{n}").shuffled(topics))
        super().__init__(self._deal(may_revise=True))

    def _deal(self, may_revise: bool) -> "Exercise":
        """A problem on what was missed longest ago, or else on the next topic in turn."""
        offered = {topic.name: topic for topic in self.topics if self.chosen in ("", topic.name)}
        owed = [name for name, kinds in MISSED.items() if kinds and name in offered and may_revise]
        topic = offered[owed[0]] if owed else offered.get(self.chosen) or next(self._turns)
        self.dealt[topic.name] += 1
        draw = topic.draw(Dice(f"{self.seed}/{topic.name}/{self.dealt[topic.name]}"))
        menu = [[one.title, one.name] for one in self.topics]
        bar = {"problem": self.dealt.total(), "topics": menu, "chosen": self.chosen}
        if owed:
            MISSED[topic.name] = MISSED.pop(topic.name)  # to the back of the queue
        return Exercise(topic, draw, MISSED[topic.name] if owed else set(), bar)

    def reply(self, request: Message) -> Message:
        if request["problem"] == self.frames.bar["problem"]:  # or else the asker's view is behind
            if "next" not in request:
                return self.frames.reply(request)
            self.chosen = request["next"]
            self.frames = self._deal(may_revise=not self.frames.revising)  # so that nobody is stuck
        self.opening = self.frames.opening()
        return {"opening": self.opening}

    def __repr__(self) -> str:
        return f"Practice on {listing([topic.name for topic in self.topics])}"

    def _still(self) -> h.Node:
        """No picture, since a saved notebook must not depend on the draw."""
        titles = "; ".join(topic.title for topic in self.topics)
        return h.p[h.b["Practice"], f" with fresh problems and worked solutions. {titles}."]


class Exercise(Quiz):
    """The quiz on one draw's parts, or on those of the `missed` kinds.

    A request may hold `solve`, which gives up on the questions that are left.
    """

    def __init__(self, topic: Topic, draw: Draw, missed: set[str], bar: Message) -> None:
        super().__init__(_stated(draw), None)
        self.topic, self.draw, self.bar = topic, draw, bar
        self.asked = {q.name: q.topic for q in draw.questions.values() if not q.for_sheets}
        self.revising = missed & set(self.asked.values())
        self.first: dict[str, Turn] = {}  # at each question; trying it again proves nothing

    def asks(self, question: Question) -> bool:
        wanted = not self.revising or question.topic in self.revising
        return wanted and question.name in self.asked

    def opening(self, at: int = 0) -> Message:
        bar = self.bar | {"title": self.topic.title, "settings": Given(self.draw.shown).settings}
        again = f"You missed {_kinds(self.revising)} before, so here it is on new data."
        return super().opening(at) | {"practice": bar} | said("open", again * bool(self.revising))

    def _act(self, request: Message) -> Message:
        if not request.get("solve"):
            return super()._act(request)
        if self.pending:
            self._answer({})  # the question on show counts as missed, and the rest are skipped
        while self.pending or not self.done:
            if self.pending:
                self.first.setdefault(self.pending[0].question.name, self.pending[0])
                super()._answer({})
            self.explore()
        remarks = dict.fromkeys(self.asked) | {
            name: _remark(turn) for name, turn in self.first.items()
        }
        return said("open") | {"solution": worked(self.draw.trace, remarks, self.draw.shown)}

    def _answer(self, given: Message) -> Message:
        turn = self.pending[0]
        outcome = super()._answer(given)
        if (turn.over or turn.misses) and self.first.setdefault(turn.question.name, turn) is turn:
            kind, missed = turn.question.topic, MISSED.setdefault(self.topic.name, set())
            slipped = any(one.missed for one in self.first.values() if one.question.topic == kind)
            (missed.add if slipped else missed.discard)(kind)
        return outcome

    def _score(self) -> Message:
        score, missed = super()._score(), MISSED.get(self.topic.name, set())
        news = [
            f"You will meet {_kinds(missed)} again." * bool(missed),
            f"You have put {_kinds(self.revising - missed)} right." * bool(self.revising - missed),
            "Press Enter for the next problem.",
        ]
        return score | {"text": " ".join([score["text"], *filter(None, news)])}


def _stated(draw: Draw) -> Trace[Any]:
    """A draw's run, after a step that shows what is given, so that its first step can be asked."""

    @algorithm
    def problem() -> Steps[Any]:
        yield Given(draw.shown)
        yield from draw.trace

    problem.pseudocode = draw.trace.algorithm.pseudocode
    return problem()


def _kinds(kinds: Iterable[str]) -> str:
    return listing([f"“{kind.replace('_', ' ')}”" for kind in sorted(kinds)])


def _remark(turn: Turn) -> Iterator[h.Node]:
    """What the student answered, to go under the key."""
    question = turn.question
    for value in turn.misses:
        mistake = question.mark(text := question.form.echo(value)).mistake
        yield h.p(".dropped")[f"✗ You gave {text}. {mistake}"]
    if turn.right:
        yield h.p(".kept")["✓ You got this" + " at the second try" * bool(turn.misses) + "."]
