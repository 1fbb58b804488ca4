"""A directly-follows graph beside two sliders, for how much of it to draw."""

from typing import Any

import htpy as h
import ipywidgets as w

from ..process.directly_follows.picture import Progress, drawn, map_and_key
from ..process.directly_follows.result import Detail, DirectlyFollowsGraph
from ..process.directly_follows.simplify import simplify
from ..views.frame import NO_MATHS
from .controls import STYLE, Controls, options_row


class MapExplorer(Controls):
    def __init__(self, graph: DirectlyFollowsGraph) -> None:
        super().__init__()
        self.graph, self.words = graph, w.HTML()
        self.picture = w.HTML(_dom_classes=["tm-map"])
        looks = {"readout": False, "continuous_update": False, "style": STYLE}
        steps = {"activities": 1 / max(1, len(graph.log.activities)), "paths": 0.01}
        self.sliders = [
            w.FloatSlider(share, max=1, step=steps[name], **looks)
            for name, share in simplify(graph, graph.detail).detail._asdict().items()
        ]
        for slider in self.sliders:
            slider.observe(self.draw, "value")
        zoom = w.Checkbox(description="zoom in", indent=False, _dom_classes=["tm-zoom"])
        side = options_row(*self.sliders, zoom, self.words)
        self.arrange(w.HBox([side, self.picture], _dom_classes=["tm-mapped"]))
        self.draw()

    def draw(self, _event: Any = None) -> None:
        graph, detail = self.graph, Detail(*(slider.value for slider in self.sliders))
        counts = drawn(graph, simplify(graph, detail))  # a share leaves out what is always drawn
        for slider, name, count in zip(self.sliders, Detail._fields, counts, strict=True):
            slider.description = f"{name}: {count}"
        picture, key = map_and_key(graph, detail, Progress.whole(graph), "sliders")
        self.picture.value = str(h.div(class_=["tm", NO_MATHS])[picture])
        self.words.value = str(h.div(class_=NO_MATHS)[h.p[graph.summary], key])

    def __repr__(self) -> str:
        return repr(self.graph)
