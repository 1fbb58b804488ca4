"""What a trace, a verdict, data or a result looks like in a notebook."""

from typing import Any

from ..tracing import Shown, Trace, Why
from ..views.frame import page
from .film import Film
from .widget import Player


def mimebundle(thing: Shown) -> dict[str, Any]:
    if isinstance(thing, Trace):
        bundle = Player(Film(thing))._repr_mimebundle_()
    elif isinstance(thing, Why):
        film = Film(thing.trace)
        at = film.position(thing.index, thing.substep)
        bundle = Player(film, at, headline=thing.summary)._repr_mimebundle_()
    else:
        bundle = {"text/html": page(thing)}
    return bundle | {"text/plain": repr(thing)}
