"""An algorithm's real source, for a lesson to show."""

import inspect
from typing import Any


def source(algorithm: Any) -> Any:
    """The code that runs when you call an algorithm, or any other function."""
    from IPython.display import Markdown

    class Source(Markdown):
        def __repr__(self) -> str:
            return code

    code = inspect.getsource(inspect.unwrap(algorithm))
    return Source(f"````python\n{code}````")
