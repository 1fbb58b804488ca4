"""Charts of rules, after the three that R's arulesViz made familiar."""

from typing import Any

import numpy as np

from tracemine.errors import InputError
from tracemine.mining.rules import Rules
from tracemine.options import whole_number
from tracemine.tracing import Trace
from tracemine.views.drawing import clip
from tracemine.words import listing, ordered, spell

from .result import AssociationRules

PLAIN = {"parse_math": False}  # or matplotlib would typeset what lies between two $ signs
SHADES = ["#f6c48f", "#e0502b", "#4a0620"]  # darker is higher, and the palest shows on white
TOP = {"scatter": None, "matrix": 20, "graph": 12}  # what stays legible


def plot_rules(
    rules: Any, kind: str = "scatter", *, by: str = "", top: int | None = None, ax: Any = None
) -> Any:
    """Draw rules as a "scatter", "matrix" or "graph", shaded by a measure, and return the Axes.

    `by` is lift where rules have one, or else confidence. A matrix or a graph shows the `top`
    rules by that measure, and its title says of how many.
    """
    import matplotlib.pyplot as plt
    from matplotlib.colors import LinearSegmentedColormap

    rules = rules.result if isinstance(rules, Trace) else rules
    if not isinstance(rules, Rules):
        raise InputError("plot_rules takes rules, such as those of association_rules.")
    if kind not in TOP:
        raise InputError(f"kind is one of {listing(list(map(repr, TOP)))}, not {kind!r}.")
    top = TOP[kind] if top is None else whole_number("top", top)
    frame, by = _best(rules, by, top)
    ax = (
        ax
        or plt.subplots(figsize=(7, 4.5) if kind == "scatter" else (8, 6), layout="constrained")[1]
    )
    some = f"The top {len(frame):,} by {by}, of " if len(frame) < len(rules) else ""
    ax.set_title(some + rules.summary.partition(":")[0], fontsize="medium", **PLAIN)
    if len(frame):
        finite = frame[by][np.isfinite(frame[by])]
        shades = frame[by].clip(upper=finite.max())  # inf takes the darkest shade
        marks = {"scatter": _scatter, "matrix": _matrix, "graph": _graph}[kind](ax, frame, shades)
        marks.set_cmap(LinearSegmentedColormap.from_list(by, SHADES).with_extremes(bad="0.8"))
        ax.figure.colorbar(marks, ax=ax, label=by, shrink=0.8)
    return ax


def _best(rules: Rules, by: str, top: int | None) -> tuple[Any, str]:
    """The top rules as a frame, the best last so that they are drawn on top, and the measure."""
    if isinstance(rules, AssociationRules):
        return rules.top(top, by or "lift").to_frame()[::-1], by or "lift"
    frame = rules.to_frame()
    measures = list(frame.select_dtypes("number"))
    if (by := by or ("lift" if "lift" in measures else "confidence")) not in measures:
        raise InputError(f"These rules have no {by!r}. They have {listing(measures, most=20)}.")
    return frame.sort_values(by, ascending=False, kind="stable")[:top][::-1], by


def _frequency(frame: Any) -> Any:
    return frame["support" if "support" in frame else "count"]


def _scatter(ax: Any, frame: Any, shades: Any) -> Any:
    x = _frequency(frame)
    ax.set(xlabel=x.name, ylabel="confidence")
    size = 36 if len(frame) < 300 else 8
    return ax.scatter(x, frame["confidence"], size, shades, rasterized=True, plotnonfinite=True)


def _matrix(ax: Any, frame: Any, shades: Any) -> Any:
    """A row per antecedent and a column per consequent, the best at the top left."""
    (rows, lefts), (columns, rights) = (
        frame[side][::-1].factorize() for side in ("antecedents", "consequents")
    )
    ax.set_yticks(range(len(lefts)), [clip(spell(x), 60) for x in lefts], fontsize="small", **PLAIN)
    names = [clip(spell(y), 36) for y in rights]
    ax.set_xticks(range(len(rights)), names, rotation=40, ha="right", fontsize="small", **PLAIN)
    ax.set(xlabel="consequent", ylabel="antecedent", axisbelow=True)
    ax.set(xlim=(-0.5, len(rights) - 0.5), ylim=(len(lefts) - 0.5, -0.5))
    ax.grid(color="0.9")
    return ax.scatter(columns[::-1], rows[::-1], 90, shades, marker="s", plotnonfinite=True)


def _graph(ax: Any, frame: Any, shades: Any) -> Any:
    """A dot per rule, sized by support, with arrows from its antecedent and to its consequent."""
    import networkx as nx

    def names(side: Any) -> list[str]:
        return list(map(str, ordered(side))) if isinstance(side, frozenset) else [spell(side)]

    graph = nx.DiGraph()
    for rule, sides in enumerate(zip(frame["antecedents"], frame["consequents"], strict=True)):
        graph.add_edges_from((name, rule) for name in names(sides[0]))
        graph.add_edges_from((rule, name) for name in names(sides[1]))
    # Separate clusters count as a little further apart than a cluster is wide.
    steps = dict(nx.shortest_path_length(graph.to_undirected()))
    apart = 1 + max(max(row.values()) for row in steps.values())
    places = nx.kamada_kawai_layout(
        graph, {a: dict.fromkeys(graph, apart) | steps[a] for a in graph}
    )

    box = {"boxstyle": "round", "fc": "white", "ec": "0.75"}
    labels = {
        name: ax.text(
            *at, clip(name, 28), ha="center", va="center", size="small", bbox=box, **PLAIN
        )
        for name, at in places.items()
        if isinstance(name, str)
    }
    for a, b in graph.edges:
        ends = {
            f"patch{end}": labels[node].get_bbox_patch() if node in labels else None
            for end, node in zip("AB", (a, b), strict=True)
        }
        style = {"arrowstyle": "-|>", "color": "0.5", "shrinkB": 2 if b in labels else 9, **ends}
        ax.annotate("", places[b], places[a], arrowprops=style, zorder=4 if b in labels else 3.5)
    ax.update_datalim(list(places.values()))
    ax.margins(0.12)
    ax.set_axis_off()
    x, y = np.array([places[rule] for rule in range(len(frame))]).T
    sizes = 60 + 240 * _frequency(frame) / _frequency(frame).max()
    return ax.scatter(x, y, sizes, shades, zorder=5, plotnonfinite=True)
