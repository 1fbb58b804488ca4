"""Views of sequential rules: which of the sequences with a rule's left side go on to its right."""

from collections.abc import Sequence

from tracemine.data.sequence_notation import Pattern
from tracemine.sequences.matching import matches
from tracemine.sequences.view import marked
from tracemine.views.panels import Panel, Row, State, badge, paged, view
from tracemine.views.part_rules import given_panels, rule_picture
from tracemine.views.results import result_panel

from .steps import Finished, SequenceRuleRun, Started


@view.register
def view_started(step: Started) -> list[Panel]:
    return [*patterns_panel(step.run), sequences_panel(step.run, (), ())]


@given_panels.register
def patterns_panel(run: SequenceRuleRun) -> list[Panel]:
    headers, rows = run.patterns.preview  # not picks: here `why` takes only rules
    return [Panel("Patterns", paged(headers[:2], len(rows), lambda n: rows[n][:2]))]


@rule_picture.register
def sequences_panel(run: SequenceRuleRun, parts: Sequence[tuple], whole: tuple) -> Panel:
    db, gap, part = run.db, run.gap, parts[0] if parts else None

    def row(s: int) -> Row:
        def cells(pattern: Pattern, found: list[tuple[int, ...]]) -> list:
            return [str(db.ids[s]), marked(gap, s, pattern, found[:1])]

        if part and (found := matches(db[s], whole, gap.reach(s))):
            return Row([*cells(whole, found), badge(State.KEPT, "follows")])
        if part and (found := matches(db[s], part, gap.reach(s))):
            return Row([*cells(part, found), badge(State.DROPPED, "does not follow")])
        return Row(
            [*cells((), [()]), "no left side" * bool(part)], State.IDLE if part else State.PLAIN
        )

    title = f"Database: {run.rule(part, whole)}" if part else "Database"
    return Panel(
        title, paged(["id", "sequence", "right side" * bool(part)], len(db), row), main=True
    )


@view.register
def view_finished(step: Finished) -> list[Panel]:
    return [result_panel(step.result.preview), sequences_panel(step.result.run, (), ())]
