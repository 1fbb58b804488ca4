"""Views of DHP: the shrinking database, the candidates, and the buckets or the lattice."""

from collections.abc import Sequence
from itertools import combinations

import htpy as h

from tracemine.data.arrays import find
from tracemine.data.transactions import Itemset
from tracemine.itemsets.apriori.candidates import Candidates, Join
from tracemine.itemsets.apriori.view import Phase, Progress, board, result_board
from tracemine.itemsets.conditional.view import chip
from tracemine.itemsets.result import Itemsets
from tracemine.tracing import Lazy
from tracemine.views.itemsets import Describe, database_panel
from tracemine.views.panels import Panel, Row, State, badge, table, view, window
from tracemine.words import braces, ordered, plural

from . import steps
from .hashing import Buckets
from .reduction import Remains

ABREAST = 8


def sieved(table: Buckets, progress: Progress) -> Describe:
    """Apriori's states, but a pair that its bucket rules out is pruned."""

    def describe(itemset: Itemset) -> tuple[State, str]:
        state, count = progress.describe(itemset)
        looked_up = (
            len(itemset) == 2 and state != State.IDLE and progress.passed(Phase.PRUNE, itemset)
        )
        return (State.PRUNED, "") if looked_up and not table.admits(itemset) else (state, count)

    return describe


def remains_panel(buckets: Buckets, remains: Remains) -> Panel:
    db = buckets.search.db
    items = db.decode(remains.codes.tolist())

    def row(t: int) -> Row:
        names = ordered(db[t])
        cell = [chip(name, style="" if name in items else "done") for name in names[:7]]
        left = find(remains.places, t) >= 0  # type: ignore[arg-type]
        sign = "" if left else badge(State.PRUNED, "gone")
        cells = [str(db.tids[t]), h.fragment[cell, "…" * (len(names) > 7)], sign]
        return Row(cells, State.PLAIN if left else State.IDLE)

    title = f"Database: {len(remains.places):,} of {len(db):,} left"
    page = window(len(db), size=5) if buckets.search.rarest_first else window(len(db))
    return Panel(title, table(["tid", "items", ""], map(row, page), len(db)))


def buckets_panel(
    buckets: Buckets, scanned: int | None = None, lit: Sequence[Itemset] = ()
) -> Panel:
    """The table once so many transactions are in; of a large one, the lit pairs' buckets."""
    db, minimum = buckets.search.db, buckets.search.limits.min_count
    chosen = sorted({buckets.bucket(pair) for pair in lit})
    small = buckets.size <= 2 * ABREAST
    shown = range(buckets.size) if small else chosen[:ABREAST] or range(ABREAST)
    pairs = list(map(frozenset, combinations(db.items, 2))) if len(db.items) <= 12 else lit
    counts = buckets.counts if scanned is None else buckets.after(scanned)
    seen = len(db) if scanned is None else scanned

    def card(bucket: int) -> h.Node:
        state = State.KEPT if counts[bucket] >= minimum else State.PRUNED
        mine = (pair for pair in pairs if buckets.bucket(pair) == bucket)
        times = {pair: int(db.cover(pair).searchsorted(seen)) for pair in mine}
        held = [(pair, n) for pair, n in times.items() if n or pair in lit]
        count = f"count {counts[bucket]:,}"
        return h.div(class_=["tm-card", {"current": bucket in chosen}])[
            h.h4[f"bucket {bucket:,}"],
            h.p[badge(state, count) if scanned is None else count],
            [h.p[chip(braces(p), style="lit" * (p in lit)), f"×{n:,}"] for p, n in held[:6]],
        ]

    named = () if buckets.search.rarest_first else db.items
    numbers = [h.span[f"{item} is {n}"] for n, item in enumerate(named, 1)]
    part = "" if small else f": {len(shown)} of {plural(buckets.size, 'bucket')}"
    body = [h.div(".tm-cards.buckets")[map(card, shown)], h.p(".tm-legend")[numbers]]
    return Panel(f"Hash table, {buckets.formula}{part}", body, wide=True)


def on_remains(
    step: steps.OnRemains, panels: list[Panel], wide: Panel | None = None
) -> list[Panel]:
    return [remains_panel(step.table, step.remains), panels[1], wide or panels[2]]


def first_scan(buckets: Buckets, candidates: Candidates, progress: Progress) -> list[Panel]:
    return board(buckets.search, progress.describe, "Candidates C1", candidates)[:2]


@view.register
def view_prepared(step: steps.Prepared) -> list[Panel]:
    progress = Progress(step.candidates.below, Phase.PRUNE)
    return [*first_scan(step.table, step.candidates, progress), buckets_panel(step.table, 0)]


@view.register
def view_dealt(step: steps.Dealt) -> list[Panel]:
    buckets, candidates = step.scan.table, step.scan.candidates
    progress = Progress(candidates.below, Phase.COUNT, scanned=step.t + 1)
    return [
        database_panel(buckets.search.db, [step.t]),
        first_scan(buckets, candidates, progress)[1],
        buckets_panel(buckets, step.t + 1, step.pairs),
    ]


@view.register
def view_hashed(step: steps.Hashed) -> list[Panel]:
    progress = Progress(step.candidates.below, Phase.FILTER)
    return [*first_scan(step.table, step.candidates, progress), buckets_panel(step.table)]


@view.register
def view_reduced(step: steps.Reduced) -> list[Panel]:
    level = step.frequent
    describe = sieved(step.table, Progress(level, Phase.WAITING))
    panels = board(
        level.search, describe, f"Frequent F{level.size}", Lazy(len(level), level.itemset)
    )
    return on_remains(step, panels, buckets_panel(step.table) if level.size == 1 else None)


def sieve_board(step: steps.Sieved, focus: int | None) -> list[Panel]:
    lit = [] if focus is None else [step.joined[focus]]
    describe = sieved(step.table, Progress(step.joined.below, Phase.PRUNE, next(iter(lit), None)))
    panels = board(step.table.search, describe, "Pairs of frequent items", step.joined, focus)
    return on_remains(step, panels, buckets_panel(step.table, lit=lit))


@view.register
def view_sieved(step: steps.Sieved) -> list[Panel]:
    return sieve_board(step, None)


@view.register
def view_looked_up(step: steps.LookedUp) -> list[Panel]:
    return sieve_board(step.sieved, step.index)


@view.register
def view_generated(step: steps.Generated) -> list[Panel]:
    below = step.candidates.below
    describe, title = (
        sieved(step.table, Progress(below, Phase.PRUNE)),
        f"Candidates C{below.size + 1}",
    )
    return on_remains(step, board(below.search, describe, title, Join(below)))


def scan_board(step: steps.Tallied, focus: int | None) -> list[Panel]:
    candidates = step.candidates
    cursor = None if focus is None else candidates[focus]
    describe = sieved(step.table, Progress(candidates.below, Phase.FILTER, cursor))
    title = f"Candidates C{candidates.size}"
    return on_remains(step, board(step.table.search, describe, title, candidates, focus))


@view.register
def view_tallied(step: steps.Tallied) -> list[Panel]:
    return scan_board(step, None)


@view.register
def view_weighed(step: steps.Weighed) -> list[Panel]:
    return scan_board(step.scan, step.index)


@view.register
def view_ended(step: steps.Ended) -> list[Panel]:
    top = step.frequent
    phase = Phase.PRUNE if top.search.limits.allows(top.size + 1) else Phase.WAITING
    return on_remains(step, result_board(Itemsets(top), sieved(step.table, Progress(top, phase))))
