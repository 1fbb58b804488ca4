"""How things show themselves, in a terminal and in a notebook."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from tracemine.errors import InputError
from tracemine.words import spell

PREVIEW_ROWS = 20


class Table(NamedTuple):
    """Headers and rows. The rows may be `Lazy`: only those on show are read."""

    headers: Sequence[str]
    rows: Sequence[Sequence[Any]]

    def __str__(self) -> str:
        lines = [self.headers, *([spell(cell) for cell in row] for row in self.rows[:PREVIEW_ROWS])]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        text = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in lines]
        if len(self.rows) > PREVIEW_ROWS:
            text.append(f"… {len(self.rows) - PREVIEW_ROWS:,} more")
        return "\n".join(text)


class Shown:
    """Data, a result or a trace: a summary line, and perhaps a table under it."""

    _rerun: Callable[[], Any] | None = None  # of a result: gives the trace that made it

    def why(self, pattern: Any) -> Any:
        """Of a result: the step of its run that kept or dropped a pattern, as `Trace.why` gives."""
        if self._rerun is None:
            raise InputError("This did not come straight from a run. Ask the trace, or its result.")
        return self._rerun().why(pattern)

    @property
    def summary(self) -> str:
        raise NotImplementedError

    @property
    def preview(self) -> Table | None:
        return None

    def __repr__(self) -> str:
        table = self.preview
        return f"{self.summary}\n{table}" if table and len(table.rows) else self.summary

    def _repr_mimebundle_(self, **_: Any) -> Any:
        from tracemine.player.display import (
            mimebundle,  # the package's only import that points upward
        )

        return mimebundle(self)
