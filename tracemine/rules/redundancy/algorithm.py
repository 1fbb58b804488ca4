"""Redundant multilevel rules (Srikant & Agrawal, 1995): those that an ancestor rule predicts.

If a quarter of the laptops sold are IBM's, then a rule about laptops should hold for IBM laptops
with a quarter of the support and the same confidence. Only a departure from that is news.
"""

from collections.abc import Iterator
from typing import Any

from tracemine.asking import Choice, ListOf, Number, Question
from tracemine.errors import InputError
from tracemine.options import fraction
from tracemine.rules.rule import Rule, arrow, percent, read_sides
from tracemine.tracing import Step, Steps, Verdict, algorithm
from tracemine.words import listing, plural

from .expected_support import Forecast, MinedRules, Redundancy, nearest_ancestors

PSEUDOCODE = """
for each rule:                          # start
  find its nearest ancestor rules       # compare
  expect their support × items' shares  # compare
  drop it if that is about right        # compare
return the rest                         # return
"""
ASKED = 4  # rules to ask about

UNSCALED = "It looks as if you kept the ancestor's support: scale it by each item's share."
SCALED_TWICE = "It looks as if you scaled the confidence by the antecedent's share: that cancels."
ONLY_ABOVE = "It looks as if you looked only for a rise: a rule far below expectation is news too."


@algorithm(PSEUDOCODE)
def redundancy(rules: MinedRules, *, tolerance: float = 0.1) -> Steps[Redundancy]:
    """Each rule beside what its nearest ancestor predicts.

    A rule is redundant if its support and its confidence are both within `tolerance` of the
    prediction, as a fraction of it.
    """
    tolerance = fraction("tolerance", tolerance, zero=True)
    if (hierarchy := rules.catalogue.hierarchy) is None:
        raise InputError("Only rules made from multilevel itemsets have ancestors.")
    yield Started(rules, tolerance)

    known = {rule.sides: rule for rule in rules}
    counts = dict(zip(rules.db.items, rules.db.item_counts.tolist(), strict=True))
    comparisons = []
    for rule in known.values():
        forecasts = [
            Forecast(
                rule, known[sides], {i: (up, counts[i], counts[up]) for i, up in raised.items()}
            )
            for sides, raised in nearest_ancestors(rule, hierarchy, known)
        ]
        if forecasts:
            comparisons.append(min(forecasts, key=lambda forecast: forecast.error))
            yield Compared(rules, tolerance, comparisons[-1], len(comparisons))

    report = Redundancy(rules, tolerance, tuple(comparisons))
    yield Finished(report)
    return report


def figures(rule: Rule) -> str:
    return f"{rule} has support {percent(rule.support)} and confidence {percent(rule.confidence)}"


class Started(Step):
    line = "start"
    rules: MinedRules
    tolerance: float

    @property
    def note(self) -> str:
        return (
            f"Of {plural(len(self.rules), 'rule')}, those within {percent(self.tolerance)} of what "
            "a more general rule predicts will be dropped."
        )

    def why(self, pattern: Any) -> Verdict | None:
        rule = arrow(*read_sides(self.rules.db, pattern))
        return (
            None if pattern in self.rules else Verdict("absent", f"{rule} is not among the rules.")
        )


class Compared(Step):
    line = "compare"
    rules: MinedRules
    tolerance: float
    forecast: Forecast
    number: int

    @property
    def redundant(self) -> bool:
        return self.forecast.error <= self.tolerance

    @property
    def note(self) -> str:
        forecast, rule = self.forecast, self.forecast.rule
        expected = f"{percent(float(forecast.support))} and {percent(float(forecast.confidence))}"
        return (
            f"{figures(rule)}. {forecast.ancestor} predicts {expected}, so it is "
            f"{'redundant' if self.redundant else 'news'}."
        )

    def why(self, pattern: Any) -> Verdict | None:
        if read_sides(self.rules.db, pattern) != self.forecast.rule.sides:
            return None
        return Verdict("redundant" if self.redundant else "kept", self.note)

    def questions(self) -> Iterator[Question]:
        if self.number > ASKED:
            return
        forecast, rule, above = self.forecast, self.forecast.rule, self.forecast.ancestor
        shares = [
            f"{item} is in {n:,} of the {m:,} with {up}"
            for item, (up, n, m) in forecast.raised.items()
        ]
        support, confidence = float(forecast.support), float(forecast.confidence)
        yield Question(
            f"expected {self.number}",
            f"{above} holds in {above.both:,} of {above.n:,} transactions, with confidence "
            f"{above.both:,}/{above.x:,}, and {listing(shares)}. What support and confidence does "
            f"that predict for {rule}?",
            (support, confidence),
            ListOf(Number(), '"4.25%, 60%" or [0.0425, 0.6]'),
            why="All shares scale the support; only the consequent's scale the confidence.",
            mistakes={
                UNSCALED: (above.support, confidence),
                SCALED_TWICE: (support, above.confidence * float(forecast.share(forecast.raised))),
            },
        )
        yield Question(
            f"redundant {self.number}",
            f"{figures(rule)}. Is it redundant, within {percent(self.tolerance)} of expectation?",
            "yes" if self.redundant else "no",
            Choice(["yes", "no"]),
            why=self.note,
            mistakes={ONLY_ABOVE: "yes"} if rule.support < support else {},
        )


class Finished(Step):
    line = "return"
    report: Redundancy

    @property
    def note(self) -> str:
        return f"That leaves {len(self.report.kept):,} of {plural(len(self.report.rules), 'rule')}."

    def why(self, pattern: Any) -> Verdict:
        return Verdict("kept", f"{self.report.rules[pattern]} has no ancestor among the rules.")
