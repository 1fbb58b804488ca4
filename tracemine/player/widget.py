"""The player as a Jupyter widget."""

from typing import Any

import anywidget
import htpy as h
import traitlets
from markupsafe import Markup

from .assets import SCRIPT, STYLE
from .film import Film, Message, describe
from .lifetime import showing
from .still import still

# Running one cell is no advice: it may need names from the cells above it.
CAPTION = h.p[
    h.i[
        "This goes live when the notebook has run: by itself in a lesson opened with ",
        h.code["tracemine lab"],
        ", or else by Run ▸ Run All Cells.",
    ]
]


class Player(anywidget.AnyWidget):
    """Steps through a film, starting from a position."""

    _esm, _css = SCRIPT, STYLE
    opening = traitlets.Dict().tag(sync=True)

    def __init__(self, film: Film, at: int = 0, headline: str = "") -> None:
        super().__init__(opening=film.opening(at) | {"headline": headline})
        self.film = film
        self.on_msg(self._serve)

    def reply(self, request: Message) -> Message:
        return self.film.reply(request)

    def _serve(self, _widget: Any, request: Message, _buffers: Any) -> None:
        try:
            reply = self.reply(request)
        except (Exception, KeyboardInterrupt) as error:  # the browser must always hear back
            reply = {**self.opening, "done": True, "gate": None, "error": describe(error)}
        self.send(reply | {"id": request["id"]})

    def __repr__(self) -> str:
        return self.film.trace.summary

    def _still(self) -> h.Node:
        return Markup(still(self.film, self.opening))

    def _repr_mimebundle_(self, **_: Any) -> Any:
        """The widget, and a still for wherever no kernel runs."""
        showing(self, self)
        widget, _metadata = super()._repr_mimebundle_() or ({}, {})
        return widget | {
            "text/plain": repr(self),
            "text/html": str(h.fragment[CAPTION, self._still()]),
        }
