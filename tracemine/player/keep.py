"""A run of the live controls as code that a student can paste into a cell."""

from collections.abc import Callable
from typing import Any

from IPython.core.getipython import get_ipython

from tracemine.data import examples

from .kinds import KINDS, is_literal, kind_of


def name_of(value: Any) -> str | None:
    """What the notebook calls a value, if it has a name for it."""
    scope = shell.user_ns if (shell := get_ipython()) else {}
    names = {f"tm.examples.{name}": getattr(examples, name) for name in dir(examples)}
    names |= {name: x for name, x in scope.items() if not name.startswith("_")}
    return next((name for name, x in names.items() if x is value), None)


def as_code(
    algorithm: Callable[..., Any],
    data: dict[str, Any],
    options: dict[str, Any],
    names: dict[str, str | None],
) -> str:
    """The call, after a line for each edited argument. `names` are those of the unedited data."""
    lines: list[str] = []

    def argument(parameter: str, value: Any) -> str:
        short = not isinstance(value, list | tuple | set | dict) or len(value) <= 20
        if short and is_literal(value):
            return repr(value)
        if name := names.get(parameter) or name_of(value):
            return name
        variable = f"my_{parameter}"  # not `db`, which the lesson may be using
        if type(value) in KINDS and len(value) <= 1000:
            lines.append(f"{variable} = {kind_of(value).code(value)}")
        else:
            lines.append(f"{variable} = ...  # what you gave to explore")
        return variable

    arguments = [argument(*pair) for pair in data.items()]
    arguments += [f"{name}={argument(name, value)}" for name, value in options.items()]
    ours = algorithm.__module__.startswith("tracemine.")
    function = f"tm.{algorithm.__name__}" if ours else argument("algorithm", algorithm)
    return "\n".join([*lines, f"{function}({', '.join(arguments)})"])
