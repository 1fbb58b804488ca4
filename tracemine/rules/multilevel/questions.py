"""What the steps of `multilevel` ask, and what the usual mistakes would answer."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Any

from tracemine.asking import Itemset as ItemsetForm
from tracemine.asking import MapOf, Question, SetOf
from tracemine.data.transactions import Itemset
from tracemine.itemsets.result import Itemsets
from tracemine.mining.verdicts import REACHES_NOT_EXCEEDS
from tracemine.rules.association.questions import ON_SHOW
from tracemine.words import listing, ordered

from .concept_levels import ConceptLevel, Run

MOST_NODES = 12  # in one question
NODES = '"tea, jam" or ["tea", "jam"]'  # how to write some

ADDED_UP = "It looks as if you added up the items' counts: a transaction counts once per category."
TOP_MINIMUM = "It looks as if you used the top level's minimum: each node has its own level's."
NO_GROUPS = "It looks as if you left out the groups: a group's minimum holds for all below it."
BY_PARENT = "It looks as if you skipped what is under an infrequent parent: it may still qualify."
NO_GRANDPARENT = "It looks as if you went by the parent alone: all under a skipped node go too."
ALL_SKIPPED = "It looks as if you gave every skipped node: one that is infrequent is no loss."
NO_LOSS = "It looks as if you trusted the filter: a node may need less than its parent does."
WITH_ANCESTOR = "It looks as if you paired a node with its own ancestor, which says nothing."


class Node(ItemsetForm):
    """One node, which a student's function returns as its bare name."""

    def as_data(self, value: Any) -> Any:
        return min(value)


def form(run: Run, size: int) -> ItemsetForm:
    return (Node if size == 1 else ItemsetForm)(run.extended.items, size)


def singles(run: Run, nodes: Iterable[int]) -> frozenset[Itemset]:
    return frozenset(run.extended.decode([node]) for node in nodes)


def skipped(level: ConceptLevel) -> Iterator[Question]:
    run, depth = level.run, level.depth
    if not level.skipped or len(level.nodes) > MOST_NODES:
        return
    parents = run.lineage[:, depth - 2]
    by_parent = (n for n in level.skipped if not run.skipped[parents[n]])
    yield Question(
        f"skipped {depth}",
        f"Which nodes at level {depth} does the parent filter skip, without counting them?",
        singles(run, level.skipped),
        SetOf(form(run, 1), NODES),
        why="It skips each node that has an infrequent ancestor, however far up.",
        mistakes={NO_GRANDPARENT: singles(run, by_parent)},
        among=ordered(singles(run, level.nodes)),
    )


def counts(level: ConceptLevel) -> Iterator[Question]:
    run, names = level.run, level.run.names(level.counted[:MOST_NODES])
    if len(run.db) > ON_SHOW or not names:
        return
    code, paths = run.extended.code, {i: run.hierarchy.path(i) for i in run.db.items}
    added_up = {
        frozenset([name]): sum(run.db.count([i]) for i in paths if name in paths[i])
        for name in names
    }
    yield Question(
        f"count {level.depth}",
        f"Count {listing(names, most=MOST_NODES)}.",
        {frozenset([name]): run.extended.item_counts.item(code[name]) for name in names},
        MapOf(form(run, 1), example='"tea: 3, jam: 1" or {"tea": 3}'),
        why="A transaction counts once for a category, however many of its items it holds.",
        mistakes={ADDED_UP: added_up},
        among=list(added_up),
        given=(
            list(run.db),
            {p[n]: p[n - 1] for p in run.paths for n in range(1, len(p))},
            names,
        ),
    )


def lost(level: ConceptLevel) -> Iterator[Question]:
    run, depth, skipped = level.run, level.depth, level.skipped
    if len(run.db) > ON_SHOW or not 0 < len(skipped) <= MOST_NODES:
        return
    names, counts = run.names(skipped), run.extended.item_counts
    facts = [f"{counts[node]:,} for {name}" for name, node in zip(names, skipped, strict=True)]
    least = " or ".join(f"{n:,}" for n in sorted({run.minimum[node] for node in skipped}))
    yield Question(
        f"lost {depth}",
        f"The filter skipped {listing(names, most=MOST_NODES)}. Which frequent nodes has "
        f"that lost at level {depth}? Count in the database.",
        singles(run, level.lost),
        SetOf(form(run, 1), NODES),
        why=f"Against a minimum of {least}, we count {listing(facts, most=MOST_NODES)}.",
        mistakes={ALL_SKIPPED: singles(run, skipped), NO_LOSS: frozenset()},
        among=ordered(singles(run, skipped)),
        bare=f"Which frequent nodes at level {depth} does the parent filter lose?",
    )


def frequent(level: ConceptLevel) -> Iterator[Question]:
    run, depth, nodes = level.run, level.depth, level.counted[:MOST_NODES]
    counts, minimums = run.extended.item_counts, run.minimums

    def chosen(condition: Any) -> frozenset[Itemset]:
        return singles(run, [node for node in nodes if condition[node]])

    if not nodes:
        return
    facts = [f"{name} ({counts[n]:,})" for name, n in zip(run.names(nodes), nodes, strict=True)]
    own = [f"{count:,} in the group {name}" for name, count in minimums.groups.items()]
    rule = listing([f"{minimums.levels[depth - 1]:,} at level {depth}", *own])
    yield Question(
        f"frequent {depth}",
        f"Which of {listing(facts, most=MOST_NODES)} are frequent? The minimum is {rule}.",
        chosen(run.frequent),
        SetOf(form(run, 1), NODES),
        why="A node is frequent if it reaches its own minimum, whatever its parent does.",
        mistakes={
            BY_PARENT: chosen(run.frequent & run.frequent[run.lineage[:, max(0, depth - 2)]]),
            NO_GROUPS if own else TOP_MINIMUM: chosen(
                counts >= minimums.levels[depth - 1 if own else 0]
            ),
            REACHES_NOT_EXCEEDS: chosen(counts > run.minimum),
        },
        bare=f"Which of {listing(run.names(nodes), most=MOST_NODES)} are frequent? "
        f"The minimum is {rule}.",
    )


def pairs(level: ConceptLevel, itemsets: Itemsets) -> Iterator[Question]:
    run, db = level.run, level.run.extended
    members = level.members.nonzero()[0].tolist()
    if len(db) > ON_SHOW or not 2 <= len(members) <= MOST_NODES or not run.limits.allows(2):
        return
    every = {
        db.decode(pair)
        for pair in map(list, combinations(members, 2))
        if db.count(db.decode(pair)) >= run.minimum[pair].min()
        and run.depths[pair].max() == level.depth
    }
    mixed = ", counting those that mix it with a level above" * (run.across and level.depth > 1)
    yield Question(
        f"pairs {level.depth}",
        f"Which pairs are frequent at level {level.depth}{mixed}?",
        frozenset(itemset for itemset in itemsets if len(itemset) == 2),
        SetOf(form(run, 2), '"{tea, jam}, {tea, egg}" or ["tea jam", "tea egg"]'),
        why="Count each pair in the extended transactions.",
        mistakes={WITH_ANCESTOR: every},
    )
