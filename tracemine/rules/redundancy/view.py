"""Views of the check for redundant rules: what an ancestor predicts, beside what is so."""

import htpy as h

from tracemine.rules.association.view import rule_pick
from tracemine.rules.rule import percent
from tracemine.views.drawing import curve, drawing, text
from tracemine.views.panels import Panel, Row, State, legend, paged, table, view

from . import steps
from .expected_support import HEADERS, Forecast, MinedRules

LEFT, LENGTH, PITCH = 76, 340, 27  # of the bars


def bars(forecast: Forecast, tolerance: float | None = None) -> h.Node:
    """The ancestor's support and confidence. With a tolerance, expected and actual too."""
    rectangle, parts = h.Element("rect"), list[h.Node]()
    sources = {"ancestor": forecast.ancestor, "expected": forecast, "actual": forecast.rule}
    for top, measure in [(20, "support"), (136, "confidence")]:
        values = {role: float(getattr(source, measure)) for role, source in sources.items()}
        scale = LENGTH / max(*values.values(), values["expected"] * (1 + (tolerance or 0)))
        due = values["expected"] * scale
        parts.append(text(2, top - 11, measure, "start strong"))
        for row, (role, value) in enumerate(values.items()):
            y, style = top + row * PITCH, ".track" if role == "expected" else ".bar"
            known = tolerance is not None or role == "ancestor"
            parts += [
                text(LEFT - 8, y + 10, role, "end"),
                known and rectangle(style, x=LEFT, y=y, width=f"{value * scale:.1f}", height=20),
                text(LEFT + LENGTH + 8, y + 10, percent(value) if known else "?", "start"),
            ]
        if tolerance is not None:
            low, high = LEFT + due * max(0, 1 - tolerance), LEFT + due * (1 + tolerance)
            band = {"x": f"{low:.1f}", "y": f"{top + PITCH - 3}", "width": f"{high - low:.1f}"}
            line = [(LEFT + due, top + PITCH - 3), (LEFT + due, top + 3 * PITCH - 3)]
            parts += [rectangle(".near", band, height=PITCH * 2), curve(line, style="dashed mark")]
    return drawing(LEFT + LENGTH + 62, 220, "Expected and actual support and confidence", parts)


def rules_panel(title: str, rules: MinedRules) -> Panel:
    def row(index: int) -> Row:
        rule = rules[index]
        cells = [str(rule), percent(rule.support), percent(rule.confidence)]
        return Row(cells, pick=rule_pick(rule.sides))

    return Panel(title, paged(["rule", "support", "confidence"], len(rules), row))


def board(forecast: Forecast, picture: h.Node) -> list[Panel]:
    shares = (
        Row([str(item), str(up), f"{n:,} / {m:,}"]) for item, (up, n, m) in forecast.raised.items()
    )
    rules = (
        Row([role, str(rule)], lit=role == "actual", pick=rule_pick(rule.sides))
        for role, rule in [("ancestor", forecast.ancestor), ("actual", forecast.rule)]
    )
    return [
        Panel("Rules", table(["", "rule"], rules)),
        Panel("Shares", table(["item", "ancestor", "share"], shares)),
        Panel("Expected and actual", picture, main=True),
    ]


@view.register
def view_started(step: steps.Started) -> list[Panel]:
    return [rules_panel("Rules", step.rules)]


@view.register
def view_matched(step: steps.Matched) -> list[Panel]:
    return board(step.forecast, [bars(step.forecast), legend({State.OPEN: "not yet compared"})])


@view.register
def view_compared(step: steps.Compared) -> list[Panel]:
    forecast, state = step.forecast, State.DROPPED if step.redundant else State.KEPT
    key = {
        State.PLAIN: f"shaded: within {percent(step.tolerance)} of expected",
        state: f"{'redundant' if step.redundant else 'kept'}: off by {percent(forecast.error)}",
    }
    return board(forecast, [bars(forecast, step.tolerance), legend(key)])


@view.register
def view_finished(step: steps.Finished) -> list[Panel]:
    report = step.report

    def row(i: int) -> Row:
        return Row(report.preview.rows[i], pick=rule_pick(report.forecasts[i].rule.sides))

    return [
        rules_panel("Rules kept", report.kept),
        Panel("Expected and actual", paged(HEADERS, len(report), row), main=True),
    ]
