"""An algorithm's real source, for a lesson to show."""

import ast
import inspect
import sys
from fnmatch import fnmatch
from typing import Any

from tracemine.tracing import Algorithm


def source(algorithm: Any) -> Any:
    """The file that one of our algorithms is written in, or the code of any other function."""
    from IPython.display import Markdown

    class Source(Markdown):
        def __repr__(self) -> str:
            return code

    function = inspect.unwrap(algorithm)
    if isinstance(algorithm, Algorithm) and fnmatch(function.__module__, "tracemine.*.algorithm"):
        code = without_imports(inspect.getsource(sys.modules[function.__module__]))
    else:
        code = inspect.getsource(function)
    return Source(f"````python\n{code}````")


def without_imports(code: str) -> str:
    """A module's text, less the block of imports at its top."""
    imports = [n for n in ast.parse(code).body if isinstance(n, ast.Import | ast.ImportFrom)]
    lines = code.splitlines(keepends=True)
    return "".join(lines[: imports[0].lineno - 2] + lines[imports[-1].end_lineno :])
