"""The player with live controls for an algorithm's options and data."""

import inspect
from collections.abc import Callable, Sized
from typing import Any

import htpy as h
import ipywidgets as w

from ..tracing import Trace
from ..views.frame import NO_MATHS
from .film import Film, describe
from .lifetime import showing
from .widget import CAPTION, Player

EDITABLE = 200  # the most rows, events or graphs to offer in a text box
STYLE = {"description_width": "initial"}


def explore(algorithm: Callable[..., Trace[Any]], *data: Any, **options: Any) -> "Explorer":
    """The player, run again whenever the data or an option is changed.

    `algorithm` is anything that returns a trace. Each option that is a number, a truth value or a
    string gets a control, and a list of strings gets a menu. `min_count` starts at 2 on small data
    and a tenth of large data.
    """
    names = list(inspect.signature(algorithm).parameters)
    freezers = getattr(algorithm, "freezers", {})
    data = tuple(freezers.get(name, lambda x: x)(x) for name, x in zip(names, data, strict=False))
    size = len(data[0]) if data and isinstance(data[0], Sized) else 0
    if "min_count" in names and not {"min_count", "min_support"} & options.keys():
        options["min_count"] = max(2, size // 10)
    return Explorer(algorithm, dict(zip(names, data, strict=False)), options, size)


class Controls(w.VBox):
    """Widgets, with a line of text for wherever widgets do not run."""

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        showing(self, self)
        live = super()._repr_mimebundle_(**kwargs)
        return live | {"text/plain": repr(self), "text/html": str(CAPTION)}


class Explorer(Controls):
    def __init__(
        self,
        algorithm: Callable[..., Any],
        data: dict[str, Any],
        options: dict[str, Any],
        size: int,
    ) -> None:
        super().__init__()
        self.algorithm, self.data, self.options = algorithm, data, options
        self.boxes = {name: box for name, x in data.items() if (box := _editor(name, x))}
        self.controls = {name: c for name, x in options.items() if (c := _control(name, x, size))}
        self.message, self.stage = w.HTML(), w.VBox()
        rerun = w.Button(description="Run", tooltip="Run on the edited data")
        rerun.on_click(self.run)
        for control in [*self.boxes.values(), *self.controls.values()]:
            control.observe(self.run, "value")
        side = w.VBox([*self.controls.values(), *([rerun] if self.boxes else [])])
        top = w.HBox([*self.boxes.values(), side], layout={"flex_flow": "row wrap"})
        self.children = [top, self.message, self.stage]
        self.run()

    def run(self, _event: Any = None) -> None:
        """Start again. After an error, the last good run stays under the message."""
        try:
            data = [self._read(name, value) for name, value in self.data.items()]
            options = self.options | {name: c.value for name, c in self.controls.items()}
            player = Player(Film(self.algorithm(*data, **options)))
            finished = player.film.done and not player.film.error
            message = h.span[getattr(player.film.trace.result, "summary", "") if finished else ""]
        except Exception as error:
            message = h.b(role="alert")[f"✗ {describe(error)}"]
        else:
            for old in self.stage.children:
                old.close()
            self.stage.children = [player]
        self.message.value = str(h.div(class_=NO_MATHS)[message])

    def _read(self, name: str, value: Any) -> Any:
        if name not in self.boxes:
            return value
        text = self.boxes[name].value
        if isinstance(value, str):
            return text
        return value if text == value.to_text() else value.from_text(text)

    def __repr__(self) -> str:
        return f"explore: {self.stage.children[0]!r}" if self.stage.children else "explore"


def _editor(name: str, data: Any) -> w.Widget | None:
    """A box for a string, or for a small container that has `to_text` and `from_text`."""
    if isinstance(data, str):
        return w.Text(data, description=name, continuous_update=False, style=STYLE)
    if not hasattr(data, "to_text") or len(data) > EDITABLE:
        return None
    rows = min(10, (text := data.to_text()).count("\n") + 2)
    return w.Textarea(text, description=name, rows=rows, continuous_update=False, style=STYLE)


def _control(name: str, value: Any, size: int) -> w.Widget | None:
    common: dict[str, Any] = {"description": name, "style": STYLE}
    if isinstance(value, bool):
        return w.Checkbox(value, **common)
    if isinstance(value, list) and value and all(isinstance(choice, str) for choice in value):
        return w.Dropdown(options=value, **common)
    common["continuous_update"] = False
    if isinstance(value, int):
        top = max(10, 2 * abs(value), size if name == "min_count" else 0)
        least = -top if value < 0 else 0 if value == 0 or "gap" in name else 1
        return w.IntSlider(value, min=least, max=top, **common)
    if isinstance(value, float) and 0 < value <= 1:
        step = 0.01 if value >= 0.05 else 0.001
        return w.FloatSlider(
            value, min=min(step, value), max=1, step=step, readout_format=".3g", **common
        )
    if isinstance(value, float | str):
        return (w.Text if isinstance(value, str) else w.FloatText)(value, **common)
    return None
