"""Reading a Petri net from PNML."""

from collections import Counter
from itertools import count
from typing import Any

from tracemine.data.log import Activity
from tracemine.errors import InputError
from tracemine.readers.files import FilePath, as_path, read_bytes
from tracemine.words import listing, ordered

from .net import PetriNet, Place, Silent


def read_net(path: FilePath) -> PetriNet:
    """The net in a PNML file. A transition is silent if ProM marks it so, or its name is blank."""
    from lxml import etree

    name, content = as_path(path).name, read_bytes(path)
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True)
    try:
        root = etree.fromstring(content.lstrip(), parser)
        if root.getroottree().docinfo.doctype:
            raise InputError("It has a DOCTYPE, which PNML never needs. Remove it.")
        if len(nets := root.findall("{*}net")) != 1:
            raise InputError(f"It must hold one <net>, not {len(nets)}. For a log, use read_log.")
        return _net(nets[0])
    except (etree.XMLSyntaxError, InputError) as error:
        raise InputError(f"Cannot read {name} as PNML: {error}") from None


def _text(element: Any, label: str) -> str:
    """What a label such as <name><text>pay</text></name> says."""
    texts = (element.findtext(f"{{*}}{label}/{{*}}{tag}", "") for tag in ("text", "value"))
    return "".join(texts).strip().removeprefix("Default,")  # older tools write <value>


def _nodes(net: Any, kind: str) -> list[Any]:
    """The places, transitions or arcs on all the pages."""
    return [node for page in [net, *net.iter("{*}page")] for node in page.findall(f"{{*}}{kind}")]


def _net(element: Any) -> PetriNet:
    nodes = _nodes(element, "place") + _nodes(element, "transition")
    if twice := _repeated([node.get("id") for node in nodes]):
        raise InputError(f"Several nodes have the id {twice}.")
    places = {place.get("id"): place for place in _nodes(element, "place")}
    transitions = _transitions(element)
    inputs, outputs = ({p: set[Activity]() for p in places} for _ in range(2))
    for arc in _nodes(element, "arc"):
        a, b, where = arc.get("source"), arc.get("target"), f"The arc on line {arc.sourceline}"
        if a in transitions and b in places:
            side, transition = inputs[b], transitions[a]
        elif a in places and b in transitions:
            side, transition = outputs[a], transitions[b]
        else:
            raise InputError(f"{where} does not join a place and a transition.")
        kinds = {_text(arc, "arctype"), *(kind.get("value") for kind in arc.findall("{*}type"))}
        if (
            _text(arc, "inscription") not in ("", "1")
            or kinds - {"", "normal"}
            or transition in side
        ):
            raise InputError(f"{where} must be a plain arc, which moves one token.")
        side.add(transition)

    names = {p: _text(place, "name") or str(p) for p, place in places.items()}
    names = {p: str(p) for p in places} if _repeated(list(names.values())) else names
    initial = {p: _text(place, "initialMarking") for p, place in places.items()}
    _check_marking("initial", initial, {p for p in places if not inputs[p]}, "no inputs")
    for marking in element.iterfind("{*}finalmarkings/{*}marking"):
        final = {place.get("idref"): place.findtext("{*}text", "").strip() for place in marking}
        _check_marking("final", final, {p for p in places if not outputs[p]}, "no outputs")
    sides = (Place(names[p], frozenset(inputs[p]), frozenset(outputs[p])) for p in places)
    return PetriNet(sides, transitions.values())


def _transitions(net: Any) -> dict[str, Activity]:
    numbers, found = count(1), dict[str, Activity]()
    for node in _nodes(net, "transition"):
        hidden = node.find("{*}toolspecific[@activity='$invisible$']") is not None
        name = node.get("id") if node.find("{*}name") is None else _text(node, "name")
        found[node.get("id")] = Silent(next(numbers)) if hidden or not name else name
    if twice := _repeated(list(found.values())):
        raise InputError(f"Several transitions are called {twice}. An activity can have only one.")
    return found


def _repeated(names: list[Any]) -> str:
    twice = [repr(name) for name, n in Counter(names).items() if n > 1]
    return listing(twice) if twice else ""


def _check_marking(kind: str, tokens: dict[str, str], ends: set[str], having: str) -> None:
    """A net's markings follow from its arcs, so one that the file gives must be the same."""
    marked = {p: n for p, n in tokens.items() if n not in ("", "0")}
    if marked and marked != dict.fromkeys(ends, "1"):
        raise InputError(
            f"Its {kind} marking must be one token in each place with {having} "
            f"({listing(ordered(ends))}), and no other."
        )
