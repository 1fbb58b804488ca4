"""An algorithm's real source, for a lesson to show."""

import ast
import inspect
from fnmatch import fnmatch
from textwrap import dedent
from typing import Any


def source(algorithm: Any) -> Any:
    """The file that one of our algorithms is written in, or the code of any other function.

    After the file come the definitions from other files that it lists as `BORROWED`.
    """
    from IPython.display import Markdown

    class Source(Markdown):
        def __repr__(self) -> str:
            return code

    function = inspect.unwrap(algorithm)
    module = inspect.getmodule(function)
    if module and fnmatch(module.__name__, "tracemine.*.algorithm"):
        borrowed = map(with_origin, getattr(module, "BORROWED", ()))
        code = "\n\n".join([without_imports(inspect.getsource(module)), *borrowed])
    else:
        code = inspect.getsource(function)
    return Source(f"````python\n{code}````")


def with_origin(definition: Any) -> str:
    return f"# Borrowed from {definition.__module__}\n{dedent(inspect.getsource(definition))}"


def without_imports(code: str) -> str:
    """A module's text, less the block of imports at its top."""
    imports = [n for n in ast.parse(code).body if isinstance(n, ast.Import | ast.ImportFrom)]
    lines = code.splitlines(keepends=True)
    return "".join(lines[: imports[0].lineno - 2] + lines[imports[-1].end_lineno :])
