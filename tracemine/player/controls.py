"""What all live controls share."""

from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as w
import traitlets

from .assets import STYLE as PLAYER_CSS
from .lifetime import showing
from .widget import widget_bundle

HERE = Path(__file__)
STYLE = {"description_width": "initial"}


class Guard(anywidget.AnyWidget):
    """Unseen. It brings the controls' styles and keys, and the position of their player."""

    _esm = HERE.with_suffix(".js").read_text(encoding="utf-8")
    _css = PLAYER_CSS + HERE.with_suffix(".css").read_text(encoding="utf-8")
    at = traitlets.Int().tag(sync=True)


class Controls(w.VBox):
    """Widgets, with a line of text for wherever widgets do not run."""

    _ipython_display_ = None  # as in Player

    def __init__(self) -> None:
        super().__init__(_dom_classes=["tm-live"])
        self.guard = Guard()

    def arrange(self, *rows: w.Widget) -> None:
        self.children = [self.guard, *rows]

    def _repr_mimebundle_(self, **_: Any) -> Any:
        showing(self, self)
        return widget_bundle(self, self.guard, repr(self))


def options_row(*controls: w.Widget) -> w.HBox:
    return w.HBox(controls, _dom_classes=["tm-options"])
