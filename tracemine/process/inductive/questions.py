"""What the inductive miner's steps ask, and what the usual mistakes would answer."""

from collections.abc import Iterator

from tracemine.asking import Choice, Itemset, Question, SetOf, Word
from tracemine.process.tree import CHOICE, LOOP, OPERATORS, PARALLEL, SEQUENCE
from tracemine.words import braces, ordered

from .calls import Call
from .graph import Graph
from .splitting import Cut, Split, only

ACTIVITIES, EVENTS = 8, 40  # the most that we ask anyone to go through

# For each kind of cut, the kind that it is usually taken for.
CONFUSED = {
    CHOICE: (PARALLEL, "Parts that no arc joins never meet in a case. Parallel ones interleave."),
    SEQUENCE: (CHOICE, "A choice cut needs parts that no arc joins, and this graph has none."),
    PARALLEL: (LOOP, "In a loop, only one part starts and ends cases. Here each part can."),
    LOOP: (PARALLEL, "Arcs run both ways, but one part never starts or ends a case."),
}
SINGLY = "It looks as if every activity got a part of its own: check the cut's rule between them."
UNROLLED = "It looks as if you kept a case's rounds together: each is a case of its own."


def _name(topic: str, call: Call) -> str:
    """Such as "cut 2.1", for the first part of the second part."""
    return f"{topic} {'.'.join(str(n + 1) for n in call.address)}".strip()


def cut(call: Call, graph: Graph, found: Cut, rule: str, why: str) -> Iterator[Question]:
    if len(graph.activities) > ACTIVITIES:
        return
    activities, kind = ordered(graph.activities), OPERATORS[found.operator]
    other, mistake = CONFUSED[found.operator]
    yield Question(
        _name("cut", call),
        f"Which cut does the graph of {braces(activities)} have: choice, sequence, parallel or "
        "loop? Try them in that order.",
        kind,
        Choice(OPERATORS.values()),
        why=f"In a {kind} cut, {rule}.",  # without the parts, which are asked next
        mistakes={mistake: OPERATORS[other]},
    )
    if len(activities) > 2:
        skips = any(part.isdisjoint(case) for part in found.parts for case in call.log if case)
        merged = " Parts that cases only ever skip together count as one."
        yield Question(
            _name("parts", call),
            f"Find the cut in the graph of {braces(activities)}. What are its parts?"
            + merged * (skips and found.operator == SEQUENCE),
            frozenset(found.parts),
            SetOf(Itemset(activities)),
            why=why,
            mistakes={SINGLY: frozenset(frozenset([a]) for a in activities)},
        )


def sublog(call: Call, found: Cut, split: Split, why: str) -> Iterator[Question]:
    """The variants of the largest part, unless one is empty, which is awkward to write."""
    part, log = max(zip(found.parts, split.sublogs, strict=True), key=lambda one: len(one[0]))
    if len(part) > 1 and () not in log and sum(map(len, call.log)) <= EVENTS:
        whole = frozenset(only(part, case) for case in call.log) - {()}
        yield Question(
            _name("sublog", call),
            f"When the log is split, which variants does the sublog of {braces(part)} have?",
            frozenset(log),
            SetOf(Word(ordered(call.activities)), '"X Y Z; X Z" or ["XYZ", "XZ"]'),
            why=why,
            mistakes={UNROLLED: whole} if found.operator == LOOP else {},
            among=ordered(whole | set(log) | set(call.log) - {()}),
        )
