"""A master's code as one term's sheets have it."""

import ast
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from tracemine.errors import InputError

SHEET = re.compile(r"\bSheet\((?:[^()]|\([^()]*\))*\)")


class Edition(NamedTuple):
    """The options of `Sheet` that a release sets."""

    term: str = ""
    checks: str = "marks"

    def applied(self, source: str) -> str:
        """A cell with these options given to its Sheet."""
        chosen = {k: v for k, v in self._asdict().items() if v != self._field_defaults[k]}

        def with_options(found: re.Match[str]) -> str:
            call = ast.parse(found[0], mode="eval").body
            assert isinstance(call, ast.Call)
            _give(call, chosen)
            return ast.unparse(call)

        return SHEET.sub(with_options, source) if chosen else source


def without_keys(source: str) -> str:
    """A cell whose choices do not tell which options are right. Its comments go too."""
    if not re.search(r"(?s)\.choice\(.*\bright\s*=", source):
        return source
    try:
        tree = ast.parse(source)
        for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
            given = {keyword.arg: keyword.value for keyword in call.keywords}
            if getattr(call.func, "attr", "") == "choice" and "right" in given:
                right, wrong = (ast.literal_eval(given[name]) for name in ("right", "wrong"))
                options = dict.fromkeys(sorted([*right, *wrong], key=str), "")
                several = {"several": True} if len(right) > 1 else {}
                _give(call, {"right": {}, "wrong": options, **several})
    except (SyntaxError, ValueError):
        raise InputError(
            "To keep a choice's key off the sheet, write out right= and wrong= in the call, "
            f"in a cell with no magics: {source[:60]!r}"
        ) from None
    return ast.unparse(tree)


def _give(call: ast.Call, options: Mapping[str, Any]) -> None:
    """Give a call these keywords, in place of any that it has."""
    kept = [keyword for keyword in call.keywords if keyword.arg not in options]
    call.keywords = kept + [ast.keyword(name, ast.Constant(x)) for name, x in options.items()]
