"""A directly-follows graph under two sliders, for how much of it to draw."""

from typing import Any

import htpy as h
import ipywidgets as w

from ..process.directly_follows.picture import whole_picture
from ..process.directly_follows.result import Detail, DirectlyFollowsGraph
from ..process.directly_follows.simplify import simplify
from ..views.frame import NO_MATHS
from .controls import STYLE, Controls, options_row


class MapExplorer(Controls):
    def __init__(self, graph: DirectlyFollowsGraph) -> None:
        super().__init__()
        self.graph, self.picture = graph, w.HTML()
        looks = {"readout_format": ".0%", "continuous_update": False, "style": STYLE}
        steps = {"activities": 1 / max(1, len(graph.log.activities)), "paths": 0.01}
        self.sliders = [
            w.FloatSlider(share, max=1, step=steps[name], description=name, **looks)
            for name, share in simplify(graph, graph.detail).detail._asdict().items()
        ]
        for slider in self.sliders:
            slider.observe(self.draw, "value")
        self.arrange(options_row(*self.sliders), self.picture)
        self.draw()

    def draw(self, _event: Any = None) -> None:
        picture = whole_picture(self.graph, Detail(*(slider.value for slider in self.sliders)))
        self.picture.value = str(h.div(class_=["tm", NO_MATHS])[h.p[self.graph.summary], picture])

    def __repr__(self) -> str:
        return repr(self.graph)
