"""Activities and variants in little room, for every view of a log."""

from collections.abc import Mapping, Sequence
from typing import Any

import htpy as h

from tracemine.data.log import Activity, Log, spell_case
from tracemine.data.short_names import KeyedTable, abbreviator, meanings
from tracemine.views.panels import Panel, paged, show, show_table


def variants_panel(log: Log, lit: Sequence[int] = ()) -> Panel:
    def row(v: int) -> list[Any]:
        activities, cases = log.variants[v]
        return [len(cases), spell_case(abbreviator(log.activities)(activities), 120)]

    return Panel("Variants", paged(["cases", "variant"], len(log.variants), row, lit))


def names_key(names: Mapping[Activity, str]) -> h.Node:
    """What the short names stand for."""
    entries = [(" · ", h.b[name], f" {full}") for name, full in meanings(names).items()]
    return h.p(".tm-key")[entries[0][1:], entries[1:]] if entries else ""


@show.register(KeyedTable)
def show_keyed_table(table: KeyedTable) -> h.Node:
    return h.fragment[show_table(table), names_key(table.names)]
