"""Views of DHP: the shrinking database, the candidates, and the buckets or the lattice."""

from collections.abc import Sequence
from itertools import combinations

import htpy as h

from tracemine.data.arrays import find
from tracemine.data.transactions import Itemset
from tracemine.itemsets.apriori.view import lattice
from tracemine.itemsets.conditional.view import chip
from tracemine.mining.level_wise import OnRound
from tracemine.views.itemsets import database_panel
from tracemine.views.level_wise import board, candidates_panel
from tracemine.views.paging import window
from tracemine.views.panels import Panel, Row, State, badge, table
from tracemine.words import braces, ordered, plural

from .hashing import Buckets
from .reduction import Remains
from .steps import BucketChecked, DhpRun, Hashed, PairsHashed, Prepared, Reduced, Sieved

ABREAST = 8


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


@board.register
def dhp_board(run: DhpRun, step: OnRound) -> list[Panel]:
    size = step.round.size
    left = run.database.remains[size if isinstance(step, Reduced) else size - 1]
    database, title = remains_panel(run.table, left), ""
    match step:
        case Prepared():
            database, picture = database_panel(run.db), buckets_panel(run.table, 0)
        case PairsHashed():
            database = database_panel(run.db, [step.t])
            picture = buckets_panel(run.table, step.t + 1, step.pairs)
        case Hashed():
            database, picture = database_panel(run.db), buckets_panel(run.table)
        case Sieved() | BucketChecked():
            title, picture = "Pairs of frequent items", buckets_panel(run.table, lit=step.lit)
        case Reduced():
            title = f"Frequent F{size}"
            picture = buckets_panel(run.table) if size == 1 else lattice(step)
        case _:
            picture = lattice(step)
    return [database, candidates_panel(step, title), picture]
