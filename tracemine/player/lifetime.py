"""Freeing what a cell showed, once the cell has been run again.

Jupyter keeps every widget until it is closed, and every cell's value in `Out` and `_`, so each run
of a cell would otherwise keep its trace and its data for good.
"""

import gc
import sys
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import ipywidgets as w
from IPython.core.getipython import get_ipython


class Showing(NamedTuple):
    widget: w.Widget
    value: Any  # what the widget stands for, such as a trace


class Outputs:
    """What each cell of a shell has on show."""

    def __init__(self, shell: Any) -> None:
        self.shell = shell
        self.fresh: list[Showing] = []  # in the cell that is running
        self.cells: dict[str, tuple[int, list[Showing]]] = {}  # with the number of the run
        shell.events.register("pre_run_cell", lambda _info: self.fresh.clear())
        shell.events.register("post_run_cell", self.replace)

    def replace(self, run: Any) -> None:
        if run is None or run.info.cell_id is None:  # in a console, old output stays on show
            return
        if self._swap(run.info.cell_id, run.execution_count):
            _forget_recent_steps()
            gc.collect()  # widgets and traces are in cycles, which Python is slow to look for

    def _swap(self, cell: str, number: int) -> bool:
        old_number, old = self.cells.pop(cell, (0, []))
        if self.fresh:
            self.cells[cell], self.fresh = (number, self.fresh), []
        if not old:
            return False
        on_show = {part for _, shown in self.cells.values() for s in shown for part in parts(s[0])}
        for widget, value in old:
            for part in set(parts(widget)) - on_show:
                part.close()
                vars(part).pop("_repr_mimebundle_", None)  # `close` hides it; see `showing`
            self._forget(old_number, value)
        return True

    def _forget(self, number: int, value: Any) -> None:
        """Take a run's value out of IPython's history: `Out[5]`, `_5`, `__` and `___`."""
        shell, history = self.shell, self.shell.history_manager.output_hist
        if history.get(number) is not value:
            return
        del history[number]
        elsewhere = any(other is value for other in history.values())
        names = [f"_{number}", *([] if elsewhere else ["_", "__", "___"])]
        for space in shell.user_ns, shell.user_ns_hidden, vars(shell.displayhook):
            space.update({name: "" for name in names if space.get(name) is value})


_outputs = cache(Outputs)


def _forget_recent_steps() -> None:
    """Empty our modules' `lru_cache`s: a view's last few steps keep their whole runs alive."""
    ours = [module for name, module in sys.modules.copy().items() if name.startswith("tracemine.")]
    for value in (value for module in ours for value in list(vars(module).values())):
        if hasattr(type(value), "cache_info") and value.cache_info().maxsize:
            value.cache_clear()


def showing(widget: w.Widget, value: Any) -> None:
    """Note that the running cell shows a widget. One that was freed before is opened again."""
    for part in parts(widget):
        if part.comm is None:
            part._model_id = None
            part.open()
    if shell := get_ipython():
        _outputs(shell).fresh.append(Showing(widget, value))


def parts(widget: w.Widget) -> Iterator[w.Widget]:
    """The widgets that a widget is made of, innermost first, and then itself."""
    looks = [getattr(widget, name, None) for name in ("layout", "style")]
    for inner in [*getattr(widget, "children", ()), *looks]:
        if isinstance(inner, w.Widget):
            yield from parts(inner)
    yield widget
