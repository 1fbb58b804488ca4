"""Runs side by side: what each cost by the textbook's measures, and whether they agree."""

import base64
import io
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import htpy as h

from tracemine.errors import InputError
from tracemine.mining.patterns import Patterns
from tracemine.tracing import Shown, Table, Trace
from tracemine.words import listing, plural, spell

from .panels import show

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

ABREAST = 3
GREY = "#787878"  # can be read on a light page and on a dark one


def compare(*traces: Trace[Any]) -> "Comparison":
    """The costs of some runs as a table and a chart, and whether their results agree.

    >>> import tracemine as tm
    >>> runs = compare(*(m(tm.examples.abcd, min_count=2) for m in (tm.apriori, tm.fp_growth)))
    >>> runs.agree, runs.to_frame()["scans"].to_dict()
    (True, {'apriori': 3, 'fp_growth': 2})
    """
    if not traces or not all(isinstance(trace, Trace) for trace in traces):
        raise InputError(
            "compare takes traces, as in compare(apriori(db, min_count=2), eclat(db, min_count=2))."
            " For a list of them, write compare(*traces)."
        )
    return Comparison(traces)


class Comparison(Shown):
    """A row for each run. A cost that an algorithm does not have is left blank."""

    def __init__(self, traces: Sequence[Trace[Any]]) -> None:
        self.costs = dict(zip(_labels(traces), (trace.costs for trace in traces), strict=True))
        self.results = dict(zip(self.costs, (trace.result for trace in traces), strict=True))
        self.measures = list(dict.fromkeys(name for run in self.costs.values() for name in run))

    @cached_property
    def difference(self) -> str:
        """The first way in which a result differs from the first run's; empty if none does."""
        (name, first), *others = self.results.items()
        for other, result in others:
            if _same(first, result):
                continue
            if not (isinstance(first, Mapping) and isinstance(result, Mapping)):
                return f"{other} differs from {name}"
            a, b = dict(first.items()), dict(result.items())
            odd = [pattern for pattern in a | b if a.get(pattern) != b.get(pattern)]
            values = [spell(counts.get(odd[0], "missing")) for counts in (a, b)]
            return (
                f"{other} differs from {name} on {plural(len(odd), 'pattern')}; "
                f"{spell(odd[0])} is {values[0]} in {name} and {values[1]} in {other}"
            )
        return ""

    @property
    def agree(self) -> bool:
        return not self.difference

    @property
    def summary(self) -> str:
        if self.difference:
            return f"The results do not agree: {self.difference}."
        first = next(iter(self.results.values()))
        return f"The results agree: {first.summary if isinstance(first, Shown) else spell(first)}."

    @property
    def preview(self) -> Table:
        rows = [[m, *(run.get(m, "") for run in self.costs.values())] for m in self.measures]
        return Table(["cost", *self.costs], rows)

    def to_frame(self) -> "pd.DataFrame":
        """A row for each run and a column for each cost."""
        import pandas as pd

        rows = [dict(run) for run in self.costs.values()]
        return pd.DataFrame(rows, list(self.costs), self.measures).astype("Int64")

    def plot(self, *measures: str) -> "Figure":
        """A bar chart for each of these costs; by default, for those that two runs or more have."""
        from matplotlib.figure import Figure

        if unknown := [repr(m) for m in measures if m not in self.measures]:
            raise InputError(
                f"No run has {listing(unknown)}. There are: {', '.join(self.measures)}."
            )
        shared = [m for m in self.measures if sum(m in run for run in self.costs.values()) > 1]
        chosen = list(measures) or shared or self.measures
        lines, names = max(1, -(-len(chosen) // ABREAST)), list(self.costs)
        figure = Figure((8.5, lines * (0.55 + 0.26 * len(names))), layout="constrained")
        for i, measure in enumerate(chosen):
            axes = figure.add_subplot(lines, min(ABREAST, len(chosen)), i + 1)
            values = [run.get(measure) for run in self.costs.values()]
            bars = axes.barh(range(len(names)), [value or 0 for value in values])
            axes.bar_label(bars, ["–" if v is None else f"{v:,}" for v in values], padding=3)
            axes.set_yticks(range(len(names)), names, parse_math=False)
            axes.set_title(measure, loc="left", fontsize="medium", parse_math=False)
            axes.set(xticks=[], xlim=(0, 1.4 * max(1, *filter(None, values), 1)))
            axes.tick_params(left=False, labelleft=i % ABREAST == 0)
            axes.spines[["top", "right", "bottom"]].set_visible(False)
            axes.invert_yaxis()
        return figure


def _same(a: Any, b: Any) -> bool:
    if isinstance(a, Patterns) and isinstance(b, Patterns):
        return len(a) == len(b) and a.items() == b.items()
    if hasattr(a, "to_frame") and hasattr(b, "to_frame"):
        return a.to_frame().equals(b.to_frame())
    return bool(a == b)


def _labels(traces: Sequence[Trace[Any]]) -> list[str]:
    """Each algorithm's name; if it ran twice or more, with the options that differ, or a number."""
    labels = []
    for trace in traces:
        twins = [other.arguments for other in traces if other.algorithm is trace.algorithm]
        options = [
            f"{name}={value}"
            for name, value in trace.arguments.items()
            if isinstance(value, int | float) and any(t.get(name) != value for t in twins)
        ]
        labels.append(" ".join([trace.algorithm.__name__, *options]))
    times = Counter(labels)
    return [
        f"{x} ({labels[: i + 1].count(x)})" if times[x] > 1 else x for i, x in enumerate(labels)
    ]


@show.register(Comparison)
def show_comparison(value: Comparison) -> h.Node:
    import matplotlib

    png = io.BytesIO()
    with matplotlib.rc_context({"text.color": GREY, "ytick.color": GREY, "axes.edgecolor": GREY}):
        value.plot().savefig(png, format="png", dpi=150, transparent=True)
    source = "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()
    chart = h.img(src=source, alt="The costs as bar charts", width="800", style="max-width: 100%")
    return h.fragment[h.p[value.summary], show(value.preview), chart]
