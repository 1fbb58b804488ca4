"""Find the slip: a worked run in which one named misconception has been planted."""

import re
from collections.abc import Mapping
from typing import Any

from tracemine.asking import Form, Question, Unreadable
from tracemine.tracing import Table, Trace

from .dice import Dice
from .entries import Draw, Topic

MOST_LINES = 8
FOR_THE_LINE = 0.25  # of the marks; the rest are for putting it right
PROMPT = (
    "Someone worked this through and made one slip. Give the first wrong line, and put it right."
)


def slip_question(topic: Topic, dice: Dice) -> tuple[Draw, Table, Question]:
    """A draw, someone's working on it, and the question of where that first goes wrong."""

    def attempt(dice: Dice) -> tuple[Draw, Table, Question] | None:
        draw = topic.draw(dice)
        lines = _lines(draw)
        slips = {at: slips for at, line in enumerate(lines) if (slips := _misconceptions(line))}
        if len(lines) < 2 or not slips:
            return None
        at = dice.choice(list(slips))
        planted = _planted(draw.trace, lines, at, dice.choice(slips[at]))
        return planted and (draw, *planted)

    return dice.first(attempt, f"The topic {topic.name!r} needs two parts, and a named mistake.")


def original(question: Question) -> Question:
    """The run's question in which a slip was planted. Any other question is its own."""
    form = question.form
    return form.lines[question.key[0]] if isinstance(form, Correction) else question


def _lines(draw: Draw) -> list[Question]:
    """Every question up to the last part if those are few, or else the parts, in their order."""
    run, parts = list(draw.trace.questions), list(dict.fromkeys(draw.parts.values()))
    run = run[: max(map(run.index, parts)) + 1]
    names = run if len(run) <= MOST_LINES else parts[:MOST_LINES]
    return [draw.trace.questions[name] for name in names]


def _misconceptions(question: Question) -> list[str]:
    """Those that give another answer than the key, and one that is not empty."""
    return [name for name, wrong in question.exposed.items() if wrong]


def _planted(
    trace: Trace[Any], lines: list[Question], at: int, misconception: str
) -> tuple[Table, Question] | None:
    """Later lines that build on the slip carry it forward. None if that leaves one empty.

    No line states an earlier one's true answer, which would show the slip and its correction.
    """
    slipped, wrong = lines[at], lines[at].mistakes[misconception]

    def own(question: Question) -> Any:
        return wrong if question is slipped else None

    answers = [wrong if q is slipped else q.followed(trace.questions, own) for q in lines]
    if any(_is_void(x) and not _is_void(q.key) for q, x in zip(lines, answers, strict=True)):
        return None
    rows = [
        (n, q.bare or q.prompt, q.form.echo(x))
        for n, (q, x) in enumerate(zip(lines, answers, strict=True), 1)
    ]
    why = f"Its author would be told: {misconception}"
    question = Question("slip", PROMPT, (at + 1, slipped.key), Correction(lines), why)
    return Table(["line", "question", "their answer"], rows), question


def _is_void(answer: Any) -> bool:
    return not any(answer.values()) if isinstance(answer, Mapping) else not answer


class Correction(Form):
    """A line's number, and perhaps what that line should say."""

    example = '"2: what line 2 should say", written as the lines are'

    def __init__(self, lines: list[Question]) -> None:
        self.lines = dict(enumerate(lines, 1))

    def read(self, answer: Any) -> tuple[int, Any]:
        if isinstance(answer, list | tuple) and len(answer) == 2:
            number, said = answer
        elif found := re.fullmatch(r"(?is)\s*(?:line\s*)?(\d+)\s*(?:[:,.)]|\s|$)(.*)", str(answer)):
            number, said = found[1], found[2].strip() or None
        else:
            raise Unreadable("it does not start with a line's number")
        if str(number) not in map(str, self.lines):
            raise Unreadable(f"there is no line {number}")
        return int(number), None if said is None else self.lines[int(number)].read(said)

    def write(self, value: Any) -> str:
        number, said = value
        return f"{number}" if said is None else f"{number}: {self.lines[number].form.write(said)}"

    def compare(self, value: Any, key: Any) -> tuple[float, str]:
        (number, said), (wrong, due) = value, key
        if number != wrong:
            return 0, f"Line {number} is not the first that is wrong."
        if said is not None and self.lines[number].form.same(said, due):
            return 1, ""
        return FOR_THE_LINE, "That is the line. Now work out what it should say."
