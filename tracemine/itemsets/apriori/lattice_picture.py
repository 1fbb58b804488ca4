"""The lattice of itemsets at one step of a level-wise search, with the edges that explain it."""

from collections.abc import Collection, Iterable, Sequence
from itertools import combinations, islice

import numpy as np

from tracemine.data.items import Item
from tracemine.data.transactions import Itemset
from tracemine.mining.level_wise import (
    Checked,
    Filtered,
    Finished,
    Joined,
    Judged,
    OnRound,
    OnRow,
    Pruned,
    Round,
    Scanned,
)
from tracemine.views.drawing import clip
from tracemine.views.itemsets import MEANINGS, glue_for, pick_of
from tracemine.views.lattice import Cell, Edge, lattice
from tracemine.views.level_wise import describe
from tracemine.views.paging import fits, window
from tracemine.views.panels import Panel, State, legend
from tracemine.words import ordered

from .steps import AprioriRun

WHOLE = 6  # the most items whose every subset is drawn: 20 nodes abreast
EVERY_EDGE = 4  # the most items whose every edge is drawn
PAGE = 15  # nodes of a long level
LETTERS = 76  # in the labels of all the levels, side by side
OF_FREQUENT = "Lattice of the frequent items"  # which is drawn whole, so it does not grow

Levels = list[list[Itemset]]


def lattice_panel(step: OnRound) -> Panel:
    db, lit = step.run.db, {*step.lit, *step.related}
    title, levels = _levels(step)
    if not (levels := [level for level in levels if level]):
        return Panel(title, "", main=True)
    many = len(db.items) > WHOLE
    known = {itemset: describe(step, itemset) for level in levels for itemset in level}
    sizes = [len(level[0]) for level in levels]
    room = 12 if not many else max(4, LETTERS // max(3, sum(sizes)))
    glue = glue_for(db.items[:100])

    def cell(itemset: Itemset) -> Cell:
        label = glue.join(clip(str(item), room) for item in ordered(itemset))
        return Cell(itemset, [label], *known[itemset], itemset in lit, pick_of(itemset))

    states = {itemset: state for itemset, (state, _) in known.items()}
    failed = [itemset for itemset, state in states.items() if state == State.DROPPED]
    smallest = [x for x in failed if not any(other < x for other in failed)]
    picture = lattice(
        [list(map(cell, level)) for level in levels],
        _edges(step, states),
        "The lattice of itemsets",
        remark=f"{db.item_counts.max():,}",
        growing=many and title != OF_FREQUENT,
        trails={itemset: _to_supersets(itemset, states) for itemset in smallest},
    )
    return Panel(title, [picture, legend(MEANINGS)], main=True)


def _levels(step: OnRound) -> tuple[str, Levels]:
    """A title, and as much of the lattice as can be read."""
    db, rounds = step.run.db, [r for r in step.round.downward() if r.size][::-1]
    longest = max(step.round.size, int(np.diff(db.starts).max(initial=0)))  # none longer can occur
    if len(db.items) <= WHOLE:
        title = "Lattice" if longest >= len(db.items) else f"Lattice, up to size {longest}"
        return title, _subsets(db.items, range(1, longest + 1))
    if not all(fits(len(round.joined), 2 * PAGE) for round in rounds):
        return "Part of the lattice", _around(step, rounds)
    levels = [list(round.joined) for round in rounds]
    kept = [x for single in levels[0] if step.fate(single).status == "kept" for x in single]
    settled = rounds[0].frequent is not None and not (len(rounds) == 1 and isinstance(step, OnRow))
    if settled and len(kept) <= WHOLE and isinstance(step.run, AprioriRun):
        return OF_FREQUENT, levels[:1] + _subsets(kept, range(2, longest + 1))
    return "Lattice, as far as it is generated", levels


def _subsets(items: Sequence[Item], sizes: Iterable[int]) -> Levels:
    return [list(map(frozenset, combinations(items, size))) for size in sizes]


def _around(step: OnRound, rounds: Sequence[Round]) -> Levels:
    """A page of the itemsets that a step is about, and some of their subsets."""
    patterns = step.patterns
    if isinstance(step, Finished) or not patterns:
        patterns = next((round.frequent for round in rounds[::-1] if round.frequent), patterns)
    elif isinstance(step, Filtered):
        patterns = step.round.frequent or patterns
    page = window(len(patterns), step.row if isinstance(step, OnRow) else 0, PAGE)
    held = isinstance(step, Scanned) and list(step.lit[:PAGE])
    level = held or [patterns[row] for row in page]
    chief = step.lit[:1] if isinstance(step, OnRow) else []
    parts = dict.fromkeys(x - {item} for x in [*chief, *level] for item in ordered(x) if len(x) > 1)
    return [ordered(islice(parts, PAGE + 3)), level]


def _edges(step: OnRound, states: dict[Itemset, State]) -> dict[str, list[Edge]]:
    """By style: "made" from parent to candidate, and "doom" from a failure to what it rules out."""

    def into(itemsets: Iterable[Itemset], *sources: State) -> list[Edge]:
        pairs = ((x - {item}, x) for x in itemsets for item in ordered(x))
        return [(a, b) for a, b in pairs if not sources or states.get(a) in sources]

    size, failures = step.round.size, (State.DROPPED, State.PRUNED, State.IDLE)
    level = {x: state for x, state in states.items() if len(x) == size}
    edges = {"mesh": into(states) if len(step.run.db.items) <= EVERY_EDGE else []}
    edges["faint"] = into(step.lit) if isinstance(step, Judged) else []
    edges["lit"] = [(part, x) for x in step.lit[:1] for part in step.related]
    match step:
        case Joined():
            made = [x for x in level if level[x] != State.IDLE]
            edges["made"] = [(parent, x) for x in made for parent in step.run.parents(x)]
        case Checked():
            edges["doom"] = into(step.lit, *failures)
        case Pruned():
            edges["doom"] = into([x for x in level if level[x] == State.PRUNED], *failures)
        case Filtered():
            doomed = into([x for x in states if len(x) == size + 1], State.DROPPED)
            edges["doom"] = list({x: (part, x) for part, x in doomed}.values())  # one for each
        case Finished() if not edges["mesh"]:
            edges["mesh"] = into([x for x in states if states[x] == State.KEPT])
        case Judged() if states.get(step.pattern) == State.DROPPED:
            edges["doom"] = _to_supersets(step.pattern, states)
    edges["lit"] = [edge for edge in edges["lit"] if edge not in edges.get("doom", ())]
    return edges


def _to_supersets(itemset: Itemset, drawn: Collection[Itemset]) -> list[Edge]:
    """One way from an itemset to each of its supersets."""
    return [(x - {ordered(x - itemset)[-1]}, x) for x in drawn if itemset < x]
