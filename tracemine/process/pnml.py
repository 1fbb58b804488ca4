"""PNML, the exchange format for Petri nets. The final marking is ProM's extension to it."""

from collections.abc import Iterable, Sequence
from typing import Any

from lxml import etree
from lxml.builder import E

from tracemine.errors import InputError

CORE_MODEL = "http://www.pnml.org/version-2009/grammar/pnmlcoremodel"
INVISIBLE = {"tool": "ProM", "version": "6.4", "activity": "$invisible$"}  # a silent transition


def pnml(
    places: Sequence[Any],
    activities: Sequence[Any],
    silent: Sequence[Any],
    arcs: Iterable[tuple[Any, Any]],
    sources: Iterable[int],
    sinks: Iterable[int],
) -> bytes:
    """A net as a document. Its sources and sinks are given by their index in `places`."""
    ids: dict[Any, str] = {place: f"p{n}" for n, place in enumerate(places)}
    ids |= {transition: f"t{n}" for n, transition in enumerate([*activities, *silent])}
    nodes = [E.place(_name(place), id=ids[place]) for place in places]
    for p in sources:
        nodes[p].append(E.initialMarking(E.text("1")))
    page = E.page(
        *nodes,
        *(E.transition(_name(t), id=ids[t]) for t in activities),
        *(E.transition(_name(t), E.toolspecific(INVISIBLE), id=ids[t]) for t in silent),
        *(E.arc(id=f"a{n}", source=ids[a], target=ids[b]) for n, (a, b) in enumerate(arcs)),
        id="page",
    )
    final = E.finalmarkings(E.marking(*(E.place(E.text("1"), idref=f"p{p}") for p in sinks)))
    document = E.pnml(E.net(page, final, id="net", type=CORE_MODEL))
    return etree.tostring(document, xml_declaration=True, encoding="UTF-8", pretty_print=True)


def _name(thing: Any) -> Any:
    try:
        return E.name(E.text(str(thing)))
    except ValueError:
        raise InputError(f"XML cannot hold a character in {str(thing)!r}. Rename it.") from None
