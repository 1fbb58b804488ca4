"""Views of the check for redundant rules: what an ancestor predicts, beside what is so."""

from tracemine.rules.association.view import result_panel
from tracemine.rules.result import as_rules
from tracemine.rules.rule import percent
from tracemine.views.paging import window
from tracemine.views.panels import Panel, Row, State, legend, table, view

from . import steps
from .expected_support import HEADERS


@view.register
def view_started(step: steps.Started) -> list[Panel]:
    return [result_panel(as_rules(step.rules))._replace(title="Rules")]


@view.register
def view_compared(step: steps.Compared) -> list[Panel]:
    forecast, state = step.forecast, State.DROPPED if step.redundant else State.KEPT
    shares = (
        Row([str(item), str(up), f"{n:,} / {m:,}"]) for item, (up, n, m) in forecast.raised.items()
    )

    def row(role: str, rule: object, figures: object, lit: bool = False) -> Row:
        shares = (percent(float(getattr(figures, name))) for name in ("support", "confidence"))
        return Row([role, rule, *shares], lit=lit)

    rows = [
        row("ancestor", str(forecast.ancestor), forecast.ancestor),
        row("expected", str(forecast.rule), forecast),
        row("actual", str(forecast.rule), forecast.rule, lit=True),
    ]
    verdict = legend(
        {state: f"{'redundant' if step.redundant else 'news'}: off by {percent(forecast.error)}"}
    )
    return [
        Panel("Shares", table(["item", "ancestor", "share"], shares)),
        Panel(
            "Expected and actual",
            [table(["", "rule", "support", "confidence"], rows), verdict],
            True,
        ),
    ]


@view.register
def view_finished(step: steps.Finished) -> list[Panel]:
    report = step.report
    rows = (Row(report.preview.rows[i]) for i in window(len(report)))
    return [
        result_panel(as_rules(report.kept))._replace(title="Rules kept"),
        Panel("Expected and actual", table(HEADERS, rows, len(report)), wide=True),
    ]
