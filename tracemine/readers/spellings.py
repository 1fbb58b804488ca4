"""Ids and items that were spoilt on their way into a file, or are spelt in two ways."""

import re
import warnings
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from tracemine.data.items import spelling
from tracemine.words import listing

from .doubts import Doubt, Way

ROUNDED = re.compile(r"\d([.,]\d+)?[Ee]\+\d+")
WHOLE = re.compile(r"0*(\d+?)(?:[.,]0*)?")
AS_WRITTEN = [Way("written", {"exact": True})]


def check_ids(source: str, column: str, ids: Sequence[Hashable]) -> None:
    """Refuse ids that may be two spellings of one, or one spelling of several."""
    if all(type(one) is str and one.isdecimal() and "0" < one[0] <= "9" for one in ids):
        return
    start, seen = f"In {source}, {column!r} holds", dict[str, Any]()
    for one in ids:
        if ROUNDED.fullmatch(text := str(one)):
            cause = "which a spreadsheet has rounded, so several ids may have become one"
            raise Doubt(f"{start} {text!r}, {cause}. Export it again as text.", AS_WRITTEN)
        key = whole[1] if (whole := WHOLE.fullmatch(text := str(spelling(text)))) else text
        if seen.setdefault(key, one) is not one:
            cause = f"{start} both {seen[key]!r} and {one!r}. If they are one id, write them alike."
            raise Doubt(cause, AS_WRITTEN)
    if "nan" in ids:
        raise Doubt(f"{start} 'nan', which is how Python writes a gap. Fill it in.", AS_WRITTEN)


def check_items(source: str, items: Sequence[Any], exact: bool, remedy: str = "") -> None:
    """Refuse the text of a missing value, and warn once of items that differ only in case."""
    if "nan" in items and not exact:
        raise Doubt(
            f"{source} holds 'nan', which is how Python writes a gap. Leave such cells empty.",
            AS_WRITTEN,
        )
    tell_twins(items, remedy or "write them alike")


def tell_twins(items: Iterable[Any], remedy: str) -> None:
    spellings = defaultdict(list)
    for item in items:
        spellings[spelling(item)].append(item)
    if twins := [" / ".join(map(repr, names)) for names in spellings.values() if len(names) > 1]:
        message = (
            "These items differ only in case or spacing, and are kept apart: "
            f"{listing(twins, most=10)}. To merge them, {remedy}."
        )
        warnings.warn_explicit(message, UserWarning, "tracemine", 0)  # no line of code is at fault
