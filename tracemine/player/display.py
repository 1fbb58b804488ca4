"""What a trace, a verdict, data or a result looks like in a notebook."""

from typing import Any

from ..tracing import Shown, Trace, Why
from ..views.frame import page
from .film import Film
from .lifetime import showing
from .widget import Player


def mimebundle(thing: Shown) -> dict[str, Any]:
    if isinstance(thing, Trace):
        player = Player(Film(thing))
    elif isinstance(thing, Why):
        film = Film(thing.trace)
        player = Player(film, film.position(thing.index, thing.substep), headline=thing.summary)
    else:
        return {"text/html": page(thing), "text/plain": repr(thing)}
    showing(player, thing)
    return player._repr_mimebundle_() | {"text/plain": repr(thing)}
