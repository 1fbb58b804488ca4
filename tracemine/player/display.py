"""What a trace, a verdict, data or a result looks like in a notebook."""

from typing import Any

from ..tracing import Shown, Trace, Why
from ..views.frame import page
from .film import Film
from .widget import Player


def mimebundle(thing: Shown) -> Any:
    if isinstance(thing, Trace):
        player = Player(Film(thing))
    elif isinstance(thing, Why):
        film = Film(thing.trace)
        player = Player(film, film.position(thing.index, thing.substep), headline=thing.summary)
    else:
        return {"text/html": page(thing), "text/plain": repr(thing)}
    return player.bundle(thing)
