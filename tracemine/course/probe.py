"""Taking a plain copy of an answer: its value as JSON, or what a function gives on some inputs.

Only this copy is ever marked, in a notebook and in the grader, so the two cannot disagree.
"""

import gc
import io
import os
import sys
import threading
import traceback
from collections.abc import Iterable, Iterator, Mapping
from contextlib import redirect_stdout
from fractions import Fraction
from itertools import islice
from numbers import Integral, Real
from typing import Any

PACKAGE = os.path.dirname(os.path.dirname(__file__)) + os.sep
COURSE = os.path.dirname(__file__) + os.sep  # its code runs in any case, as for `display`
MOST_MEMBERS = 10_000
KINDS: dict[str, Any] = {kind.__name__: kind for kind in (list, tuple, set, frozenset, dict)}


def take(answer: Any, request: Mapping[str, Any] | None) -> Any:
    """The copy of an answer. A code question makes a request, with the arguments of `attempt`."""
    return attempt(answer, **request) if request else pack(answer)


def pack(value: Any) -> Any:
    """A value as JSON, with a collection as [kind, members]; what has no such form becomes text."""
    if value is None or value is ...:
        return None
    if isinstance(value, bool | str):
        return value
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Fraction):
        return ["fraction", [value.numerator, value.denominator]]
    if isinstance(value, Real):
        return ["float", str(value)]  # JSON has no inf or nan
    if getattr(value, "shape", None) == ():  # NumPy's True, or an array of no dimensions
        return pack(value.item())
    if hasattr(value, "is_directed"):  # a networkx graph, as the (labels, edges) that forms read
        place = {node: i for i, node in enumerate(value)}
        edges = [(place[u], place[v], x) for u, v, x in value.edges(data="label", default="-")]
        return pack(([label for _, label in value.nodes(data="label")], edges))
    if isinstance(value, Mapping):
        return ["dict", [pack(pair) for pair in islice(value.items(), MOST_MEMBERS)]]
    if isinstance(value, Iterable) and not isinstance(value, type):
        kind = next((name for name, kind in KINDS.items() if isinstance(value, kind)), "list")
        members = [pack(member) for member in islice(value, MOST_MEMBERS)]
        return [kind, sorted(members, key=repr) if kind.endswith("set") else members]
    return str(value)


def unpack(packed: Any) -> Any:
    """The inverse of `pack`.

    >>> unpack(pack({frozenset("a"): (1, 0.5, Fraction(2, 3))}))
    {frozenset({'a'}): (1, 0.5, Fraction(2, 3))}
    """
    if not isinstance(packed, list):
        return packed
    kind, content = packed
    if kind in ("float", "fraction"):
        return float(content) if kind == "float" else Fraction(*content)
    return KINDS[kind](map(unpack, content))


def attempt(function: Any, inputs: list[Any], steps: int) -> list[dict[str, Any]] | None:
    """The outcome of a function on each packed input; of a generator, its first `steps` values."""
    if function is None or function is ...:
        return [{"value": None} for _ in inputs]
    if not callable(function):
        return None
    with redirect_stdout(io.StringIO()) as printed:  # on so many inputs it would bury the feedback
        outcomes = [_outcome(function, unpack(one), steps) for one in inputs]
    return [outcome | {"printed": True} for outcome in outcomes] if printed.tell() else outcomes


def _outcome(function: Any, arguments: tuple[Any, ...], steps: int) -> dict[str, Any]:
    outcome: dict[str, Any] = {}
    collecting = False

    def watch(frame: Any, event: str, _: Any) -> None:
        file = frame.f_code.co_filename
        ours = file.startswith(PACKAGE) and not file.startswith(COURSE)
        if event == "call" and ours and not collecting:
            outcome["delegated"] = True

    def pause(phase: str, _: Any) -> None:
        """The garbage collector may close an old trace's generator, which is no call for help."""
        nonlocal collecting
        collecting = phase == "start"

    previous = sys.getprofile()
    gc.callbacks.append(pause)
    threading.setprofile(watch)
    sys.setprofile(watch)
    try:
        value = function(*arguments)
        if steps and isinstance(value, Iterator | list | tuple):
            outcome["value"] = ["list", [pack(step) for step in islice(value, steps)]]
        else:
            outcome["value"] = pack(value)
    except MemoryError:
        raise
    except (Exception, SystemExit) as error:
        outcome["error"] = f"{type(error).__name__}: {error}"[:300] + _line_of(error, function)
    finally:
        gc.callbacks.remove(pause)
        if sys.getprofile() is not watch and "error" not in outcome:
            outcome["delegated"] = True  # it switched the watch off
        sys.setprofile(previous)
        threading.setprofile(None)
    return outcome


def _line_of(error: BaseException, function: Any) -> str:
    """The last line of the function's own cell that an error passed through."""
    cell = getattr(getattr(function, "__code__", None), "co_filename", None)
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == cell]
    return f", at line {frames[-1].lineno}: {frames[-1].line}".rstrip(": ")[:200] if frames else ""
